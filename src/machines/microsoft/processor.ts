import { Fault } from '../../fault.ts';
import { type Cpu, type CpuState, FLAG, type Halt } from '../../hardware/cpu/cpu.ts';
import { hex } from '../../hardware/cpu/disassemble.ts';
import type { Timing } from '../../interpreter/hardware.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { Step } from '../../interpreter/steps.ts';
import type { Expression } from '../../syntax/tree.ts';
import type { Computer, Model } from './computer.ts';
import { CostModel, type CostState } from './costs.ts';

/** One of the ROM's routines, in our own code. It ends with a return, unless it gives the address to go on at. */
// biome-ignore lint/suspicious/noConfusingVoidType: most routines simply end
export type Routine = () => number | void;

export type Routines = Readonly<Partial<Record<number, Routine>>>;

interface Activity {
  /** Whose code has the processor. */
  running: 'basic' | 'call' | 'interrupt';
  /** The cycles that BASIC has taken and that have yet to pass, and whether the next statement's are among them. */
  debt: number;
  isCharged: boolean;
}

export interface ProcessorState {
  readonly cpu: CpuState;
  readonly isOn: boolean;
  readonly activity: Activity;
  readonly costs: CostState;
}

/** This many cycles of a call count as one statement. */
const CALL_SLICE = 1000;
/** An interrupt that takes longer than this lets the outside world have a turn. */
const INTERRUPT_SLICE = 50_000;
const LONGEST_HOOK = 2_000_000;
const ROUTINE_CYCLES = 30;
const MISTYPED = 'A DATA item of the machine code may be mistyped, or the address that is called';

/** The 6502 and its time, which BASIC, the program's own machine code and the interrupts take in turn. */
export class Processor implements Timing {
  readonly cyclesPerSecond: number;
  isOn = false;
  private readonly runtime: Runtime;
  private readonly cpu: Cpu;
  /** An address in the ROM, at which BASIC has the processor. */
  private readonly basicAddress: number;
  private readonly model: CostModel;
  private readonly activity: Activity = { running: 'basic', debt: 0, isCharged: false };
  private routines?: Routines;
  private lacksKeys = false;

  constructor(
    private readonly computer: Computer,
    { cyclesPerSecond, costs, map }: Model,
  ) {
    this.cyclesPerSecond = cyclesPerSecond;
    this.runtime = computer.runtime;
    this.cpu = computer.cpu;
    this.basicAddress = map.afterCall;
    this.model = new CostModel(computer.runtime, costs);
    this.cpu.setFlag(FLAG.interrupt, false);
  }

  get cycles(): number {
    return this.cpu.cycles;
  }

  /** With the time that BASIC has taken within the running statement. */
  get now(): number {
    return this.cpu.cycles + this.activity.debt;
  }

  get isInCall(): boolean {
    return this.activity.running === 'call';
  }

  get isRunningCode(): boolean {
    return this.activity.running !== 'basic';
  }

  /** A machine calls this when a program looks at anything that moves with time, or takes over an interrupt. */
  turnOn(): void {
    this.isOn = true;
  }

  /** Adds the time of work that the cost model cannot foresee, such as scrolling. */
  spend(cycles: number): void {
    if (!this.isOn) return;
    if (this.activity.running === 'basic') this.activity.debt += cycles;
    else this.cpu.cycles += cycles;
  }

  spendOnExpression(expression: Expression): void {
    this.spend(this.model.costOfExpression(expression));
  }

  spendOn(step: Step): boolean {
    const { activity } = this;
    if (!activity.isCharged) activity.debt += this.model.costOf(step);
    activity.isCharged = !this.catchUp();
    return !activity.isCharged;
  }

  idle(milliseconds: number): void {
    this.spend(Math.round((milliseconds * this.cyclesPerSecond) / 1000));
    if (this.activity.running !== 'call') this.catchUp();
  }

  /** Lets BASIC's time pass, with each interrupt at its cycle. False means that one of them is not over. */
  catchUp(): boolean {
    const { activity, cpu, computer } = this;
    let allowance = INTERRUPT_SLICE;
    for (;;) {
      if (activity.running === 'interrupt') {
        const start = cpu.cycles;
        if (!this.execute(start + allowance)) return false;
        allowance -= cpu.cycles - start;
        this.handBack();
      }
      const unmaskable = computer.nextUnmaskable();
      const due = Math.min(unmaskable, cpu.p & FLAG.interrupt ? Infinity : computer.nextInterrupt());
      const passed = Math.min(activity.debt, Math.max(0, Math.ceil(due - cpu.cycles)));
      cpu.cycles += passed;
      activity.debt -= passed;
      if (cpu.cycles < due) return true;
      if (passed > 0) continue;
      this.takeOver('interrupt');
      cpu.interrupt(unmaskable <= cpu.cycles ? computer.takeUnmaskable() : computer.interruptAddress());
    }
  }

  /** Starts a call of machine code. */
  begin(address: number): void {
    this.turnOn();
    this.takeOver('call');
    this.cpu.call(address, this.basicAddress);
  }

