import { type Listing, type SourceLine, storeLines } from '../listing/listing.ts';
import { Parser } from '../syntax/parse.ts';
import type { Line, Prompt, StatementOf, StringLiteral } from '../syntax/tree.ts';
import { nodesIn, type TreeNode } from '../syntax/walk.ts';
import type { Dialect } from './dialect.ts';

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
export function parseProgram(listing: Listing, chosen: Dialect): Program {
  const dialect = chosen.adapt?.(listing.lines) ?? chosen;
  const parser = new Parser(dialect, listing.lines, listing.layout?.extension);
  return {
    dialect,
    listing,
    parser,
    lines: storeLines(listing, (line) => parser.line(line), highestLoadable(listing, dialect)),
  };
}

/** The highest line number with which the machine would load a listing. */
export function highestLoadable({ layout }: Listing, { limits }: Dialect): number {
  return layout?.asListed ? Infinity : (limits.lineNumber ?? Infinity);
}

/** The lines of the listing that a later one of the same number replaces or deletes. */
export function replacedLines({ lines, listing }: Program): SourceLine[] {
  const rows = new Set(lines.map(({ row }) => row));
  return listing.lines.filter(({ row, text }) => text !== '' && !rows.has(row));
}

/** A period listing compares answers with capitals, so typed letters become capitals unless its strings have others. */
export function wantsCapitals({ lines }: Program): boolean {
  const hasSmallLetters = (node: TreeNode): boolean => {
    const known = node as StringLiteral | Prompt | StatementOf<'data'>;
    if (known.kind === 'string') return /[a-z]/.test(known.value);
    return (known.kind === 'prompt' || known.kind === 'data') && /[a-z]/.test(known.text);
  };
  return !lines.some(({ text, statements }) => /[a-z]/.test(text) && statements.flatMap(nodesIn).some(hasSmallLetters));
}
