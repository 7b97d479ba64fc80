import type { DataFlow } from '../analysis/data-flow.ts';

/** The nearest paths are tried first, so a fault is found long before this. */
const MOST_STATES = 200_000;

/** What goes wrong with the loops that are left or entered by a jump, each known by its step. */
export interface LoopFaults {
  /** `FOR`s that may be missing from the target's stack when their `NEXT` comes. */
  readonly lost: ReadonlySet<number>;
  /** `NEXT`s whose loop may have an abandoned one on top of it. */
  readonly buried: ReadonlySet<number>;
}

/** Follows the target's stack of loops along every path. `sharesNext`: one `NEXT` may serve any loop of its variable. */
export function loopFaults(flow: DataFlow, mostLoops: number, sharesNext: boolean): LoopFaults {
  const [lost, buried] = [new Set<number>(), new Set<number>()];
  const states = new Map<string, readonly [index: number, stack: readonly number[]]>();
  const visit = (index: number, stack: readonly number[]): void => {
    if (states.size < MOST_STATES) states.set(`${index} ${stack}`, [index, stack]);
  };
  visit(0, []);
  for (const [index, stack] of states.values()) {
    const { operation } = flow.steps[index];
    const counter = flow.counterOf(index);
    const depth = stack.findIndex((loop) => flow.counterOf(loop) === counter);
    const below = depth < 0 ? stack : stack.slice(0, depth);
    if (operation.kind === 'for') {
      if (below.length >= mostLoops) lost.add(index);
      visit(index + 1, [...below.slice(0, mostLoops - 1), index]);
      if (operation.exit !== undefined) visit(operation.exit, stack);
    } else if (operation.kind === 'next' && operation.partner !== undefined) {
      const loop = depth >= 0 && sharesNext ? stack[depth] : operation.partner;
      if (stack[depth] !== loop) lost.add(loop);
      if (depth < stack.length - 1) buried.add(index);
      visit(loop + 1, [...below, loop]);
      visit(index + 1, below);
    } else {
      for (const entry of flow.calls(index)) visit(entry, []);
      for (const next of flow.successors(index)) visit(next, stack);
    }
  }
  return { lost, buried };
}
