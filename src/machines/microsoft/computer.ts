import { Fault } from '../../fault.ts';
import { Bus } from '../../hardware/bus.ts';
import { bytesOf } from '../../hardware/bytes.ts';
import type { Console } from '../../hardware/console.ts';
import { Cpu, FLAG, VECTOR } from '../../hardware/cpu/cpu.ts';
import { copyOf, overwrite } from '../../hardware/state.ts';
import type { Hardware } from '../../interpreter/hardware.ts';
import { parseProgram } from '../../interpreter/program.ts';
import { splitNumber } from '../../interpreter/prompt.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { typedIn } from '../../listing/listing.ts';
import { fromAccumulator, toAccumulator, toAddress } from '../../numbers/forty-bit/index.ts';
import type { Command } from '../../syntax/tree.ts';
import type { Costs } from './costs.ts';
import { BasicMemory, type MemoryState } from './memory.ts';
import type { MemoryMap } from './memory-map.ts';
import { Processor, type ProcessorState, type Routines } from './processor.ts';

export interface Model {
  readonly map: MemoryMap;
  readonly cyclesPerSecond: number;
  readonly costs: Costs;
}

export interface ComputerState {
  readonly memory: MemoryState;
  readonly processor: ProcessorState;
  readonly own: object;
}

const [BLANK, COLON] = [32, 58];
/** How far after the accumulator its rounding byte lies. */
const ROUNDING_BYTE = 15;
/** One round of `WAIT`'s loop, and as many as make one statement. */
const WAITING = { cycles: 16, rounds: 1100 };

/**
 * A 6502 machine with Microsoft's BASIC. A model adds its console and its chips, maps them and `memory` on the bus,
 * and supplies its ROM's routines.
 */
export abstract class Computer implements Hardware<ComputerState> {
  abstract readonly console: Console;
  /** That of the model's own parts, RAM aside. */
  protected abstract readonly state: object;
  readonly bus = new Bus();
  readonly cpu = new Cpu(this.bus);
  readonly map: MemoryMap;
  readonly memory: BasicMemory;
  readonly timing: Processor;

  constructor(
    readonly runtime: Runtime,
    model: Model,
  ) {
    this.map = model.map;
    this.memory = new BasicMemory(runtime, this.bus, model.map, () => this.timing.isRunningCode);
    this.timing = new Processor(this, model);
  }

  /** The ROM reads as zeros, and so stops the processor at a `BRK`. These are asked for when that first happens. */
  abstract routines(): Routines;
  abstract isRom(address: number): boolean;

  /**
   * The cycle at which a chip asks for an interrupt, or may do so: it is asked again then. If that changes while code
   * runs, the chip calls `cpu.stop`.
   */
  nextInterrupt(): number {
    return Infinity;
  }

  interruptAddress(): number {
    return this.bus.readWord(VECTOR.interrupt);
  }

  /** The same for the interrupt that cannot be masked. Taking it gives its address, and ends the request. */
  nextUnmaskable(): number {
    return Infinity;
  }

  takeUnmaskable(): number {
    return this.bus.readWord(VECTOR.unmaskable);
  }

  /** Deals with a `BRK` in the program's own code, which is described for the user. */
  takeBreak(description: string): void {
    throw new Fault('machine-code', description);
  }

  /** What can change the byte that a `WAIT` watches: a key, time, or something that is not emulated. */
  protected abstract changedBy(address: number): 'key' | 'time' | 'nothing';

  /** The address that a number means to `PEEK`, `POKE` and `WAIT`. */
  toAddress(x: number): number {
    return toAddress(x);
  }

  /** Whether a byte is neither BASIC's own nor a chip's, so that nothing follows from reading or writing it. */
  isPlain(address: number): boolean {
    return address < this.map.top && this.memory.isFree(address);
  }

  peek(address: number): number {
    return this.bus.read(address);
  }

  poke(address: number, byte: number): void {
    this.bus.write(address, byte);
    this.takeChangedText();
  }

  wait(address: number, mask: number, flip: number): void {
    const { timing, runtime } = this;
    const cause = this.changedBy(address);
    for (let round = 0; round < WAITING.rounds; round++) {
      if ((this.peek(address) ^ flip) & mask || cause === 'nothing') return;
      if (cause === 'key') return runtime.repeat(this.console.awaitKey() ? 'now' : 'after-key');
      timing.spend(WAITING.cycles);
      if (!timing.isOn || !timing.catchUp()) break;
    }
    runtime.repeat('now');
  }

