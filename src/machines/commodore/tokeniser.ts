import { excerpt, refuse, type SourceLine } from '../../listing/listing.ts';
import { QUOTED } from '../../syntax/quoted.ts';
import type { Crunched } from '../../syntax/tokeniser.ts';
import { type Mode, modeAfter, ZERO_ENDS_LINE } from '../microsoft/stored-lines.ts';
import { BRACES, BRACKETS, type Habits, habitsOf, type Key } from './escapes.ts';
import { type Word, wordsOf } from './extensions.ts';
import { keysOf, PI } from './petscii.ts';

/**
 * How letters are read. `unshifted`: either case is the plain key. `petcat`: a capital is a shifted key.
 * `ascii`: a teletype, with no escapes, whose strings keep their own characters.
 */
export type Casing = 'unshifted' | 'petcat' | 'ascii';

/** How a listing is written, its case aside. */
export interface Notation extends Habits {
  /** Whose keywords count besides those of BASIC 2. */
  readonly extension?: string;
}

/** With no other extension, these count where BASIC 2 could only see a syntax error. */
export const DISK_WORDS = 'basic4';
const NOT_CODE = new RegExp(`${QUOTED}|(rem).*|(data|dA|daT)(?:${QUOTED}|[^:"])*`, 'g');

/** The spelling of token 128 + i. */
export const KEYWORDS: readonly string[] = `END FOR NEXT DATA INPUT# INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN
  REM STOP ON WAIT LOAD SAVE VERIFY DEF POKE PRINT# PRINT CONT LIST CLR CMD SYS OPEN CLOSE GET NEW TAB( TO FN SPC( THEN
  NOT STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN STR$ VAL ASC CHR$
  LEFT$ RIGHT$ MID$ GO`.split(/\s+/);

export const HIGH_BIT = 128;
const QUOTE = 34;
const COLON = 58;
export const QUESTION_MARK = 63;
const EQUALS = 61;
export const [REM, PRINT, THEN] = ['REM', 'PRINT', 'THEN'].map((word) => HIGH_BIT + KEYWORDS.indexOf(word));

export function keywordForByte(byte: number): string | undefined {
  return KEYWORDS[byte - HIGH_BIT];
}

/** The keywords as the ROM keeps them: end to end, each with the high bit set in its last character. */
const TABLE = KEYWORDS.flatMap((word) =>
  Array.from(word, (letter, i) => letter.charCodeAt(0) + (i === word.length - 1 ? HIGH_BIT : 0)),
);

/** For each first character: the first keyword that has it, where that stands in the table, and what may come second. */
const INITIALS: ({ token: number; entry: number; seconds: number[] } | undefined)[] = [];
for (let index = 0, entry = 0; index < KEYWORDS.length; entry += KEYWORDS[index++].length) {
  const word = KEYWORDS[index];
  INITIALS[word.charCodeAt(0)] ??= { token: HIGH_BIT + index, entry, seconds: [] };
  if (word.length > 1) INITIALS[word.charCodeAt(0)]?.seconds.push(word.charCodeAt(1));
}

/**
 * The ROM's search. A keyword ends where key and table differ by the high bit alone, which is why a shifted letter
 * abbreviates, and why a shifted last letter runs on into the next keyword.
 */
function keywordAt(keys: readonly Key[], start: number): { token: number; length: number } | undefined {
  const initial = INITIALS[keys[start].code];
  if (!initial) return undefined;
  const second = start + 1 < keys.length ? keys[start + 1].code % HIGH_BIT : 0;
  if (initial.seconds.length > 0 && !initial.seconds.includes(second)) return undefined;
  for (let { token, entry } = initial; entry < TABLE.length; token++) {
    for (let at = start; at < keys.length && !keys[at].fixed; at++, entry++) {
      const difference = keys[at].code ^ TABLE[entry];
      if (difference === HIGH_BIT) return { token, length: at + 1 - start };
      if (difference !== 0) break;
    }
    while (TABLE[entry++] < HIGH_BIT);
  }
  return undefined;
}

function wordAt(keys: readonly Key[], start: number, extension: string): Word | undefined {
  const isTyped = (letter: string, at: number): boolean =>
    keys[start + at]?.code === letter.charCodeAt(0) && !keys[start + at].fixed;
  return wordsOf(extension).find(({ spelling }) => isTyped(spelling[0], 0) && [...spelling].every(isTyped));
}

