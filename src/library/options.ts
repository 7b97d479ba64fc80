import type { Listing } from '../listing/listing.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS, type Dialect } from '../machines/index.ts';
import { readListing } from '../machines/read.ts';
import { type Program, parseProgram } from '../session/index.ts';

export type DialectName = 'generic' | 'basic-plus' | 'pet' | 'microsoft' | 'vic20' | 'c64' | 'applesoft';

/** A string is shown in quotes, so that `'1'` does not pass for 1. */
function shown(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value) : String(value);
}

export function requireType(name: string, value: unknown, type: 'string' | 'function' | 'object'): void {
  if (typeof value === type && value !== null) return;
  throw new TypeError(`${name} must be ${type === 'object' ? 'an' : 'a'} ${type}, and is ${shown(value)}.`);
}

export function requireWhole(name: string, value: number | undefined, least: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= least)) return;
  throw new RangeError(`${name} must be a whole number from ${least} up, and is ${shown(value)}.`);
}

/** Infinity stands for no limit. */
export function stepLimit(maxSteps: number | undefined): number {
  const limit = Math.min(maxSteps ?? Infinity, Number.MAX_SAFE_INTEGER);
  requireWhole('maxSteps', Number.isNaN(limit) ? maxSteps : limit, 0);
  return limit;
}

export function listingOf(source: string | Uint8Array, name?: string): { listing: Listing; dialect: Dialect } {
  if (typeof source !== 'string' && !ArrayBuffer.isView(source)) {
    throw new TypeError('The source must be a string or a Uint8Array.');
  }
  const listing = readListing(source);
  if (name && !Object.hasOwn(DIALECTS, name)) {
    throw new RangeError(`No dialect is called ${name}. Choose from ${Object.keys(DIALECTS).join(', ')}.`);
  }
  return { listing, dialect: name ? DIALECTS[name] : detectDialect(listing).dialect };
}

/** Also checks the options that `run` and `open` share. */
export function programOf(
  source: string | Uint8Array,
  { dialect: name, seed, width }: { dialect?: string; seed?: number; width?: number },
): Program {
  requireWhole('seed', seed, 0);
  requireWhole('width', width, 1);
  const { listing, dialect } = listingOf(source, name);
  return parseProgram(listing, dialect);
}
