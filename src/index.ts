// The library. It imports nothing from Node, so it also runs in a browser.

import { check as checkProgram, type Finding } from './check/index.ts';
import { listingOf, requireType } from './library/options.ts';
import type { RunOptions } from './library/run.ts';

export { type OpenOptions, open, type Session, type Stop } from './library/open.ts';
export { type RunOptions, type RunResult, run } from './library/run.ts';
export type { SavedState } from './library/state.ts';
export { ListingError } from './listing/listing.ts';
export type { Finding };

/**
 * Finds the faults of a listing without running it, in the order of the file.
 * Throws a `ListingError` if the source is no listing, and a `RangeError` for a bad option.
 */
export function check(source: string | Uint8Array, options: Pick<RunOptions, 'dialect'> = {}): Finding[] {
  requireType('options', options, 'object');
  return checkProgram(listingOf(source, options.dialect));
}
