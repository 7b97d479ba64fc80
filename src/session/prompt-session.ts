import type { Host } from '../hardware/host.ts';
import type { Failure } from '../interpreter/failure.ts';
import type { Program } from '../interpreter/program.ts';
import { complain, type Next, type Prompt } from '../interpreter/prompt.ts';
import { type ListingStore, type Renumber, Workspace } from '../interpreter/workspace.ts';
import { renumber } from '../port/renumber.ts';
import type { Cut, Move } from './move.ts';
import { type Arrival, Session, type SessionOptions } from './session.ts';

/** What we can add to the machine's own words. */
export type PromptHelp =
  | { readonly kind: 'failure'; readonly failure: Failure; readonly typed: string }
  | { readonly kind: 'greeting' }
  | { readonly kind: 'sentence'; readonly text: string }
  | { readonly kind: 'break'; readonly line: number };

export interface PromptOptions extends Omit<SessionOptions, 'history' | 'hasPrompt'> {
  readonly store: ListingStore;
  /** The file that the program came from. */
  readonly file?: string;
  /** Whether a person is there. Then a break leads back to the prompt, and unsaved lines are asked about. */
  readonly isInteractive: boolean;
  /** Is called just before the machine says that it is ready, and with nothing when a line has been typed. */
  readonly onHelp?: (help: PromptHelp | undefined) => void;
  /** Is called when a run starts and when it has come to rest. */
  readonly onRun?: (isRunning: boolean) => void;
}

const MOST_KEYS_A_LINE = 1000;
const LEAVE_QUESTION = 'LINES ARE UNSAVED. LEAVE (Y/N)? ';

const renumbered: Renumber = (program, start, step) => {
  const { lines, obstacles } = renumber(program, { start, step, range: [0, Infinity] });
  const [first] = obstacles;
  return first ? `${first.line ? `Line ${first.line.number}: ` : ''}${first.message}` : { ...program.listing, lines };
};

/** A session at the machine's own prompt. `program` follows the lines that are typed, from the next command on. */
export class PromptSession extends Session {
  private readonly workspace: Workspace;
  private readonly prompt: Prompt;
  private help?: PromptHelp;
  private typed = '';
  /** While a line is typed at the prompt, the keys that have been pressed for it. */
  private pressed?: string;

  constructor(
    program: Program,
    host: Host,
    private readonly front: PromptOptions,
  ) {
    super(program, host, { ...front, hasPrompt: true });
    this.workspace = new Workspace(this.interpreter, front.store, renumbered, front.file);
    this.prompt = this.dialect.prompt(this.interpreter, this.workspace);
    if (front.isInteractive) this.help = { kind: 'greeting' };
  }

  /** The file that the program goes by. */
  get file(): string | undefined {
    return this.workspace.file;
  }

  /** The listing with every line that has been typed so far. */
  get listing(): Program['listing'] {
    return this.workspace.listing;
  }

  override get wantsCapitals(): boolean {
    return this.pressed === undefined && super.wantsCapitals;
  }

  /** Takes lines until the user leaves. Unless it is interactive, it also ends where a run is cut short. */
  *converse(): Move<Arrival> {
    for (let next: Next | Arrival = 'ready'; ; ) {
      if (typeof next === 'object') return next;
      if (next === 'leave' && (yield* this.withOutput(this.mayLeave()))) return {};
      try {
        next = next === 'run' ? yield* this.runLine() : yield* this.withOutput(this.takeLine(next));
      } catch (error) {
        this.timeline.recorder.passesOutput = true;
        this.interpreter.runtime.hardware.abandon?.();
        const text = complain(this.interpreter.runtime, error);
        this.help = text === undefined ? undefined : { kind: 'sentence', text };
        next = 'ready';
      }
    }
  }

  /** At the prompt, keys go to the machine one by one, so that each line of a paste has its own. */
  protected override wrapHost(host: Host): Host {
    return {
      ...super.wrapHost(host),
      key: (polling) => {
        const key = host.key(polling);
        if (this.pressed !== undefined) this.pressed = (this.pressed + (key ?? '')).slice(-MOST_KEYS_A_LINE);
        return key;
      },
      typedAhead: () => (this.pressed === undefined ? host.typedAhead() : ''),
    };
  }

  private *takeLine(turn: Next): Move<Next | Arrival> {
    if (turn !== 'read') {
      this.prompt.ready(() => this.help && this.front.onHelp?.(this.help));
      this.help = undefined;
    }
    const typed = yield* this.readLine();
    if (typed === 'no-input') return 'leave';
    if (typed === 'interrupted') return this.breakOff(false);
    this.front.onHelp?.(undefined);
    this.typed = typed.line;
    return this.prompt.accept(typed.line, typed.keys);
  }

  private *runLine(): Move<Next | Arrival> {
    const { timeline, front } = this;
    timeline.isOver = false;
    front.onRun?.(true);
    const arrival = yield* this.run();
    front.onRun?.(false);
    timeline.recorder.passesOutput = true;
    const { halt, failure } = this;
    if (failure) this.help = { kind: 'failure', failure, typed: this.typed };
    if (halt?.reason === 'ended' && halt.cause) this.help = { kind: 'sentence', text: halt.cause };
    if (halt && !arrival.cut) return this.prompt.settle(halt);
    return front.isInteractive ? this.breakOff(true) : arrival;
  }

  private breakOff(wasRunning: boolean): Next | Arrival {
    if (!this.front.isInteractive) return { cut: 'interrupted' };
    if (!wasRunning && this.display) this.front.onHelp?.({ kind: 'greeting' });
    if (wasRunning && this.line) this.help = { kind: 'break', line: this.line.number };
    return this.prompt.breakOff(wasRunning);
  }

  private *readLine(): Move<{ line: string; keys: string } | Cut> {
    const { console, channels, hardware, host } = this.interpreter.runtime;
    // While CMD sends the output to the screen, the ROM does not echo RETURN.
    const stays = channels.state.open.get(channels.state.redirected ?? 0)?.device === 'screen';
    this.pressed = '';
    try {
      for (;;) {
        const line = console.readLine(stays);
        if (line !== undefined) return { line, keys: this.display ? this.pressed : line };
        const cut = yield* this.awaitInput();
        if (cut) return cut;
        if (hardware.timing?.isOn) hardware.timing.idle(host.waited());
      }
    } finally {
      this.pressed = undefined;
    }
  }

  /** A second Ctrl-D is a yes. */
  private *mayLeave(): Move<boolean> {
    if (!this.front.isInteractive || !this.workspace.hasUnsavedLines) return true;
    const { console } = this.interpreter.runtime;
    if (console.column > 0) console.newline();
    console.print(LEAVE_QUESTION);
    const answer = yield* this.readLine();
    return answer === 'no-input' || (answer !== 'interrupted' && /^\s*Y/i.test(answer.line));
  }
}
