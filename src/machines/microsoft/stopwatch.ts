import type { Timing } from '../../interpreter/hardware.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { Step } from '../../interpreter/steps.ts';
import { CostModel, type CostState, MICROSOFT_COSTS } from './costs.ts';

/** The time of a machine with no chips to follow it. */
export class Stopwatch implements Timing {
  readonly cyclesPerSecond = 1_000_000;
  isOn = false;
  readonly state: CostState & { cycles: number };
  private readonly model: CostModel;

  constructor(runtime: Runtime) {
    this.model = new CostModel(runtime, MICROSOFT_COSTS);
    this.state = Object.assign(this.model.state, { cycles: 0 });
  }

  get cycles(): number {
    return this.state.cycles;
  }

  turnOn(): void {
    this.isOn = true;
  }

  spendOn(step: Step): boolean {
    this.state.cycles += this.model.costOf(step);
    return true;
  }

  idle(milliseconds: number): void {
    this.state.cycles += (milliseconds * this.cyclesPerSecond) / 1000;
  }
}
