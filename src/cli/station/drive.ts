import type { Machine } from '../../machine/machine.ts';
import type { Stop } from '../../machine/stop.ts';
import type { Station } from './station.ts';

/** How a run came to rest. */
export type Outcome =
  | Exclude<Stop, { reason: 'input' | 'sleep' | 'budget' }>
  | { readonly reason: 'no-input' }
  | { readonly reason: 'max-steps' }
  | { readonly reason: 'interrupted' };

/** Budgets start small, so that heavy statements leave time to notice Ctrl-C, and grow until pauses cost nothing. */
const BUDGET = { first: 1, most: 16_384 };
const SLICE_MS = 12;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs until the machine stops, pauses itself, reaches `last` statements, or has had a slice of time. */
export function runSlice(machine: Machine, last: number): Stop {
  const deadline = performance.now() + SLICE_MS;
  for (let budget = BUDGET.first; ; budget = Math.min(2 * budget, BUDGET.most)) {
    const goal = Math.min(last, machine.statements + budget);
    const stop = machine.run(goal - machine.statements);
    if (stop.reason !== 'budget' || machine.statements < goal || goal === last || performance.now() > deadline)
      return stop;
  }
}

async function sleep(station: Station, milliseconds: number): Promise<void> {
  if (milliseconds <= 0) return new Promise((resolve) => setImmediate(resolve));
  let timer: NodeJS.Timeout | undefined;
  await station.unlessInterrupted(
    new Promise((resolve) => {
      timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER_MS));
    }),
  );
  clearTimeout(timer);
}

/** Runs a station's machine in slices, and does all the waiting for it. */
export async function drive(station: Station): Promise<Outcome> {
  const { machine, output, typist, pacer, options } = station;
  const last = machine.statements + (options.maxSteps ?? Infinity);
  for (;;) {
    const stop = runSlice(machine, last);
    typist.refresh?.();
    await station.unlessInterrupted(output.flush(stop.reason !== 'budget'));
    if (stop.reason === 'input') {
      station.saveFiles();
      const hasInput = await station.unlessInterrupted(typist.awaitInput());
      if (!hasInput && !station.interrupted) return { reason: 'no-input' };
    } else if (stop.reason === 'sleep') {
      await sleep(station, stop.milliseconds);
      // The machine has moved on from SLEEP already, but that is where Ctrl-C found it.
      if (station.interrupted && !machine.isWaiting) machine.runtime.progress.pc--;
    } else if (stop.reason !== 'budget') return stop;
    else if (machine.statements >= last) return { reason: 'max-steps' };
    else await sleep(station, pacer?.rest(performance.now()) ?? 0);
    if (station.interrupted) return { reason: 'interrupted' };
  }
}
