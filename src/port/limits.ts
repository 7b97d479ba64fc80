import { allNodes } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import type { Program } from '../interpreter/program.ts';
import { sizeOf } from '../interpreter/variables.ts';
import { catching, type SourceLine } from '../listing/listing.ts';
import { type Line, typeOfName } from '../syntax/tree.ts';
import type { Arrays } from './arrays.ts';
import type { Context, LineNote } from './context.ts';
import { faultIn } from './reading.ts';
import { widthOf } from './rows.ts';

type Size = readonly [line: number, bytes: number];

/** A line's link, its number and the zero that ends it. */
const LINE_BYTES = 5;
const ADDRESS_WORDS = new Set(['PEEK', 'POKE', 'WAIT', 'SYS', 'USR']);

export function isTooLong({ number, text }: SourceLine, target: Dialect): boolean {
  return text.length > widthOf(target, `${number} `.length);
}

/** What means something else, or nothing, on another machine with the same language. */
export function machineDependence({ lines, dialect }: Program, target: Dialect): LineNote[] {
  const hasKeys = (text: string): boolean => !target.charset && !!dialect.charset?.spell(text).includes('{');
  return lines.flatMap(({ number, statements }) => {
    const texts = allNodes(statements).flatMap((node) => {
      if (node.kind === 'string' && hasKeys(node.value)) return `${target.title} has no control keys or graphics`;
      const usesAddress = (node.kind === 'call' || node.kind === 'command') && ADDRESS_WORDS.has(node.name);
      return usesAddress ? `${node.name} depends on the addresses of the machine that it was written for` : [];
    });
    return [...new Set(texts)].map((text) => ({ line: number, text }));
  });
}

/** The line with which memory is full, or else the array. Strings and plain variables are not counted. */
export function memoryOverflow(lines: readonly Line[], target: Dialect, arrays: readonly Size[] = []): LineNote[] {
  const text = lines.map(({ number, stored = '' }): Size => [number, LINE_BYTES + stored.length]);
  let free = target.limits.bytes - (target.loadAddresses?.(lines)[0] ?? 0);
  for (const [line, bytes] of [...text, ...arrays]) {
    free -= bytes;
    if (free < 0) return [{ line, text: 'The memory has no room left for it' }];
  }
  return [];
}

/** What the target would still refuse in the ported lines, apart from those that are known to be at fault. */
export function limitsExceeded(lines: readonly SourceLine[], arrays: Arrays, context: Context): LineNote[] {
  const { target, parser, program, flow } = context;
  const held: Line[] = [];
  const faultOf = (source: SourceLine): string | undefined => {
    if (source.number > target.highestLine)
      return `Line numbers end at ${target.highestLine}; use basic renumber first`;
    const line = parser.line(source);
    held.push(line);
    if (isTooLong(line, target)) return `The line cannot be cut to ${widthOf(target, 0)} characters`;
    return faultIn(line.statements, target);
  };
  const known = new Set(context.problems.map(({ line }) => line));
  const origins = new Map(program.lines.map(({ row, number }) => [row, number]));
  const faults = lines.flatMap((source) => {
    const line = origins.get(source.row) ?? source.number;
    const text = catching(() => faultOf(source), String);
    return text && !known.has(line) ? { line, text } : [];
  });
  const sizes = [...flow.code.arrays].map(
    ([name, { line }]): Size => [
      line.number,
      sizeOf(arrays.room.get(name) ?? []) * target.limits.sizes[typeOfName(name)],
    ],
  );
  return [...faults, ...memoryOverflow(held, target, sizes)];
}
