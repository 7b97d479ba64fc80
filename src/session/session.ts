import { accelerate, accelerateAtOnce } from '../compiler/tier.ts';
import { Fault } from '../fault.ts';
import type { Display } from '../hardware/display.ts';
import type { Host } from '../hardware/host.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import { type Failure, failureOf } from '../interpreter/failure.ts';
import type { Interpreter, Observer } from '../interpreter/interpreter.ts';
import { type Program, wantsCapitals } from '../interpreter/program.ts';
import { Tracer } from '../interpreter/trace.ts';
import { readListing } from '../machines/read.ts';
import type { Line, Span } from '../syntax/tree.ts';
import { CommandError, Inspector, type Reading } from './inspector.ts';
import type { Cut, Move } from './move.ts';
import { Playback } from './playback.ts';
import { type Breakpoint, type Hit, Points, type Watch } from './points.ts';
import { type Halt, Timeline, type TimelineOptions, type TimelineState } from './timeline.ts';
import { type Changes, Watcher } from './watcher.ts';

export interface SessionOptions extends Omit<TimelineOptions, 'tracer' | 'accelerator' | 'readListing'> {
  /** The most statements that one move runs. */
  readonly maxSteps?: number;
  /** Whether going forward keeps to the machine's own speed. To switch that on later, start with `isTimed`. */
  readonly isPaced?: boolean;
  /** By default, hot loops are compiled. `onCompile` is told of the first. */
  readonly compiler?: 'off' | 'always';
  readonly onCompile?: () => void;
  readonly trace?: boolean;
  readonly traceLines?: readonly [number, number];
  readonly onTrace?: (line: string) => void;
  /** Takes the machine's sound while the run goes forward, as 16-bit mono at `SAMPLE_RATE`. */
  readonly onSound?: (samples: Int16Array) => void;
}

/** Why a move ended. With nothing set, it went as far as it was asked to, or the program stopped. */
export interface Arrival {
  readonly hit?: Hit;
  readonly changes?: Changes;
  readonly cut?: Cut | 'max-steps' | 'start';
  readonly isBackward?: boolean;
}

interface Goal {
  readonly statements?: number;
  readonly line?: number;
  /** Is asked after every statement. */
  readonly isThere?: () => boolean;
}

/** How many statements the run looks back over, and the most rows of trace, which one `MAT` could pass. */
const RECENT = { lines: 2000, trace: 300, rows: 5000 } as const;

/** A program on its machine, and the ways of moving through its run. Every front end drives one of these. */
export class Session {
  readonly points = new Points();
  inspector: Inspector;
  isTracing: boolean;
  isPaced: boolean;
  maxSteps: number;
  protected timeline: Timeline;
  private readonly playback: Playback;
  private seed?: number;
  private breakLines = '';

  private capitals?: { readonly program: Program; readonly isWanted: boolean };

  constructor(
    private readonly first: Program,
    private readonly host: Host,
    protected readonly options: SessionOptions = {},
    saved?: TimelineState,
  ) {
    this.isTracing = options.trace ?? false;
    this.isPaced = options.isPaced ?? false;
    this.maxSteps = options.maxSteps ?? Infinity;
    this.playback = new Playback(() => this.interpreter, options.onSound);
    this.timeline = this.newTimeline(saved);
    this.inspector = new Inspector(this.timeline);
  }

  /** The program as it stands, which may have loaded another or changed its own lines. */
  get program(): Program {
    return this.interpreter.runtime.program;
  }

  get dialect(): Dialect {
    return this.interpreter.runtime.dialect;
  }

  /** A restart brings a new one. */
  get display(): Display | undefined {
    return this.interpreter.runtime.hardware.display;
  }

  /** The end of the transcript, as it stands at this point of the run. */
  get paper(): string {
    return this.timeline.recorder.paper;
  }

  /** The number of statements that have begun. */
  get position(): number {
    return this.timeline.position;
  }

  /** The furthest position so far. */
  get reached(): number {
    return this.timeline.reached;
  }

  /** Set if the statement that led here stopped the program. After `STOP` it can go on. */
  get halt(): Halt | undefined {
    return this.timeline.halt;
  }

  get isOver(): boolean {
    return this.timeline.isOver;
  }

  /** Whether a statement has begun and is waiting in its middle. */
  get isWaiting(): boolean {
    return this.interpreter.isWaiting;
  }

