import { codeOfKey } from './key-names.ts';

// Keys that a listing writes in braces, or in square brackets.

/** One press of a key. */
export interface Key {
  readonly code: number;
  /** The code to store inside a string, REM or DATA, where that differs. */
  readonly quoted?: number;
  /** Stored as it is, and never part of a keyword. */
  readonly fixed?: boolean;
  /** The escape that starts here, if it means nothing. Its characters follow as keys. */
  readonly unknownEscape?: string;
  /** Where it is written in the text. */
  readonly offset: number;
}

/** The habits of a magazine, which only a whole listing can show. */
export interface Habits {
  /** Whether keys stand in square brackets too. */
  readonly brackets?: boolean;
  /** Whether `{CR}` is cursor right, as in Ahoy!'s first issues, and not a return. */
  readonly twoLetterNames?: boolean;
}

export const MOST_REPEATS = 255;
export const BRACES = /\{([^{}"]{1,60})\}/g;
/** Ahoy!'s `[3"[DOWN]"]` and `[3"*"]`, or a name. */
export const BRACKETS = /\[(?:(\d{1,3}) ?"(\[[^[\]"]{1,20}\]|[^"])"|([^[\]"]{1,20}))\]/gu;
const CURSOR_RIGHT = 29;

type Press = Omit<Key, 'offset'>;

function pressOf(name: string, habits: Habits): Press | undefined {
  if (/^(\$[\da-f]{1,2}|\d{1,3})$/i.test(name)) {
    const code = Number(name.replace('$', '0x'));
    return code > 255 ? undefined : { code, fixed: true };
  }
  // petcat braces a character to keep it out of a keyword. Compute! braces a capital that is typed with Control.
  if (/^[A-Z]$/.test(name)) return { code: name.charCodeAt(0), quoted: name.charCodeAt(0) - 64, fixed: true };
  if (/^[-a-z*+/<=>^]$/.test(name)) return { code: name.toUpperCase().charCodeAt(0), fixed: true };
  const code = habits.twoLetterNames && /^cr$/i.test(name) ? CURSOR_RIGHT : codeOfKey(name);
  return code === undefined ? undefined : { code };
}

function repeated(press: Press | undefined, count: string | undefined = '1'): Press[] | undefined {
  return press && Number(count) >= 1 && Number(count) <= MOST_REPEATS
    ? new Array(Number(count)).fill(press)
    : undefined;
}

/** `down`, `3 down`, `down*3`, `$11` or `17`. */
function counted(part: string, habits: Habits): Press[] | undefined {
  const whole = pressOf(part, habits);
  if (whole) return [whole];
  const [, before, name] = /^(\d+) *(\D.*)$/.exec(part) ?? [];
  if (name) return repeated(pressOf(name.length === 1 ? name.toLowerCase() : name, habits), before);
  const [, first = '', after] = /^(.+?) *[* :] *(\d+)$/.exec(part) ?? [];
  return repeated(pressOf(first, habits), after);
}

/** What stands between two braces, which may be several keys with commas. */
export function bracedKeys(body: string, habits: Habits): Press[] | undefined {
  const parts = body.split(',').map((part) => counted(part.trim(), habits));
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** The keys of a match of `BRACKETS`. A lone letter or number in brackets is plain text. */
export function bracketedKeys(
  [, count, repeat, name]: readonly string[],
  character: (text: string) => Press,
): Press[] | undefined {
  if (count) return repeated(repeat.length > 2 ? pressOf(repeat.slice(1, -1), {}) : character(repeat), count);
  // Compute! puts a key that is typed with the Commodore key in doubled brackets.
  const [, times, key] = /^<(?:(\d+) )?(.+)>$/.exec(name) ?? [];
  if (key) return repeated(pressOf(`cbm-${key}`, {}), times);
  const isName = /[a-z]{2}|^ *[sc] .|^f\d/i.test(name) && !/^ *(?:in|or|off|help|esc|stop) *$/i.test(name);
  return isName ? counted(name.trim(), {}) : undefined;
}

/** `PRESS [F1]` or `[UP] MOVES UP` is what a program prints, but no program prints these. */
const ONLY_A_KEY = /^\[(?:\d|<|[sc] .\]|RVS ?O|RVS\]|REVERSE O)/;
const OPENS_STRING = /^"\[(?:(?:CLEAR|CLR|CLS)\]|(?![FS]|RET)[A-Z]+\][A-Z"])/i;

/** The square brackets in a line that could hold keys. */
export function keyBrackets(text: string): RegExpExecArray[] {
  return [...text.matchAll(BRACKETS)].filter((match) => bracketedKeys(match, () => ({ code: 0 })));
}

/** Those that plainly do. */
export function plainBrackets(text: string): RegExpExecArray[] {
  if (!text.includes('[') || !text.includes('"')) return [];
  const keys = keyBrackets(text);
  const isPlain = ({ 0: written, index }: RegExpExecArray, at: number): boolean =>
    ONLY_A_KEY.test(written) ||
    keys[at + 1]?.index === index + written.length ||
    (index > 0 && OPENS_STRING.test(text.slice(index - 1, index + written.length + 1)));
  return keys.filter(isPlain);
}

export function habitsOf(lines: readonly { readonly text: string }[]): Habits {
  return {
    brackets: lines.some(({ text }) => plainBrackets(text).length > 0),
    twoLetterNames: lines.some(({ text }) => /\{(?:SC|HM|C[UDL]|R[VO])\}/i.test(text)),
  };
}
