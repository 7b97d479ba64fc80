// biome-ignore-all lint/complexity/useSimpleNumberKeys: addresses are known by their hexadecimal

import type { Fault } from '../../fault.ts';
import type { Hardware } from '../../interpreter/hardware.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { INPUT, Pause } from '../../interpreter/stop.ts';
import { readText } from '../../listing/read-text.ts';
import { pack, unpack } from '../../numbers/forty-bit/index.ts';
import { Computer } from '../microsoft/computer.ts';
import { type MemoryMap, PAGE_2 } from '../microsoft/memory-map.ts';
import type { Routines } from '../microsoft/processor.ts';
import { CELL, CYCLES_PER_SECOND, FIRST_DEVICE, FIRST_OF_DOS, HIGH_BIT, PROGRAM_START, ROM } from './addresses.ts';
import type { Board } from './board.ts';
import { AppleConsole, waitCycles } from './console.ts';
import { APPLE_COSTS } from './costs.ts';
import { Disk } from './dos/disk.ts';
import { Dos } from './dos/dos.ts';
import { Drive } from './dos/drive.ts';
import { dosLine, Loader } from './dos/loader.ts';
import { SECTOR_ENTRIES } from './dos/rwts.ts';
import { ErrorTrap, startsStatement } from './error-trap.ts';
import { Keyboard } from './keyboard.ts';
import { toAddress } from './numbers.ts';
import { appleRoutines } from './routines.ts';
import { AppleDisplay } from './screen/display.ts';
import { HighResolution } from './screen/high-resolution.ts';
import { COLUMNS, ROWS } from './screen/layout.ts';
import { LowResolution } from './screen/low-resolution.ts';
import { SWITCH, Switches } from './switches.ts';

// biome-ignore format: a table
const MAP: MemoryMap = {
  text: PROGRAM_START, top: FIRST_DEVICE, pointers: 0x67, textPointer: 0xb8, accumulator: 0x9d, valueType: 0x11,
  integer: CELL.integer, stringPointer: 0x5e, variablePointer: 0x83, temporary: 0x55, usr: 0x0a, afterCall: 0xd823,
  inputBuffer: PAGE_2,
};

const JMP = 0x4c;
/** The jumps in a machine that has just started, by their address. */
const JUMPS = {
  0x0000: 0xd43c,
  0x0003: 0xdb3a,
  [MAP.usr]: ROM.illegalQuantity,
  [CELL.ampersand]: ROM.justReturn,
  0xe000: ROM.coldStart,
};
/** Its other bytes, with the two of the ROM by which programs tell a II Plus. */
const BYTES = {
  [CELL.windowWidth]: COLUMNS,
  [CELL.windowBottom]: ROWS,
  [CELL.inverse]: 0xff,
  [CELL.delay]: 1,
  0xfb1e: 0xad,
  0xfbb3: 0xea,
};
/** A program puts this in the output hook to give it back to DOS. */
const DOS_HOOK = 0x9ebd;
const BELL = { pause: waitCycles(0x40), clicks: 0xc0, period: waitCycles(0x0c) + 11 };

/** A 48 KB Apple II Plus. */
export class Apple extends Computer implements Board {
  readonly console: AppleConsole;
  readonly display: AppleDisplay;
  readonly keyboard = new Keyboard(this.runtime.host, () => this.timing.runOutOfKeys());
  readonly switches = new Switches(this.runtime.host, this.keyboard, () => this.cycles);
  readonly sound = this.switches.sound;
  readonly low = new LowResolution(this);
  readonly high = new HighResolution(this);
  readonly errorTrap = new ErrorTrap(this);
  readonly dos: Dos;
  readonly loader = new Loader(this);
  protected readonly state: object;

  /** A program from a disk finds DOS at the top of memory. One from a listing has all of it. */
  constructor(runtime: Runtime) {
    const disk = runtime.medium instanceof Disk ? runtime.medium : undefined;
    const map = { ...MAP, top: disk ? FIRST_OF_DOS : MAP.top };
    super(runtime, { map, cyclesPerSecond: CYCLES_PER_SECOND, costs: APPLE_COSTS });
    const { bus, switches } = this;
    this.dos = new Dos(new Drive(runtime.host.files, disk, runtime.settings.readListing ?? readText), this.loader);
    const console = new AppleConsole(this, runtime.host, this.keyboard, {
      takes: (byte, isEcho) => this.dos.takes(byte, isEcho) || this.sendsToHook(byte),
      nextKey: () => this.dos.nextKey(),
    });
    this.console = console;
    this.display = new AppleDisplay(bus.ram, {
      mode: () => switches.mode,
      cursorAddress: () => (console.state.waitingSince === undefined ? undefined : console.screen.cursorAddress),
    });
    console.screen.onScroll = () => this.display.scrolling();
    this.state = {
      console: console.state,
      keyboard: this.keyboard.state,
      switches: switches.state,
      trap: this.errorTrap.state,
      dos: this.dos.state,
    };
    bus.map(0, FIRST_DEVICE - 1, this.memory);
    bus.map(FIRST_DEVICE, 0xffff, { read: (address) => bus.ram[address], write: () => {} });
    bus.map(FIRST_DEVICE, FIRST_DEVICE, switches);
    this.switchOn();
    this.defineCells();
  }

