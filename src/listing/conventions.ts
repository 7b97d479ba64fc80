import type { Layout } from './listing.ts';
import type { TextEdit } from './traced.ts';

/** How a family's tools write a program as text. A directive is a row that is no BASIC, and gives the program's layout. */
export interface Conventions {
  isDirective(row: string): boolean;
  /** The layout that a text's rows give, if any. Throws a `ListingError` for a damaged directive. */
  readLayout(rows: readonly string[]): Layout | undefined;
  /** The directives that follow a text's last line. */
  writeLayout(layout: Layout): string[];
  /** The edits that make a text's directives give another layout. */
  editLayout(text: string, before: Layout | undefined, after: Layout | undefined): TextEdit[];
  /** Whether a numbered row looks written by a tool that keeps the blanks at the end of a line. */
  keepsBlanks(row: string): boolean;
}
