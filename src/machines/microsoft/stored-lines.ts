import { isAscending, type SourceLine } from '../../listing/listing.ts';

// A line as Microsoft's BASICs store it: a link to the next, its number, its tokens and a zero.

export const HIGHEST_LINE = 63999;
export const ZERO_ENDS_LINE = '{$00} ends a line, so nothing can follow it; use CHR$(0)';
const HEADER = 4;
const QUOTE = 34;
const COLON = 58;
const DATA = 131;
const AFTER_QUOTE = {
  code: 'string',
  string: 'code',
  data: 'data-string',
  'data-string': 'data',
  remark: 'remark',
} as const;

/** Keywords become tokens only in code. */
export type Mode = keyof typeof AFTER_QUOTE;

/** `rem` is the machine's token for `REM`. */
export function modeAfter(mode: Mode, byte: number, rem: number): Mode {
  if (mode === 'code' && byte === rem) return 'remark';
  if (mode === 'code' && byte === DATA) return 'data';
  if (mode === 'data' && byte === COLON) return 'code';
  return byte === QUOTE ? AFTER_QUOTE[mode] : mode;
}

/** The mode in which each byte of a line is read. */
export function modesOf(bytes: ArrayLike<number>, rem: number): Mode[] {
  const modes: Mode[] = ['code'];
  for (let at = 0; at < bytes.length - 1; at++) modes.push(modeAfter(modes[at], bytes[at], rem));
  return modes;
}

export function wordAt(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

/** Whether a line starts at index `at`, if the file's first byte belongs at address `origin`. */
export function hasSoundLink(file: Uint8Array, at: number, origin: number): boolean {
  const end = file.indexOf(0, at + HEADER);
  return end > at + HEADER && end < at + HEADER + 256 && wordAt(file, at) === origin + end + 1;
}

export interface StoredLine {
  readonly link: number;
  readonly number: number;
  readonly bytes: Uint8Array;
  /** The index in the file at which the next line starts. */
  readonly next: number;
}

/**
 * Like the ROM's LOAD, this finds each line by the zero that ends the one before, and trusts no link.
 * The `rest` starts with the link that ends the program, of which only the high byte counts, or with a line that is cut off.
 */
export function splitLines(file: Uint8Array, start: number): { stored: StoredLine[]; rest: Uint8Array } {
  const stored: StoredLine[] = [];
  let at = start;
  while (file[at + 1] && file.includes(0, at + HEADER)) {
    const next = file.indexOf(0, at + HEADER) + 1;
    stored.push({
      link: wordAt(file, at),
      number: wordAt(file, at + 2),
      bytes: file.subarray(at + HEADER, next - 1),
      next,
    });
    at = next;
  }
  return { stored, rest: file.subarray(at) };
}

export function listedLines(stored: readonly StoredLine[], textOf: (bytes: Uint8Array) => string): SourceLine[] {
  return stored.map(({ number, bytes }, at) => ({ number, text: textOf(bytes), prefix: `${number} `, row: at + 1 }));
}

/** Whether typing the lines in would sort, replace or refuse some. */
export function cannotBeTyped(lines: readonly SourceLine[]): boolean {
  return !isAscending(lines) || lines.some(({ number }) => number > HIGHEST_LINE);
}
