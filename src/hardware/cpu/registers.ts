import type { Bus } from '../bus.ts';

/** The bits of the status register. `break` and `unused` exist only in a copy pushed on the stack. */
export const FLAG = {
  carry: 0x01,
  zero: 0x02,
  interrupt: 0x04,
  decimal: 0x08,
  break: 0x10,
  unused: 0x20,
  overflow: 0x40,
  negative: 0x80,
} as const;

const STACK_PAGE = 0x100;

/** What instructions work on: the registers, the stack and the bus. */
export class Registers {
  a = 0;
  x = 0;
  y = 0;
  s = 0xff;
  p: number = FLAG.unused;
  pc = 0;
  /** A running total. While a device is read or written, it includes the instruction that does so. */
  cycles = 0;
  /** Set by a machine whose interrupt waits for the I flag to clear. `run` then ends as soon as it does. */
  interruptPending = false;
  protected deadline = 0;

  constructor(readonly bus: Bus) {}

  /** Ends `run` after the current instruction. */
  stop(): void {
    this.deadline = 0;
  }

  fetch(): number {
    const byte = this.bus.read(this.pc);
    this.pc = (this.pc + 1) & 0xffff;
    return byte;
  }

  push(byte: number): void {
    this.bus.write(STACK_PAGE | this.s, byte & 0xff);
    this.s = (this.s - 1) & 0xff;
  }

  pull(): number {
    this.s = (this.s + 1) & 0xff;
    return this.bus.read(STACK_PAGE | this.s);
  }

  setFlag(flag: number, on: boolean): void {
    this.p = on ? this.p | flag : this.p & ~flag;
  }

  /** Gives back the value's low byte, from which it sets the flags. */
  setZeroAndNegative(value: number): number {
    const byte = value & 0xff;
    this.p = (this.p & ~(FLAG.zero | FLAG.negative)) | (byte & FLAG.negative) | (byte === 0 ? FLAG.zero : 0);
    return byte;
  }

  setStatus(byte: number): void {
    this.p = (byte & ~FLAG.break) | FLAG.unused;
    if (this.interruptPending && !(byte & FLAG.interrupt)) this.stop();
  }

  /** As JSR: the routine's RTS goes on at `returnAddress` itself. */
  call(address: number, returnAddress: number): void {
    this.push((returnAddress - 1) >> 8);
    this.push(returnAddress - 1);
    this.pc = address;
  }

  returnFromSubroutine(): void {
    this.pc = ((this.pull() | (this.pull() << 8)) + 1) & 0xffff;
  }

  returnFromInterrupt(): void {
    this.setStatus(this.pull());
    this.pc = this.pull() | (this.pull() << 8);
  }
}
