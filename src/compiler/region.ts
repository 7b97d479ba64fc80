import { Fault } from '../fault.ts';
import type { Machine } from '../machine/machine.ts';
import { stackNeeded } from '../machine/processor-stack.ts';
import { LARGEST_FRAME } from '../machine/stack.ts';
import type { Step } from '../machine/steps.ts';
import { Source } from './source.ts';
import { StepWriter, type WrittenStep } from './steps.ts';

/** V8 does not optimise a function that is much larger. */
const MOST_LINES = 1200;
const MOST_CASES = 3000;

/** Some steps of a program as one JavaScript function. */
export interface Region {
  /** Runs from an entry until it needs the interpreter, and gives the fuel that is left. */
  readonly run: (pc: number, fuel: number) => number;
  readonly entries: readonly number[];
  /** Every step that was looked at, whether or not it could be compiled. */
  readonly covered: readonly number[];
}

/** Steps by their index. Those that are left to the interpreter have no code. */
type Found = Map<number, WrittenStep | undefined>;

let regionsMade = 0;

/** The steps that can be reached from the root, nearest first, for as long as there is room. */
function gather(root: Step, steps: readonly Step[], writer: StepWriter, includes: (step: Step) => boolean): Found {
  const found: Found = new Map();
  const waiting = new Set([root.index]);
  let lines = 0;
  for (const index of waiting) {
    const step = steps[index];
    if (lines > MOST_LINES) break;
    if (!step?.line || (step !== root && !includes(step))) continue;
    const written = writer.step(step);
    found.set(index, written);
    lines += (written?.lines.length ?? 0) + 1;
    if (written?.runsOn ?? true) waiting.add(index + 1);
    for (const target of written?.targets ?? []) waiting.add(target);
  }
  return found;
}

/** A `case` for each step that can be entered, with the steps that follow it. */
function layOut(found: Found, isEntry: (index: number) => boolean): string[] {
  const runsInto = (index: number): boolean => found.get(index) !== undefined && !isEntry(index);
  return [...found]
    .sort(([a], [b]) => a - b)
    .flatMap(([index, written]) => {
      if (!written) return [];
      let length = 1;
      while (isEntry(index) && runsInto(index + length)) length++;
      const start = isEntry(index)
        ? `case ${index}: pc = ${index}; if (fuel < ${length}) break run;`
        : `pc = ${index};`;
      const end = written.runsOn && !found.get(index + 1) ? `pc = ${index + 1}; break run;` : '';
      return [start, '{', ...written.lines, '}', end];
    });
}

/** V8 makes a jump table of a `switch` only if its cases lie close together, so the gaps get cases too. */
function gapsBetween(entries: readonly number[]): number[] {
  const [first, taken] = [Math.min(...entries), new Set(entries)];
  const span = Math.max(...entries) - first;
  return Array.from({ length: span <= MOST_CASES ? span : 0 }, (_, at) => first + at).filter(
    (index) => !taken.has(index),
  );
}

/**
 * Compiles the steps around a root. However the code is left, by `break run` or by a fault, `pc` is the step that
 * comes next and nothing of that step has been done, so the interpreter can take it from there.
 */
export function compileRegion(root: Step, machine: Machine, includes: (step: Step) => boolean): Region {
  const { runtime } = machine;
  const { steps } = runtime.code;
  const source = new Source();
  const found = gather(root, steps, new StepWriter(runtime, source), includes);
  const compiled = [...found.keys()].filter((index) => found.get(index));
  const targets = new Set([root.index, ...compiled.flatMap((index) => found.get(index)?.targets ?? [])]);
  const isEntry = (index: number): boolean => targets.has(index) || !found.get(index - 1)?.runsOn;
  const entries = compiled.filter(isEntry);
  const needed = Math.max(0, ...compiled.map((index) => stackNeeded(steps[index].operation, runtime)));
  const [progress, random, stack, fault] = [runtime.progress, runtime.random, runtime.stack, Fault].map((value) =>
    source.constant(value),
  );
  // The number in the name keeps V8 from sharing code between regions, and so lets it fold their constants.
  const text = `'use strict';
    const [${source.constants.map((_, at) => `k${at}`).join(', ')}] = constants;
    const roomToPush = ${Math.max(needed + LARGEST_FRAME.bytes, LARGEST_FRAME.needs)};
    return function region${regionsMade++}(pc, fuel) {
      ${needed > 0 ? `if (${stack}.pointer < ${needed}) return fuel;` : ''}
      let undo;
      try {
        run: for (;;) switch (pc) {
          ${layOut(found, isEntry).join('\n')}
          ${gapsBetween(entries)
            .map((index) => `case ${index}:`)
            .join(' ')} default: break run;
        }
      } catch (error) {
        if (!(error instanceof ${fault})) throw error;
      }
      if (undo) ${random}.restore(undo);
      ${progress}.pc = pc;
      return fuel;
    };`;
  const run = new Function('constants', text)(source.constants) as Region['run'];
  return { run, entries, covered: [...found.keys()] };
}
