import { type Evidence, WEIGHT } from '../../interpreter/dialect.ts';
import { type Listing, ListingError, type SourceLine } from '../../listing/listing.ts';
import { withoutStrings } from '../../syntax/quoted.ts';
import { BRACES, bracedKeys, habitsOf } from './escapes.ts';
import { PET_START } from './layout.ts';
import { hasForeignWord, MOST_SLIPS, slipsIn } from './readability.ts';
import {
  addressesIn,
  holdsMatch,
  isEnd,
  isName,
  isNumber,
  matchesAt,
  type Pattern,
  type Statement,
  statementsIn,
  type Word,
} from './signs.ts';
import { casingOf, crunch, keywordForByte } from './tokeniser.ts';

/** What a sign is called, and whether a listing's statements show it. */
type Sign = readonly [name: string, isShown: (statements: readonly Statement[]) => boolean];
type Test = (word: Word | undefined) => boolean;
type Ranges = readonly (readonly [first: number, last: number])[];

const isIn = (ranges: Ranges, value: number): boolean =>
  ranges.some(([first, last]) => value >= first && value <= last);
const numberIn =
  (...ranges: Ranges): Test =>
  (word) =>
    word?.kind === 'number' && isIn(ranges, Number(word.text));
const oneOf =
  (...texts: (string | undefined)[]): Test =>
  (word) =>
    word?.kind !== 'string' && texts.includes(word?.text);
const isString: Test = (word) => word?.kind === 'string';

const starts =
  (...pattern: Pattern): Sign[1] =>
  (statements) =>
    statements.some(({ words }) => matchesAt(words, 0, pattern));
const holds =
  (...pattern: Pattern): Sign[1] =>
  (statements) =>
    statements.some(({ words }) => holdsMatch(words, pattern));
const either =
  (...signs: Sign[1][]): Sign[1] =>
  (statements) =>
    signs.some((isShown) => isShown(statements));
const prints =
  (...pattern: Pattern): Sign[1] =>
  (statements) =>
    holds(...pattern)(statements.filter(({ words }) => matchesAt(words, 0, ['PRINT'])));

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

/** `TI$` is the clock if it is given nothing but a time. */
function usesClock(statements: readonly Statement[]): boolean {
  const clock = oneOf('TI$');
  const isTime: Test = (word) => word?.kind === 'string' && /^\d{6}$/.test(word.text);
  if (starts(clock, '=', isTime, isEnd)(statements)) return true;
  const isFilled = ({ words }: Statement): boolean => oneOf('TI$', 'LET', 'INPUT', 'INPUT#', 'READ', 'DIM')(words[0]);
  return holds(clock)(statements) && !holds(clock)(statements.filter(isFilled));
}

/** Tokenising is slow at start-up. A listing with none of this shows no sign of the PET in the next two lists. */
const MAY_SHOW_PET = /CHR\$|GET|TI *\$|- *TI|OPEN|PET/i;
/** The commonest words that the ROM lacks, whose lines soon settle most listings. */
const MAY_BE_FOREIGN = /RANDOM|MAT|ELSE|USING/i;

/** Any one of these is enough. */
const PET_SIGNS: readonly Sign[] = [
  ["Commodore's code to clear the screen", prints('CHR$', '(', numberIn([147, 147]), ')')],
  ['GET', starts('GET', (word) => word?.kind === 'name' && /^\w\w?\$$/.test(word.text), isEnd)],
  ['the clock TI$', usesClock],
  ['RND(-TI)', holds('RND', '(', '-', oneOf('TI', 'TIME'), ')')],
  ["Commodore's OPEN", starts('OPEN', isNumber, ',', numberIn([0, 11]), oneOf(',', undefined))],
];

/** These count only in a listing that the ROM reads. */
const WEAK_PET_SIGNS: readonly Sign[] = [
  ["Commodore's code to clear the screen", holds('CHR$', '(', numberIn([147, 147]), ')')],
  ["Commodore's graphics through CHR$", prints('CHR$', '(', numberIn([161, 223]))],
  [
    'a remark that names the PET',
    starts((word) => word?.kind === 'remark' && /\b(?:COMMODORE PET|PET BASIC|PET 2001)\b/i.test(word.text)),
  ],
];

const ONLY_IN_ROM: readonly Sign[] = [
  [
    'PEEK or POKE',
    either(holds('PEEK', '('), (all) => holds(',')(all.filter(({ words }) => matchesAt(words, 0, ['POKE'])))),
  ],
  [
    'CLR or FRE',
    either(
      starts('CLR', isEnd),
      holds((word) => !isName(word), 'FRE', '('),
    ),
  ],
];

