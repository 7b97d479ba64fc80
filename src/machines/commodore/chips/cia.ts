import { changedMask, countDown, stoppedTimers, TimerChip, type TimerState, withByte } from './timer.ts';

export const CiaRegister = {
  portA: 0,
  portB: 1,
  timerA: 4,
  timerB: 6,
  tenths: 8,
  hours: 11,
  interrupts: 13,
  controlA: 14,
  controlB: 15,
} as const;

const Control = { start: 1, oneShot: 8, load: 16, pulses: 32, chained: 64, setsAlarm: 128 } as const;
const ALARM_FLAG = 4;
const TENTHS_A_DAY = 864_000;
/** For tenths, seconds, minutes and hours: the tenths in one, and how many make the next. */
const UNITS = [
  [1, 10],
  [10, 60],
  [600, 60],
  [36_000, 24],
] as const;

interface CiaState extends TimerState {
  /** The time of day, in tenths of a second. Writing the hours stops it, until the tenths are written. */
  time: number;
  timeRuns: boolean;
  /** The time as it was when the hours were read, until the tenths are read; else -1. */
  heldTime: number;
  alarm: number;
}

const toDecimal = (value: number): number => (Math.floor(value / 10) << 4) | (value % 10);
const fromDecimal = (byte: number): number => (byte >> 4) * 10 + (byte & 15);
const tenthsToAlarm = ({ alarm, time }: CiaState): number =>
  (alarm - time + TENTHS_A_DAY) % TENTHS_A_DAY || TENTHS_A_DAY;

function timeField(time: number, field: number): number {
  const value = Math.floor(time / UNITS[field][0]) % UNITS[field][1];
  return field < 3 ? toDecimal(value) : toDecimal(value % 12 || 12) | (value >= 12 ? 128 : 0);
}

function withTimeField(time: number, field: number, byte: number): number {
  const [unit, count] = UNITS[field];
  const value = field < 3 ? fromDecimal(byte & 127) : (fromDecimal(byte & 31) % 12) + (byte & 128 ? 12 : 0);
  return time + ((value % count) - (Math.floor(time / unit) % count)) * unit;
}

/** The 6526, which also has a time of day. */
export class Cia extends TimerChip<CiaState> {
  constructor(private readonly cyclesPerSecond: number) {
    super({ ...stoppedTimers(), time: UNITS[3][0], timeRuns: false, heldTime: -1, alarm: 0 });
  }

  protected untilFlag(): number {
    const { cycle, mask, timers, timeRuns } = this.state;
    const [a, b] = timers;
    const untilA = this.counts(0) === 'cycles' ? a.count + 1 : Infinity;
    let wait = mask & 1 ? untilA : Infinity;
    const source = mask & 2 && this.counts(1);
    if (source) wait = Math.min(wait, source === 'cycles' ? b.count + 1 : untilA + b.count * (a.latch + 1));
    if (mask & ALARM_FLAG && timeRuns) {
      const tenth = this.tenthsAt(cycle) + tenthsToAlarm(this.state);
      wait = Math.min(wait, Math.ceil((tenth * this.cyclesPerSecond) / 10) - cycle);
    }
    return wait;
  }

  advanceTo(cycle: number): void {
    const { state } = this;
    const cycles = cycle - state.cycle;
    if (cycles <= 0) return;
    const underflows = this.counts(0) ? this.tick(0, cycles) : 0;
    const source = this.counts(1);
    if (source) this.tick(1, source === 'cycles' ? cycles : underflows);
    if (state.timeRuns) {
      const tenths = this.tenthsAt(cycle) - this.tenthsAt(state.cycle);
      if (tenths >= tenthsToAlarm(state)) state.flags |= ALARM_FLAG;
      state.time = (state.time + tenths) % TENTHS_A_DAY;
    }
    state.cycle = cycle;
  }

  /** A register's value, with none of the effects of reading it. */
  inspect(register: number): number {
    const { registers, timers, flags, mask, time, heldTime } = this.state;
    if (register === CiaRegister.portA || register === CiaRegister.portB) return this.output(register);
    if (register === CiaRegister.interrupts) return flags | (flags & mask ? 128 : 0);
    if (register < CiaRegister.timerA || register > CiaRegister.hours) return registers[register];
    if (register >= CiaRegister.tenths) return timeField(heldTime < 0 ? time : heldTime, register & 3);
    return (timers[(register >> 1) & 1].count >> ((register & 1) * 8)) & 255;
  }

  read(register: number): number {
    const { state } = this;
    const byte = this.inspect(register);
    if (register === CiaRegister.interrupts) this.clearFlags(255);
    else if (register === CiaRegister.tenths) state.heldTime = -1;
    else if (register === CiaRegister.hours && state.heldTime < 0) state.heldTime = state.time;
    return byte;
  }

  write(register: number, byte: number): void {
    const { state } = this;
    state.registers[register] = byte;
    if (register >= CiaRegister.controlA) {
      const timer = state.timers[register & 1];
      if (byte & Control.load) timer.count = timer.latch;
      state.registers[register] &= ~Control.load;
    } else if (register === CiaRegister.interrupts) {
      state.mask = changedMask(state.mask, byte) & 31;
    } else if (register >= CiaRegister.tenths) {
      if (register <= CiaRegister.hours) this.setTime(register, byte);
    } else if (register >= CiaRegister.timerA) {
      const which = (register >> 1) & 1;
      const timer = state.timers[which];
      timer.latch = withByte(timer.latch, (register & 1) === 1, byte);
      if (register & 1 && !(state.registers[CiaRegister.controlA + which] & Control.start)) timer.count = timer.latch;
    }
  }

  /** What a timer counts, if it counts at all. Nothing sends pulses to the chip. */
  private counts(which: number): 'cycles' | 'timer-a' | undefined {
    const control = this.state.registers[CiaRegister.controlA + which];
    if (!(control & Control.start)) return undefined;
    if (which === 1 && control & Control.chained) return 'timer-a';
    return control & Control.pulses ? undefined : 'cycles';
  }

  private tick(which: number, ticks: number): number {
    const { state } = this;
    const timer = state.timers[which];
    const underflows = countDown(timer, ticks, timer.latch + 1);
    if (underflows === 0) return 0;
    state.flags |= 1 << which;
    if (!(state.registers[CiaRegister.controlA + which] & Control.oneShot)) return underflows;
    state.registers[CiaRegister.controlA + which] &= ~Control.start;
    timer.count = timer.latch;
    return 1;
  }

  private setTime(register: number, byte: number): void {
    const { state } = this;
    if (state.registers[CiaRegister.controlB] & Control.setsAlarm) {
      state.alarm = withTimeField(state.alarm, register & 3, byte);
      return;
    }
    // The chip turns AM into PM, and PM into AM, when it is given twelve o'clock.
    const isTwelve = register === CiaRegister.hours && (byte & 31) === 0x12;
    state.time = withTimeField(state.time, register & 3, isTwelve ? byte ^ 128 : byte);
    if (register === CiaRegister.hours || register === CiaRegister.tenths)
      state.timeRuns = register === CiaRegister.tenths;
  }

  private tenthsAt(cycle: number): number {
    return Math.floor((cycle * 10) / this.cyclesPerSecond);
  }
}
