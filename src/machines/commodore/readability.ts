import type { Sample } from '../../interpreter/dialect.ts';
import { Parser } from '../../syntax/parse.ts';
import type { Token } from '../../syntax/tokens.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark } from '../../syntax/tokens.ts';
import type { Line } from '../../syntax/tree.ts';
import { significantPart } from '../../syntax/tree.ts';
import { vocabularyOf } from '../../syntax/vocabulary.ts';
import { statementsOf } from '../../syntax/walk.ts';
import { GENERIC } from '../generic/generic.ts';
import { TELETYPE_LANGUAGE } from './language.ts';
import { KEYWORDS } from './tokeniser.ts';

// Whether the ROM can read a listing as well as the default dialect does.

const VARYING = new Set([Name, Digits, Quoted, DataText, KEY.REM]);
export const MOST_SLIPS = 1;

/** A keyword or function that the ROM lacks. One that is cut short may be a mere slip. */
function isForeign({ tokenType, image, payload }: Token): boolean {
  const spelling = image.toUpperCase().replaceAll(' ', '');
  if (!/^[A-Z]{2}/.test(spelling) || spelling in GENERIC.abbreviations) return false;
  const rom = vocabularyOf(TELETYPE_LANGUAGE);
  return vocabularyOf(GENERIC).get(payload)?.type === tokenType && !rom.get(spelling) && !rom.get(`${spelling}(`);
}

/** Whether the ROM would find a keyword in one of these names, or take two long ones for the same. */
function confusesRom(names: ReadonlySet<string>): boolean {
  const long = [...names].filter((name) => /^..[A-Z0-9]/.test(name));
  const significant = new Set(long.map(significantPart));
  return significant.size < long.length || long.some((name) => KEYWORDS.some((keyword) => name.includes(keyword)));
}

/** Where the first statement that does not parse begins. */
function faultIn(line: Line): number {
  return statementsOf(line).find((statement) => statement.kind === 'unparsed')?.from ?? Infinity;
}

/**
 * Whether one wrong or missing key explains the token: a string that is open or lacks its `;`, a cut-short word, or
 * another machine's punctuation.
 */
function isSlip({ tokenType, image, payload, startOffset, endOffset }: Token, text: string): boolean {
  if (tokenType === Remark) return /[^ :]/.test(text.charAt(startOffset - 1));
  if (tokenType === Quoted) return image.length < payload.length + 2 || /[A-Z0-9]/i.test(text.charAt(endOffset));
  const word = image.toUpperCase();
  return /^[\\&]|#$/.test(word) || word in GENERIC.abbreviations || (word === payload && KEYWORDS.includes(`${word}$`));
}

/** Lines that differ only in their names, numbers and texts parse alike. */
function shapeOf(tokens: readonly Token[]): string {
  return tokens.map(({ tokenType, image }) => (VARYING.has(tokenType) ? tokenType.name : image)).join(' ');
}

/**
 * How many slips would explain the lines that `generic` reads and the ROM does not. What neither reads is a typo, and
 * counts for nothing.
 */
export function slipsIn({ listing, lines }: Sample): number {
  const [generic, rom] = [GENERIC, TELETYPE_LANGUAGE].map((dialect) => new Parser(dialect, listing.lines));
  const names = new Set<string>();
  const repeatedNames = new Set<string>();
  const soundShapes = new Set<string>();
  let count = 0;
  for (const line of lines) {
    const tokens = generic.tokens(line.text);
    for (const { tokenType, payload } of tokens) {
      if (tokenType === Name) (names.has(payload) ? repeatedNames : names).add(payload);
    }
    const shape = shapeOf(tokens);
    if (soundShapes.has(shape)) continue;
    const word = tokens.find(isForeign);
    if (!word && faultIn(rom.line(line)) === Infinity) soundShapes.add(shape);
    else if (faultIn(generic.line(line)) > (word?.startOffset ?? line.text.length)) {
      const slips = (word ? [word] : tokens).filter((token) => isSlip(token, line.text));
      // One wrong key may make two odd tokens, but not the same one twice.
      count += slips.filter(({ image }) => image === slips[0].image).length || Infinity;
      if (count > MOST_SLIPS) return count;
    }
  }
  return confusesRom(repeatedNames) ? Infinity : count;
}

/** Only the PET can run a listing with its signs, so nothing less than another machine's word speaks against it. */
export function hasForeignWord({ listing, lines }: Sample): boolean {
  const generic = new Parser(GENERIC, listing.lines);
  return lines.some((line) => {
    const word = generic.tokens(line.text).find(isForeign);
    return word !== undefined && !isSlip(word, line.text) && word.startOffset < faultIn(generic.line(line));
  });
}
