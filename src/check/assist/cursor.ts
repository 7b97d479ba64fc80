import type { Program } from '../../interpreter/program.ts';
import type { Position, SourceLine } from '../../listing/listing.ts';
import { positionOf } from '../../listing/position.ts';
import type { Span } from '../../syntax/tree.ts';

/** A place in a line. In the line's number, the offset is negative. */
export interface Cursor {
  readonly line: SourceLine;
  readonly offset: number;
}

/** There is none in a row that holds no part of a line, such as prose. */
export function cursorAt({ listing }: Program, { row, column }: Position): Cursor | undefined {
  const line = listing.lines.findLast((each) => {
    const start = positionOf(each, -each.prefix.length);
    return start.row < row || (start.row === row && start.column <= column);
  });
  if (!line) return undefined;
  for (let offset = line.text.length; offset >= -line.prefix.length; offset--) {
    const place = positionOf(line, offset);
    // Blanks that the reader dropped from the row's end take the offset past the text.
    if (place.row === row && place.column <= column)
      return { line, offset: offset === line.text.length ? offset + column - place.column : offset };
  }
  return undefined;
}

/** The span under the cursor, or else the one that ends at it. */
export function spanAt<Item extends Span>(spans: readonly Item[], offset: number): Item | undefined {
  return spans.find(({ start, end }) => start <= offset && offset < end) ?? spans.find(({ end }) => end === offset);
}
