import { type CustomPatternMatcherReturn, createToken, type IToken, Lexer, type TokenType } from 'chevrotain';
import type { Casing } from '../listing/crunch.ts';
import type { Language } from './language.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark } from './tokens.ts';
import { type Found, type Prepared, type Words, wordsOf } from './words.ts';

/** A token whose `startOffset` and `endOffset` are a span of the line's text. */
export interface Token extends IToken {
  endOffset: number;
  payload: string;
}

const OPERAND_ENDS = new Set([Name, Digits, Quoted, KEY[')'], KEY[']']]);
const STATEMENT_STARTS = new Set([undefined, KEY[':']]);

const ROM_NUMBER = /(?:\d+\.?\d*|\.\d*)(?:E[-+]?\d*)?/y;
const DEC_NUMBER = /\d+%|(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?/y;
const ROM_DATA = /(?:"[^"]*"?|[^:])*/y;
const WHOLE_LINE = /.*/sy;
/** Hospitable data ends where a separator plainly starts another statement. */
const HOSPITABLE_DATA = /(?:"[^"]*"?|(?![:\\] *(?:DATA|REM|READ|PRINT|RESTORE|GOTO|FOR|NEXT|DIM|END)\b).)*/sy;

function endOfMatch(pattern: RegExp, code: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(code) ? pattern.lastIndex : offset;
}

/** Cuts lines into tokens. What a character means depends on the dialect, the listing and the token before it. */
export class LineLexer {
  private readonly words: Words;
  private readonly lexer: Lexer;
  private line: Prepared = { code: '', verbatim: '' };
  private previous?: TokenType;

  constructor(
    private readonly language: Language,
    casing: Casing,
    names: ReadonlySet<string>,
  ) {
    this.words = wordsOf(language, casing, names);
    const finding = (name: string, find: (code: string, offset: number) => Found | undefined): TokenType =>
      createToken({ name, line_breaks: false, pattern: (code, at) => this.matched(find(code, at), code, at) });
    const kinds = [
      createToken({ name: 'Blank', pattern: /[ \t]+/, group: Lexer.SKIPPED }),
      finding('Quoted', (code, offset) => this.quoted(code, offset)),
      finding('Number', (code, offset) => this.number(code, offset)),
      finding('Word', (code, offset) => this.word(code, offset)),
    ];
    this.lexer = new Lexer(kinds, { positionTracking: 'onlyOffset', skipValidations: true, safeMode: true });
  }

  tokenise(text: string): Token[] {
    this.line = this.words.prepare(text);
    this.previous = undefined;
    const { starts, ends } = this.line;
    return this.lexer.tokenize(this.line.code).tokens.map(({ startOffset, payload }): Token => {
      const { type, meaning, end } = payload as Found;
      const [from, to] = [starts?.[startOffset] ?? startOffset, ends?.[end - 1] ?? end];
      const tokenTypeIdx = type.tokenTypeIdx ?? 0;
      return {
        image: text.slice(from, to),
        startOffset: from,
        endOffset: to,
        tokenType: type,
        tokenTypeIdx,
        payload: meaning,
      };
    });
  }

  private matched(found: Found | undefined, code: string, offset: number): CustomPatternMatcherReturn | null {
    if (!found) return null;
    this.previous = found.type;
    const match: CustomPatternMatcherReturn = [code.slice(offset, found.end)];
    match.payload = found;
    return match;
  }

  private quoted(code: string, offset: number): Found | undefined {
    const quote = code.charAt(offset);
    if (quote !== '"' && (quote !== "'" || !this.language.grammar.extended)) return undefined;
    const close = code.indexOf(quote, offset + 1);
    if (quote === "'" && this.language.grammar.hospitable) {
      const afterOperand = this.previous !== undefined && OPERAND_ENDS.has(this.previous);
      if (close < 0 || afterOperand || STATEMENT_STARTS.has(this.previous)) return this.rest(Remark, offset + 1);
    }
    const meaning = this.line.verbatim.slice(offset + 1, close < 0 ? undefined : close);
    return { type: Quoted, meaning, end: close < 0 ? code.length : close + 1 };
  }

  private number(code: string, offset: number): Found | undefined {
    const end = endOfMatch(this.language.grammar.extended ? DEC_NUMBER : ROM_NUMBER, code, offset);
    return end > offset ? { type: Digits, meaning: code.slice(offset, end), end } : undefined;
  }

  private word(code: string, offset: number): Found {
    const found = this.words.at(code, offset);
    if (found.type === KEY['!']) return this.rest(Remark, found.end);
    if (found.type === KEY.REM) return this.rest(KEY.REM, found.end);
    if (found.type !== KEY.DATA) return found;
    const { extended, hospitable } = this.language.grammar;
    return this.rest(DataText, found.end, hospitable ? HOSPITABLE_DATA : extended ? WHOLE_LINE : ROM_DATA);
  }

  private rest(type: TokenType, offset: number, extent: RegExp = WHOLE_LINE): Found {
    const end = endOfMatch(extent, this.line.code, offset);
    return { type, meaning: this.line.verbatim.slice(offset, end), end };
  }
}
