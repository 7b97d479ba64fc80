import { type Evidence, type Sample, WEIGHT } from '../../interpreter/dialect.ts';
import type { SourceLine } from '../../listing/listing.ts';
import { Digits, KEY, Name, Quoted, type Token } from '../../syntax/tokens.ts';
import {
  either,
  holds,
  isEnd,
  lexerOf,
  matchesAt,
  numberIn,
  type Ranges,
  type Sign,
  signsShown,
  starts,
  statementsIn,
  type Test,
  textLike,
  within,
} from '../signs.ts';
import { addressesUsed } from './addresses-used.ts';
import { BRACES, bracedKeys, habitsOf } from './escapes.ts';
import { COMMODORE_LANGUAGE, TELETYPE_LANGUAGE } from './language.ts';
import { PET_START } from './layout.ts';
import { hasForeignWord, MOST_SLIPS, slipsIn } from './readability.ts';
import { casingOf } from './tokeniser.ts';

/** Of the PET alone: its keyboard on both ROMs, its screen, its ROM's version and its chips. */
const PET_ADDRESSES: Ranges = [
  [151, 152],
  [158, 158],
  [515, 516],
  [525, 525],
  [527, 527],
  [32768, 33767],
  [50000, 50000],
  [50003, 50003],
  [59400, 59599],
];
/** The cursor's row, and the chips of the C64. */
const FAMILY_ADDRESSES: Ranges = [
  [216, 216],
  [53248, 53299],
  [54272, 54299],
];

const CLEAR_SCREEN = ['CHR$', '(', '147', ')'];

/** `TI$` is the clock if it is given nothing but a time. */
const usesClock = either(
  starts('TI$', '=', textLike(Quoted, /^\d{6}$/), isEnd),
  (all) => holds('TI$')(all) && !within(['TI$', 'LET', 'INPUT', 'INPUT#', 'READ', 'DIM'], 'TI$')(all),
);

/** Any one of these is enough. */
const PET_SIGNS: readonly Sign[] = [
  ["Commodore's code to clear the screen", within('PRINT', ...CLEAR_SCREEN)],
  ['GET', starts('GET', textLike(Name, /^\w\w?\$$/), isEnd)],
  ['the clock TI$', usesClock],
  ['RND(-TI)', holds('RND', '(', '-', ['TI', 'TIME'], ')')],
  ["Commodore's OPEN", starts('OPEN', Digits, ',', numberIn([0, 11]), (next) => !next || next.tokenType === KEY[','])],
];

/** These count only in a listing that the ROM reads. */
const WEAK_PET_SIGNS: readonly Sign[] = [
  ["Commodore's code to clear the screen", holds(...CLEAR_SCREEN)],
  ["Commodore's graphics through CHR$", within('PRINT', 'CHR$', '(', numberIn([161, 223]))],
  [
    'a remark that names the PET',
    (all) => all('PET').some(({ tokens }) => textLike(KEY.REM, /\b(?:COMMODORE PET|PET BASIC|PET 2001)\b/i)(tokens[0])),
  ],
];

const ONLY_IN_ROM: readonly Sign[] = [
  ['PEEK or POKE', either(holds('PEEK', '('), within('POKE', ','))],
  [
    'CLR or FRE',
    either(
      starts('CLR', isEnd),
      holds((before) => before?.tokenType !== Name, 'FRE', '('),
    ),
  ],
];

const printsEmptyLine: Test = (all) =>
  all().some(({ tokens }, at, statements) => {
    if (!matchesAt(tokens, 0, 'PRINT', isEnd) || !statements[at + 1]?.followsColon) return false;
    return statements.slice(at + 1, at + 3).some((next) => next.followsColon && matchesAt(next.tokens, 0, 'PRINT'));
  });

