import type { SoundOutput } from '../../../hardware/sound-output.ts';
import { Teletype } from '../../../hardware/teletype.ts';
import type { Runtime } from '../../../interpreter/runtime.ts';
import type { ComputerState } from '../../microsoft/computer.ts';
import type { Routines } from '../../microsoft/processor.ts';
import { basicRoutines } from '../../microsoft/routines.ts';
import { Commodore } from '../commodore.ts';
import { Control, SHIFTED } from '../control-codes.ts';
import { CHIP, PetChips } from './chips.ts';
import { PetConsole } from './console.ts';
import { PetDisplay } from './display.ts';
import { keyNumbers, NO_KEY } from './keys.ts';
import { BASIC_2, type PetRom, romFor } from './roms.ts';
import { cellAt, ROWS } from './screen.ts';

const [SCREEN, SOCKETS, ROM] = [0x8000, 0x9000, 0xc000];
/** The ROM's memory test leaves this in every byte. */
const TEST_PATTERN = 170;
/** A program turns the STOP key off by moving the interrupt's vector past the call that looks at it. */
const PAST_STOP_KEY = 3;

/** The memory and the ROM of a 32 KB PET, whatever it prints on. */
abstract class PetBoard extends Commodore {
  constructor(
    runtime: Runtime,
    protected readonly rom: PetRom,
  ) {
    super(runtime, rom);
    const { bus } = this;
    bus.ram.fill(TEST_PATTERN, rom.map.text, SCREEN);
    Object.assign(bus.ram, rom.bytes);
    bus.setWord(rom.cells.vector, rom.interrupt.handler);
    // A file that was saved from the cassette buffers on brings its machine code there.
    const { address = 0, before = [] } = runtime.program.listing.layout ?? {};
    if (address + before.length === rom.map.text) bus.ram.set(before, address);
    bus.map(0, SCREEN - 1, this.memory);
    // Where no chip answers, the bus still holds the address's high byte.
    bus.map(SOCKETS, 0xffff, { read: (at) => (at < ROM ? at >> 8 : bus.ram[at]), write: () => {} });
  }

  isRom(address: number): boolean {
    return address >= SOCKETS;
  }

  protected routines(): Routines {
    return { ...basicRoutines(this, this.rom.routines), ...this.kernal.routines() };
  }

  protected changedBy(address: number): 'key' | 'time' | 'nothing' {
    const { cells, keyboard } = this.rom;
    if ([cells.keyCount, keyboard.held, keyboard.shift, CHIP.keyLines].includes(address)) return 'key';
    return address < CHIP.first ? 'time' : 'nothing';
  }
}

export class TeletypePet extends PetBoard {
  readonly console = new Teletype(this.runtime.host, this.runtime.settings.width);

  constructor(runtime: Runtime) {
    super(runtime, BASIC_2);
    this.state.chips = this.console.state;
  }
}

export class Pet extends PetBoard {
  readonly console: PetConsole;
  readonly display: PetDisplay;
  readonly sound: SoundOutput;
  private readonly chips: PetChips;

  constructor(runtime: Runtime) {
    const { rom, sign } = romFor(runtime.program);
    super(runtime, rom);
    const { bus, timing } = this;
    const console = new PetConsole(runtime.host, this.keys, (cycles) => timing.spend(cycles));
    this.console = console;
    this.display = new PetDisplay(console);
    this.chips = new PetChips(runtime.host, timing, (byte) => {
      console.modes.characterSet = byte;
      console.changes++;
    });
    this.sound = this.chips.sound;
    this.state.chips = { console: console.state, chips: this.chips.state };
    bus.map(SCREEN, SOCKETS - 1, {
      read: (at) => console.screen.state.cells[cellAt(at)],
      write: (at, byte) => console.poke(at, byte),
    });
    bus.map(CHIP.first, CHIP.last, this.chips);
    this.defineCells();
    if (sign)
      runtime.host.note(`the listing uses address ${sign} of the PET's first ROM, so memory is laid out as on that`);
  }

  override isPlain(address: number): boolean {
    return super.isPlain(address) || (address >= SCREEN && address < SOCKETS);
  }

  override restore(state: ComputerState): void {
    super.restore(state);
    this.console.cursorMoved();
  }

  protected override nextInterrupt(): number {
    return this.chips.nextInterrupt;
  }

  protected override interruptAddress(): number {
    return this.rom.interrupt.entry;
  }

  protected override changedBy(address: number): 'key' | 'time' | 'nothing' {
    return address === CHIP.via && this.timing.isOn ? 'time' : super.changedBy(address);
  }

  protected override routines(): Routines {
    const { console, kernal, timing } = this;
    const { entry, handler, exit } = this.rom.interrupt;
    const { clear, home, placeCursor, print } = this.rom.editorRoutines;
    const handle = (): number => {
      this.chips.acknowledge();
      return kernal.leaveInterrupt();
    };
    return {
      ...super.routines(),
      [entry]: () => kernal.enterInterrupt(handler, [exit]),
      [handler]: handle,
      [handler + PAST_STOP_KEY]: handle,
      [exit]: () => kernal.leaveInterrupt(),
      [clear]: () => console.clear(),
      [home]: () => console.print(String.fromCharCode(Control.home)),
      [placeCursor]: () => console.screen.enterLine(console.screen.state.row),
      [print]: () => console.print(String.fromCharCode(timing.cpu.a)),
    };
  }

  private defineCells(): void {
    const { memory, console } = this;
    const { host } = this.runtime;
    const { lineAddress, links, cursorOff, ...bytes } = this.rom.editor;
    const { held, scanned, shift } = this.rom.keyboard;
    const change = (holder: object, values: object): void => {
      Object.assign(holder, values);
      console.changes++;
    };
    for (const [name, address] of Object.entries(bytes) as [keyof typeof bytes, number][]) {
      memory.define(address, {
        read: () => console.screen.state[name],
        write: (byte) => change(console.screen.state, { [name]: byte }),
      });
    }
    for (let row = 0; row < ROWS; row++) {
      memory.define(links + row, {
        read: () => console.screen.state.links[row],
        write: (byte) => change(console.screen.state.links, { [row]: byte }),
      });
    }
    memory.defineWord(
      lineAddress,
      () => console.screen.state.lineAddress,
      (address) => change(console.screen.state, { lineAddress: address }),
    );
    memory.define(cursorOff, {
      read: () => console.modes.cursorOff,
      write: (byte) => change(console.modes, { cursorOff: byte }),
    });
    for (const address of [held, scanned])
      memory.define(address, { read: () => keyNumbers(host.heldKeys()).at(-1) ?? NO_KEY });
    memory.define(shift, { read: () => Number([...host.heldKeys()].some((key) => key.charCodeAt(0) >= SHIFTED)) });
  }
}