  /** What `explain` needs, if the program has failed. */
  get failure(): Failure | undefined {
    const { halt } = this;
    return halt?.reason === 'failed' ? failureOf(halt.fault, this.interpreter.runtime) : undefined;
  }

  /** The line that runs next, or that failed. */
  get line(): Line | undefined {
    return this.interpreter.step.line;
  }

  /** The statement in that line. An `IF` counts without the statements that it guards. */
  get span(): Span {
    const { step, runtime } = this.interpreter;
    const { start, end } = step.span;
    const { steps } = runtime.code;
    let at = step.index + 1;
    while (at < steps.length && !steps[at].begins) at++;
    const inner = step.line && steps[at]?.line === step.line ? steps[at].span.start : end;
    return {
      start,
      end: inner > start && inner < end ? (step.line?.text.slice(0, inner).trimEnd().length ?? end) : end,
    };
  }

  /** The seed that would repeat this run, if it drew on one that the user does not know. */
  get freshSeed(): number | undefined {
    return this.interpreter.runtime.random.freshSeed;
  }

  /** Whether typed letters should become capitals, as a period listing expects. */
  get wantsCapitals(): boolean {
    const { program } = this;
    if (this.capitals?.program !== program) this.capitals = { program, isWanted: wantsCapitals(program) };
    return this.capitals.isWanted;
  }

  /** How many keys the machine has taken and not read yet. */
  get keysWaiting(): number {
    return this.interpreter.runtime.console.keysWaiting ?? 0;
  }

  /** Makes the running move yield before the next statement, as when the output needs flushing. */
  pause(): void {
    this.interpreter.pause();
  }

  /** Prints the machine's own word for a break. */
  announceBreak(): void {
    this.interpreter.runtime.announce(this.dialect.messages.stop(this.line?.number));
  }

  /** Begins a new run, which asks for its input afresh but draws the same random numbers. */
  restart(): void {
    this.timeline = this.newTimeline();
    this.inspector = new Inspector(this.timeline);
    this.breakLines = '';
  }

  /** Goes on until something stops it, or until that line starts. */
  run(line?: number): Move<Arrival> {
    return this.forward({ line });
  }

  /** As `run`, for the first move of all: a breakpoint on the very first line holds before anything has run. */
  *begin(): Move<Arrival> {
    const hit = this.line && this.points.hitAt(this.line.number, this.inspector);
    return hit ? { hit } : yield* this.run();
  }

  /** A call of machine code counts as one statement here, however long it takes. */
  step(statements: number): Move<Arrival> {
    return this.forward({ statements });
  }

  /** Goes on to the start of a line, or into another, passing over subroutines and functions. */
  next(lines: number): Move<Arrival> {
    const { interpreter } = this;
    let [{ line }, depth, left] = [interpreter.step, this.depth, lines];
    const isThere = (): boolean => {
      if (this.depth > depth || (interpreter.step.line === line && !interpreter.step.beginsLine)) return false;
      [{ line }, depth] = [interpreter.step, this.depth];
      return --left === 0;
    };
    return this.forward({ isThere });
  }

  finish(): Move<Arrival> {
    const { depth } = this;
    if (depth === 0) throw new CommandError('No GOSUB is open');
    return this.forward({ isThere: () => this.depth < depth });
  }

  back(statements: number): Arrival {
    const { position } = this;
    this.requirePast();
    this.seek(position - statements);
    return { isBackward: true, cut: statements > position ? 'start' : undefined };
  }

  /** Goes to any position up to `reached`, or from inside a call of machine code to its start. */
  seek(position: number): void {
    const { timeline } = this;
    timeline.seek(Math.max(0, Math.min(position, timeline.reached)));
    if (this.isInCall) timeline.seek(this.interpreter.runtime.progress.begunAt);
  }

  /** Takes back a statement that is waiting in its middle, so that the run stands between two. */
  settle(): void {
    if (this.isWaiting) this.timeline.seek(this.position - 1);
  }

  /** Replays one stretch after another, the latest first, and stands at the last stop in the first that has one. */
  *reverse(): Move<Arrival> {
    const { timeline } = this;
    this.requirePast();
    this.updateBreakpoints();
    for (let end = timeline.position; end > 0; ) {
      const start = timeline.checkpointBefore(end);
      timeline.seek(start);
      const { position, arrival } = yield* this.lastStopBefore(end);
      if (arrival) {
        this.seek(position);
        return { ...arrival, isBackward: true };
      }
      end = start;
    }
    timeline.seek(0);
    return { cut: 'start', isBackward: true };
  }