/** Other machines have each of these too, so it takes two. */
const MICROSOFT_SIGNS: readonly Sign[] = [
  ['RND(1)', holds('RND', '(', numberIn([1, 1]), ')')],
  ["Microsoft's string functions", holds(['LEFT$', 'RIGHT$', 'MID$', 'ASC'], '(')],
  ...ONLY_IN_ROM,
  ['NEXT without its one variable', either(starts('NEXT', isEnd), starts('NEXT', Name, ','))],
  ['prompts in INPUT', holds('INPUT', Quoted, ';')],
  [
    'colons between statements',
    (all) => all(':').some(({ tokens, followsColon }) => followsColon && tokens.length > 0),
  ],
  ['PRINT:PRINT', printsEmptyLine],
];

/** A shorter listing runs as well in the default dialect, unless it uses what only another has. */
const FEWEST_LINES = 10;
const OFTEN_ABBREVIATED = ['POKE', 'FOR', 'NEXT', 'GO TO', 'GO SUB', 'RETURN', 'GET'];

function hasKeyInBraces({ text }: SourceLine): boolean {
  const escapes = text.includes('"') ? [...text.matchAll(BRACES)] : [];
  // A word of two letters may be in braces by chance.
  return escapes.some(
    ([, body]) => /[a-z]{2}|\$/i.test(body) && !/^(?:in|or|help)$/i.test(body) && bracedKeys(body, {}),
  );
}

/** Whether a shifted letter cuts a keyword short. */
function abbreviates(sample: Sample): boolean {
  if (casingOf(sample.lines) !== 'petcat') return false;
  const lexer = lexerOf(sample, COMMODORE_LANGUAGE);
  const isShort = ({ image, payload }: Token): boolean =>
    /^[a-z]+[A-Z]$/.test(image) && OFTEN_ABBREVIATED.includes(payload);
  return sample.lines.some(({ text }) => lexer.lex(text).tokens.some(isShort));
}

/** Signs in how the file is written, which no other family's listing has. */
function notationIn(sample: Sample): string | undefined {
  if (sample.lines.some(hasKeyInBraces)) return "it has Commodore's keys in braces";
  if (habitsOf(sample.lines).brackets) return "it has Commodore's keys in square brackets";
  return abbreviates(sample) ? "it has Commodore's abbreviations" : undefined;
}

function listed(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

/** The PET stands for the whole family, until another member shows more. */
export function recognisePet(sample: Sample): Evidence | undefined {
  const { layout, tokenised } = sample.listing;
  if (layout) {
    const reason = tokenised ? 'it is a Commodore .prg' : 'it was listed from a Commodore .prg';
    return {
      reason,
      weight: layout.address + layout.before.length === PET_START ? WEIGHT.machine + 0.5 : WEIGHT.family,
    };
  }
  const isPet = addressesUsed(sample, PET_ADDRESSES).length > 0;
  const weight = WEIGHT.family + (isPet ? 0.5 : 0);
  const notation = notationIn(sample);
  if (notation) return { reason: notation, weight };
  const signs = signsShown(PET_SIGNS, statementsIn(sample, COMMODORE_LANGUAGE));
  if (isPet || addressesUsed(sample, FAMILY_ADDRESSES).length > 0) signs.unshift("Commodore's PEEK and POKE addresses");
  return signs.length > 0 && !hasForeignWord(sample) ? { reason: `it uses ${listed(signs)}`, weight } : undefined;
}

export function resemblesPet(sample: Sample): string | undefined {
  const [sign] = signsShown(WEAK_PET_SIGNS, statementsIn(sample, COMMODORE_LANGUAGE));
  return sign && slipsIn(sample) <= MOST_SLIPS ? `it has ${sign}` : undefined;
}

export function resemblesMicrosoft(sample: Sample): string | undefined {
  if (hasForeignWord(sample)) return undefined;
  const signs = signsShown(MICROSOFT_SIGNS, statementsIn(sample, TELETYPE_LANGUAGE));
  const isLong = sample.lines.length >= FEWEST_LINES;
  const shown = ONLY_IN_ROM.some(([name]) => signs.includes(name)) || (isLong && signs.length > 1);
  if (!shown || slipsIn(sample) > (isLong ? MOST_SLIPS : 0)) return undefined;
  return `it uses ${listed(signs.slice(0, 3))}`;
}
