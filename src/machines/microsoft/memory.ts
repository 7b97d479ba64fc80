import { Fault } from '../../fault.ts';
import type { Bus, Device } from '../../hardware/bus.ts';
import { carryOver } from '../../interpreter/carry-over.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { type MemoryMap, POINTER, type PointerName } from './memory-map.ts';
import { definePointers } from './pointers.ts';
import { ProgramText } from './program-text.ts';
import { StringSpace } from './string-space.ts';
import { VariableArea } from './variable-area.ts';

/** A byte below `LOW_MEMORY` that stands for some other state. Without `read` it is plain RAM, whose writes are watched. */
export interface Cell {
  read?(): number;
  write?(byte: number): void;
}

const LOW_MEMORY = 0x400;
const POINTER_BYTES = POINTER.data + 2;

export interface MemoryState {
  readonly ram: Uint8Array;
  readonly strings: StringSpace['state'];
  readonly marks: Marks;
  /** The address of the first variable. On a teletype machine it may lie beyond the 64 KB. */
  scalars: number;
  /** The address of the value that was written to last. */
  changing: number;
}

interface Marks {
  /** Where the running program's lines start, and the end of the link that closes them. */
  textStart: number;
  textEnd: number;
  /** Whether something has written to them. */
  isTextChanged: boolean;
  /** A pointer to the arrays or past them, of which one byte has been written: its address, and then 16 bits of value. */
  halfWritten: number;
  /** What was last written to the pointer into the `DATA`. */
  lastDataPointer: number;
  /** A bit for each byte of the pointers that the running machine code has written. It may only be borrowing them. */
  borrowed: number;
}

const UNMARKED = { isTextChanged: false, halfWritten: -1, lastDataPointer: -1, borrowed: 0 };

/**
 * RAM as BASIC uses it. The program's text really lies there. The variables, the strings and most pointers are a view,
 * which costs nothing until a `PEEK` or machine code looks, and which takes changes back.
 */
