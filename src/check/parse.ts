import type { Program } from '../interpreter/program.ts';
import type { Listing, SourceLine } from '../listing/listing.ts';
import { storeLines } from '../listing/listing.ts';
import { Parser } from '../syntax/parse.ts';

/** A listing and its dialect. It need not be one that the machine could hold. */
export type Source = Pick<Program, 'listing' | 'dialect'>;

/** Reads on past characters that the machine cannot hold. */
export class TolerantParser extends Parser {
  /** By the text of a line, why the machine cannot hold it. */
  readonly refusals = new Map<string, string>();

  protected override refuse(text: string, reason: string): void {
    this.refusals.set(text, reason);
  }
}

export interface DamagedProgram extends Program {
  readonly parser: TolerantParser;
}

/** The listing with each mistyped row among its lines, as the line that it was probably meant to be. */
export function withMistypedRows(listing: Listing): Listing {
  if (!listing.mistyped?.length) return listing;
  const byRow = new Map([...listing.lines, ...listing.mistyped].map((line): [number, SourceLine] => [line.row, line]));
  return { ...listing, lines: [...byRow.values()].sort((a, b) => a.row - b.row) };
}

/** As `parseProgram`, but a line that the machine could not hold is left for the rules to report. */
export function parseDamaged({ listing, dialect: chosen }: Source): DamagedProgram {
  const dialect = chosen.adapt?.(listing.lines) ?? chosen;
  const parser = new TolerantParser(dialect, listing.lines, listing.layout?.extension);
  return { dialect, listing, parser, lines: storeLines(listing, (line) => parser.line(line)) };
}