/** Other machines have each of these too, so it takes two. */
const MICROSOFT_SIGNS: readonly Sign[] = [
  ['RND(1)', holds('RND', '(', numberIn([1, 1]), ')')],
  ["Microsoft's string functions", holds(oneOf('LEFT$', 'RIGHT$', 'MID$', 'ASC'), '(')],
  ...ONLY_IN_ROM,
  ['NEXT without its one variable', either(starts('NEXT', isEnd), starts('NEXT', isName, ','))],
  ['prompts in INPUT', holds('INPUT', isString, ';')],
  ['colons between statements', (all) => all.some(({ words, followsColon }) => followsColon && words.length > 0)],
  [
    'PRINT:PRINT',
    (all) =>
      all.some(
        ({ words }, at) =>
          matchesAt(words, 0, ['PRINT', isEnd]) &&
          all[at + 1]?.followsColon &&
          starts('PRINT')(all.slice(at + 1, at + 3).filter(({ followsColon }) => followsColon)),
      ),
  ],
];

/** A shorter listing runs as well in the default dialect, unless it uses what only another has. */
const FEWEST_LINES = 10;

function signsIn(lines: readonly SourceLine[], signs: readonly Sign[]): string[] {
  return signs.filter(([, isShown]) => isShown(statementsIn(lines))).map(([name]) => name);
}

function hasKeyInBraces({ text }: SourceLine): boolean {
  const escapes = text.includes('"') ? [...text.matchAll(BRACES)] : [];
  // A word of two letters may be in braces by chance.
  return escapes.some(
    ([, body]) => /[a-z]{2}|\$/i.test(body) && !/^(?:in|or|help)$/i.test(body) && bracedKeys(body, {}),
  );
}

/** Whether a shifted letter cuts a keyword short. */
function abbreviates({ text }: SourceLine): boolean {
  try {
    const { bytes, offsets } = crunch(text, 'petcat');
    return bytes.some(
      (byte, at) =>
        /^[a-z]+[A-Z]$/.test(text.slice(offsets[at], offsets[at + 1])) &&
        /^(?:POKE|FOR|NEXT|GOTO|GOSUB|RETURN|GET)$/.test(keywordForByte(byte) ?? ''),
    );
  } catch (error) {
    if (error instanceof ListingError) return false;
    throw error;
  }
}

/** Signs in how the file is written, which no other family's listing has. */
function notationIn(listing: Listing, lines: readonly SourceLine[]): string | undefined {
  if (listing.layout) return listing.tokenised ? 'it is a Commodore .prg' : 'it was listed from a Commodore .prg';
  if (lines.some(hasKeyInBraces)) return "it has Commodore's keys in braces";
  if (habitsOf(lines).brackets) return "it has Commodore's keys in square brackets";
  return casingOf(lines) === 'petcat' && lines.some(abbreviates) ? "it has Commodore's abbreviations" : undefined;
}

function listed(names: readonly string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

/** The PET stands for the whole family, until another member shows more. */
export function recognisePet(listing: Listing, lines: readonly SourceLine[]): Evidence | undefined {
  const { layout } = listing;
  const notation = notationIn(listing, lines);
  const loadsOnPet = layout && layout.address + layout.before.length === PET_START;
  if (notation && layout) return { reason: notation, weight: loadsOnPet ? WEIGHT.machine + 0.5 : WEIGHT.family };
  const addresses = [...addressesIn(lines)];
  const isPet = addresses.some((address) => isIn(PET_ADDRESSES, address));
  const weight = WEIGHT.family + (isPet ? 0.5 : 0);
  if (notation) return { reason: notation, weight };
  const mayShow = lines.some(({ text }) => MAY_SHOW_PET.test(withoutStrings(text)));
  const signs = mayShow ? signsIn(lines, PET_SIGNS) : [];
  if (isPet || addresses.some((address) => isIn(FAMILY_ADDRESSES, address)))
    signs.unshift("Commodore's PEEK and POKE addresses");
  if (signs.length > 0) return hasForeignWord(lines) ? undefined : { reason: `it uses ${listed(signs)}`, weight };
  const [weak] = mayShow ? signsIn(lines, WEAK_PET_SIGNS) : [];
  return weak && slipsIn(lines) <= MOST_SLIPS ? { reason: `it has ${weak}`, weight: WEIGHT.habit + 0.5 } : undefined;
}

export function recogniseMicrosoft(_: Listing, lines: readonly SourceLine[]): Evidence | undefined {
  const suspects = lines.filter(({ text }) => MAY_BE_FOREIGN.test(withoutStrings(text)));
  if (suspects.length > 0 && slipsIn(lines, suspects) > MOST_SLIPS) return undefined;
  const signs = signsIn(lines, MICROSOFT_SIGNS);
  const isLong = lines.length >= FEWEST_LINES;
  const shown = ONLY_IN_ROM.some(([name]) => signs.includes(name)) || (isLong && signs.length > 1);
  if (!shown || slipsIn(lines) > (isLong ? MOST_SLIPS : 0)) return undefined;
  return { reason: `it uses ${listed(signs.slice(0, 3))}`, weight: WEIGHT.habit };
}
