import { Teletype } from '../../../hardware/teletype.ts';
import type { Runtime } from '../../../interpreter/runtime.ts';
import type { ComputerState } from '../../microsoft/computer.ts';
import type { Cell } from '../../microsoft/memory.ts';
import type { Routines } from '../../microsoft/processor.ts';
import { basicRoutines } from '../../microsoft/routines.ts';
import { Commodore } from '../commodore.ts';
import { ScreenConsole } from '../console.ts';
import { Control, SHIFTED } from '../control-codes.ts';
import { Editor } from '../editor.ts';
import { CHIP, PetChips } from './chips.ts';
import { PetDisplay } from './display.ts';
import { keyNumbers, NO_KEY } from './keys.ts';
import { BASIC_2, type PetRom, romFor } from './roms.ts';
import { CELLS, cellAt, ROWS, Screen } from './screen.ts';

const [SCREEN, SOCKETS, ROM] = [0x8000, 0x9000, 0xc000];
/** The ROM's memory test leaves this in every byte. */
const TEST_PATTERN = 170;
/** A program turns the STOP key off by moving the interrupt's vector past the call that looks at it. */
const PAST_STOP_KEY = 3;
const CYCLES = { character: 250, down: 50, scroll: 19_300, clear: 7450 };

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

  routines(): Routines {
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
  readonly screen = new Screen();
  readonly modes = { cursorOff: 1 };
  readonly chips: PetChips = new PetChips(this);
  readonly console: ScreenConsole;
  readonly display = new PetDisplay(this);
  readonly sound = this.chips.sound;

  constructor(runtime: Runtime) {
    const { rom, sign } = romFor(runtime.program);
    super(runtime, rom);
    const { bus, screen, modes, chips } = this;
    const state = { screen: screen.state, modes, isEditing: false };
    this.console = new ScreenConsole(this, new Editor(screen), { cycles: CYCLES, state, modes, chips });
    this.state.chips = { console: state, chips: chips.state };
    bus.map(SCREEN, SOCKETS - 1, {
      read: (address) => screen.state.cells[cellAt(address)],
      write: (address, byte) => this.writeScreen(cellAt(address), byte),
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

  override nextInterrupt(): number {
    return this.chips.nextInterrupt;
  }

  override interruptAddress(): number {
    return this.rom.interrupt.entry;
  }

  protected override changedBy(address: number): 'key' | 'time' | 'nothing' {
    return address === CHIP.via && this.timing.isOn ? 'time' : super.changedBy(address);
  }

  override routines(): Routines {
    const { console, screen, kernal, cpu } = this;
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
      [placeCursor]: () => screen.enterLine(screen.state.row),
      [print]: () => console.print(String.fromCharCode(cpu.a)),
    };
  }

  private writeScreen(cell: number, byte: number): void {
    const { cells } = this.screen.state;
    if (cell < CELLS && cells[cell] !== byte) this.console.latestPoke = cell;
    cells[cell] = byte;
    this.console.changes++;
  }

  private defineCells(): void {
    const { memory, console } = this;
    const { state } = this.screen;
    const { host } = this.runtime;
    const { lineAddress, links, cursorOff, ...bytes } = this.rom.editor;
    const { held, scanned, shift } = this.rom.keyboard;
    const field = <Key extends PropertyKey>(holder: Record<Key, number>, key: Key): Required<Cell> => ({
      read: () => holder[key],
      write(value) {
        holder[key] = value;
        console.changes++;
      },
    });
    for (const name of Object.keys(bytes) as (keyof typeof bytes)[]) memory.define(bytes[name], field(state, name));
    for (let row = 0; row < ROWS; row++) memory.define(links + row, field<number>(state.links, row));
    memory.defineWord(lineAddress, field(state, 'lineAddress'));
    memory.define(cursorOff, field(this.modes, 'cursorOff'));
    for (const address of [held, scanned])
      memory.define(address, { read: () => keyNumbers(host.heldKeys()).at(-1) ?? NO_KEY });
    memory.define(shift, { read: () => Number([...host.heldKeys()].some((key) => key.charCodeAt(0) >= SHIFTED)) });
  }
}
