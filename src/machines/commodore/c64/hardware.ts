import type { Device } from '../../../hardware/bus.ts';
import type { Runtime } from '../../../interpreter/runtime.ts';
import type { ComputerState } from '../../microsoft/computer.ts';
import { ColourComputer } from '../colour/computer.ts';
import { C64Chips } from './chips.ts';
import { C64_MODEL } from './model.ts';

const [DIRECTION, PORT] = [0, 1];
const [BASIC, FREE, CHIPS, KERNAL] = [0xa000, 0xc000, 0xd000, 0xe000];
const Line = { basic: 1, kernal: 2, chips: 4 } as const;
/** The port's lines that read as 1 when they are inputs: those for banking, and the tape's buttons. */
const PULLED_UP = 0x17;
const PORT_AT_RESET = [0x2f, 0x37];

/** The C64: 64 KB of RAM, over which the processor's own port lays the ROMs and the chips. */
export class C64 extends ColourComputer {
  constructor(runtime: Runtime) {
    super(runtime, C64_MODEL, (computer) => new C64Chips(computer));
    const { bus, memory } = this;
    const write = (): void => this.mapBanks();
    bus.map(0, BASIC - 1, memory);
    memory.define(DIRECTION, { write });
    memory.define(PORT, { read: () => this.port, write });
  }

  isRom(address: number): boolean {
    const isCovered = (address >= BASIC && address < FREE) || address >= KERNAL;
    return isCovered && this.bus.devices[address >> 8] !== undefined;
  }

  override warmStart(): void {
    super.warmStart();
    this.bus.ram.set(PORT_AT_RESET, DIRECTION);
    this.mapBanks();
  }

  override restore(state: ComputerState): void {
    super.restore(state);
    this.mapBanks();
  }

  private get port(): number {
    const { ram } = this.bus;
    return (ram[PORT] & ram[DIRECTION]) | (PULLED_UP & ~ram[DIRECTION]);
  }

  private mapBanks(): void {
    const { bus, port, rom } = this;
    // A write goes to the RAM beneath.
    const write = (address: number, byte: number): void => {
      bus.ram[address] = byte;
    };
    const code: Device = { read: (address) => rom[address] ?? 0, write };
    const characters: Device = { read: (address) => this.characters()[address - CHIPS], write };
    const roms = port & (Line.basic | Line.kernal);
    bus.map(BASIC, FREE - 1, roms === Line.basic + Line.kernal ? code : undefined);
    bus.map(CHIPS, KERNAL - 1, roms === 0 ? undefined : port & Line.chips ? this.chips : characters);
    bus.map(KERNAL, 0xffff, port & Line.kernal ? code : undefined);
  }
}
