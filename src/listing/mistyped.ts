import {
  hasCode,
  isContinuation,
  isProse,
  isStatement,
  startsWithCommand,
  startsWithMistypedCommand,
} from './shape.ts';

/** What a row would start with if its line number had not been mistyped. */
export interface MistypedNumber {
  /** Indentation, the number as written, and blanks. */
  readonly prefix: string;
  readonly number: number;
  /** Whether the row alone shows that it is a line. If not, its number must fit among its neighbours'. */
  readonly isCertain: boolean;
}

/** For each digit, the characters that a typist or a scanner puts in its place. */
const LOOKALIKES = ['OoQDØ@', 'IlLi|!', 'Zz', '', 'A', 'Ss$§', 'Gb', 'T?', 'B', 'gq'];
const DIGIT = `[\\d${LOOKALIKES.join('')}]`;
const SPECKS = String.raw`[-'\x60.,:_~*+=°«»"“”(\[{]{1,2} ?`;
const START = new RegExp(
  String.raw`^[ \t]*(${SPECKS})?(${DIGIT}{1,6})(?:([.,:;'])[ \t]*(?=[A-Z]{2})|([.,:;'])?[ \t]+(?=\S))`,
);
/** These are taken for a number only before a statement: one with no blank after it, and one with any wrong key. */
const CRUNCHED_START = new RegExp(String.raw`^[ \t]*(${SPECKS})?([IlO|]\d{1,5}|\d{1,5}[OlI]\d{0,4})(?=[A-Z]{2})`);
const WRONG_KEY_START = /^[ \t]*()([A-Za-z]\d{1,5}|\d{1,5}[A-Za-z]\d{0,4})[ \t]+/;

function matchStart(row: string): string[] {
  const before = (pattern: RegExp, test: (text: string) => boolean): string[] | undefined => {
    const match = pattern.exec(row);
    return match && test(row.slice(match[0].length)) ? match : undefined;
  };
  return START.exec(row) ?? before(CRUNCHED_START, isStatement) ?? before(WRONG_KEY_START, isStatement) ?? [];
}

/** A letter that looks like no digit counts as 0. */
function digitFor(letter: string): string {
  const digit = LOOKALIKES.findIndex((all) => all.includes(letter));
  return String(Math.max(0, digit));
}

/** Reads `I00 GOTO 10`, `2O PRINT` and `'750 IF`. */
export function mistypedNumber(row: string): MistypedNumber | undefined {
  const [prefix, specks, written, ...marks] = matchStart(row);
  if (prefix === undefined) return undefined;
  const text = row.slice(prefix.length);
  const number = Number(written.replace(/\D/g, digitFor));
  if (!specks && /^\d+$/.test(written)) {
    // `10. PRINT` is mistyped, but `1. Print the map` is prose, and `10:PRINT` is sound.
    const isMarked = /[.,;']/.test(marks.join('')) && isStatement(text) && !/[a-z]/.test(text.split('"')[0]);
    return isMarked ? { prefix, number, isCertain: false } : undefined;
  }
  const hasDigit = /\d/.test(written);
  if (!hasDigit && (specks || written.length < 2)) return undefined;
  // `10? A=B` is sound as it stands.
  if (/^\s*\d/.test(row) && isStatement(row.replace(/^\s*\d+/, ''))) return undefined;
  const isCode = isStatement(text) || startsWithMistypedCommand(text) || (startsWithCommand(text) && hasCode(text));
  if (isCode && (hasDigit || isStatement(text)))
    return { prefix, number, isCertain: hasDigit && !/["“”(]/.test(prefix) };
  return hasDigit && !isProse(text) && !isContinuation(text) ? { prefix, number, isCertain: false } : undefined;
}
