import { WINDOWS_1252 } from './encoding.ts';
import { replaced, split, type Traced } from './traced.ts';

// From a file's text to its rows.

const SAMPLE = 4096;
const CTRL_Z = '\x1a';
const DISK_BLOCK = 512;
/** On tape, zeros may pad the parts of a row's end. */
const ROW_END = /(?:\r\0*){0,2}\n(?:\0*\r(?!\0*[\r\n]))?|[\r\x85\u2028\u2029]/g;

/** Whether a decoded file has more control characters than padding and a few bells explain. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE).replaceAll('\0', '');
  if (/^\s*\d+ +[a-z]{2}/i.test(sample)) return false;
  // Zeros pad a listing on tape, but end the lines of a tokenised one.
  if (/[^\0\s]\0/.test(text.slice(0, SAMPLE)) && !/^ *\d+ *[a-z]{2}/im.test(sample)) return true;
  const controls = [...sample].filter((each) => each < ' ' && !`\x07\b\t\n\v\f\r\x1b${CTRL_Z}`.includes(each));
  return controls.length > sample.length / 40;
}

/** Undoes UTF-8 that was read as Windows-1252 and saved again, as in `â€œ`. */
function mendMojibake(text: Traced): Traced {
  return replaced(text, /â[€†ˆ‰][^ -~\s]|Â[\xa0£]|Ï€/g, ([found]) => {
    const byteOf = (each: string): number => (each > '\xff' ? 128 + WINDOWS_1252.indexOf(each) : each.charCodeAt(0));
    return new TextDecoder().decode(Uint8Array.from(found, byteOf));
  });
}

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
  return /[\0âÂÏ]/.test(text) ? rows.map((row) => replaced(mendMojibake(row), /\0+/g, () => '')) : rows;
}
