import { bytesOf } from '../../hardware/bytes.ts';
import { refuse } from '../../listing/listing.ts';
import { type Crunched, FIRST_TOKEN, type Tokeniser } from '../../syntax/tokeniser.ts';
import { type Mode, modeAfter, modesOf, ZERO_ENDS_LINE } from '../microsoft/stored-lines.ts';
import { byteEscape, type Character, capital, charactersOf, KEY, spell } from './charset.ts';

/** The spelling of token 128 + i. The ROM takes the first that matches. */
export const KEYWORDS: readonly string[] = `END FOR NEXT DATA INPUT DEL DIM READ GR TEXT PR# IN# CALL PLOT HLIN VLIN
  HGR2 HGR HCOLOR= HPLOT DRAW XDRAW HTAB HOME ROT= SCALE= SHLOAD TRACE NOTRACE NORMAL INVERSE FLASH COLOR= POP VTAB
  HIMEM: LOMEM: ONERR RESUME RECALL STORE SPEED= LET GOTO RUN IF RESTORE & GOSUB RETURN REM STOP ON WAIT LOAD SAVE DEF
  POKE PRINT CONT LIST CLEAR GET NEW TAB( TO FN SPC( THEN AT NOT STEP + - * / ^ AND OR > = < SGN INT ABS USR FRE SCRN(
  PDL POS SQR RND LOG EXP COS SIN TAN ATN PEEK LEN STR$ VAL ASC CHR$ LEFT$ RIGHT$ MID$`.split(/\s+/);

const [DATA, REM, PRINT, AT] = ['DATA', 'REM', 'PRINT', 'AT'].map((word) => FIRST_TOKEN + KEYWORDS.indexOf(word));
const [QUOTE, QUESTION_MARK] = bytesOf('"?');
const FIRST_FUNCTION = KEYWORDS.indexOf('SGN');

let tokensByInitial: number[][] | undefined;

function tokensStartingWith(code: number): readonly number[] {
  tokensByInitial ??= Array.from({ length: FIRST_TOKEN }, (_, initial) =>
    KEYWORDS.flatMap((word, index) => (word.charCodeAt(0) === initial ? [FIRST_TOKEN + index] : [])),
  );
  return tokensByInitial[code];
}

const isBlank = ({ code, isEscape }: Character): boolean => code === KEY.space && !isEscape;

/** Where a keyword that starts here ends, or 0. Blanks inside it do not count. */
function endOfKeyword(word: string, text: readonly Character[], start: number): number {
  let at = start;
  for (let letter = 0; letter < word.length; at++) {
    if (at >= text.length || text[at].isEscape) return 0;
    if (!isBlank(text[at]) && capital(text[at].code) !== word.charCodeAt(letter++)) return 0;
  }
  return at;
}

/** The byte that the ROM stores for the code at `start`, and where it goes on. */
function byteAt(text: readonly Character[], start: number): [byte: number, end: number] {
  const code = capital(text[start].code);
  for (const token of tokensStartingWith(code)) {
    const end = endOfKeyword(KEYWORDS[token - FIRST_TOKEN], text, start);
    // AT gives way to ATN and to A TO, but not to A THEN.
    const givesWay = token === AT && end < text.length && 'NOno'.includes(String.fromCharCode(text[end].code));
    if (end > 0 && !givesWay) return [token, end];
  }
  return [code === QUESTION_MARK ? PRINT : code, start + 1];
}

/** As on a IIe, small letters are kept in strings, remarks and data, and are capitals elsewhere. */
function crunch(line: string): Crunched {
  const text = charactersOf(line);
  const bytes: number[] = [];
  const offsets: number[] = [];
  let mode: Mode = 'code';
  for (let at = 0; at < text.length; ) {
    const character = text[at];
    const isPlainCode = mode === 'code' && !character.isEscape;
    const [byte, end] = isPlainCode ? byteAt(text, at) : [character.code, at + 1];
    at = end;
    if (byte === 0 && at < text.length) refuse(ZERO_ENDS_LINE);
    if (byte === 0 || (mode === 'code' && isBlank(character))) continue;
    bytes.push(byte);
    offsets.push(character.offset);
    mode = modeAfter(mode, byte, REM);
  }
  offsets.push(line.length);
  return { bytes, offsets };
}

/** A line as runs of code, and of the text that follows a quote, DATA or REM. */
function runsOf(bytes: ArrayLike<number>): { isCode: boolean; bytes: number[] }[] {
  const runs: { isCode: boolean; bytes: number[] }[] = [];
  for (const [at, mode] of modesOf(bytes, REM).entries()) {
    if (runs.at(-1)?.isCode !== (mode === 'code')) runs.push({ isCode: mode === 'code', bytes: [] });
    runs[runs.length - 1].bytes.push(bytes[at]);
  }
  return runs;
}

/** Words have blanks around them, as people write them. Signs and functions have none. */
function codeSpelling(byte: number): string {
  const word = KEYWORDS[byte - FIRST_TOKEN];
  if (!word) return byte > KEY.space && byte < 0x7b ? String.fromCharCode(byte) : byteEscape(byte);
  if (word.length === 1 || word.endsWith('(') || byte - FIRST_TOKEN >= FIRST_FUNCTION) return word;
  return byte === REM || byte === DATA || word.endsWith('=') ? ` ${word}` : ` ${word} `;
}

/** Only a program that changed its own text has code that must be escaped to come back the same. */
function codeText(bytes: readonly number[]): string {
  const plain = bytes
    .map(codeSpelling)
    .join('')
    .replace(/ +/g, ' ')
    .replace(/^ | (?=:)|(?<=[-:(,;=<>+*/^]) (?=FN|NOT)|(?<=:) /g, '');
  if (String(crunch(plain).bytes) === String(bytes)) return plain;
  return bytes.reduceRight((following, byte) => {
    const text = codeSpelling(byte) + following;
    return crunch(text).bytes[0] === byte ? text : byteEscape(byte) + following;
  }, '');
}

function textOf(bytes: ArrayLike<number>): string {
  if (bytes.length === 0) return byteEscape(0);
  const runs = runsOf(bytes);
  const pieces = runs.map((run, index) => {
    if (!run.isCode) return spell(String.fromCharCode(...run.bytes));
    const followsString = runs[index - 1]?.bytes.at(-1) === QUOTE && codeSpelling(run.bytes[0]).startsWith(' ');
    return (followsString ? ' ' : '') + codeText(run.bytes).replace(/^ /, '');
  });
  // A file does not keep a blank at the end of a row.
  return pieces.join('').replace(/ $/, runs[runs.length - 1].isCode ? '' : '{space}');
}

export const TOKENISER: Tokeniser = {
  keywords: KEYWORDS,
  isLowerCase: false,
  crunch,
  text: textOf,
  typed(keys) {
    const { bytes } = crunch(spell(keys.split('\0')[0]));
    return bytes.length === 0 ? '' : textOf(bytes);
  },
  listed: (stored) =>
    stored.replace(/[\x80-\xff]/g, (token) => ` ${KEYWORDS[token.charCodeAt(0) - FIRST_TOKEN] ?? '?'} `),
};
