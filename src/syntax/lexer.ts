import type { TokenType } from 'chevrotain';

import { markDivisions } from './backslash.ts';
import type { LexicalFeature } from './features.ts';
import { blanklessWords, crunchedWords } from './fixed-words.ts';
import type { Language } from './language.ts';
import { QUOTED } from './quoted.ts';
import { radixNumberAt } from './radix.ts';
import { SpacedWords } from './spaced-words.ts';
import type { Tokeniser } from './tokeniser.ts';
import {
  CommandName,
  DataText,
  Digits,
  FunctionName,
  KEY,
  Name,
  Operator,
  Quoted,
  Remark,
  type Token,
  tokenOf,
} from './tokens.ts';
import { isTypeMark } from './type-marks.ts';
import { vocabularyOf } from './vocabulary.ts';
import { endOfMatch, type Found, isDigitAt, type Prepared, type Words } from './words.ts';

export interface Lexed {
  readonly tokens: readonly Token[];
  /** Where the machine tokenises, the bytes that it stores. */
  readonly stored?: string;
  /** Why the machine cannot hold the line, if it cannot. */
  readonly refusal?: string;
}

/** Whether the listing assigns to a name, which comes after that type of token. An array's name ends in `(`. */
export type NameTest = (name: string, previous: TokenType | undefined) => boolean;

/** What a string can follow, besides an operator or a command that takes one. */
const BEFORE_STRING = new Set(
  '(|[|,|;|NOT|PRINT|USING|INPUT|LINE|LINPUT|LINE INPUT|IF|UNLESS|WHILE|UNTIL|OPEN|CHANGE'.split('|'),
);

/** Keywords that make one token with the text after them. */
const OPENS_TEXT = new Set([KEY.REM, KEY['!'], KEY.DATA, KEY.DEFINT]);

