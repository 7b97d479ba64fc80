import { changedMask, countDown, stoppedTimers, TimerChip, type TimerState, withByte } from './timer.ts';

export const ViaRegister = {
  portB: 0,
  portA: 1,
  timer1: 4,
  timer1High: 5,
  latch1: 6,
  latch1High: 7,
  timer2: 8,
  timer2High: 9,
  auxiliary: 11,
  flags: 13,
  enable: 14,
  quietPortA: 15,
} as const;

const TIMER_FLAGS = [64, 32] as const;
const FREE_RUNNING = 64;
const COUNTS_PULSES = 32;
const WHOLE_COUNT = 0x10000;

interface ViaState extends TimerState {
  /** The flags of the timers that will raise them on running out. */
  armed: number;
}

/** The 6522's ports, timers and interrupts. */
export class Via extends TimerChip<ViaState> {
  constructor() {
    super({ ...stoppedTimers(), armed: 0 });
  }

  protected untilFlag(): number {
    const { mask, armed, timers } = this.state;
    const wait = (which: number): number => (armed & mask & TIMER_FLAGS[which] ? timers[which].count + 1 : Infinity);
    return Math.min(wait(0), wait(1));
  }

  advanceTo(cycle: number): void {
    const { state } = this;
    const cycles = cycle - state.cycle;
    if (cycles <= 0) return;
    state.cycle = cycle;
    const [first, second] = state.timers;
    const control = state.registers[ViaRegister.auxiliary];
    let ranOut = countDown(first, cycles, first.latch + 2) > 0 ? TIMER_FLAGS[0] : 0;
    if (!(control & COUNTS_PULSES) && countDown(second, cycles, WHOLE_COUNT) > 0) ranOut |= TIMER_FLAGS[1];
    state.flags |= ranOut & state.armed;
    state.armed &= ~ranOut | (control & FREE_RUNNING);
  }

  /** A register's value, with none of the effects of reading it. */
  inspect(register: number): number {
    const { registers, timers, flags, mask } = this.state;
    const shift = (register & 1) * 8;
    switch (register) {
      case ViaRegister.portB:
        return this.output(ViaRegister.portB);
      case ViaRegister.portA:
      case ViaRegister.quietPortA:
        return this.output(ViaRegister.portA);
      case ViaRegister.timer1:
      case ViaRegister.timer1High:
        return (timers[0].count >> shift) & 255;
      case ViaRegister.latch1:
      case ViaRegister.latch1High:
        return (timers[0].latch >> shift) & 255;
      case ViaRegister.timer2:
      case ViaRegister.timer2High:
        return (timers[1].count >> shift) & 255;
      case ViaRegister.flags:
        return flags | (flags & mask ? 128 : 0);
      case ViaRegister.enable:
        return mask | 128;
      default:
        return registers[register];
    }
  }

  read(register: number): number {
    if (register === ViaRegister.timer1) this.clearFlags(TIMER_FLAGS[0]);
    if (register === ViaRegister.timer2) this.clearFlags(TIMER_FLAGS[1]);
    return this.inspect(register);
  }

  write(register: number, byte: number): void {
    const { state } = this;
    state.registers[register === ViaRegister.quietPortA ? ViaRegister.portA : register] = byte;
    if (register === ViaRegister.flags) this.clearFlags(byte);
    else if (register === ViaRegister.enable) state.mask = changedMask(state.mask, byte);
    else if (register >= ViaRegister.timer1 && register <= ViaRegister.timer2High) {
      const which = register >> 3;
      const timer = state.timers[which];
      timer.latch = withByte(timer.latch, (register & 1) === 1, byte);
      if (register & 1) this.clearFlags(TIMER_FLAGS[which]);
      if (register !== ViaRegister.timer1High && register !== ViaRegister.timer2High) return;
      timer.count = timer.latch;
      state.armed |= TIMER_FLAGS[which];
    }
  }
}
