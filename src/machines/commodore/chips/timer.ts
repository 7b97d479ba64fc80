/** A 16-bit counter that counts down, and takes its latch again when it runs out. */
export interface Timer {
  count: number;
  latch: number;
}

/** Counts some ticks off a timer that runs out `period` ticks after a reload, and says how often it ran out. */
export function countDown(timer: Timer, ticks: number, period: number): number {
  const beyond = ticks - timer.count - 1;
  if (beyond < 0) {
    timer.count -= ticks;
    return 0;
  }
  timer.count = period - 1 - (beyond % period);
  return 1 + Math.floor(beyond / period);
}

export const withByte = (word: number, high: boolean, byte: number): number =>
  high ? (word & 255) | (byte << 8) : (word & 0xff00) | byte;

/** An interrupt mask after a write, whose bit 7 says whether the other bits are to be set or cleared. */
export const changedMask = (mask: number, byte: number): number => (byte & 128 ? mask | (byte & 127) : mask & ~byte);

export interface TimerState {
  cycle: number;
  registers: Uint8Array;
  timers: [Timer, Timer];
  flags: number;
  mask: number;
  /** Whether the request for an interrupt that stands has been taken, by a line that answers only to its start. */
  isTaken: boolean;
}

export const stoppedTimers = (): TimerState => ({
  cycle: 0,
  registers: new Uint8Array(16),
  timers: [
    { count: 0xffff, latch: 0xffff },
    { count: 0xffff, latch: 0xffff },
  ],
  flags: 0,
  mask: 0,
  isTaken: false,
});

/** The registers that make the ports' lines outputs follow the ports' own. */
const DIRECTIONS = 2;

/** A chip with two ports and two timers. Call `advanceTo` before each access. */
export abstract class TimerChip<State extends TimerState> {
  constructor(readonly state: State) {}

  abstract advanceTo(cycle: number): void;
  /** The cycles until a flag that may interrupt is next raised. */
  protected abstract untilFlag(): number;

  /** The cycle at which the chip asks for an interrupt, which is past if it is asking now. */
  get interruptDue(): number {
    const { cycle, flags, mask } = this.state;
    if (mask === 0) return Infinity;
    return flags & mask ? cycle : cycle + this.untilFlag();
  }

  /** The same for the interrupt that cannot be masked, which comes once for each request. */
  get nextEdge(): number {
    return this.state.isTaken ? Infinity : this.interruptDue;
  }

  /** What the chip puts on the lines of the port at a register. An input floats high. */
  output(port: 0 | 1): number {
    const { registers } = this.state;
    return (registers[port] | ~registers[port + DIRECTIONS]) & 255;
  }

  takeEdge(cycle: number): void {
    this.advanceTo(cycle);
    this.state.isTaken = true;
  }

  protected clearFlags(bits: number): void {
    const { state } = this;
    state.flags &= ~bits;
    if (!(state.flags & state.mask)) state.isTaken = false;
  }
}
