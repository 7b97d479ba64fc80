import { addressOf } from './addressing.ts';
import { type Halt, opcodes } from './opcodes.ts';
import { FLAG, Registers } from './registers.ts';

export { FLAG, type Halt };

export type CpuState = Pick<Registers, 'a' | 'x' | 'y' | 's' | 'p' | 'pc' | 'cycles' | 'interruptPending'>;

/** Where the chip finds its handlers. A `BRK` shares the ordinary interrupt's. */
export const VECTOR = { unmaskable: 0xfffa, interrupt: 0xfffe } as const;
const INTERRUPT_CYCLES = 7;

/** An NMOS 6502, exact to the instruction. */
export class Cpu extends Registers {
  /**
   * Runs until `cycles` reaches `untilCycle`, or `stop` is called. At a BRK, a jam or an unstable opcode it returns
   * with `pc` on that opcode. A machine's ROM reads as zeros, so a call into it comes back here as 'brk'.
   */
  run(untilCycle: number): Halt | undefined {
    const table = opcodes();
    this.deadline = untilCycle;
    while (this.cycles < this.deadline) {
      const instruction = table[this.bus.read(this.pc)];
      const { operate, mode } = instruction;
      if (!operate) return instruction.halt;
      this.pc = (this.pc + 1) & 0xffff;
      this.cycles += instruction.cycles;
      operate(this, addressOf(this, mode, instruction.paysForCrossing));
    }
    return undefined;
  }

  /** Enters an interrupt handler, whatever the I flag says. */
  interrupt(handlerAddress: number): void {
    this.enterHandler(handlerAddress, this.p & ~FLAG.break);
  }

  /** Executes the BRK at which `run` returned. */
  takeBreak(handlerAddress: number = this.bus.readWord(VECTOR.interrupt)): void {
    this.pc = (this.pc + 2) & 0xffff;
    this.enterHandler(handlerAddress, this.p | FLAG.break);
  }

  snapshot(): CpuState {
    const { a, x, y, s, p, pc, cycles, interruptPending } = this;
    return { a, x, y, s, p, pc, cycles, interruptPending };
  }

  restore(state: CpuState): void {
    Object.assign(this, state);
  }

  private enterHandler(address: number, status: number): void {
    this.push(this.pc >> 8);
    this.push(this.pc);
    this.push(status | FLAG.unused);
    this.p |= FLAG.interrupt;
    this.pc = address;
    this.cycles += INTERRUPT_CYCLES;
  }
}
