import { type Listing, refuse, type SourceLine } from '../../listing/listing.ts';
import { cannotBeTyped, hasSoundLink, listedLines, splitLines, wordAt } from '../microsoft/stored-lines.ts';
import { PROGRAM_START } from './addresses.ts';
import { TOKENISER } from './tokeniser.ts';

/** DOS puts a program's length before it. */
export const LENGTH_BYTES = 2;
/** The zero link that ends a program, and up to two bytes that NEW and SAVE leave after it. */
const USUAL_END = 4;
const LONGEST_LINE = 252;

/** Where the first line starts in a file that was taken off a disk, with or without its length. */
export function programStart(bytes: Uint8Array): number | undefined {
  const surplus = bytes.length - wordAt(bytes, 0);
  const hasLength = surplus >= 0 && surplus <= 256 + LENGTH_BYTES;
  return (hasLength ? [0, LENGTH_BYTES] : [0]).find((start) => hasSoundLink(bytes, start, PROGRAM_START - start));
}

export function readProgram(file: Uint8Array, start: number): Listing {
  const { stored, rest } = splitLines(start === 0 ? file : file.subarray(start, start + wordAt(file, 0)), 0);
  const tooLong = stored.find(({ bytes }) => bytes.length > LONGEST_LINE);
  if (tooLong) refuse(`the program is damaged: line ${tooLong.number} is too long`);
  if (rest[1]) refuse(`the program is damaged: line ${wordAt(rest, 2)} is cut off`);
  if (stored.length === 0) refuse('the program has no lines');
  const lines = listedLines(stored, TOKENISER.text);
  const asListed = cannotBeTyped(lines);
  const layout = { address: PROGRAM_START, before: [], asListed, linkErrors: new Map(), end: [...rest] };
  return { lines, tokenised: true, notes: [], layout: asListed || rest.length > USUAL_END ? layout : undefined };
}

export function listingText(lines: readonly SourceLine[]): string {
  return lines.map(({ number, text }) => `${number} ${text}\n`).join('');
}
