import { FunctionName, KEY } from './tokens.ts';
import type { Vocabulary } from './vocabulary.ts';
import {
  capitals,
  endOfMatch,
  type Found,
  isDigitAt,
  isWithin,
  keywordAt,
  nameOrStray,
  type Prepared,
  type Words,
} from './words.ts';

/** Words that are never names, even if the listing seems to assign to them. */
const RESERVED = /^(?:IF|THEN|ELSE|TO|STEP|AND|OR|NOT|FOR|NEXT|LET|PRINT|INPUT|GOTO|GOSUB|ON|DEF|DIM|REM|DATA|FN.*)$/;
/** A longer name must hold no keyword. */
const LONGEST_NAME = 64;
const BRACKET = / *[([]/y;
/** Where a value must come, `STOP` is `S TO P`, and `XOR` is `X OR`. */
const LETTER_BEFORE_KEYWORD = /(?<=[-+*/^=<>(]|IF)[A-Z](?=TO|OR)/y;

function isLetterAt(code: string, offset: number): boolean {
  return isWithin(code, offset, 65, 90);
}

function isSuffixAt(code: string, offset: number): boolean {
  return isWithin(code, offset, 36, 37);
}

/** A word is a name if the listing assigns to it. Any other is split at the keywords inside it. */
export class SpacedWords implements Words {
  constructor(
    private readonly vocabulary: Vocabulary,
    private readonly assigns: (name: string) => boolean,
  ) {}

  prepare(text: string): Prepared {
    return { code: capitals(text), verbatim: text };
  }

  at(code: string, offset: number, previous: Found['type'] | undefined): Found {
    const keyword = keywordAt(this.vocabulary, code, offset);
    if (!isLetterAt(code, offset)) return keyword ?? nameOrStray(code, offset, offset);
    // In 1TOP no name can begin, even if there is a TOP.
    if (keyword && isDigitAt(code, offset - 1)) return keyword;
    const isKeyword = keyword && endOfMatch(LETTER_BEFORE_KEYWORD, code, offset) === offset;
    const piece = this.endOfPiece(code, offset);
    // A name that is only the first piece needs no proof, unless it would displace a keyword.
    const shortest = keyword?.end ?? piece + 1;
    const assigned = this.endOfAssigned(code, offset, piece, shortest, previous === KEY.FN ? 'FN' : '');
    if (assigned) return nameOrStray(code, offset, assigned);
    return isKeyword ? keyword : nameOrStray(code, offset, piece);
  }

  /** Where the longest of the listing's names ends that the word's end or a keyword follows, or else 0. */
  private endOfAssigned(code: string, offset: number, piece: number, shortest: number, prefix: string): number {
    let longest = 0;
    for (let end = piece; end - offset <= LONGEST_NAME; end = this.endOfPiece(code, end)) {
      if (end >= shortest && this.isAssigned(prefix, code.slice(offset, end), code, end)) longest = end;
      if (!isLetterAt(code, end) || isSuffixAt(code, end - 1)) break;
    }
    return longest;
  }

  private isAssigned(prefix: string, name: string, code: string, end: number): boolean {
    if (RESERVED.test(name)) return false;
    if (this.assigns(`${name}(`)) return true;
    // A variable called LEN does not hide the function.
    const isCall = this.vocabulary.get(name)?.type === FunctionName && endOfMatch(BRACKET, code, end) > end;
    return (!isCall || prefix !== '') && this.assigns(prefix + name);
  }

  /** Where the word ends, or the next keyword inside it begins. Abbreviations do not count there. */
  private endOfPiece(code: string, offset: number): number {
    for (let end = offset + 1; ; end++) {
      if (isDigitAt(code, end)) continue;
      if (!isLetterAt(code, end)) return isSuffixAt(code, end) ? end + 1 : end;
      const inside = this.vocabulary.wordAt(code, end)?.word;
      if (inside && (!inside.before || inside.type === FunctionName || inside.type === KEY.MOD)) return end;
    }
  }
}