const LOOSE_NUMBER = /(?:\d+\.?\d*|\.\d*)(?:E[-+]?\d*)?/y;
const NUMBER = /\d+%|(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?/y;
const DOUBLE_NUMBER = /(?:\d+\.?\d*|\.\d+)D[-+]?\d+/y;
/** The EduSystems' `#Y` and `#"Y"`, which go with `INPUT $K`. */
const CHARACTER_CODE = /#(?:"[^"]"|[A-Z](?![A-Z\d$%(]))/y;
const DATA_TO_COLON = new RegExp(`(?:${QUOTED}|[^:])*`, 'y');
const LETTER_RANGES = / *[A-Z](?: *[-,] *[A-Z])*/y;
const WHOLE_LINE = /.*/sy;
const PLAIN_STATEMENT = String.raw`(?:DATA|REM|READ|PRINT|INPUT|RESTORE|RETURN|GOTO|GOSUB|IF|LET|FOR|NEXT|DIM|END)\b|[A-Z][A-Z\d]*[$%!#]?=|'`;
/** This ends at a remark after numbers, or where a separator plainly starts another statement. */
const DATA_TO_STATEMENT = new RegExp(
  String.raw`[-+\d., ]+(?= ['!])|(?:${QUOTED}|(?![:\\] *(?:${PLAIN_STATEMENT})).)*`,
  'sy',
);

/** After these, `&` is DEC's `PRINT`, or joins strings. */
const BEFORE_AMPERSAND = new Set([
  undefined,
  KEY[':'],
  KEY.THEN,
  KEY.ELSE,
  KEY.MAT,
  Name,
  Quoted,
  FunctionName,
  KEY[')'],
  KEY[']'],
]);
const BEFORE_LINE_NUMBER = new Set<TokenType | undefined>([KEY['GO TO'], KEY['GO SUB'], KEY.THEN, KEY.ELSE]);
const SHORT_NAME = /^[A-Z][A-Z\d]?[%#]?$/;

/** Cuts lines into tokens. What a character means depends on the dialect, the listing and the token before it. */
export class LineLexer {
  private readonly words: Words;
  private text = '';
  private line: Prepared = { code: '', verbatim: '' };
  private previous: Found | undefined;

  constructor(
    private readonly language: Language,
    tokeniser: Tokeniser | undefined,
    private readonly knowsName: NameTest,
  ) {
    const vocabulary = vocabularyOf(language);
    if (language.words === 'spaced') this.words = new SpacedWords(vocabulary, (name) => this.assigns(name));
    else this.words = tokeniser ? crunchedWords(vocabulary, tokeniser) : blanklessWords(vocabulary);
  }

  /** Throws a `ListingError` for text that the machine cannot hold. */
  lex(text: string): Lexed {
    this.text = text;
    this.line = this.words.prepare(text);
    this.previous = undefined;
    const { code, stored } = this.line;
    const tokens: Token[] = [];
    for (let offset = 0; offset < code.length; offset++) {
      const first = code[offset];
      if (first === ' ' || first === '\t') continue;
      const found = this.quoted(first, code, offset) ?? this.number(first, code, offset) ?? this.word(code, offset);
      this.previous = found;
      tokens.push(this.tokenOf(found, offset));
      offset = found.end - 1;
    }
    if (code.includes('\\') && this.has('integer-division')) {
      markDivisions(
        tokens,
        (name) => SHORT_NAME.test(name) || this.isAssigned(name.replace(/[%#]$/, '')) || this.isAssigned(name),
      );
    }
    return { tokens, stored };
  }

  private has(feature: LexicalFeature): boolean {
    return this.language.features.has(feature);
  }

  private assigns(name: string): boolean {
    return this.knowsName(name, this.previous?.type);
  }

  private isAssigned(name: string): boolean {
    return this.assigns(name) || this.assigns(`${name}(`);
  }

  private tokenOf({ type, meaning, end, text = end }: Found, offset: number): Token {
    const startOffset = this.line.starts?.[offset] ?? offset;
    const endOffset = this.line.ends?.[end - 1] ?? end;
    const textOffset = this.line.ends?.[text - 1] ?? text;
    return tokenOf(type, meaning, startOffset, endOffset, this.text.slice(startOffset, endOffset), textOffset);
  }

  private quoted(quote: string, code: string, offset: number): Found | undefined {
    if (quote !== '"' && (quote !== "'" || !this.has('single-quotes'))) return undefined;
    const close = code.indexOf(quote, offset + 1);
    const isRemark = quote === "'" && this.has('apostrophe-remarks') && (close < 0 || !this.expectsString());
    if (isRemark) return this.rest(Remark, offset + 1);
    const meaning = this.line.verbatim.slice(offset + 1, close < 0 ? undefined : close);
    return { type: Quoted, meaning, end: close < 0 ? code.length : close + 1 };
  }

  private expectsString(): boolean {
    if (!this.previous) return false;
    const { type, meaning } = this.previous;
    if (type === CommandName) return this.language.commands[meaning].forms.some(({ types }) => types === 's');
    return type.CATEGORIES?.includes(Operator) || (type !== Quoted && BEFORE_STRING.has(meaning));
  }

  private number(first: string, code: string, offset: number): Found | undefined {
    if (first === '#') return this.characterCode(code, offset);
    if (first === '&') return this.radixNumber(code, offset);
    if (first !== '.' && !isDigitAt(code, offset)) return undefined;
    const end = endOfMatch(this.has('loose-numbers') ? LOOSE_NUMBER : NUMBER, code, offset);
    if (end === offset) return undefined;
    if (!this.has('type-marks') || BEFORE_LINE_NUMBER.has(this.previous?.type)) {
      return { type: Digits, meaning: code.slice(offset, end), end };
    }
    const last = code.charAt(end) === 'D' ? endOfMatch(DOUBLE_NUMBER, code, offset) : offset;
    if (last > end) return { type: Digits, meaning: code.slice(offset, last).replace('D', 'E'), end: last };
    return { type: Digits, meaning: code.slice(offset, end), end: end + Number(isTypeMark(code, end, true)) };
  }

  private radixNumber(code: string, offset: number): Found | undefined {
    if (!this.has('radix-numbers')) return undefined;
    const found = radixNumberAt(code, offset);
    // DEC's `A=1\&H1` prints a variable, which `A=B\&H10` cannot name.
    const divides =
      this.previous?.type === KEY[':'] &&
      code.slice(0, offset).trimEnd().endsWith('\\') &&
      /^&H[\dA-F]{2}/.test(code.slice(offset));
    return found && (divides || !BEFORE_AMPERSAND.has(this.previous?.type))
      ? { type: Digits, meaning: found.digits, end: found.end }
      : undefined;
  }

  private characterCode(code: string, offset: number): Found | undefined {
    const follows = this.previous?.type === KEY['='] || this.previous?.type === KEY['<>'];
    const end = follows && this.has('character-codes') ? endOfMatch(CHARACTER_CODE, code, offset) : offset;
    if (end === offset) return undefined;
    return { type: Digits, meaning: String(code.charCodeAt(code[end - 1] === '"' ? end - 2 : end - 1)), end };
  }

  private word(code: string, offset: number): Found {
    const found = this.words.at(code, offset, this.previous?.type);
    if (found.type === Name) return this.has('type-marks') ? this.marked(found, code) : found;
    if (!OPENS_TEXT.has(found.type)) return found;
    if (found.type === KEY.DEFINT) return this.rest(KEY.DEFINT, found.end, LETTER_RANGES);
    if (found.type !== KEY.DATA) return this.rest(found.type === KEY.REM ? KEY.REM : Remark, found.end);

    if (this.has('data-ends-at-statement')) return this.rest(DataText, found.end, DATA_TO_STATEMENT);
    return this.rest(DataText, found.end, this.has('data-ends-at-colon') ? DATA_TO_COLON : WHOLE_LINE);
  }

  /** Takes in a `!` or `#` that marks the name's type. Single precision has no suffix. */
  private marked(name: Found, code: string): Found {
    const { meaning, end } = name;
    const mark = code.charAt(end);
    if ((mark !== '!' && mark !== '#') || /[$%]$/.test(meaning)) return name;
    if (!isTypeMark(code, end, false) && !this.isAssignedWithMark(meaning, code, end)) return name;
    return { type: Name, meaning: mark === '#' ? meaning + mark : meaning, end: end + 1 };
  }

  private isAssignedWithMark(name: string, code: string, end: number): boolean {
    const marked = name + code[end];

    if (this.previous?.type === KEY.FN) return this.assigns(`FN${marked}`);
    return this.isAssigned(marked) || (code.startsWith('!(', end) && this.assigns(`${name}(`));
  }

  private rest(type: TokenType, offset: number, extent: RegExp = WHOLE_LINE): Found {
    const end = endOfMatch(extent, this.line.code, offset);
    return { type, meaning: this.line.verbatim.slice(offset, end), end, text: offset };
  }
}
