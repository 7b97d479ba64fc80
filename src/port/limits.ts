import { allNodes } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import type { Program } from '../interpreter/program.ts';
import { sizeOf } from '../interpreter/variables.ts';
import { ListingError, type SourceLine } from '../listing/listing.ts';
import { type Line, typeOfName } from '../syntax/tree.ts';
import type { Arrays } from './arrays.ts';
import type { Context, Remark } from './context.ts';
import { faultIn } from './reading.ts';
import { widthOf } from './rows.ts';

/** A line's link, its number and the zero that ends it. */
const LINE_BYTES = 5;
const ADDRESS_WORDS = new Set(['PEEK', 'POKE', 'WAIT', 'SYS', 'USR']);

export function overflows({ number, text }: SourceLine, target: Dialect): boolean {
  return text.length > widthOf(target, `${number} `.length);
}

/** What means something else, or nothing, on another machine with the same language. */
export function machineDependence({ lines, dialect }: Program, target: Dialect): Remark[] {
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
export function overfilling(
  sizes: readonly [line: number, bytes: number][],
  lines: readonly SourceLine[],
  target: Dialect,
): Remark[] {
  let free = target.limits.bytes - (target.loadAddresses?.(lines)[0] ?? 0);
  for (const [line, bytes] of sizes) {
    free -= bytes;
    if (free < 0) return [{ line, text: 'The memory has no room left for it' }];
  }
  return [];
}

export function storedSize({ number, stored = '' }: Line): [line: number, bytes: number] {
  return [number, LINE_BYTES + stored.length];
}

/** What the target would still refuse in the ported lines, apart from those that are known to be at fault. */
export function limitsPassed(lines: readonly SourceLine[], arrays: Arrays, context: Context): Remark[] {
  const { target, parser, program, flow } = context;
  const sizes: [number, number][] = [];
  const faultOf = (source: SourceLine): string | undefined => {
    if (source.number > target.highestLine)
      return `Line numbers end at ${target.highestLine}; use basic renumber first`;
    try {
      const line = parser.line(source);
      sizes.push(storedSize(line));
      return overflows(line, target)
        ? `The line cannot be cut to ${widthOf(target, 0)} characters`
        : faultIn(line.statements, target);
    } catch (error) {
      if (error instanceof ListingError) return error.message;
      throw error;
    }
  };
  const known = new Set(context.problems.map(({ line }) => line));
  const origins = new Map(program.lines.map(({ row, number }) => [row, number]));
  const faults = lines.flatMap((source) => {
    const [line, text] = [origins.get(source.row) ?? source.number, faultOf(source)];
    return text && !known.has(line) ? [{ line, text }] : [];
  });
  for (const [name, { line }] of flow.code.arrays)
    sizes.push([line.number, sizeOf(arrays.room.get(name) ?? []) * target.limits.sizes[typeOfName(name)]]);
  return [...faults, ...overfilling(sizes, lines, target)];
}