  /** The lines that the run has lately entered, oldest first. */
  recentLines(): Line[] {
    const lines: Line[] = [];
    this.timeline.review(RECENT.lines, {
      statement: ({ line, beginsLine }) => void (line && (beginsLine || line !== lines.at(-1)) && lines.push(line)),
    });
    return lines;
  }

  /** What a trace would have shown of the latest statements. */
  recentTrace(): string[] {
    const rows: string[] = [];
    this.timeline.review(
      RECENT.trace,
      new Tracer(
        () => this.interpreter.runtime,
        (row) => rows.length < RECENT.rows && rows.push(row),
      ),
    );
    return rows;
  }

  /** Throws a `CommandError` unless the program has that line. */
  requireLine(number: number): void {
    const next = this.program.lines.find((line) => line.number >= number);
    if (this.interpreter.runtime.code.entries.has(number)) return;
    throw new CommandError(`There is no line ${number}${next ? `; the next is ${next.number}` : ''}`);
  }

  /** Gives the same one if it is set already. */
  addBreakpoint(line: number, test?: string): Breakpoint {
    this.requireLine(line);
    const condition = test === undefined ? undefined : { text: test, expression: this.inspector.condition(test) };
    const same = this.points.breakpoints.find((other) => other.line === line && other.condition?.text === test);
    return same ?? this.points.addBreakpoint(line, condition);
  }

  /** Watches `K`, `A(1,2)`, any of `A()`, or an address such as `PEEK(828)`. */
  addWatch(text: string): Watch {
    const watch = this.inspector.watchable(text);
    return this.points.watches.find(({ label }) => label === watch.label) ?? this.points.addWatch(watch);
  }

  /** Makes an assignment such as `A(1,2)=5`, and drops the future. After an error it first takes back the statement. */
  assign(text: string): Extract<Reading, { kind: 'value' }> {
    const { timeline, position } = this;
    if (this.halt?.reason === 'failed') this.back(1);
    this.settle();
    try {
      const { variable, index, value } = this.inspector.assignment(text);
      timeline.edit({ name: variable.name, isArray: variable.isArray, index, value });
      return { kind: 'value', value, variable, index };
    } catch (error) {
      timeline.replayTo(position);
      throw error instanceof Fault ? new CommandError(error.detail) : error;
    }
  }

  /** The run as plain data, for the constructor of another session with history. Copy it before going on. */
  save(): TimelineState {
    return this.timeline.save();
  }

  protected get interpreter(): Interpreter {
    return this.timeline.interpreter;
  }

  /** What the session puts between the machine and its host. */
  protected wrapHost(host: Host): Host {
    const seed = (): number => {
      this.seed ??= host.seed();
      return this.seed;
    };
    return { ...host, waited: () => this.playback.waited(), seed: this.options.hasPrompt ? host.seed : seed };
  }

  /** Runs a move with its output, its sound and its pace. */
  protected *withOutput<Result>(move: Move<Result>): Move<Result> {
    const { recorder } = this.timeline;
    recorder.passesOutput = true;
    this.playback.start();
    try {
      return yield* move;
    } finally {
      this.playback.stop();
      recorder.passesOutput = false;
    }
  }

  /** Lets the front end wait for a key. */
  protected *awaitInput(): Move<Cut | undefined> {
    return yield this.playback.awaitInput(this.isPaced);
  }

  protected *forward(goal: Goal): Move<Arrival> {
    if (this.isOver) {
      const state = this.halt?.reason === 'failed' ? 'failed' : 'ended';
      throw new CommandError(`The program has ${state}. Use back, reverse-continue or restart`);
    }
    this.updateBreakpoints(goal.line);
    const observers = this.isTracing && this.options.history ? [this.tracer(() => true)] : [];
    return yield* this.withOutput(this.observing(observers, (watcher) => this.runTo(goal, watcher)));
  }

  private get isInCall(): boolean {
    return this.interpreter.runtime.progress.isContinuing;
  }

  /** How many subroutines and functions are open. */
  get depth(): number {
    const { subroutines, saved } = this.interpreter.runtime.stack;
    return subroutines + saved.length;
  }

