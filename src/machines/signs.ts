import type { TokenType } from 'chevrotain';
import type { Sample } from '../interpreter/dialect.ts';
import type { Language } from '../syntax/language.ts';
import { type ListingLexer, lexerFor } from '../syntax/listing-lexer.ts';
import { withoutStrings } from '../syntax/quoted.ts';
import { DataText, Digits, KEY, Quoted, type Token } from '../syntax/tokens.ts';

// Looks among a listing's tokens for the signs of a machine. The listing need not parse.

/** The tokens of a statement. What follows `THEN` counts as one of its own. */
export interface Statement {
  readonly tokens: readonly Token[];
  readonly followsColon: boolean;
}

/** Each place is a word as it is spelled, a choice of words, a type of token, or a test. */
export type Pattern = readonly (string | readonly string[] | TokenType | ((token: Token | undefined) => boolean))[];

/** The statements of the lines that may hold one of these words, or of all lines if none is given. */
export type Statements = (...words: readonly string[]) => readonly Statement[];
export type Test = (statements: Statements) => boolean;
export type Sign = readonly [name: string, isShown: Test];
export type Ranges = readonly (readonly [first: number, last: number])[];

const TEXTS = new Set([Quoted, DataText, KEY.REM]);
const bareTexts = new WeakMap<Sample, readonly string[]>();

/** Each line in capitals, with no strings or blanks. */
function bareTextOf(sample: Sample): readonly string[] {
  const texts =
    bareTexts.get(sample) ?? sample.lines.map(({ text }) => withoutStrings(text).toUpperCase().replaceAll(' ', ''));
  bareTexts.set(sample, texts);
  return texts;
}

function split(line: readonly Token[]): Statement[] {
  const statements = [{ tokens: [] as Token[], followsColon: false }];
  for (const token of line) {
    const followsColon = token.tokenType === KEY[':'];
    if (followsColon || token.tokenType === KEY.THEN) statements.push({ tokens: [], followsColon });
    else statements[statements.length - 1].tokens.push(token);
  }
  return statements;
}

export function lexerOf({ listing }: Sample, language: Language): ListingLexer {
  return lexerFor(language, listing.lines, listing.layout?.extension);
}

/** The sample as a language reads it. It tokenises only the lines that spell a word that is asked for. */
export function statementsIn(sample: Sample, language: Language): Statements {
  const texts = bareTextOf(sample);
  const whole = texts.join('\n');
  const statements: Statement[][] = [];
  return (...words) => {
    const spelled = words.filter((word) => whole.includes(word));
    if (words.length > 0 && spelled.length === 0) return [];
    const lexer = lexerOf(sample, language);
    return sample.lines.flatMap(({ text }, at) => {
      if (words.length > 0 && !spelled.some((word) => texts[at].includes(word))) return [];
      statements[at] ??= split(lexer.lex(text).tokens);
      return statements[at];
    });
  };
}

const isWords = (place: Pattern[number]): place is string | readonly string[] =>
  typeof place === 'string' || Array.isArray(place);

export function matchesAt(tokens: readonly Token[], start: number, ...pattern: Pattern): boolean {
  return pattern.every((place, at) => {
    const token: Token | undefined = tokens[start + at];
    if (typeof place === 'function') return place(token);
    if (!isWords(place)) return token?.tokenType === place;
    const isSpelled = typeof place === 'string' ? place === token?.payload : place.includes(token?.payload);
    return isSpelled && !TEXTS.has(token.tokenType);
  });
}

export function matchesIn(tokens: readonly Token[], ...pattern: Pattern): boolean {
  return tokens.some((_, start) => matchesAt(tokens, start, ...pattern));
}

/** Each way to spell the first words of a pattern that stand together. A line must hold one to match it. */
function spellingsOf(pattern: Pattern): string[] {
  let spellings: string[] = [];
  for (const place of pattern) {
    if (!isWords(place) && spellings.length > 0) break;
    const words = isWords(place) ? [place].flat().map((word) => word.replace(' ', '')) : [];
    spellings = spellings.length > 0 ? spellings.flatMap((start) => words.map((word) => start + word)) : words;
  }
  return spellings;
}

export function starts(...pattern: Pattern): Test {
  return (statements) => statements(...spellingsOf(pattern)).some(({ tokens }) => matchesAt(tokens, 0, ...pattern));
}

export function holds(...pattern: Pattern): Test {
  return within(() => true, ...pattern);
}

/** Whether a statement that begins in that way holds the pattern. */
export function within(first: Pattern[number], ...pattern: Pattern): Test {
  return (statements) =>
    statements(...spellingsOf(pattern)).some(
      ({ tokens }) => matchesAt(tokens, 0, first) && matchesIn(tokens, ...pattern),
    );
}

export function either(...tests: readonly Test[]): Test {
  return (statements) => tests.some((test) => test(statements));
}

export const isEnd = (token: Token | undefined): boolean => token === undefined;

export function isIn(ranges: Ranges, value: number): boolean {
  return ranges.some(([first, last]) => value >= first && value <= last);
}

export function numberIn(...ranges: Ranges): (token: Token | undefined) => boolean {
  return (token) => token?.tokenType === Digits && isIn(ranges, Number(token.payload));
}

export function textLike(type: TokenType, pattern: RegExp): (token: Token | undefined) => boolean {
  return (token) => token?.tokenType === type && pattern.test(token.payload);
}

export function signsShown(signs: readonly Sign[], statements: Statements): string[] {
  return signs.filter(([, isShown]) => isShown(statements)).map(([name]) => name);
}
