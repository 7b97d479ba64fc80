import type { SourceLine } from '../../listing/listing.ts';
import type { Tokeniser } from '../../syntax/tokeniser.ts';
import { modesOf } from '../microsoft/stored-lines.ts';
import { habitsOf, keyBrackets, plainBrackets } from './escapes.ts';
import { wordStoredAt, wordsOf } from './extensions.ts';
import { byteEscape, joinSpellings, PI, spelling } from './petscii.ts';
import {
  type Casing,
  casingOf,
  crunch,
  crunchKeys,
  DISK_WORDS,
  HIGH_BIT,
  KEYWORDS,
  keywordForByte,
  type Notation,
  QUESTION_MARK,
  REM,
} from './tokeniser.ts';

// From the bytes of a line back to its text.

const LONGEST_KEYWORD = 7;
const MOST_REPAIRS = 20;

/** How a byte outside strings is written so that it tokenises to itself, given the text after it. */
function codeSpelling(byte: number, following: string): string {
  const plain = keywordForByte(byte) ?? spelling(byte);
  const ahead = plain + following;
  const found = KEYWORDS.findIndex((word) => ahead.startsWith(word));
  if (found >= 0) return found === byte - HIGH_BIT ? plain : byteEscape(byte);
  return byte === QUESTION_MARK ? byteEscape(byte) : dataSpelling(byte);
}

function dataSpelling(byte: number): string {
  return byte >= HIGH_BIT && byte !== PI ? byteEscape(byte) : spelling(byte);
}

/** One piece of text for each byte. The second byte of a token has an empty one. */
function piecesOf(bytes: ArrayLike<number>, extension: string): string[] {
  const modes = modesOf(bytes, REM);
  const pieces = new Array<string>(bytes.length);
  for (let at = 0; at < bytes.length; at++) {
    const word = modes[at] === 'code' ? wordStoredAt(extension, bytes, at) : undefined;
    if (word) pieces[at] = word.spelling;
    if (word?.bytes.length === 2) pieces[++at] = '';
  }
  let following = '';
  for (let at = bytes.length - 1; at >= 0; at--) {
    const byte = bytes[at];
    if (byte === 32 && (at === 0 || at === bytes.length - 1)) pieces[at] ??= '{space}';
    else if (modes[at] === 'code') pieces[at] ??= codeSpelling(byte, following);
    else pieces[at] = modes[at] === 'data' ? dataSpelling(byte) : spelling(byte);
    following = (pieces[at] + following).slice(0, LONGEST_KEYWORD);
  }
  return pieces;
}

/** Escapes each square bracket that would be read as the start of a key. */
function guardBrackets(text: string, { brackets }: Notation): string {
  const guarded = (brackets ? keyBrackets(text) : plainBrackets(text)).map(({ index }) => index);
  if (guarded.length === 0) return text;
  return text.replaceAll('[', (bracket, at: number) => (guarded.includes(at) ? byteEscape(91) : bracket));
}

/** The text of a line's bytes. Read from a file and crunched as `unshifted`, it gives the same bytes. */
export function listText(bytes: ArrayLike<number>, notation: Notation = {}): string {
  if (bytes.length === 0) return byteEscape(0);
  const { extension = DISK_WORDS } = notation;
  const pieces = piecesOf(bytes, extension);
  // An extension's word may not read back as its token, and plain letters may spell one.
  for (let repairs = 0; repairs < MOST_REPAIRS; repairs++) {
    const text = guardBrackets(joinSpellings(pieces), notation);
    if (!wordsOf(extension).some(({ spelling }) => text.includes(spelling))) return text;
    const read = crunch(text, 'unshifted', notation).bytes;
    const wrong = pieces.findIndex((_, at) => read[at] !== bytes[at]);
    if (wrong < 0) return text;
    const start = pieces[wrong] === '' ? wrong - 1 : wrong;
    pieces[start] = byteEscape(bytes[start]);
    if (pieces[start + 1] === '') pieces[start + 1] = byteEscape(bytes[start + 1]);
  }
  return joinSpellings(Array.from(bytes, byteEscape));
}

/** Past its last keyword the ROM's search wraps round to the first, so that 205 lists as `FOR`. */
function listedKeyword(byte: number): string | undefined {
  const isPastTable = byte > HIGH_BIT + KEYWORDS.length && byte !== PI;
  return keywordForByte(isPastTable ? byte - KEYWORDS.length : byte);
}

/** The ROM spells out each token that does not stand in a string, even in a remark. */
function listed(stored: string): string {
  let isQuoted = false;
  const spelled = Array.from(stored, (character) => {
    if (character === '"') isQuoted = !isQuoted;
    return (isQuoted ? undefined : listedKeyword(character.charCodeAt(0))) ?? character;
  });
  return spelled.join('');
}

export function commodoreTokeniser(casing: Casing, notation: Notation = {}): Tokeniser {
  const text = (bytes: ArrayLike<number>): string =>
    casing === 'petcat' ? listText(bytes, notation).toLowerCase() : listText(bytes, notation);
  return {
    keywords: Object.assign([...KEYWORDS], { [PI - HIGH_BIT]: 'π' }),
    isLowerCase: casing === 'petcat',
    crunch: (line) => crunch(line, casing, notation),
    text,
    typed(keys) {
      if (casing === 'ascii') return keys.trimEnd();
      const bytes = crunchKeys(keys);
      return bytes.length === 0 ? '' : text(bytes);
    },
    listed,
  };
}

/** The tokeniser for a listing, which reads it in the way that it is written. */
export function tokeniserFor(lines: readonly SourceLine[], extension?: string): Tokeniser {
  return commodoreTokeniser(casingOf(lines), { ...habitsOf(lines), extension });
}