  /** `SYS` and its kin. With no address, it goes on with the call that it broke off. */
  call(address: number | undefined, statement: Command): void {
    const { timing, runtime, map, bus, cpu } = this;
    const { line } = runtime.step;
    const textAt = (offset: number): number => this.memory.text.addressIn(line, offset);
    if (address !== undefined) {
      const { start, length } = map.inputBuffer;
      if (!line) bus.ram.set(bytesOf(`${runtime.code.entered?.stored}\0`.slice(0, length)), start);
      // Machine code can read its own arguments from here on.
      this.place = this.pastBlanks(textAt(statement.end - (statement.rest?.length ?? 0)));
      if (map.registers) [cpu.a, cpu.x, cpu.y, cpu.p] = bus.ram.subarray(map.registers, map.registers + 4);
      timing.begin(address);
    }
    timing.finish();
    if (map.registers) bus.ram.set([cpu.a, cpu.x, cpu.y, cpu.p | FLAG.break | FLAG.unused], map.registers);
    const reached = this.pastBlanks(this.place);
    const isAtEnd = reached === this.pastBlanks(textAt(statement.end));
    this.takeChangedText();
    if (isAtEnd) return;
    if (bus.ram[reached] !== 0 && bus.ram[reached] !== COLON) {
      throw new Fault('syntax', 'The machine code has not read all that follows its address');
    }
    runtime.jump = this.memory.text.stepFrom(reached);
  }

  /** `USR`. With no argument, it goes on with the call that it broke off. */
  callFunction(argument: number | undefined): number {
    if (this.runtime.isInspected) throw new Fault('unsupported', 'Only the program can call machine code');
    if (argument !== undefined) {
      this.accumulator = argument;
      this.timing.begin(this.map.usr);
    }
    this.timing.finish();
    return this.accumulator;
  }

  get accumulator(): number {
    const bytes = this.bus.ram.subarray(this.map.accumulator);
    return fromAccumulator(bytes, bytes[ROUNDING_BYTE]);
  }

  set accumulator(value: number) {
    const { bytes, rounding } = toAccumulator(value);
    this.bus.ram.set(bytes, this.map.accumulator);
    this.bus.ram[this.map.accumulator + ROUNDING_BYTE] = rounding;
    this.bus.ram[this.map.valueType] = 0;
  }

  /** The address in the text that `CHRGET` has reached. */
  get place(): number {
    return this.bus.word(this.map.textPointer);
  }

  set place(address: number) {
    this.bus.setWord(this.map.textPointer, address);
  }

  programLoaded(): void {
    this.memory.load();
  }

  variablesCleared(): void {
    this.memory.cleared();
  }

  abandon(): void {
    this.timing.abandon();
  }

  snapshot(): ComputerState {
    return { memory: copyOf(this.memory.state), processor: this.timing.snapshot(), own: copyOf(this.state) };
  }

  restore({ memory, processor, own }: ComputerState): void {
    overwrite(this.memory.state, memory);
    this.memory.restored();
    this.timing.restore(processor);
    overwrite(this.state, own);
  }

  /** Takes a line that the machine types for itself when a program has ended, and gives the step that runs next. */
  enterLine(line: string): number {
    const { runtime } = this;
    const { dialect, program, progress } = runtime;
    const textOf = (keys: string): string => program.parser.tokeniser?.typed(keys) ?? keys;
    const numbered = splitNumber(line);
    if (line.trim() === '') return progress.pc;
    if (numbered && numbered.number <= dialect.highestLine) {
      const typed = { ...numbered, text: textOf(numbered.text), row: 0 };
      runtime.reset();
      runtime.load(parseProgram({ ...program.listing, lines: typedIn([...program.listing.lines, typed]) }, dialect));
      return runtime.code.end;
    }
    progress.isTyping = false;
    if (numbered) throw new Fault('syntax', `Line numbers end at ${dialect.highestLine}`);
    return runtime.enter(textOf(line.trimStart()));
  }

  pastBlanks(start: number): number {
    let address = start;
    while (this.bus.ram[address] === BLANK) address++;
    return address;
  }

  private takeChangedText(): void {
    const pc = this.memory.reread();
    if (pc !== undefined) this.runtime.jump = pc + 1;
  }
}
