import type { TokenType } from 'chevrotain';
import { DataText, Digits, KEY, Quoted, Remark, type Token } from './tokens.ts';
import { capitals } from './words.ts';

// Finds the names that a line assigns to, in tokens that were cut before any name was known. There `SCORE` is still
// `SC`, `OR` and `E`, so tokens that touch are joined again.

/** A line that fails either of these assigns to no name that could hide a keyword. */
export const MAY_ASSIGN = [/[A-Z](?:[A-Z!#]|\d[A-Z\d!#])/i, /=|LET|INPUT|READ|DIM|DEF|SWAP|CHANGE/i];

const HOLDS_TEXT_KEYWORD = /^(?!LET|FOR|INPUT|READ|DIM|.*(?:THEN|ELSE)).+(?:REM|DATA)|^DAT(?!A)/;
const MARKED = /[!#]\($|^FN.+[!#]$/;
const NAME = /^[A-Z][A-Z\d]*[$%!#]?$/;
const SHORT_NAME = /^[A-Z]\d?[$%!#]?$/;
const TEXTS = new Set([Quoted, Remark, DataText, KEY.REM]);
/** Stands for a pair of brackets and all that is inside them. */
const BRACKETS = '(';
const STRING = '"';
/** No name is looked for further than this. */
const MOST_TOKENS = 20;
const NO_ASSIGNMENT = new Set(['IF', 'PRINT', 'WHILE', 'UNTIL', 'GOTO', 'GOSUB', 'MID$']);
const BEFORE_LIST = new Set(['INPUT', 'LINPUT', 'LINEINPUT', 'READ', 'DIM', 'SWAP']);

/** Until the names are known, `PREMIUM`, `UPDATA` and `A!(` are taken for some, lest the rest of the line be lost. */
export function seemsAssigned(name: string, previous: TokenType | undefined): boolean {
  const startsStatement = previous === undefined || previous === KEY[':'];
  if (name.startsWith('DATA')) return !startsStatement;
  if (name.startsWith('REM')) return !startsStatement && previous !== KEY.THEN && previous !== KEY.ELSE;
  return HOLDS_TEXT_KEYWORD.test(name) || MARKED.test(name);
}

function spellingOf(token: Token | undefined): string {
  return !token || TEXTS.has(token.tokenType) ? STRING : capitals(token.image).replaceAll(' ', '');
}

function touches(token: Token | undefined, next: Token | undefined): boolean {
  return token !== undefined && token.endOffset === next?.startOffset;
}

/** The tokens as whole words and signs, without what stands in brackets. */
function wordsOf(tokens: readonly Token[]): string[] {
  const words: string[] = [];
  let depth = 0;
  for (const [at, token] of tokens.entries()) {
    const spelling = spellingOf(token);
    if (spelling === '(' || spelling === '[') {
      if (depth++ === 0) words.push(BRACKETS);
    } else if (depth > 0) depth -= Number(spelling === ')' || spelling === ']');
    else if (touches(tokens[at - 1], token) && NAME.test(words.at(-1) + spelling)) words[words.length - 1] += spelling;
    else words.push(spelling);
  }
  return words;
}

/** `THEN` and `ELSE` need an `IF`, and in a line that sets `THEN` apart none hides in a name such as `HEATHEN`. */
function statementsIn(tokens: readonly Token[]): Token[][] {
  const isLetters = (at: number): boolean => /^[A-Z]/.test(spellingOf(tokens[at]));
  const joins = (at: number): boolean => touches(tokens[at], tokens[at + 1]) && isLetters(at) && isLetters(at + 1);
  const standsAlone = (at: number): boolean => !joins(at - 1) && !joins(at);
  const isSpaced = tokens.some(({ tokenType }, at) => tokenType === KEY.THEN && standsAlone(at));
  const statements: Token[][] = [[]];
  let afterIf = false;
  for (const [at, token] of tokens.entries()) {
    const { tokenType: type } = token;
    const statement = statements[statements.length - 1];
    afterIf ||= type === KEY.IF && statement.length === 0;
    const isBranch = afterIf && (type === KEY.THEN || type === KEY.ELSE) && (!isSpaced || standsAlone(at));
    if (type === KEY[':'] || isBranch) statements.push([]);
    else statement.push(token);
  }
  return statements;
}

/** `FORCE=FACTOR` is no loop: with no blank after `FOR`, the variable must be short or the `TO` plain to see. */
function isLoop(tokens: readonly Token[]): boolean {
  const isShort = SHORT_NAME.test(wordsOf(tokens.slice(1))[0]);
  return tokens.some(({ tokenType: type }, at) => {
    if (type !== KEY.TO) return isShort && (type === KEY.WHILE || type === KEY.UNTIL);
    return isShort || !touches(tokens[at - 1], tokens[at]) || /[\d)]$/.test(tokens[at - 1].image);
  });
}

/** Whether the first token is a keyword before the targets, and not the start of a name such as `MATCH`. */
function leadsTargets(tokens: readonly Token[]): boolean {
  const [first, second] = tokens;
  const type = first.tokenType;
  if (type === KEY.FOR) return !touches(first, second) || isLoop(tokens);
  if (type === KEY.MAT) return !touches(first, second) || SHORT_NAME.test(wordsOf(tokens.slice(1))[0]);
  return type === KEY.LET;
}

/** The names that come first or after a separator. With `isAlone`, nothing but a separator may follow them either. */
function namesAmong(words: readonly string[], separators: readonly string[], isAlone = false): string[] {
  const separates = (word: string | undefined): boolean => word === undefined || separators.includes(word);
  return words.flatMap((word, at) => {
    const isArray = words[at + 1] === BRACKETS;
    const isItem = separates(words[at - 1]) && (!isAlone || separates(words[at + (isArray ? 2 : 1)]));
    return isItem && NAME.test(word) ? word + (isArray ? BRACKETS : '') : [];
  });
}

function definedIn(tokens: readonly Token[]): string[] {
  const [name, next] = wordsOf(tokens);
  const inBrackets = wordsOf(tokens.slice(tokens.findIndex(({ tokenType }) => tokenType === KEY['(']) + 1));
  return [`FN${name}`, ...(next === BRACKETS ? namesAmong(inBrackets.slice(0, inBrackets.indexOf(')')), [',']) : [])];
}

/** What follows the keywords of a statement that fills a list of variables. */
function listIn(tokens: readonly Token[]): readonly Token[] | undefined {
  const [first, second, third] = tokens;
  if (first.tokenType === KEY.MAT && second) return listIn(tokens.slice(1));
  if (first.tokenType === KEY.CHANGE) {
    const to = tokens.findLastIndex((token, at) => token.tokenType === KEY.TO && !touches(token, tokens[at + 1]));
    return to < 0 ? undefined : tokens.slice(to + 1);
  }
  if (!BEFORE_LIST.has(spellingOf(first))) return undefined;
  return tokens.slice(second?.tokenType === KEY.LINE && !touches(second, third) ? 2 : 1);
}

/** As in `ON A=B GOTO 10`. */
function isJump({ tokenType: type }: Token, at: number, tokens: readonly Token[]): boolean {
  return (type === KEY['GO TO'] || type === KEY['GO SUB']) && tokens[at + 1]?.tokenType === Digits;
}

function targetsIn(tokens: readonly Token[]): string[] {
  if (tokens.length < 2) return [];
  if (tokens[0].tokenType === KEY.DEF && tokens[1].tokenType === KEY.FN) return definedIn(tokens.slice(2));
  const list = wordsOf(listIn(tokens) ?? []);
  // `READY=1` reads nothing.
  if (list.length > 0 && list.find((word) => word === '=' || word === STRING) !== '=') {
    return namesAmong(list, [',', ';', STRING]);
  }
  const sides = leadsTargets(tokens) ? tokens.slice(1) : tokens;
  if (NO_ASSIGNMENT.has(spellingOf(sides[0])) || sides.some(isJump)) return [];
  const words = wordsOf(sides);
  return namesAmong(words.slice(0, Math.max(0, words.lastIndexOf('='))), ['=', ','], true);
}

/** The counter of a `FOR` after a statement, and `LETTER` in an expression, which shows that it is not `LET TER`. */
function namesInside(tokens: readonly Token[]): string[] {
  return tokens.flatMap(({ tokenType: type }, at) => {
    if (at === 0 || (type !== KEY.FOR && type !== KEY.LET)) return [];
    if (touches(tokens[at - 1], tokens[at]) && NAME.test(spellingOf(tokens[at - 1]))) return [];
    const [word, name, next] = wordsOf(tokens.slice(at, at + MOST_TOKENS));
    if (word === 'FOR') return next === '=' ? name : [];
    return /^LET[A-Z\d]/.test(word) ? word : [];
  });
}

/** An array's name has `(` after it, and one with `!` or `#` is also given without. */
export function namesAssignedIn(tokens: readonly Token[]): string[] {
  return statementsIn(tokens)
    .flatMap((statement) => [...targetsIn(statement), ...namesInside(statement)])
    .flatMap((name) => [name, name.replace(/[!#]/, '')]);
}
