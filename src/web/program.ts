import { type Listing, ListingError } from '../listing/listing.ts';
import { traceText } from '../listing/read-text.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS, type Dialect } from '../machines/index.ts';
import { CONVENTIONS, readListing } from '../machines/read.ts';
import { writeText } from '../machines/write.ts';
import { EMPTY_LISTING, type Program, parseProgram } from '../session/index.ts';

/** The editor's text. Without a dialect, the text decides. */
export interface Source {
  readonly text: string;
  readonly dialect?: string;
}

export function dialectNamed(name: string): Dialect {
  if (!Object.hasOwn(DIALECTS, name)) throw new ListingError(`this page has no machine called ${name}`);
  return DIALECTS[name];
}

export function listingOf(text: string): Listing {
  return text.trim() === '' ? EMPTY_LISTING : readListing(text);
}

/** The file's own text where an editor can show that, and otherwise its lines. */
export function textOf({ source, lines, layout }: Listing): string {
  return source && !traceText(source.text, CONVENTIONS).isHtml ? source.text : writeText(lines, layout);
}

export function dialectOf({ dialect }: Source, listing: Listing): Dialect {
  return dialect ? dialectNamed(dialect) : detectDialect(listing).dialect;
}

export function programOf(source: Source, listing: Listing = listingOf(source.text)): Program {
  return parseProgram(listing, dialectOf(source, listing));
}

export function detect(text: string): { dialect: string; reason?: string } {
  const { dialect, reason } = detectDialect(listingOf(text));
  return { dialect: dialect.name, reason };
}
