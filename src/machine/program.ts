import type { Dialect } from '../dialects/dialect.ts';
import { type Listing, typedIn } from '../listing/listing.ts';
import { checkPetLines } from '../listing/prg.ts';
import { Parser } from '../syntax/parse.ts';
import type { Line } from '../syntax/tree.ts';

/** A listing, as one dialect reads it. */
export interface Program {
  readonly dialect: Dialect;
  readonly listing: Listing;
  /** Reads further text as this program's lines were read. */
  readonly parser: Parser;
  /** In the order in which they run. */
  readonly lines: readonly Line[];
}

export const EMPTY_LISTING: Listing = { lines: [], tokenised: false, notes: [] };

/** Throws a `ListingError` if the machine could not hold the listing at all. */
export function parseProgram(listing: Listing, dialect: Dialect): Program {
  const parser = new Parser(dialect, listing.lines);
  if (dialect.petscii) checkPetLines(listing.lines, parser.casing, listing.layout);
  const sources = listing.layout?.asListed ? listing.lines : typedIn(listing.lines);
  return { dialect, listing, parser, lines: sources.map((source) => parser.line(source)) };
}

/** A period listing compares answers with capitals, so typed letters become capitals unless its strings have others. */
export function wantsCapitals({ listing }: Program): boolean {
  const texts = (code: string): string[] => code.match(/"[^"]*"?|(?<=(?:^|[:\\])\s*DATA).*/gi) ?? [];
  const isRemark = (text: string): boolean => /^(?:REM|['!])/i.test(text);
  return !listing.lines.some(({ text }) => !isRemark(text) && texts(text).some((piece) => /[a-z]/.test(piece)));
}