/** A disk word that starts a statement is no variable, unless an equals sign follows. */
function diskWordAt(keys: readonly Key[], start: number): Word | undefined {
  const word = wordAt(keys, start, DISK_WORDS);
  const end = word && keys.slice(start).find(({ code }) => code === EQUALS || code === COLON || code === QUOTE);
  return end?.code === EQUALS || (end?.code === QUOTE && keys.some(({ code }, at) => at > start && code === EQUALS))
    ? undefined
    : word;
}

/** With `extension` left out, it does just what the ROM does. */
function tokenise(keys: readonly Key[], textLength: number, extension?: string): Crunched {
  const bytes: number[] = [];
  const offsets: number[] = [];
  let mode: Mode = 'code';
  let startsStatement = true;
  for (let at = 0; at < keys.length; at++) {
    const { code, quoted, fixed, unknownEscape, offset } = keys[at];
    if (unknownEscape && mode !== 'remark') {
      refuse(`${excerpt(unknownEscape)} is no escape; write one such as {clr}, {3 down} or {$93}`);
    }
    if (code === 0 && at < keys.length - 1) refuse(ZERO_ENDS_LINE);
    if (code === 0) break;
    const dropsShifted = mode === 'code' || mode === 'data';
    if (dropsShifted && code >= HIGH_BIT && code !== PI && !fixed) continue;
    let byte: number = mode === 'code' ? code : (quoted ?? code);
    if (mode === 'code' && !fixed) {
      const keyword = keywordAt(keys, at);
      const isDisk = extension === DISK_WORDS;
      const word = isDisk ? startsStatement && diskWordAt(keys, at) : extension && wordAt(keys, at, extension);
      if (word && word.spelling.length > (keyword?.length ?? 0)) {
        bytes.push(...word.bytes);
        offsets.push(...word.bytes.map(() => offset));
        at += word.spelling.length - 1;
        startsStatement = false;
        continue;
      }
      byte = keyword?.token ?? (code === QUESTION_MARK ? PRINT : code);
      at += (keyword?.length ?? 1) - 1;
    }
    bytes.push(byte);
    offsets.push(offset);
    mode = modeAfter(mode, byte, REM);
    if (byte !== 32) startsStatement = byte === COLON || byte === THEN;
  }
  offsets.push(textLength);
  return { bytes, offsets };
}

function teletypeKeys(text: string): Key[] {
  const keys: Key[] = [];
  for (let offset = 0; offset < text.length; offset++) {
    const quoted = text.charCodeAt(offset);
    const fixed = quoted >= HIGH_BIT;
    const plain = quoted >= 97 && quoted <= 122 ? quoted - 32 : quoted;
    keys.push({ code: fixed ? (text[offset] === 'π' ? PI : QUESTION_MARK) : plain, quoted, fixed, offset });
  }
  return keys;
}

/** The bytes that the ROM stores for the text of a line. */
export function crunch(text: string, casing: Casing, notation: Notation = {}): Crunched {
  if (casing === 'ascii') return tokenise(teletypeKeys(text), text.length);
  return tokenise(keysOf(text, casing === 'petcat', notation), text.length, notation.extension ?? DISK_WORDS);
}

/** The same for a line typed at the PET's prompt, with one character for each PETSCII code. */
export function crunchKeys(petscii: string): number[] {
  const keys = Array.from(petscii.split('\0')[0], (key, offset) => ({ code: key.charCodeAt(0), offset }));
  return tokenise(keys, keys.length).bytes;
}

/** `petcat` if the keywords are in lower case and capitals occur too. */
export function casingOf(lines: readonly SourceLine[]): Casing {
  let hasLowerCase = false;
  let hasCapitals = false;
  let brackets: boolean | undefined;
  for (const line of lines) {
    if (line.text.includes('[')) brackets ??= habitsOf(lines).brackets;
    const text = (brackets ? line.text.replace(BRACKETS, '') : line.text).replace(BRACES, '{}');
    const code = text.replace(NOT_CODE, '$1$2 ');
    // A shifted key can only end an abbreviation, so any other capital shows that case means nothing here.
    if (/(?<![a-z])[A-Z]/.test(code)) return 'unshifted';
    hasLowerCase ||= /[a-z]/.test(code);
    hasCapitals ||= /[A-Z]/.test(text);
  }
  return hasLowerCase && hasCapitals ? 'petcat' : 'unshifted';
}
