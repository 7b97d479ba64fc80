import { basename, extname } from 'node:path';
import { Event, ExitedEvent, OutputEvent, TerminatedEvent } from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { Fault } from '../../fault.ts';
import { hostOf } from '../../hardware/host.ts';
import { visible } from '../../listing/listing.ts';
import { type Arrival, CommandError, type Move, Session } from '../../session/index.ts';
import { type Launch, PLAYER } from '../protocol.ts';
import type { Loaded } from './launch.ts';
import { PanelTerminal } from './panel-terminal.ts';
import { Source } from './sources.ts';

import { describeFailure, describeStop } from './stops.ts';
import { ConsoleTerminal, keepingRowsApart, type Terminal } from './terminal.ts';
import { VariableTree } from './variables.ts';

export const THREAD = 1;

/** A launched program. It carries out one move at a time, and tells the editor where each ends. */
export class Run {
  readonly session: Session;
  readonly variables: VariableTree;
  /** The first is the listing that was launched. A source's reference is its place here, from 1. */
  readonly sources: Source[];
  readonly terminal: Terminal;
  /** The terminal again, if it is the player. */
  readonly panel: PanelTerminal | undefined;
  stopsOnError = true;
  isMoving = false;
  private isEnded = false;
  /** Why the move is being broken off. */
  private interruption?: 'pause' | 'new-points' | 'end';
  /** Whether the move has no goal of its own, so that it can simply begin again. */
  private isRestartable = false;

  constructor(
    private readonly loaded: Loaded,
    readonly launch: Launch,
    private readonly send: (event: Dap.Event) => void,
  ) {
    const { program, path, files, notes } = loaded;
    const { dialect } = program;
    const shown = launch.panel ? keepingRowsApart() : String;
    this.panel =
      launch.panel && dialect.screen
        ? new PanelTerminal(dialect, (output) => send(new Event(PLAYER, output)))
        : undefined;
    const terminal: Terminal =
      this.panel ?? new ConsoleTerminal(dialect, (text) => send(new OutputEvent(shown(text), 'stdout')));
    const host = hostOf(terminal.keyboard, {
      files,
      write: (text) => terminal.write(text),
      note: (text) => this.say(text),
    });
    this.terminal = terminal;
    this.session = new Session(program, host, {
      seed: launch.seed,
      history: !launch.noDebug,
      isPaced: launch.speed ? launch.speed === 'original' : this.panel !== undefined,
      onSound: launch.speed === 'max' ? undefined : this.panel?.onSound,
    });
    this.variables = new VariableTree(this.session);
    const isText = program.listing.source !== undefined;
    this.sources = [isText ? Source.ofFile(program, path) : Source.listed(program, this.name, 1)];
    for (const note of notes) this.say(note);
    if (launch.panel && !this.panel) this.say('When the program asks for something, type the answer below.');
  }

  /** The text of the program as it stands, which may have loaded another or changed its own lines. */
  get source(): Source {
    const { sources, session } = this;
    const known = sources.find((source) => source.shows(session.program));
    if (known) return known;
    const source = Source.listed(session.program, `${this.name} as it runs`, sources.length + 1);
    sources.push(source);
    return source;
  }

  start(): void {
    this.terminal.attach(this.session);
    if (this.launch.stopOnEntry && !this.launch.noDebug) this.stop({ reason: 'entry' });
    else this.move((session) => session.begin(), true);
  }

  /** Throws a `CommandError` unless the run stands still. */
  requireRest(): void {
    if (this.isMoving || this.isEnded)
      throw new CommandError(`The program ${this.isEnded ? 'has ended' : 'is running'}`);
  }

  /** Going on from an error ends the run. */
  forward(makeMove: (session: Session) => Move<Arrival>, isRestartable = false): void {
    this.requireRest();
    if (this.session.isOver) setImmediate(() => this.end());
    else this.move(makeMove, isRestartable);
  }

  backward(makeMove: (session: Session) => Move<Arrival>): void {
    this.requireRest();
    if (this.launch.noDebug) throw new CommandError('A run without debugging keeps no history');
    this.move(makeMove, false);
  }

  pause(): void {
    this.interrupt('pause');
  }

  /** A move takes its breakpoints and watches as it begins. */
  pointsChanged(): void {
    if (this.isRestartable && !this.interruption) this.interrupt('new-points');
  }

  /** Makes an assignment such as `A(1,2)=5`, and gives the new value. */
  assign(text: string): string {
    this.requireRest();
    const { session } = this;
    const { position } = session;
    const { value } = session.assign(text);
    // It has first taken back a statement that had failed, or was waiting.
    if (session.position !== position) setImmediate(() => this.stop({ reason: 'step' }));
    this.terminal.refresh();
    return session.inspector.show(value);
  }

  describeFailure(): string[] {
    return describeFailure(this.session, basename(this.loaded.path));
  }

  /** Saves the data files, and tells the editor that the run is over. */
  end(): void {
    if (this.isEnded) return;
    this.isEnded = true;
    this.interrupt('end');
    let status = Number(this.session.halt?.reason === 'failed');
    try {
      this.loaded.files.flush();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.say(`Cannot save ${error.detail}`, 'stderr');
      status = 1;
    }
    void this.terminal.close().then(() => {
      this.send(new ExitedEvent(status));
      this.send(new TerminatedEvent());
    });
  }

  private get name(): string {
    return basename(this.loaded.path, extname(this.loaded.path));
  }

  private say(text: string, category = 'console'): void {
    this.send(new OutputEvent(`${visible(text)}\n`, category));
  }

  private interrupt(why: Run['interruption']): void {
    if (!this.isMoving) return;
    this.interruption = why;
    this.terminal.interrupt();
  }

  private move(makeMove: (session: Session) => Move<Arrival>, isRestartable: boolean): void {
    const follow = async (make: typeof makeMove): Promise<void> => {
      const arrival = await this.terminal.drive(make(this.session));
      const beginsAgain = arrival.cut && this.interruption === 'new-points';
      this.interruption = undefined;
      if (beginsAgain) return follow((session) => session.run());
      this.isMoving = false;
      if (!this.isEnded) this.arrive(arrival);
    };
    const fail = (error: Error): void => {
      this.say(`internal error: ${error.message}`, 'stderr');
      this.end();
    };
    this.isMoving = true;
    this.isRestartable = isRestartable;
    // The request is answered before the move's first event.
    queueMicrotask(() => follow(makeMove).catch(fail));
  }

  private arrive(arrival: Arrival): void {
    const { halt, isOver } = this.session;
    const { noDebug } = this.launch;
    this.terminal.refresh();
    if (halt?.reason === 'failed') {
      const explanation = this.describeFailure();
      this.say(explanation.join('\n  '), 'stderr');
      if (this.stopsOnError && !noDebug) return this.stop({ reason: 'exception', text: explanation[0] });
    }
    if (halt?.reason === 'ended' && halt.cause) this.say(halt.cause);
    if (noDebug || (isOver && (!arrival.changes || halt?.reason === 'failed'))) return this.end();
    const stop = describeStop(arrival, this.session);
    if (stop.description) this.say(stop.description);
    this.stop(stop);
  }

  private stop(body: Dap.StoppedEvent['body']): void {
    this.variables.forget();
    this.send(new Event('stopped', { ...body, threadId: THREAD, allThreadsStopped: true }));
  }
}
