import type { Runtime } from '../../../interpreter/runtime.ts';
import { ColourComputer } from '../colour/computer.ts';
import { textAddress } from '../colour/dialect.ts';
import { Vic20Chips } from './chips.ts';
import { EXPANSIONS, type Expansion, leastExpansion, vic20Model } from './model.ts';

const [LOW_RAM_END, MAIN_RAM, MAIN_RAM_END] = [0x400, 0x1000, 0x2000];
const [CHARACTERS, CHIPS, CHIPS_END, ROM] = [0x8000, 0x9000, 0x9800, 0xc000];

function expansionFor({ settings, program }: Runtime): Expansion {
  const chosen = EXPANSIONS.find(({ size }) => size === settings.expansion);
  return chosen ?? leastExpansion(program.lines, textAddress(program.listing));
}

/** The VIC-20, with the memory that has been asked for or that the program needs. */
export class Vic20 extends ColourComputer {
  constructor(runtime: Runtime) {
    const expansion = expansionFor(runtime);
    super(runtime, vic20Model(expansion), (computer) => new Vic20Chips(computer));
    const { bus, memory, rom } = this;
    const write = (): void => {};
    // Where no chip answers, the bus still holds the address's high byte.
    bus.map(0, ROM - 1, { read: (address) => address >> 8, write });
    bus.map(0, LOW_RAM_END - 1, memory);
    bus.map(Math.min(expansion.text, MAIN_RAM), Math.max(expansion.top, MAIN_RAM_END) - 1, memory);
    bus.map(CHARACTERS, CHIPS - 1, { read: (address) => this.characters()[address - CHARACTERS], write });
    bus.map(CHIPS, CHIPS_END - 1, this.chips);
    bus.map(ROM, 0xffff, { read: (address) => rom[address] ?? 0, write });
  }

  isRom(address: number): boolean {
    return address >= ROM;
  }
}
