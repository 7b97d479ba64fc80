import { type EditorState, Facet } from '@codemirror/state';
import type { Range } from '../../check/assist/index.ts';
import { catching, type Listing, type Position, type SourceLine } from '../../listing/listing.ts';
import { positionOf } from '../../listing/position.ts';
import { DEFAULT_DIALECT, type Dialect } from '../../machines/index.ts';
import { EMPTY_LISTING } from '../../session/index.ts';
import { type Highlight, highlight } from '../../syntax/highlight.ts';
import { Parser } from '../../syntax/parse.ts';
import { listingOf } from '../program.ts';

export const dialectFacet = Facet.define<Dialect, Dialect>({ combine: ([dialect = DEFAULT_DIALECT]) => dialect });

/** How many characters on each side are read too, for the names and the wrapping that they show. */
const MARGIN = 15_000;

export interface Coloured {
  readonly from: number;
  readonly to: number;
  readonly class: Highlight['class'] | 'label';
}

/** Where a row and a column of the file are in the editor, or the nearest place that exists. */
export function offsetOf({ doc }: Pick<EditorState, 'doc'>, { row, column }: Position): number {
  const { from, to } = doc.line(Math.max(1, Math.min(row, doc.lines)));
  return Math.max(from, Math.min(from + column - 1, to));
}

export function offsetsOf(state: Pick<EditorState, 'doc'>, range: Range): { from: number; to: number } {
  return { from: offsetOf(state, range), to: offsetOf(state, { row: range.endRow, column: range.endColumn }) };
}

/** The lines around a part of the editor's text. Reading only these takes as long in any size of listing. */
export class Nearby {
  private readonly rowsBefore: number;
  private readonly listing: Listing;

  constructor(
    private readonly state: EditorState,
    private readonly from: number,
    private readonly to: number = from,
  ) {
    const { doc } = state;
    const first = doc.lineAt(Math.max(0, from - MARGIN));
    this.rowsBefore = first.number - 1;
    const end = Math.min(doc.lineAt(Math.min(doc.length, to + MARGIN)).to, to + 2 * MARGIN);
    const text = doc.sliceString(Math.max(first.from, from - 2 * MARGIN), end);
    this.listing = catching(
      () => listingOf(text),
      () => EMPTY_LISTING,
    );
  }

  /** The line that holds the start of the part, and where that line starts. */
  get line(): { number: number; from: number } | undefined {
    const line = this.listing.lines.findLast(
      ({ row }) => row + this.rowsBefore <= this.state.doc.lineAt(this.from).number,
    );
    return line && { number: line.number, from: this.state.doc.line(line.row + this.rowsBefore).from };
  }

  /** The spans of every line that the part touches. */
  colours(): Coloured[] {
    const { state } = this;
    const { lines, layout } = this.listing;
    const dialect = state.facet(dialectFacet);
    const parser = new Parser(dialect.adapt?.(lines) ?? dialect, lines, layout?.extension);
    const touches = (line: SourceLine): boolean =>
      this.offset(line, -line.prefix.length) <= this.to && this.offset(line, line.text.length) >= this.from;
    return lines.filter(touches).flatMap((line) => {
      const label = { class: 'label', start: -line.prefix.length, end: 0 } as const;
      const spans = catching(
        () => highlight(parser.tokens(line.text)),
        () => [],
      );
      return [label, ...spans]
        .map((span) => ({
          class: span.class,
          from: this.offset(line, span.start),
          to: this.offset(line, span.end - 1) + 1,
        }))
        .filter(({ from, to }) => from < to && to <= state.doc.length);
    });
  }

  private offset(line: SourceLine, offset: number): number {
    const { row, column } = positionOf(line, offset);
    return offsetOf(this.state, { row: row + this.rowsBefore, column });
  }
}
