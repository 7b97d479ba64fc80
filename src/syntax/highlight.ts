import type { TokenType } from 'chevrotain';
import type { Token } from './tokens.ts';
import { DataText, Digits, FunctionName, KEY, Name, Quoted, Remark, Stray } from './tokens.ts';
import type { Span } from './tree.ts';

/** `operator` is any symbol, brackets and separators included. `line` is a reference to a line. */
// biome-ignore format: a table
export type HighlightClass =
  | 'keyword' | 'function' | 'name' | 'number' | 'string' | 'data' | 'remark' | 'operator' | 'line' | 'stray';

export interface Highlight extends Span {
  readonly class: HighlightClass;
}

// biome-ignore format: a table
const CLASSES = new Map<TokenType, HighlightClass>([
  [Name, 'name'], [Digits, 'number'], [Quoted, 'string'], [Stray, 'stray'], [Remark, 'remark'], [KEY.REM, 'remark'],
  [FunctionName, 'function'], [KEY.FN, 'function'], [KEY['TAB('], 'function'], [KEY['SPC('], 'function'],
]);

// biome-ignore format: a table
const BEFORE_LINE = new Set([
  KEY['GO TO'], KEY['GO SUB'], KEY.GO, KEY.THEN, KEY.ELSE, KEY.OF, KEY['ON ERROR GO TO'], KEY.RESUME, KEY.RESTORE,
  KEY.RUN, KEY.LIST,
]);

/** These may stand before or between the line numbers: `GO TO 5` and `GOTO 10,20`. Only `LIST` takes a dash. */
const AMONG_LINES = new Set([KEY.TO, KEY[','], Digits]);

/** How to colour a line: spans of its text, in order. What lies between them is blank. */
export function highlight(tokens: readonly Token[]): Highlight[] {
  /** The keyword whose line numbers are being read. */
  let keyword: TokenType | undefined;
  return tokens.flatMap((token, at): Highlight | Highlight[] => {
    const { tokenType: type, startOffset: start, endOffset: end, textOffset } = token;
    const goesOn = AMONG_LINES.has(type) || (type === KEY['-'] && keyword === KEY.LIST);
    if (!goesOn) keyword = BEFORE_LINE.has(type) ? type : undefined;
    if (type === Digits && keyword) return { class: 'line', start, end };
    if (type === Name && tokens[at - 1]?.tokenType === KEY.FN) return { class: 'function', start, end };
    if (type !== DataText && type !== KEY.DEFINT) return { class: CLASSES.get(type) ?? classOfWord(token), start, end };
    const word: Highlight = { class: 'keyword', start, end: textOffset };
    return textOffset < end ? [word, { class: type === DataText ? 'data' : 'name', start: textOffset, end }] : word;
  });
}

function classOfWord({ payload }: Token): HighlightClass {
  return /^[A-Z]/.test(payload) ? 'keyword' : 'operator';
}
