import type { Program } from '../../interpreter/program.ts';
import { visible } from '../../listing/listing.ts';
import { numberSpan } from '../../listing/written-number.ts';
import { effectsOf } from '../../syntax/effects.ts';
import type { Line } from '../../syntax/tree.ts';
import { statementsOf } from '../../syntax/walk.ts';
import { type Range, rangeOf } from '../finding.ts';

/** A subroutine or a function. The range is all of it, and `heading` the number of its first line. */
export interface Routine extends Range {
  readonly kind: 'subroutine' | 'function';
  readonly name: string;
  /** The lines that call a subroutine. */
  readonly callers: readonly number[];
  readonly heading: Range;
}

function extent(first: Line, last: Line): Range & { heading: Range } {
  const heading = rangeOf(first, numberSpan(first));
  // In a file whose lines are out of order, the last may stand before the first.
  const lower = last.row < first.row ? first : last;
  const { endRow, endColumn } = rangeOf(lower, { start: 0, end: lower.text.length });
  return { ...heading, endRow, endColumn, heading };
}

/** The words of a remark, without the stars and dashes around them. */
function remarkIn(line: Line | undefined): string | undefined {
  const remark = line && statementsOf(line).find((statement) => statement.kind === 'rem');
  const words =
    remark && /[\p{L}\d](?:.*[\p{L}\d)])?/u.exec(line.text.slice(remark.start).replace(/^rem(?:ark\b)?/i, ''));
  return words ? visible(words[0]) : undefined;
}

/** A subroutine's title is a remark in its first line, or else the nearest in the remarks just above it. */
function titleOf(lines: readonly Line[], first: number): string | undefined {
  let title = remarkIn(lines[first]);
  for (let at = first - 1; !title && lines[at]?.statements[0]?.kind === 'rem'; at--) title = remarkIn(lines[at]);
  return title;
}

/** The first line that nothing falls out of or jumps over, before `limit`. */
function lastLineOf(lines: readonly Line[], first: number, limit: number): Line {
  let furthest = 0;
  for (const line of lines.slice(first, limit)) {
    const jumps = statementsOf(line).flatMap((statement) => effectsOf(statement).jumps);
    for (const { number } of jumps) if (number <= lines[limit - 1].number) furthest = Math.max(furthest, number);
    if (furthest <= line.number && line.statements.some((statement) => !effectsOf(statement).continues)) return line;
  }
  return lines[limit - 1];
}

function subroutinesOf(lines: readonly Line[]): Routine[] {
  const callers = new Map<number, Set<number>>();
  for (const line of lines) {
    for (const { number } of statementsOf(line).flatMap((statement) => effectsOf(statement).calls))
      callers.set(number, (callers.get(number) ?? new Set()).add(line.number));
  }
  const starts = lines.flatMap(({ number }, at) => (callers.has(number) ? at : []));
  return starts.map((first, index) => {
    const { number } = lines[first];
    return {
      ...extent(lines[first], lastLineOf(lines, first, starts[index + 1] ?? lines.length)),
      kind: 'subroutine',
      name: `${number} ${titleOf(lines, first) ?? 'subroutine'}`,
      callers: [...(callers.get(number) ?? [])],
    };
  });
}

function functionsOf(lines: readonly Line[]): Routine[] {
  const ends = lines.filter((line) => statementsOf(line).some(({ kind }) => kind === 'fnend'));
  return lines.flatMap((line) =>
    statementsOf(line).flatMap((statement): Routine | [] => {
      if (statement.kind !== 'def') return [];
      const last = statement.body ? undefined : ends.find(({ number }) => number >= line.number);
      return { ...extent(line, last ?? line), kind: 'function', name: statement.spelling, callers: [] };
    }),
  );
}

/** The program's subroutines and functions, in the order of the file. */
export function outline({ lines }: Program): Routine[] {
  return [...subroutinesOf(lines), ...functionsOf(lines)].sort((a, b) => a.row - b.row);
}
