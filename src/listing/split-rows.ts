import { asUtf8 } from './encoding.ts';
import { replaced, split, type Traced } from './traced.ts';

// From a file's text to its rows.

const CTRL_Z = '\x1a';
const DISK_BLOCK = 512;
/** UTF-8 that was read as Windows-1252 and saved again, as in `â€œ`. */
const MOJIBAKE = /â[€†ˆ‰][^ -~\s]|Â[\xa0£]|Ï€/g;
/** On tape, zeros may pad the parts of a row's end. */
const ROW_END = /(?:\r\0*){0,2}\n(?:\0*\r(?!\0*[\r\n]))?|[\r\x85\u2028\u2029]/g;

/** CP/M and DOS end a text with Ctrl-Z, and fill the rest of its block with whatever was in memory. */
function beforeEndMark(text: string, notes: string[]): string {
  const end = text.indexOf(CTRL_Z, Math.max(0, text.length - DISK_BLOCK));
  if (end <= 0 || !`\r\n${CTRL_Z}`.includes(text[end - 1])) return text;
  if (/\w/.test(text.slice(end))) notes.push('Skipped the text after the Ctrl-Z that ends the file.');
  return text.slice(0, end);
}

/** The rows just as they stand in the file. */
export function splitRows(text: string, notes: string[]): Traced[] {
  return split({ text: beforeEndMark(text, notes), start: 0 }, ROW_END);
}

/** The rows without the zeros that pad a tape, and without the marks of a wrong decoding. */
export function repaired(rows: Traced[], text: string): Traced[] {
  if (!/[\0âÂÏ]/.test(text)) return rows;
  const decoded = rows.map((row) => replaced(row, MOJIBAKE, ([found]) => asUtf8(found)));
  return decoded.map((row) => replaced(row, /\0+/g, () => ''));
}
