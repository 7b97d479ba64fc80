import type { SourceLine } from './listing.ts';

/** A line's number as it is written, with any specks around it. */
export function writtenNumber({ prefix, number }: SourceLine): string {
  return prefix.trim() || String(number);
}

export function isPlainNumber(line: SourceLine): boolean {
  return /^\d+$/.test(writtenNumber(line));
}

/** Where that stands. Offsets count from the line's text, so these are negative. */
export function numberSpan({ prefix }: SourceLine): { start: number; end: number } {
  const start = Math.max(0, prefix.search(/\S/)) - prefix.length;
  return { start, end: start + prefix.trim().length };
}

/** A line as a row of text. It keeps the way its number was written, if that still reads as its number. */
export function rowOf({ number, prefix, text }: SourceLine): string {
  const keepsPrefix = /\d/.test(prefix) && Number(prefix) === number && !/^\d/.test(text);
  return `${keepsPrefix ? prefix : `${number} `}${text}`;
}
