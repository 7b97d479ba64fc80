import { type Program, replacedLines } from '../interpreter/program.ts';
import type { SourceLine } from '../listing/listing.ts';
import { applyEdits, type TextEdit } from '../listing/traced.ts';
import { numberSpan, writtenNumber } from '../listing/written-number.ts';
import type { Line, Span } from '../syntax/tree.ts';
import { type Reference, referencesIn, untrackedErls } from './line-references.ts';

interface Numbering {
  readonly start?: number;
  readonly step?: number;
  /** The first and last of the old numbers that change. */
  readonly range?: readonly [number, number];
}

interface Renumbered {
  /** Of no use if there are obstacles. Each keeps its row. */
  readonly lines: SourceLine[];
  /** Reasons not to renumber. */
  readonly obstacles: Objection[];
  readonly warnings: Objection[];
}

interface Objection {
  readonly line: SourceLine | undefined;
  readonly span: Span;
  readonly message: string;
}

const NOWHERE = { start: 0, end: 0 };

function collision(lines: readonly Line[], numbers: readonly number[], highest: number): Objection[] {
  const at = numbers.findIndex((number, index) => number > highest || number <= numbers[index - 1]);
  if (at < 0) return [];
  const fate = (index: number): string =>
    `line ${lines[index].number} would ${numbers[index] === lines[index].number ? 'stay' : `become ${numbers[index]}`}`;
  const message =
    numbers[at] > highest
      ? `Line numbers end at ${highest}, and ${fate(at)}`
      : `Lines would collide: ${fate(at - 1)}, and ${fate(at)}`;
  return [{ line: undefined, span: NOWHERE, message }];
}

/** A mistyped row would end up out of place, and the jumps to it and from it would be wrong. */
function mistypedRows({ listing, lines }: Program): Objection[] {
  return (listing.mistyped ?? []).flatMap((row) => {
    const isRetyped = lines.some((line) => line.row === 0 && line.number === row.number);
    if (isRetyped && !lines.some((line) => line.row === row.row)) return [];
    return {
      line: row,
      span: numberSpan(row),
      message: `${writtenNumber(row)} is no line number; is it ${row.number}?`,
    };
  });
}

/** Gives lines new numbers and rewrites every reference to them. */
export function renumber(
  program: Program,
  { range = [0, Infinity], start = range[0] || 10, step = 10 }: Numbering = {},
): Renumbered {
  const { lines } = program;
  let count = 0;
  const numbers = lines.map(({ number }) =>
    number >= range[0] && number <= range[1] ? start + step * count++ : number,
  );
  const renamed = new Map(lines.map(({ number }, at) => [number, numbers[at]]));
  const obstacles = [...mistypedRows(program), ...collision(lines, numbers, program.dialect.highestLine)];
  for (const line of replacedLines(program)) {
    const message = `A later line ${line.number} replaces this one, which would be lost`;
    obstacles.push({ line, span: { start: 0, end: line.text.length }, message });
  }
  if (count === 0) obstacles.push({ line: undefined, span: NOWHERE, message: 'No line is in that range' });
  const resolved = ({ number, bound }: Reference): number | undefined => {
    if (!bound || renamed.has(number)) return renamed.get(number);
    if (bound === 'last') return numbers[lines.findLastIndex((line) => line.number < number)] ?? 0;
    return numbers[lines.findIndex((line) => line.number > number)] ?? numbers[numbers.length - 1] + 1;
  };
  const renumbered = lines.map((line, at): SourceLine => {
    const edits: TextEdit[] = [];
    for (const reference of referencesIn(line, program)) {
      const number = resolved(reference);
      if (number === undefined)
        obstacles.push({ line, span: reference, message: `There is no line ${reference.number}` });
      else if (number !== reference.number) edits.push({ ...reference, text: String(number) });
    }
    const prefix = numbers[at] === line.number ? line.prefix : line.prefix.replace(/\d+/, String(numbers[at]));
    return { number: numbers[at], text: applyEdits(line.text, edits), prefix, row: line.row };
  });
  const message = 'ERL will hold the new numbers, and what it meets here is not rewritten';
  const isChanged = lines.some(({ number }, at) => number !== numbers[at]);
  const warnings = isChanged
    ? lines.flatMap((line) => untrackedErls(line).map((span) => ({ line, span, message })))
    : [];
  return { lines: renumbered, obstacles, warnings };
}