  private newTimeline(saved?: TimelineState): Timeline {
    const { options } = this;
    const { compiler, onCompile, history } = options;
    // This one serves the trace that a program can turn on and off itself.
    const tracer = this.tracer(() => !(history && this.isTracing) && this.timeline.recorder.passesOutput);
    const accelerator =
      compiler === 'always' ? accelerateAtOnce : (interpreter: Interpreter) => accelerate(interpreter, onCompile);
    const isTimed = options.isTimed || options.isPaced || options.onSound !== undefined;
    const settings = {
      ...options,
      tracer,
      isTimed,
      readListing,
      accelerator: compiler === 'off' ? undefined : accelerator,
    };
    const timeline = new Timeline(this.first, this.wrapHost(this.host), settings, saved);
    if (this.isTracing && !history) timeline.interpreter.runtime.trace(true);
    return timeline;
  }

  private tracer(isOn: () => boolean): Tracer {
    const { onTrace, traceLines } = this.options;
    const report = (line: string): void => void (isOn() && onTrace?.(line));
    return new Tracer(() => this.interpreter.runtime, report, traceLines);
  }

  private requirePast(): void {
    if (this.position === 0) throw new CommandError('This is the start: no statement has run');
  }

  /** Changing the machine's breakpoints costs it its compiled code, so they are left alone if they are right. */
  private updateBreakpoints(extraLine?: number): void {
    const lines = [...this.points.breakpoints.map(({ line }) => line), ...(extraLine === undefined ? [] : [extraLine])];
    if (String(lines) !== this.breakLines) this.interpreter.setBreakpoints(lines);
    this.breakLines = String(lines);
  }

  /** Any observer slows the machine, so there are none unless needed. */
  private *observing<Result>(others: readonly Observer[], move: (watcher: Watcher) => Move<Result>): Move<Result> {
    const watcher = new Watcher(
      this.points.watches,
      this.interpreter,
      (address) => this.inspector.memory(address, 1)[0],
    );
    const observers = this.points.watches.length > 0 ? [...others, watcher] : others;
    const detachers = observers.map((observer) => this.interpreter.observe(observer));
    try {
      return yield* move(watcher);
    } finally {
      for (const detach of detachers) detach();
    }
  }

  /** The number of the line that is about to start, if the machine has a breakpoint there. */
  private get breakpointLine(): number | undefined {
    return this.interpreter.isAtBreakpoint && !this.isOver ? this.line?.number : undefined;
  }

  private currentHit(): Hit | undefined {
    const line = this.breakpointLine;
    return line === undefined ? undefined : this.points.hitAt(line, this.inspector);
  }

  private *runTo({ statements = Infinity, line, isThere }: Goal, watcher: Watcher): Move<Arrival> {
    const { timeline } = this;
    const wanted = timeline.position + statements - Number(this.isWaiting);
    let last = timeline.position + this.maxSteps;
    if (last === timeline.position && !this.isWaiting) return { cut: 'max-steps' };
    for (;;) {
      this.playback.planSlice(this.isPaced);
      const most = isThere || watcher.needsEveryStatement ? 1 : Math.min(last, wanted) - timeline.position;
      const wait = timeline.advance(Math.max(1, most));
      if (!wait) {
        const [changes, hit] = [watcher.take(), this.currentHit()];
        if (changes || hit || timeline.halt) return { changes, hit };
        if (!this.isInCall && (timeline.position >= wanted || isThere?.())) return {};
        if (line !== undefined && this.breakpointLine === line) return {};
      }
      // Each turn that a long statement gives the world counts as a statement.
      if (wait?.reason === 'sleep' && wait.milliseconds === 0) last--;
      if (wait ? timeline.position > last : timeline.position >= last) return { cut: 'max-steps' };
      const cut = wait?.reason === 'input' ? yield* this.awaitInput() : yield wait ?? this.playback.rest();
      if (cut) return { cut };
    }
  }

  /** A watched change counts at the position before its statement, so that the culprit is the next to run. */
  private lastStopBefore(end: number): Move<{ position: number; arrival?: Arrival }> {
    const { timeline } = this;
    const hitHere = (): Hit | undefined => this.currentHit();
    return this.observing([], function* (watcher) {
      let found: { position: number; arrival?: Arrival } = { position: end };
      while (timeline.position < end) {
        const hit = hitHere();
        if (hit) found = { position: timeline.position, arrival: { hit } };
        timeline.advance(watcher.needsEveryStatement ? 1 : end - timeline.position);
        const changes = watcher.take();
        if (changes) found = { position: timeline.position - 1, arrival: { changes } };
        const cut = yield undefined;
        if (cut) return { position: end, arrival: { cut } };
      }
      return found;
    });
  }
}
