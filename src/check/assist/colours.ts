import type { Program } from '../../interpreter/program.ts';
import type { SourceLine } from '../../listing/listing.ts';
import { numberSpan } from '../../listing/written-number.ts';
import { type Highlight, type HighlightClass, highlight } from '../../syntax/highlight.ts';
import { type Range, rangeOf } from '../finding.ts';

/** It never leaves its row. */
export interface Colour extends Range {
  readonly class: HighlightClass;
}

/** A span is cut wherever its characters do not follow one another in the file. */
function inFile(line: SourceLine, span: Highlight): Colour[] {
  const cuts = (line.places ?? []).flatMap(({ offset }) => (span.start < offset && offset < span.end ? offset : []));
  return [span.start, ...cuts].map((start, at) => ({
    ...rangeOf(line, { start, end: cuts[at] ?? span.end }),
    class: span.class,
  }));
}

/** How to colour the whole file, in its order. Prose has no colour. */
export function colours({ listing, parser }: Program): Colour[] {
  return listing.lines.flatMap((line) =>
    [{ ...numberSpan(line), class: 'line' } as const, ...highlight(parser.tokens(line.text))].flatMap((span) =>
      inFile(line, span),
    ),
  );
}
