import { detectDialect } from '../../dialects/detect.ts';
import type { Dialect } from '../../dialects/dialect.ts';
import { DIALECTS } from '../../dialects/index.ts';
import { type Listing, ListingError } from '../../listing/listing.ts';
import { type Program, parseProgram } from '../../machine/program.ts';
import { faultIn } from './reading.ts';

/** The numbers of the lines that the program's own dialect cannot run. */
function faultyLines({ lines, dialect }: Program): number[] {
  return lines.filter(({ statements }) => faultIn(statements, dialect)).map(({ number }) => number);
}

function readAs(listing: Listing, dialect: Dialect): Program[] {
  try {
    return [parseProgram(listing, dialect)];
  } catch (error) {
    if (error instanceof ListingError) return [];
    throw error;
  }
}

/** A listing in the dialect that it shows, unless another reads more of its lines. */
export function sourceProgram(listing: Listing): Program {
  const detected = parseProgram(listing, detectDialect(listing).dialect);
  const faults = faultyLines(detected).length;
  if (faults === 0 || listing.tokenised) return detected;
  const others = Object.values(DIALECTS).flatMap((dialect) => readAs(listing, dialect));
  const counts = others.map((program) => faultyLines(program).length);
  return Math.min(...counts) < faults ? others[counts.indexOf(Math.min(...counts))] : detected;
}

/**
 * The first line that shows a listing to be in another BASIC than the one that reads it: it fails here, and the other
 * reads all of the listing. A typo fails in both.
 */
export function foreignLine(program: Program): number | undefined {
  const isMat = ({ text }: Program['lines'][number]): boolean => /(?:^|:)\s*MAT\s/i.test(text);
  const first = faultyLines(program)[0] ?? program.lines.find(isMat)?.number;
  if (first === undefined) return undefined;
  const source = sourceProgram(program.listing);
  return source.dialect.grammar.extended && faultyLines(source).length === 0 ? first : undefined;
}