  /** Runs the call to its end. One that is long, or waits for a key, is continued as further steps. */
  finish(): void {
    if (!this.execute(this.cpu.cycles + CALL_SLICE)) this.runtime.continueLater('next-step');
    this.handBack();
  }

  /**
   * Runs a program's hook from inside other work, which cannot be broken off, and keeps the registers. False means that
   * it failed, waited for a key, or did not return.
   */
  callAtOnce(address: number): boolean {
    const { cpu, activity } = this;
    const { progress } = this.runtime;
    const [before, { running }, { isContinuing }] = [cpu.snapshot(), activity, progress];
    if (running === 'basic') this.takeOver('call');
    cpu.call(address, this.basicAddress);
    try {
      return this.execute(cpu.cycles + LONGEST_HOOK);
    } catch (signal) {
      if (signal instanceof Error && !(signal instanceof RangeError)) throw signal;
      return false;
    } finally {
      cpu.restore({ ...before, cycles: cpu.cycles });
      if (running === 'basic') this.handBack();
      progress.isContinuing = isContinuing;
    }
  }

  /** For a routine that has asked for a key too soon: it is run again later. An interrupt cannot wait, and gets none. */
  awaitKey(): string {
    return this.activity.running === 'interrupt' ? '' : this.runtime.continueLater('input');
  }

  /** For a look at the keyboard that must wait for more input. BASIC starts its statement again; machine code goes on. */
  runOutOfKeys(): void {
    if (this.activity.running === 'basic') this.runtime.repeat('after-key');
    this.lacksKeys = this.isInCall;
    this.cpu.stop();
  }

  abandon(): void {
    if (this.activity.running !== 'basic') this.cpu.setFlag(FLAG.interrupt, false);
    this.activity.isCharged = false;
    this.handBack();
  }

  snapshot(): ProcessorState {
    return {
      cpu: this.cpu.snapshot(),
      isOn: this.isOn,
      activity: { ...this.activity },
      costs: { ...this.model.state },
    };
  }

  restore({ cpu, isOn, activity, costs }: ProcessorState): void {
    this.cpu.restore(cpu);
    Object.assign(this.activity, activity);
    this.isOn = isOn || this.runtime.settings.isTimed === true;
    Object.assign(this.model.state, costs);
  }

  private takeOver(running: Activity['running']): void {
    this.activity.running = running;
    this.cpu.pc = this.basicAddress;
    this.cpu.s = Math.min(this.runtime.stack.pointer, 0xfa) - 2;
  }

  private handBack(): void {
    this.activity.running = 'basic';
    this.computer.memory.takePointers();
  }

  /** Says whether the processor has come back to BASIC by that cycle. */
  private execute(until: number): boolean {
    const { cpu, computer } = this;
    while (cpu.pc !== this.basicAddress) {
      if (this.lacksKeys) {
        this.lacksKeys = false;
        this.awaitKey();
      }
      if (cpu.cycles >= until) return false;
      const due = computer.nextInterrupt();
      cpu.interruptPending = due <= cpu.cycles;
      const unmaskable = computer.nextUnmaskable();
      if (unmaskable <= cpu.cycles) cpu.interrupt(computer.takeUnmaskable());
      else if (cpu.interruptPending && !(cpu.p & FLAG.interrupt)) cpu.interrupt(computer.interruptAddress());
      else {
        const halt = cpu.run(Math.min(until, unmaskable, cpu.interruptPending ? until : due));
        if (halt && cpu.pc !== this.basicAddress) this.runRoutine(halt);
      }
    }
    return true;
  }

  private runRoutine(halt: Halt): void {
    const { cpu } = this;
    this.routines ??= this.computer.routines();
    const routine = halt === 'brk' ? this.routines[cpu.pc] : undefined;
    if (!routine && halt === 'brk' && !this.computer.isRom(cpu.pc)) return this.computer.takeBreak(this.describe(halt));
    if (!routine) throw new Fault('machine-code', this.describe(halt));
    const next = routine();
    cpu.cycles += ROUTINE_CYCLES;
    if (typeof next === 'number') cpu.pc = next;
    else cpu.returnFromSubroutine();
  }

  private describe(halt: Halt): string {
    const { pc } = this.cpu;
    const place = `${pc} (${hex(pc, 4)})`;
    const subject = this.activity.running === 'interrupt' ? "An interrupt's machine code" : 'Machine code';
    if (this.computer.isRom(pc)) {
      return `${subject} went to ${place} in the ROM, where no well-known routine starts. ${MISTYPED}, or it is for another ROM`;
    }
    if (halt === 'brk')
      return `${subject} ran into a BRK (0) at ${place}. It may not have been POKEd there. ${MISTYPED}`;
    const opcode = this.computer.bus.inspect(pc);
    return `${subject} has ${opcode} at ${place}, which ${halt === 'jam' ? 'jams the processor' : 'is no stable instruction'}. ${MISTYPED}`;
  }
}
