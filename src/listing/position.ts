import type { Place, Position, SourceLine } from './listing.ts';
import { pieceAt, startOf, type Traced } from './traced.ts';

/** Where a character of a line's text stands in the file. A negative offset reaches back into the line's number. */
export function positionOf({ row, prefix, places }: SourceLine, offset: number): Position {
  const place = places?.findLast((each) => each.offset <= offset) ?? places?.[0];
  if (!place) return { row, column: prefix.length + offset + 1 };
  return { row: place.row, column: place.column + offset - place.offset };
}

/** The places of a line, given its prefix and text as traced. One that fills its row from the start needs none. */
export function placesOf(
  traced: Traced,
  row: number,
  prefixLength: number,
  fileRows: readonly Traced[],
): Place[] | undefined {
  const startsRow = traced.start === fileRows[row - 1]?.start;
  if (startsRow && !traced.runs) return undefined;
  const places: Place[] = [];
  const offsets = traced.runs?.map(({ offset }) => offset) ?? [0];
  offsets.push(traced.text.length);
  for (const offset of offsets) {
    const index = startOf(traced, offset);
    if (offset > 0 && index === startOf(traced, offset - 1) + 1) continue;
    const at = pieceAt(fileRows, ({ start }) => start, index);
    places.push({ offset: offset - prefixLength, row: at + 1, column: index - fileRows[at].start + 1 });
  }
  return startsRow && places.length === 1 ? undefined : places;
}
