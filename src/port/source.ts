import { type Program, parseProgram } from '../interpreter/program.ts';
import { catching, type Listing } from '../listing/listing.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS } from '../machines/index.ts';
import { DataText, Digits, KEY, Name, Quoted } from '../syntax/tokens.ts';
import type { Line } from '../syntax/tree.ts';
import { faultIn } from './reading.ts';
import { isPortSource, isPortTarget } from './targets.ts';

const SHORTEST_WORD = 3;
const FOREIGN_SIGNS = ['\\', '**', '!'];

/** The numbers of the lines that the program's own dialect cannot run. */
function faultyLines({ lines, dialect }: Program): number[] {
  return lines.filter(({ statements }) => faultIn(statements, dialect)).map(({ number }) => number);
}

/** A listing in the dialect that it shows. If it shows none, in the one that reads most of its lines. */
export function sourceProgram(listing: Listing): Program {
  const { dialect, reason } = detectDialect(listing);
  const detected = parseProgram(listing, dialect);
  let best = { program: detected, faults: reason ? 0 : faultyLines(detected).length };
  for (const other of best.faults > 0 ? Object.values(DIALECTS).filter(isPortSource) : []) {
    const program = catching(
      () => parseProgram(listing, other),
      () => detected,
    );
    const faults = faultyLines(program).length;
    if (faults < best.faults) best = { program, faults };
  }
  return best.program;
}

/** Whether a line holds a whole word or sign that the target lacks. One that is cut short may be a slip. */
function hasForeignWord({ text }: Line, { parser }: Program, keywords: readonly string[]): boolean {
  return parser.tokens(text).some(({ image, tokenType }) => {
    const word = image.toUpperCase().replaceAll(' ', '');
    if ([Name, Quoted, DataText, Digits, KEY.REM].includes(tokenType)) return false;
    const isWhole = word.length >= SHORTEST_WORD || FOREIGN_SIGNS.includes(word);
    return isWhole && !keywords.some((keyword) => keyword.startsWith(word));
  });
}

/** The first line that shows a listing to be in another BASIC than the target that reads it. One typo does not. */
export function foreignLine(program: Program): number | undefined {
  if (!isPortTarget(program.dialect)) return undefined;
  const faulty = new Set(faultyLines(program));
  // The ROM takes MAT A=ZER for an assignment to MATA.
  for (const { number, text, statements } of program.lines) {
    if (statements.some(({ start }) => text.slice(start, start + 4).toUpperCase() === 'MAT ')) faulty.add(number);
  }
  const source = faulty.size > 0 ? sourceProgram(program.listing) : program;
  if (!source.dialect.hasPortRules) return undefined;
  const keywords = program.parser.tokeniser?.keywords ?? [];
  const foreign = source.lines.filter((line) => faulty.has(line.number) && !faultIn(line.statements, source.dialect));
  return foreign.length > 1 || foreign.some((line) => hasForeignWord(line, source, keywords))
    ? foreign[0].number
    : undefined;
}