export class BasicMemory implements Device {
  readonly state: MemoryState;
  readonly text: ProgramText;
  readonly strings: StringSpace;
  readonly area: VariableArea;
  private readonly ram: Uint8Array;
  private readonly cells = new Array<Cell | undefined>(LOW_MEMORY).fill(undefined);
  private readonly marks: Marks = { textStart: 0, textEnd: 0, ...UNMARKED };
  private isRereading = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly bus: Bus,
    private readonly map: MemoryMap,
    private readonly isRunningCode: () => boolean,
  ) {
    this.ram = bus.ram;
    this.text = new ProgramText(runtime, bus, map.inputBuffer.start);
    this.strings = new StringSpace(runtime, bus.ram, this.text);
    this.state = { ram: bus.ram, strings: this.strings.state, marks: this.marks, scalars: 0, changing: -1 };
    this.area = new VariableArea(runtime, bus, this.strings, this.state);
    this.strings.state.top = map.top;
    this.setPointer('text', map.text);
    this.setPointer('top', map.top);
    definePointers(this, runtime);
  }

  read(address: number): number {
    if (address < LOW_MEMORY) {
      const cell = this.cells[address];
      return cell?.read && !(this.marks.borrowed & this.pointerBit(address)) ? cell.read() & 255 : this.ram[address];
    }
    if (address < this.state.scalars) return this.ram[address];
    if (address < this.free) return this.area.read(address);
    if (this.holdsStrings(address)) this.strings.write();
    return this.ram[address];
  }

  write(address: number, byte: number): void {
    const { marks, ram } = this;
    if (address < LOW_MEMORY) {
      ram[address] = byte;
      if (this.pointerBit(address) && this.isRunningCode()) marks.borrowed |= this.pointerBit(address);
      else this.cells[address]?.write?.(byte);
    } else if (address >= this.state.scalars && address < this.free) {
      this.area.write(address, byte);
    } else if (this.read(address) !== byte) {
      ram[address] = byte;
      const isText = address >= marks.textStart && address < marks.textEnd;
      marks.isTextChanged ||= isText;
      if (isText || this.holdsStrings(address)) this.strings.takeByte(address, !isText);
    }
  }

  /** Makes the pointers that machine code has left changed take effect. */
  takePointers(): void {
    const { borrowed } = this.marks;
    if (borrowed === 0) return;
    this.marks.borrowed = 0;
    for (let address = this.map.pointers; this.pointerBit(address); address++) {
      if (borrowed & this.pointerBit(address)) this.cells[address]?.write?.(this.ram[address]);
    }
  }

  /** Whether an address lies outside the cells, the text and the variables. */
  isFree(address: number): boolean {
    return (
      address >= LOW_MEMORY &&
      (address < this.marks.textStart || (address >= this.free && address >= this.marks.textEnd))
    );
  }

  define(address: number, cell: Cell): void {
    this.cells[address] = cell;
  }

  /** Two cells, the low byte first. A write of either byte goes with the other as it reads. */
  defineWord(address: number, { read, write }: Cell & { read(): number }): void {
    this.define(address, { read, write: write && ((byte) => write((read() & 0xff00) | byte)) });
    this.define(address + 1, {
      read: () => read() >> 8,
      write: write && ((byte) => write((read() & 255) | (byte << 8))),
    });
  }

  pointerAddress(name: PointerName): number {
    return this.map.pointers + POINTER[name];
  }

  pointer(name: PointerName): number {
    const address = this.pointerAddress(name);
    return this.read(address) | (this.read(address + 1) << 8);
  }

  /** As two `POKE`s would, but at once. */
  setPointer(name: 'text' | 'scalars' | 'top', value: number): void {
    this.bus.setWord(this.pointerAddress(name), value);
    if (name === 'scalars') this.state.scalars = value;
    this.measure();
  }

  /** Where the running program starts, whatever has been written to its pointer since. */
  get textStart(): number {
    return this.marks.textStart;
  }

  /** Makes strings go below an address from now on. */
  setTop(address: number): void {
    this.setPointer('top', address);
    this.strings.pack(address);
  }

  /** What `FRE` finds, once it has packed the strings. */
  bytesFree(): number {
    const top = this.pointer('top');
    if (!this.runtime.isInspected) this.strings.pack(top);
    return Math.max(0, top - this.runtime.variables.usage.characters - this.free);
  }

  /** Writes the runtime's new program into RAM. Variables that outlast it stay where they are, if they can. */
  load(): void {
    if (this.isRereading) return;
    this.takePointers();
    const textStart = this.pointer('text');
    const end = this.text.write(textStart, Math.max(this.map.top, this.pointer('top')));
    Object.assign(this.marks, { textStart, textEnd: this.text.locate(textStart) + 2, ...UNMARKED });
    this.setPointer('scalars', this.runtime.variables.bytes > 0 ? Math.max(this.state.scalars, end) : end);
  }

  cleared(): void {
    this.takePointers();
    this.marks.halfWritten = -1;
    this.strings.pack(this.pointer('top'));
  }

  /**
   * Takes any change to the text in RAM into the running program. A program whose running line has gone runs on as it
   * was, as the ROM would. If the steps have moved, this gives the new index of the current one.
   */
  reread(): number | undefined {
    const { runtime, marks } = this;
    if (!marks.isTextChanged) return undefined;
    const textStart = this.pointer('text');
    const { program, end } = this.text.read(textStart);
    const running = runtime.step.line?.number;
    if (program && running !== undefined && !program.lines.some(({ number }) => number === running)) return undefined;
    Object.assign(marks, { textStart, textEnd: end + 2, isTextChanged: false });
    if (!program) return undefined;
    this.isRereading = true;
    const pc = carryOver(runtime, program, runtime.progress.pc);
    this.isRereading = false;
    if (pc === undefined)
      throw new Fault('syntax', 'The program has written over its own text, at a place that it was running');
    runtime.progress.pc = pc;
    return pc;
  }

  /** Works out what follows from a state that has been restored. */
  restored(): void {
    this.strings.written = -1;
    this.text.locate(this.marks.textStart);
    this.measure();
  }

  /** Tells the runtime how much room its variables have. */
  measure(): void {
    if (Number.isFinite(this.runtime.dialect.limits.bytes))
      this.runtime.variables.room = this.pointer('top') - this.state.scalars;
  }

  /** The address after the last array. */
  get free(): number {
    const { scalarBytes, arrayBytes } = this.runtime.variables.usage;
    return this.state.scalars + scalarBytes + arrayBytes;
  }

  get lowestString(): number {
    const { strings } = this;
    const hasGarbage = strings.state.top - strings.bottom > this.runtime.variables.usage.characters;
    if (strings.bottom < this.free && hasGarbage && !this.runtime.isInspected) strings.pack(this.pointer('top'));
    return Math.max(strings.bottom, this.free);
  }

  private pointerBit(address: number): number {
    const offset = address - this.map.pointers;
    return offset >= 0 && offset < POINTER_BYTES ? 1 << offset : 0;
  }

  private holdsStrings(address: number): boolean {
    return address < this.strings.state.top && address >= this.strings.bottom && address >= this.lowestString;
  }
}
