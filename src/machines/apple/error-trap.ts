import type { Fault } from '../../fault.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { StackState } from '../../interpreter/stack.ts';
import type { Step } from '../../interpreter/steps.ts';
import type { Computer } from '../microsoft/computer.ts';
import { DIRECT_LINE } from '../microsoft/memory-map.ts';
import { OUR_ERRORS } from '../microsoft/messages.ts';
import { CELL, HIGH_BIT } from './addresses.ts';
import { errorCode } from './messages.ts';

interface ErrorTrapState {
  /** The line that ONERR named. */
  handler: number;
  /** The statement that failed last, and the loops and subroutines that were open then. */
  failed?: { readonly step: number; readonly stack: StackState };
}

/** To the ROM, what follows THEN is still the IF. */
export function startsStatement({ code }: Runtime, { index, begins, beginsLine }: Step): boolean {
  return beginsLine || (begins && code.steps[index - 1].operation.kind !== 'branch');
}

/**
 * ONERR and RESUME. The ROM leaves the failed statement's return addresses on the stack, where they hide every open
 * loop and GOSUB until RESUME, or the well-known repair, takes them off.
 */
export class ErrorTrap {
  readonly state: ErrorTrapState = { handler: 0 };

  constructor(private readonly computer: Computer) {
    const { memory, timing, cpu } = computer;
    // The repair that Apple's manual prints is machine code, which loads the stack pointer from here.
    memory.define(CELL.errorStack, {
      read: () => {
        if (timing.isInCall) this.repairStack();
        return cpu.s;
      },
    });
  }

  get isArmed(): boolean {
    return this.computer.bus.ram[CELL.errorFlag] >= HIGH_BIT;
  }

  arm(handler: number): void {
    this.state.handler = handler;
    this.computer.bus.ram[CELL.errorFlag] = HIGH_BIT | (this.computer.bus.ram[CELL.errorFlag] >> 1);
  }

  /** Every line typed at the prompt does this. */
  disarm(): void {
    this.computer.bus.ram[CELL.errorFlag] >>= 1;
  }

  /** Gives the handler's step, if it is to deal with the fault. With no such line the ROM would loop for ever. */
  take({ code, line }: Fault): number | undefined {
    const { runtime, bus } = this.computer;
    const entry = runtime.code.entries.get(this.state.handler);
    if (!this.isArmed || entry === undefined || code in OUR_ERRORS) return undefined;
    let step = runtime.progress.pc;
    while (step > 0 && !startsStatement(runtime, runtime.code.steps[step])) step--;
    this.state.failed = { step, stack: runtime.stack.snapshot() };
    runtime.stack.clear();
    bus.ram[CELL.errorCode] = errorCode(code);
    bus.setWord(CELL.errorLine, line ?? DIRECT_LINE);
    return entry;
  }

  repairStack(): void {
    if (this.state.failed) this.computer.runtime.stack.restore(this.state.failed.stack);
  }

  /** The step to try again, if any has failed. */
  resume(): number | undefined {
    this.repairStack();
    return this.state.failed?.step;
  }

  /** The steps that it knew of are gone with their program. */
  forget(): void {
    this.state.failed = undefined;
  }
}
