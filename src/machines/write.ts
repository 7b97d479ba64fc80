import type { Dialect } from '../interpreter/dialect.ts';
import { type Layout, type Listing, refuse, type SourceLine } from '../listing/listing.ts';
import { type Rewritten, rewriteListing } from '../listing/rewrite.ts';
import { writeListing } from '../listing/write.ts';
import { detectDialect } from './detect.ts';
import type { Format } from './family.ts';
import { FAMILIES } from './index.ts';
import { CONVENTIONS } from './read.ts';

export function writeText(lines: readonly SourceLine[], layout?: Layout): string {
  return writeListing(lines, layout, CONVENTIONS);
}

/** The file of a listing with these as its lines, and all else as it was. */
export function rewrite(listing: Listing, lines: readonly SourceLine[]): Rewritten {
  return rewriteListing(listing, lines, CONVENTIONS);
}

function formatsOf({ name }: Dialect): readonly Format[] | undefined {
  return FAMILIES.find(({ dialects }) => dialects.some((dialect) => dialect.name === name))?.formats;
}

/** The format in which a dialect's machine saves a program. */
export function programFormat(dialect: Dialect): Format | undefined {
  return formatsOf(dialect)?.find(({ write }) => write);
}

/** A dialect with no formats of its own may be written in any. */
export function suits(format: Format, dialect: Dialect): boolean {
  return formatsOf(dialect)?.includes(format) ?? true;
}

/** The listing at the address at which that machine loads a program. It is the same object if it lies there already. */
export function atLoadAddress(listing: Listing, { loadAddresses }: Dialect): Listing {
  const { layout } = listing;
  const addresses = layout && loadAddresses?.(listing.lines);
  if (!layout || !addresses || addresses.includes(layout.address + layout.before.length)) return listing;
  return { ...listing, layout: { ...layout, address: addresses[0], before: [], linkErrors: new Map() } };
}

/** A listing that is taken to another machine moves to that one's address. */
export function relocated(listing: Listing, dialect: Dialect): Listing {
  const moved = atLoadAddress(listing, dialect);
  return moved === listing || detectDialect(listing).dialect.name === dialect.name ? listing : moved;
}

/** The file that the dialect's machine would load, such as a `.prg` for its own address. */
export function tokenisedBytes(listing: Listing, dialect: Dialect): Uint8Array {
  const bytes = programFormat(dialect)?.write?.(relocated(listing, dialect), dialect);
  return bytes ?? refuse(`${dialect.title} has no tokenised files`);
}
