import type { Device } from '../../../hardware/bus.ts';
import { SoundOutput } from '../../../hardware/sound-output.ts';
import type { Pet } from './hardware.ts';
import { rowLines } from './keys.ts';
import { ShiftRegister } from './shift-register.ts';

// biome-ignore format: a table
export const CHIP = {
  first: 0xe800, keyRow: 0xe810, keyLines: 0xe812, retraceControl: 0xe813, via: 0xe840, timer1: 0xe844, timer2: 0xe848,
  characterSet: 0xe84c, flags: 0xe84d, last: 0xefff,
} as const;

/** The cycles of one picture, and of the beam's way back. */
const FRAME = 16_667;
const RETRACE = 3840;
const TIMERS: readonly number[] = [CHIP.timer1, CHIP.timer1 + 1, CHIP.timer2, CHIP.timer2 + 1];

/** The PET's PIAs and VIA: the keyboard's matrix, the interrupt at each retrace, the timers, and sound. */
export class PetChips implements Device {
  readonly sound: SoundOutput;
  private readonly registers = new Uint8Array(256);
  private readonly shiftRegister = new ShiftRegister();
  readonly state = { registers: this.registers, nextRetrace: FRAME, shiftRegister: this.shiftRegister.state };

  constructor(private readonly pet: Pet) {
    this.sound = new SoundOutput(this.shiftRegister, () => pet.cpu.cycles);
    // The row of the space bar stays selected between scans.
    Object.assign(this.registers, {
      [CHIP.keyRow & 255]: 9,
      [CHIP.retraceControl & 255]: 61,
      [CHIP.characterSet & 255]: 12,
    });
  }

  get lowerCase(): boolean {
    return (this.registers[CHIP.characterSet & 255] & 2) !== 0;
  }

  get nextInterrupt(): number {
    return this.registers[CHIP.retraceControl & 255] & 1 ? this.state.nextRetrace : Infinity;
  }

  acknowledge(): void {
    this.state.nextRetrace = (Math.floor(this.pet.cpu.cycles / FRAME) + 1) * FRAME;
  }

  read(address: number): number {
    if (address === CHIP.keyLines) this.acknowledge();
    if (address === CHIP.via || TIMERS.includes(address)) this.pet.timing.turnOn();
    return this.inspect(address);
  }

  inspect(address: number): number {
    const { cycles } = this.pet.cpu;
    const stored = this.registers[address & 255];
    if (address === CHIP.keyRow) return stored | 0xf0;
    if (address === CHIP.keyLines)
      return rowLines(this.pet.runtime.host.heldKeys(), this.registers[CHIP.keyRow & 255] & 15);
    if (address === CHIP.via) return cycles % FRAME < RETRACE ? 0xdf : 0xff;
    if (TIMERS.includes(address)) return (-cycles >> (8 * (address & 1))) & 255;
    return address === CHIP.flags ? 0x40 : stored;
  }

  write(address: number, byte: number): void {
    if (address >> 8 !== CHIP.first >> 8) return;
    this.registers[address & 255] = byte;
    if (address === CHIP.characterSet) this.pet.console.changes++;
    if (address === CHIP.retraceControl) this.pet.cpu.stop();
    if (address >> 4 !== CHIP.via >> 4) return;
    this.sound.catchUp();
    this.shiftRegister.write(address - CHIP.via, byte);
  }
}
