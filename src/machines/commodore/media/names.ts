import { ListingError } from '../../../listing/listing.ts';
import type { MediumFile } from '../../../listing/medium.ts';
import { escapeText } from '../petscii.ts';

export function quoted(name: string): string {
  return `"${escapeText(name)}"`;
}

export function damaged(kind: string, cause: string): ListingError {
  return new ListingError(`the ${kind} image is damaged: ${cause}`);
}

/** As the drive compares names: `?` is any character, and `*` any ending. */
export function matches(pattern: string, { name }: MediumFile): boolean {
  const [start, ...ending] = pattern.split('*');
  const fits = ending.length > 0 ? name.length >= start.length : name.length === start.length;
  return fits && [...start].every((character, at) => character === '?' || character === name[at]);
}
