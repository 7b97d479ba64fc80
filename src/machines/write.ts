import type { Dialect } from '../interpreter/dialect.ts';
import { heldLines, type Layout, type Listing, refuse, type SourceLine } from '../listing/listing.ts';
import { linesIn } from '../listing/read-text.ts';
import { type Rewritten, rewriteSource } from '../listing/rewrite.ts';
import { rowOf } from '../listing/written-number.ts';
import { detectDialect } from './detect.ts';
import type { Format } from './family.ts';
import { FAMILIES } from './index.ts';
import { CONVENTIONS } from './read.ts';

/** The lines as a text file. With a layout, directives follow for whatever else the machine's file would hold. */
export function writeText(lines: readonly SourceLine[], layout?: Layout): string {
  const text = lines.map((line) => `${rowOf(line)}\n`).join('');
  if (!layout) return text;
  // The reader may take a row for prose, or for the rest of a wrapped line.
  const read = linesIn(text, CONVENTIONS);
  const readsBack = read.length === lines.length && read.every((line, at) => line.text === lines[at].text);
  const directives = CONVENTIONS[0].writeLayout({ ...layout, asListed: layout.asListed || !readsBack });
  return text + directives.map((row) => `${row}\n`).join('');
}

/** The file of a listing with these as its lines, and all else as it was. */
export function rewrite({ source, layout }: Listing, lines: readonly SourceLine[]): Rewritten {
  if (source) return rewriteSource(source, lines, layout, CONVENTIONS);
  const text = writeText(heldLines({ lines, layout }), layout);
  return { text, bytes: new TextEncoder().encode(text), edits: [], notes: [] };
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