  get cycles(): number {
    return this.timing.now;
  }

  /** Prints the lines' numbers while TRACE is on. */
  get observer(): Hardware['observer'] {
    if (this.bus.ram[CELL.trace] < HIGH_BIT) return undefined;
    return {
      statement: (step) =>
        step.line && startsStatement(this.runtime, step) && this.console.print(`#${step.line.number} `),
    };
  }

  spend(cycles: number): void {
    this.timing.spend(cycles);
  }

  note(sentence: string): void {
    this.runtime.host.note(sentence);
  }

  bell(): void {
    if (!this.timing.isOn) return;
    this.spend(BELL.pause);
    for (let click = 0; click < BELL.clicks; click++) {
      this.spend(BELL.period);
      this.switches.click();
    }
  }

  /** PR# and IN#. No slot holds a card. */
  useSlot(word: 'PR#' | 'IN#', slot: number): void {
    this.bus.setWord(word === 'PR#' ? CELL.outputHook : CELL.inputHook, word === 'PR#' ? ROM.screenOut : ROM.keyIn);
    if (slot === 0) return;
    this.note(
      `${word}${slot} asks for a card, such as a printer's or one for 80 columns; none is emulated, so the screen and keyboard stay`,
    );
  }

  override toAddress(x: number): number {
    return toAddress(x);
  }

  isRom(address: number): boolean {
    return address >= FIRST_DEVICE;
  }

  trap(fault: Fault): number | undefined {
    const handler = this.errorTrap.take(fault);
    if (handler === undefined) this.bell();
    return handler;
  }

  override programLoaded(): void {
    super.programLoaded();
    this.errorTrap.forget();
    this.bus.setWord(CELL.programEnd, this.memory.pointer('scalars'));
  }

  override abandon(): void {
    super.abandon();
    this.dos.cancel();
    this.loader.deferred = undefined;
    Object.assign(this.console.state, { line: undefined, waitingSince: undefined });
  }

  hasKeysToType(): boolean {
    return this.dos.isExecuting;
  }

  /** What an EXEC file types when the program has ended. */
  typeLine(): number | undefined {
    if (!this.dos.isExecuting) return undefined;
    const line = this.console.readLine();
    if (line === undefined) throw new Pause(INPUT, false);
    this.errorTrap.disarm();
    const command = dosLine(line);
    if (!command) return this.enterLine(line);
    this.runtime.progress.isTyping = false;
    return this.runtime.enter(command);
  }

  routines(): Routines {
    return appleRoutines(this);
  }

  /** The ROM goes to the monitor's prompt, and we say why. */
  override takeBreak(description: string): void {
    const { cpu } = this;
    const line = this.runtime.step.line?.number;
    const wantsDisk = Object.values(SECTOR_ENTRIES).includes(cpu.pc);
    const cause = wantsDisk ? 'The machine code reads sectors, so the program must be run from its .dsk' : description;
    this.note(`the machine stopped in its monitor${line === undefined ? '' : `, from line ${line}`}. ${cause}`);
    this.dos.cancel();
    cpu.pc = ROM.monitor;
  }

  protected changedBy(address: number): 'key' | 'time' | 'nothing' {
    return (address & ~0x0f) === SWITCH.keyboard ? 'key' : 'time';
  }

  private switchOn(): void {
    const { bus, runtime } = this;
    Object.assign(bus.ram, BYTES);
    for (const [address, target] of Object.entries(JUMPS)) bus.ram.set([JMP, target, target >> 8], Number(address));
    this.useSlot('PR#', 0);
    this.useSlot('IN#', 0);
    this.console.clear();
    // On a machine in use this has counted all the waits for keys so far.
    if (runtime.settings.seed === undefined) bus.setWord(CELL.keyWait, runtime.host.seed());
  }

  private defineCells(): void {
    const { memory, runtime } = this;
    for (let at = 0; at < 5; at++) {
      memory.define(CELL.seed + at, {
        read: () => pack(runtime.random.state)[at],
        write: (byte) => Object.assign(runtime.random, { state: unpack(pack(runtime.random.state).with(at, byte)) }),
      });
    }
    memory.define(CELL.trace, { write: () => runtime.onChange() });
  }

  /** A program can put its own routine in the way of all output, as those that write on the graphics do. */
  private sendsToHook(byte: number): boolean {
    const hook = this.bus.word(CELL.outputHook);
    if (hook === ROM.screenOut || hook === DOS_HOOK) return false;
    this.cpu.a = byte;
    if (this.timing.callAtOnce(hook)) return true;
    // The machine would crash, and not even say so.
    this.note(`the output routine that the program set at ${hook} fails or does not return, so it is taken out`);
    this.useSlot('PR#', 0);
    return false;
  }
}
