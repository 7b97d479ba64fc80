import type { Accelerator, Interpreter } from '../interpreter/interpreter.ts';
import type { Step } from '../interpreter/steps.ts';
import { Plan } from './plan.ts';
import { type Compiled, compileRegion } from './region.ts';

/** How often a step is interpreted before its region is compiled. */
const HOT = 400;
/** Each time that compiled code is thrown away, the next must wait longer, up to this many times as long. */
const MOST_BACKOFF = 20;
/** Fuel stays a small integer, which V8 handles best. */
const MOST_FUEL = 2 ** 29;
const COMPILED = -1;

/** Counts how often steps run, compiles the regions of the hot ones, and runs them. */
class Tier implements Accelerator {
  private counts = new Int32Array(0);
  private entries: (Compiled | undefined)[] = [];
  private plan?: Plan;
  private version = -1;
  private backoff = 1;
  private isForbidden = false;

  constructor(
    private readonly interpreter: Interpreter,
    private readonly threshold: number,
    private onFirstUse?: () => void,
  ) {}

  runFrom({ index }: Step): void {
    const { interpreter } = this;
    const { progress } = interpreter.runtime;
    if (this.version !== interpreter.version) this.forget();
    if (this.counts[index] >= 0 && ++this.counts[index] > this.threshold * this.backoff) this.compile(index);
    let run = this.entries[index];
    if (!run) return;
    const given = Math.min(interpreter.fuel, MOST_FUEL) | 0;
    let fuel = given;
    for (let before = -1; run && fuel !== before; run = this.entries[progress.pc]) {
      before = fuel;
      fuel = run(progress.pc, fuel);
    }
    interpreter.fuel -= given - fuel;
  }

  private forget(): void {
    const { end } = this.interpreter.runtime.code;
    this.version = this.interpreter.version;
    // With nothing compiled the counts stand, so that a program which makes many arrays pays nothing here.
    if (!this.plan && this.counts.length === end) return;
    if (this.plan) this.backoff = Math.min(this.backoff + 1, MOST_BACKOFF);
    this.counts = new Int32Array(end);
    this.entries = [];
    this.plan = undefined;
  }

  private compile(index: number): void {
    const { runtime } = this.interpreter;
    if (!this.plan) this.entries = new Array(runtime.code.steps.length).fill(undefined);
    this.plan ??= new Plan(runtime.code);
    const [start, end] = this.plan.regionOf(index);
    this.counts.fill(COMPILED, start, end);
    if (this.isForbidden) return;
    try {
      const { run, entries } = compileRegion(runtime.code.steps.slice(start, end), this.plan, runtime);
      for (const entry of entries) this.entries[entry] = run;
    } catch (error) {
      // Where generating code is forbidden, the interpreter carries on.
      if (!(error instanceof EvalError)) throw error;
      this.isForbidden = true;
    }
    this.onFirstUse?.();
    this.onFirstUse = undefined;
  }
}

/** The second tier: hot steps become JavaScript. */
export function accelerate(interpreter: Interpreter, onFirstUse?: () => void): Accelerator {
  return new Tier(interpreter, HOT, onFirstUse);
}

/** The same, but from the first statement on, to compare it with the interpreter. */
export function accelerateAtOnce(interpreter: Interpreter): Accelerator {
  return new Tier(interpreter, 0);
}
