import { Fault, type FaultCode, type Raise, throwFault } from '../fault.ts';
import { Channels } from '../hardware/channels.ts';
import { Clock } from '../hardware/clock.ts';
import type { Console } from '../hardware/console.ts';
import type { Host } from '../hardware/host.ts';
import { decode } from '../listing/encoding.ts';
import { catching, type Listing } from '../listing/listing.ts';
import type { Medium } from '../listing/medium.ts';
import { readText } from '../listing/read-text.ts';
import type { NumberSystem } from '../numbers/system.ts';
import type { Line, Span } from '../syntax/tree.ts';
import type { Dialect } from './dialect.ts';
import type { Control, Environment, Registers } from './environment.ts';
import type { Hardware } from './hardware.ts';
import { Code } from './link.ts';
import { EMPTY_LISTING, type Program, parseProgram } from './program.ts';
import { Random } from './random.ts';
import { Stack } from './stack.ts';
import type { Definition, Step } from './steps.ts';
import { CONTINUE, INPUT, Pause, type Task } from './stop.ts';
import { Variables } from './variables.ts';

export interface Settings {
  /** Makes the run repeatable. 0 is the machine's power-on sequence. */
  readonly seed?: number;
  readonly virtualClock?: boolean;
  /** The teletype's width. */
  readonly width?: number;
  /** Extra memory in KB, one of the dialect's `expansions`. */
  readonly expansion?: number;
  /** Whether the machine keeps its own time from the start, and its clock follows that and not the host's. */
  readonly isTimed?: boolean;
  /** Whether a prompt takes over when a run comes to rest. */
  readonly hasPrompt?: boolean;
  /** Reads a listing that the program asks for. By default it must be text. */
  readonly readListing?: (source: Uint8Array | string, name?: string) => Listing;
}

/** The small parts of a run's state, as plain data. */
export interface Progress {
  /** The index of the running step. */
  pc: number;
  /** The next `DATA` statement, and the place in it. */
  dataIndex: number;
  dataOffset: number;
  /** The line of `ON ERROR GOTO`. */
  handler: number | undefined;
  /** The fault that the handler is dealing with, and its step. */
  trapped: { readonly fault: Readonly<Fault>; readonly index: number } | undefined;
  /** Where `CONT` goes on. */
  continuation: number | undefined;
  tracing: boolean;
  /** Whether the running step has broken off its work, and goes on with it next. */
  isContinuing: boolean;
  /** While it is, the number of statements that had begun before it. */
  begunAt: number;
  /** Whether the program has ended, and the machine is typing the keys that it left. */
  isTyping: boolean;
}

const FRESH = { dataIndex: 0, dataOffset: 0, handler: undefined, trapped: undefined, continuation: undefined };

/** All the state of a run, and the services that statements and built-ins share. */
export class Runtime implements Environment, Control {
  readonly dialect: Dialect;
  readonly numbers: NumberSystem;
  /** The same arithmetic, but every fault is thrown. */
  readonly strictNumbers: NumberSystem;
  readonly console: Console;
  readonly channels: Channels;
  readonly clock: Clock;
  readonly random: Random;
  readonly variables: Variables;
  readonly stack: Stack;
  readonly hardware: Hardware;
  /** The disk or tape that the first program came from. */
  readonly medium?: Medium;
  readonly control: Control = this;
  readonly registers: Registers = { ERR: 0, ERL: 0, DET: 0, NUM: 0, NUM2: 0 };
  readonly progress: Progress = { pc: 0, tracing: false, isContinuing: false, begunAt: 0, isTyping: false, ...FRESH };
  /** The functions that `DEF` has made, where it is a statement. */
  definitions = new Map<string, Definition>();
  ranges = new Map<number, Float64Array>();
  code: Code;
  /** The unfinished statement, while it waits. */
  task?: Task;
  /** Set by a command that wants some other step to run next. */
  jump?: number;
  /** The line of the function whose formula is being evaluated, where messages name that. */
  insideLine?: Line;
  /** Set while a debugger works something out, which must leave no trace. */
  isInspected = false;
  /** Is told when the program or the trace has changed. */
  onChange: () => void = () => {};

  constructor(
    public program: Program,
    readonly host: Host,
    readonly settings: Settings,
  ) {
    const { dialect } = program;
    this.dialect = dialect;
    this.medium = program.listing.medium;
    this.numbers = dialect.numbers(this.raise);
    this.strictNumbers = dialect.numbers(throwFault);
    this.variables = new Variables(dialect.limits);
    this.stack = new Stack(dialect.limits);
    this.hardware = dialect.build(this);
    this.console = this.hardware.console;
    this.channels = new Channels(this.console, host.files, dialect.charset?.lineEnd ?? '\n');
    this.channels.onCommand = (text) => this.hardware.driveCommand?.(text);
    const timing = settings.isTimed ? this.hardware.timing : undefined;
    timing?.turnOn();
    this.clock = new Clock(host, settings.virtualClock ?? false, settings.seed !== undefined, timing);
    this.random = new Random(program, host, settings.seed);
    this.code = new Code(program);
    this.hardware.programLoaded?.();
  }

  get step(): Step {
    return this.code.steps[this.progress.pc];
  }

  readonly raise: Raise = (code, detail) => {
    if (!this.dialect.messages.warnings.includes(code)) throw new Fault(code, detail);
    this.complain(code, detail);
  };

  /** Prints a fault's message and goes on, unless the program traps it. */
  complain(code: FaultCode, detail: string): void {
    if (this.traps(code)) throw new Fault(code, detail);
    const line = (this.insideLine ?? this.step.line)?.number;
    this.record(code, line);
    this.announce(this.dialect.messages.fault(code, line));
  }

