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
