import { type Evidence, type Sample, WEIGHT } from '../../interpreter/dialect.ts';
import type { SourceLine } from '../../listing/listing.ts';
import type { Language } from '../../syntax/language.ts';
import { Digits, Name, Quoted, type Token } from '../../syntax/tokens.ts';
import {
  either,
  holds,
  isEnd,
  matchesAt,
  matchesIn,
  numberIn,
  type Pattern,
  type Sign,
  type Statements,
  starts,
  statementsIn,
  type Test,
  textLike,
  within,
} from '../signs.ts';
import { PROGRAM_START } from './addresses.ts';
import { charactersOf, KEY } from './charset.ts';

/** The keyboard, the speaker, the screen's modes and the buttons, as listings write them: below zero. */
const SWITCH = numberIn([16384, 16384], [16368, 16368], [16336, 16336], [16297, 16304], [16285, 16287]);
const [KEYBOARD, STROBE] = ['49152', '49168'];
const CONTROL_D: Pattern = ['CHR$', '(', '4', ')'];
const DOS_COMMAND = '(?:OPEN|BLOAD|BRUN|BSAVE|CATALOG|NOMON|RUN|EXEC)';

const isValue = (token: Token | undefined): boolean => /^[\dA-Z(]/.test(token?.payload ?? '');
const alone = (...words: string[]): Test => starts(words, isEnd);

/** A command with arguments and these separators. An equals sign would make it an assignment, as in `HTABLE=1`. */
function command(words: readonly string[], ...separators: Pattern): Test {
  return (all) =>
    all(...words).some(
      ({ tokens }) =>
        matchesAt(tokens, 0, words, isValue) &&
        !matchesIn(tokens, '=') &&
        separators.every((separator) => matchesIn(tokens, separator, isValue)),
    );
}

const usesAddresses = either(
  holds(['POKE', 'WAIT'], '-', SWITCH),
  holds('PEEK', '(', '-', SWITCH),
  holds('CALL', '-', numberIn([100, 9999])),
  holds('CALL', numberIn([768, 770], [62000, 65999])),
);

const readsKeyboard: Test = (all) =>
  holds('PEEK', '(', KEYBOARD)(all) && either(holds('POKE', STROBE), holds('PEEK', '(', STROBE))(all);

/** Not if the listing has an array of that name. */
const readsPaddles: Test = (all) =>
  holds((before) => before?.tokenType !== Name, 'PDL', '(')(all) &&
  !within(['PDL', 'DIM'], 'PDL')(all) &&
  !holds('LET', 'PDL')(all);

function hasControlD({ text }: SourceLine): boolean {
  return /[^ -z]/.test(text) && charactersOf(text).some(({ code }) => code === KEY.dos);
}

/** A command for DOS is printed after Ctrl-D, which is mostly kept in `D$`. */
function callsDos(sample: Sample, all: Statements): boolean {
  if (!holds(...CONTROL_D)(all) && !sample.lines.some(hasControlD)) return false;
  const order = textLike(Quoted, new RegExp(`^ *${DOS_COMMAND}`, 'i'));
  const orders = [['D$'], CONTROL_D].flatMap((start) => [
    [...start, order],
    [...start, ';', order],
  ]);
  const whole = textLike(Quoted, new RegExp(`${String.fromCharCode(KEY.dos)} *${DOS_COMMAND}`, 'i'));

  return all().some(({ tokens }) => tokens.some(whole) || orders.some((pattern) => matchesIn(tokens, ...pattern)));
}

/** Any one of these is enough. The first that is shown gives the reason. */
const SIGNS: readonly Sign[] = [
  ['HOME', alone('HOME')],
  ['VTAB or HTAB', command(['VTAB', 'HTAB'])],
  [
    "the Apple's high resolution",
    either(alone('HGR', 'HGR2'), command(['HPLOT']), command(['DRAW', 'XDRAW'], 'AT', ',')),
  ],
  ["the Apple's low resolution", either(alone('GR'), command(['HLIN', 'VLIN'], ',', 'AT'))],
  ['INVERSE, FLASH or NORMAL', alone('INVERSE', 'FLASH', 'NORMAL')],
  [
    "Applesoft's own words",
    either(
      alone('TEXT', 'POP', 'NOTRACE'),
      starts('ONERR', 'GO TO', Digits, isEnd),
      command(['HIMEM:', 'LOMEM:']),
      starts(['PR#', 'IN#'], numberIn([0, 9]), isEnd),
    ),
  ],
  ["the Apple's addresses", usesAddresses],
  ["the Apple's keyboard", readsKeyboard],
  ['paddles', readsPaddles],
];

export function recogniseApple(sample: Sample, language: Language): Evidence | undefined {
  const statements = statementsIn(sample, language);
  const sign =
    SIGNS.find(([, isShown]) => isShown(statements))?.[0] ?? (callsDos(sample, statements) && 'DOS 3.3 commands');
  // The C64 loads at the same address, so in a text that gives it, the words decide.
  const { layout, tokenised } = sample.listing;
  const sharesAddress = !tokenised && layout?.address === PROGRAM_START && !layout.extension;
  return sign ? { reason: `it uses ${sign}`, weight: sharesAddress ? WEIGHT.format + 0.5 : WEIGHT.machine } : undefined;
}