  /** Leaves a fault's number and line for `ERR` and `ERL`. */
  record(code: FaultCode, line: number | undefined): void {
    Object.assign(this.registers, { ERR: this.dialect.messages.numbers[code] ?? 0, ERL: line ?? 0 });
  }

  traps(code: FaultCode): boolean {
    const { handler, trapped } = this.progress;
    return handler !== undefined && !trapped && this.dialect.messages.numbers[code] !== undefined;
  }

  /** Prints one of the machine's own messages. */
  announce(message: string): void {
    const { opensLine } = this.dialect.messages;
    if (opensLine || this.console.column > 0) this.console.newline();
    this.console.print(message);
    if (!opensLine) this.console.newline();
  }

  /** The first step of a line. */
  entry(number: number, span?: Span): number {
    const index = this.code.entries.get(number);
    if (index === undefined) throw new Fault('no-such-line', `There is no line ${number}`, span);
    return index;
  }

  definition(name: string): Definition | undefined {
    return this.definitions.get(name) ?? this.code.definitions.get(name);
  }

  /** Carries out the `DEF` at that step. */
  define(origin: number): void {
    const { operation: def, line } = this.code.steps[origin];
    if (def.kind !== 'def') return;
    // A new map tells those who relied on the old definitions.
    this.definitions = new Map(this.definitions).set(def.name, { def, line, origin, entry: def.exit && origin + 1 });
    this.variables.shape++;
  }

  /** Links a line without a number, as at the prompt, and gives its first step. */
  enter(line: string | Line): number {
    const { code, program, stack } = this;
    const stale = stack.frames().findIndex(({ opener }) => opener > code.end);
    if (stale >= 0) stack.truncate(stale);
    this.variables.shape++;
    return code.enter(
      typeof line === 'string' ? program.parser.line({ number: 0, text: line, prefix: '', row: 0 }) : line,
    );
  }

  /** The limit and step that the loop of that `FOR` last had. Until it has run, they are NaN. */
  rangeOf(index: number): Float64Array {
    const range = this.ranges.get(index) ?? Float64Array.of(Number.NaN, Number.NaN);
    this.ranges.set(index, range);
    return range;
  }

  /** Replaces the program, and keeps the variables. The machine then stands at its end. */
  load(program: Program): void {
    this.program = program;
    this.code = new Code(program);
    this.definitions = new Map();
    this.rewind();
    this.progress.pc = this.code.end;
    this.hardware.programLoaded?.();
    this.onChange();
  }

  reset(): void {
    this.variables.forgetAll();
    this.channels.closeAll();
    this.definitions = new Map();
    this.rewind();
    this.hardware.variablesCleared?.();
  }

  end(): void {
    throw new Pause({ reason: 'ended' }, true);
  }

  stop(): void {
    throw new Pause({ reason: 'stopped' }, true);
  }

  resume(): void {
    this.jump = this.progress.continuation;
    if (this.jump === undefined) throw new Fault('cannot-continue', 'No program has stopped, or it has changed since');
  }

  repeat(when: 'now' | 'after-key'): void {
    if (when === 'after-key') throw new Pause(INPUT, false);
    this.jump = this.progress.pc;
  }

  continueLater(when: 'input' | 'next-step'): never {
    this.progress.isContinuing = true;
    throw when === 'input' ? new Pause(INPUT, false) : CONTINUE;
  }

  goTo(line: number): void {
    this.jump = this.entry(line);
  }

  sleep(milliseconds: number): void {
    if (this.clock.isVirtual) this.clock.skip(milliseconds);
    else throw new Pause({ reason: 'sleep', milliseconds: Math.max(0, milliseconds) }, true);
  }

  zeroVariables(): void {
    this.variables.zero();
  }

  erase(): void {
    this.reset();
    this.load(parseProgram(EMPTY_LISTING, this.dialect));
    this.jump = this.code.end;
  }

  chain(name: string, line?: number): void {
    const program = this.parsed(this.neighbour(name));
    if (line && !program.lines.some(({ number }) => number === line)) {
      throw new Fault('no-such-line', `"${name}" has no line ${line}`);
    }
    this.load(program);
    this.reset();
    this.jump = line ? this.entry(line) : 0;
  }

  overlay(listing: Listing): void {
    this.load(this.parsed(listing));
    this.jump = 0;
  }

  request(verb: 'load' | 'save' | 'verify', name: string): void {
    throw new Pause({ reason: 'request', verb, name }, true);
  }

  trace(on: boolean): void {
    this.progress.tracing = on;
    this.onChange();
  }

  /** Forgets the open loops and subroutines, the error trap, and the place in the `DATA`. */
  rewind(): void {
    this.stack.clear();
    this.ranges = new Map();
    this.variables.shape++;
    Object.assign(this.progress, FRESH);
  }

  private neighbour(name: string): Listing {
    const bytes = this.host.files.listing(name.trim());
    if (!bytes) throw new Fault('file-not-found', `There is no listing "${name.trim()}" beside this one`);
    return this.read(bytes, name.trim());
  }

  /** Reads a listing that the program has asked for. If it is none, the program is at fault. */
  read(bytes: Uint8Array, name: string): Listing {
    return asFault(() => this.settings.readListing?.(bytes, name) ?? readText(decode(bytes)));
  }

  private parsed(listing: Listing): Program {
    return asFault(() => parseProgram(listing, this.dialect));
  }
}

function asFault<Result>(work: () => Result): Result {
  return catching(work, (cause) => {
    throw new Fault('file-not-found', cause);
  });
}
