import type { Program } from '../interpreter/program.ts';
import { heldLines, LIMITS, type Listing, ListingError, type SourceLine } from '../listing/listing.ts';
import type { Token } from '../syntax/lexer.ts';
import { Parser } from '../syntax/parse.ts';
import type { Statement } from '../syntax/tree.ts';

/** A listing and its dialect. It need not be one that the machine could hold. */
export type Source = Pick<Program, 'listing' | 'dialect'>;

/** What a tokeniser may refuse: characters that its machine lacks, and escapes. */
const REFUSABLE = /[^ -z]|[`_\\]/g;
/** Every machine holds this, and none makes a word of it. */
const STAND_IN = '@';
const MOST_KEPT = { lines: 5000, length: 300 };

/** Reads on past characters that the machine cannot hold, of which scans have many. */
export class TolerantParser extends Parser {
  /** By the text of a line, why the machine cannot hold it. */
  readonly refusals = new Map<string, string>();

  /** The rules and the search ask again for the tokens of lines that have been parsed. */
  private readonly kept = new Map<string, Token[]>();

  override statements(text: string): Statement[] {
    // The lexer must see the line afresh, to say what the machine stores for it.
    this.kept.delete(text);
    return super.statements(text);
  }

  override tokens(text: string): Token[] {
    const tokens = this.kept.get(text) ?? this.tolerantTokens(text);
    if (this.kept.size < MOST_KEPT.lines && text.length <= MOST_KEPT.length) this.kept.set(text, tokens);
    return tokens;
  }

  private tolerantTokens(text: string): Token[] {
    try {
      return super.tokens(text);
    } catch (error) {
      if (!(error instanceof ListingError)) throw error;
      this.refusals.set(text, error.message);
      return super.tokens(text.replace(REFUSABLE, STAND_IN));
    }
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
  let size = 0;
  const lines = heldLines(listing).map((source) => {
    const line = parser.line(source);
    size += line.stored?.length ?? 0;
    if (size > LIMITS.fileBytes) throw new ListingError('repeated escapes have made the program bigger than 4 MB');
    return line;
  });
  return { dialect, listing, parser, lines };
}
