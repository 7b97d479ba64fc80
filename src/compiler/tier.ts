import type { Accelerator, Machine } from '../machine/machine.ts';
import type { Step } from '../machine/steps.ts';
import { compileRegion, type Region } from './region.ts';

/** How often a step is interpreted before the steps around it are compiled. */
const HOT = 400;
/** Each compilation makes the next wait that much longer. Throwing the code away forgives all but this many. */
const MOST_RELUCTANCE = 20;
const SMALL_PROGRAM = 200;
/** Fuel stays a small integer, which V8 handles best. */
const MOST_FUEL = 2 ** 29;
const SETTLED = -1;

/** Counts how often steps run, compiles the hot ones, and runs them. */
class Tier implements Accelerator {
  private heat = new Int32Array(0);
  private entries: (Region['run'] | undefined)[] = [];
  private version = -1;
  private compilations = 0;
  private isForbidden = false;

  constructor(
    private readonly machine: Machine,
    private readonly threshold: number,
    private readonly onFirstUse?: () => void,
  ) {}

  runFrom(step: Step): void {
    const { machine } = this;
    const { progress } = machine.runtime;
    if (this.version !== machine.version) this.forget();
    if (this.heat[step.index] >= 0 && ++this.heat[step.index] > this.threshold * (1 + this.compilations))
      this.compile(step);
    for (let run = this.entries[step.index]; run; run = this.entries[progress.pc]) {
      const fuel = Math.min(machine.fuel, MOST_FUEL) | 0;
      const used = fuel - run(progress.pc, fuel);
      machine.fuel -= used;
      if (used === 0) break;
    }
  }

  private forget(): void {
    const { code } = this.machine.runtime;
    this.version = this.machine.version;
    // Counts made since the last change stand, so that a program which makes many arrays pays nothing here.
    if (this.entries.length === 0 && this.heat.length === code.end + 1) return;
    this.heat = new Int32Array(code.end + 1);
    this.compilations = Math.min(this.compilations, MOST_RELUCTANCE);
    this.entries = [];
  }

  private compile(root: Step): void {
    this.heat[root.index] = SETTLED;
    if (this.isForbidden) return;
    try {
      // A small program is compiled whole and once. In a large one, the room goes to steps that have run.
      const takesAll = this.threshold === 0 || this.heat.length <= SMALL_PROGRAM;
      const { run, entries, covered } = compileRegion(
        root,
        this.machine,
        (step) => takesAll || step.action !== undefined,
      );
      if (this.entries.length === 0) this.entries = new Array(this.heat.length).fill(undefined);
      for (const index of entries) this.entries[index] = run;
      for (const index of covered) this.heat[index] = SETTLED;
      if (this.compilations++ === 0) this.onFirstUse?.();
    } catch (error) {
      // Where generating code is forbidden, the interpreter carries on.
      if (!(error instanceof EvalError)) throw error;
      this.isForbidden = true;
    }
  }
}

/** The second tier: hot steps become JavaScript. */
export function accelerate(machine: Machine, onFirstUse?: () => void): Accelerator {
  return new Tier(machine, HOT, onFirstUse);
}

/** The same, but from the first statement on, to compare it with the interpreter. */
export function accelerateAtOnce(machine: Machine): Accelerator {
  return new Tier(machine, 0);
}
