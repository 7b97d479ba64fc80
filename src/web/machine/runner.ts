import { rangeOf } from '../../check/assist/index.ts';
import { yieldToEvents } from '../../front/waiting.ts';
import { orIfRefused } from '../../front/wording.ts';
import { hostOf } from '../../hardware/host.ts';
import { readMedium } from '../../machines/read.ts';
import { rewrite, writeText } from '../../machines/write.ts';
import { type Arrival, CommandError, type Program, Session, type SessionOptions } from '../../session/index.ts';
import { type PromptHelp, PromptSession } from '../../session/prompt-session.ts';
import { inPageTerms } from '../advice.ts';
import { listingOf, programOf } from '../program.ts';
import { InspectorFeed } from './inspection.ts';
import type { Command, Focus, Load, Move, Report, State } from './messages.ts';
import { PAPER, PlayerFeed } from './player-feed.ts';
import { listingStore, StoredFiles } from './stored-files.ts';
import { explanationOf, summaryOf } from './wording.ts';

type Action = Extract<Command, { kind: 'move' | 'seek' | 'assign' }>;

/** How often a running machine tells where it is. */
const STATE_MS = 400;

/** One run of a listing, or one session at the prompt, as the page's commands steer it. */
export class Runner {
  private readonly program: Program;
  private readonly feed: PlayerFeed;
  private readonly files: StoredFiles;
  private readonly session: Session;
  private readonly inspector: InspectorFeed;
  private focus: Focus = { breakpoints: [], watches: [] };
  private points = '';
  /** They go to the page with the next state, so that a loop of writes cannot flood it. */
  private readonly closedFiles = new Map<string, string | undefined>();
  private actions: Action[] = [];
  /** The action that is being carried out. */
  private current?: Action;
  private arrival?: Arrival;
  private reported = { at: 0, isWaiting: false };
  private prompt: { isRunning?: boolean; hasNewLine?: boolean; explanation?: string[]; text: string };

  constructor(
    private readonly load: Load,
    private readonly report: (report: Report) => void,
  ) {
    const { text, seed, medium } = load;
    this.program = programOf(load, { ...listingOf(text), medium: medium && readMedium(medium.bytes, medium.name) });
    const { program } = this;
    this.feed = new PlayerFeed(program.dialect, report);
    this.files = new StoredFiles(load.files, (name, text) => this.closedFiles.set(name, text));
    const host = hostOf(this.feed.keyboard, { files: this.files, note: (text) => this.note(text) });
    const hasScreen = program.dialect.screen !== undefined;
    const options: SessionOptions = {
      seed,
      paperLength: PAPER.characters,
      isPaced: hasScreen,
      onSound: hasScreen ? this.feed.onSound : undefined,
    };
    this.prompt = { text };
    this.session = load.isPrompt
      ? new PromptSession(program, host, {
          ...options,
          store: listingStore(this.files, program.dialect, medium),
          isInteractive: true,
          onHelp: (help) => this.help(help),
          onRun: (isRunning) => Object.assign(this.prompt, { isRunning }),
        })
      : new Session(program, host, { ...options, history: true });
    this.inspector = new InspectorFeed(this.session);
    this.feed.attach(this.session);
  }

  obey(command: Exclude<Command, Load>): void {
    if (command.kind === 'speed') this.session.isPaced = command.isOriginal && this.session.display !== undefined;
    else if (command.kind === 'focus') this.setFocus(command.focus);
    else if (command.kind === 'move' || command.kind === 'seek' || command.kind === 'assign') this.enqueue(command);
    else {
      this.feed.receive(command);
      if (command.kind === 'stop') this.reportState();
    }
  }

  /** An action cuts short the move before it. Of the places that a slider has passed, only the last is sought. */
  private async enqueue(action: Action): Promise<void> {
    if (this.current && this.load.isPrompt) return this.note('Type that at the prompt.');
    this.actions = [...this.actions.filter(({ kind }) => kind !== 'seek'), action];
    if (this.current) return this.feed.interrupt();
    for (let next = this.actions.shift(); next; next = this.actions.shift()) {
      this.current = next;
      this.inspector.remember(this.focus);
      this.arrival = await this.act(next).catch((error) => this.refuse(error));
    }
    this.current = undefined;
    if (this.session.isOver || this.load.isPrompt) this.files.closeAll();
    this.feed.refresh();
    this.reportState();
  }

  private note(text: string): void {
    this.report({ kind: 'note', text: inPageTerms(text) });
  }

  private refuse(error: unknown): Arrival {
    if (!(error instanceof CommandError)) throw error;
    this.note(error.message);
    return {};
  }

  private async act(action: Action): Promise<Arrival> {
    if (action.kind === 'move') return this.move(action.move);
    if (action.kind === 'assign') this.session.assign(action.text);
    else {
      await yieldToEvents();
      if (this.actions.length === 0) this.session.seek(action.position);
    }
    return {};
  }

  private async move(move: Move): Promise<Arrival> {
    const { session } = this;
    if (move === 'back') return session.back(1);
    // With nothing to stop at on the way, there is no need to replay.
    if (move === 'reverse' && session.points.all().length === 0) return session.back(session.position);
    if (session.isOver && move !== 'reverse' && !this.load.isPrompt) return this.arrival ?? {};
    const moves = {
      run: () => session.run(),
      step: () => session.step(1),
      next: () => session.next(1),
      finish: () => session.finish(),
      reverse: () => session.reverse(),
    };
    // A step that is over at once never shows as running.
    this.reported = { at: move === 'run' ? 0 : performance.now(), isWaiting: false };
    const started = session instanceof PromptSession ? session.converse() : moves[move]();
    return this.feed.drive(started, () => this.takeTurn());
  }

  private takeTurn(): void {
    const { isWaiting } = this.feed;
    if (isWaiting && this.prompt.hasNewLine) this.reportListing();
    if (isWaiting !== this.reported.isWaiting || performance.now() - this.reported.at > STATE_MS) this.reportState();
  }

  private setFocus(focus: Focus): void {
    const { session } = this;
    this.focus = focus;
    const watches = focus.watches.filter(({ stops }) => stops);
    const points = JSON.stringify([focus.breakpoints, watches]);
    if (points !== this.points && !this.load.isPrompt) {
      session.points.remove(session.points.all().map(({ id }) => id));
      const add = (point: () => unknown): unknown => orIfRefused(point, (reason) => this.note(reason));
      for (const { line, condition } of focus.breakpoints)
        add(() => session.addBreakpoint(line, condition || undefined));
      for (const { text } of watches) add(() => session.addWatch(text));
      // A move takes its breakpoints as it starts.
      if (this.current?.kind === 'move' && this.current.move === 'run') this.enqueue(this.current);
    }
    this.points = points;
    if (this.current || this.arrival) this.reportState();
  }

  private help(help: PromptHelp | undefined): void {
    const { prompt } = this;
    prompt.hasNewLine ||= help === undefined;
    prompt.explanation = help?.kind === 'failure' ? explanationOf(help.failure, this.session).sentences : undefined;
    if (help?.kind === 'sentence') this.note(help.text);
  }

  private reportListing(): void {
    const { session, prompt } = this;
    prompt.hasNewLine = false;
    if (!(session instanceof PromptSession) || prompt.isRunning) return;
    const [first, { lines, layout, source }] = [this.program.listing, session.listing];
    const isAnother = first.lines.length > 0 && source !== first.source;
    const text = isAnother ? writeText(lines, layout) : rewrite(first, lines).text;
    if (text !== prompt.text && (lines.length > 0 || !isAnother)) this.report({ kind: 'listing', text, isAnother });
    prompt.text = text;
  }

  private reportState(): void {
    const { session } = this;
    const isBusy = this.current !== undefined;
    const { isWaiting } = this.feed;
    const { isPrompt, seed = session.freshSeed } = this.load;
    const [position, furthest] = isPrompt ? [0, 0] : [session.position, session.reached];
    const inspection = this.inspector.look(this.focus, isBusy || Boolean(isPrompt));
    const doing = isPrompt && !this.prompt.isRunning ? 'At the prompt' : isWaiting ? 'Waiting for input' : 'Running';
    const isStepping = this.current?.kind === 'move' && this.current.move !== 'run';
    const range = isStepping && isWaiting ? this.rangeIn(session.line, session.span) : undefined;
    const activity = isBusy
      ? ({ phase: 'running', summary: doing, explanation: this.prompt.explanation, range } as const)
      : this.stateAtRest();
    for (const [name, text] of this.closedFiles) this.report({ kind: 'file', name, text });
    this.closedFiles.clear();
    this.report({ kind: 'state', position, furthest, seed, isWaiting, isPrompt, inspection, ...activity });
    this.reported = { at: performance.now(), isWaiting };
  }

  /** A program may have loaded another, whose lines are not in the editor. */
  private rangeIn(line: Session['line'], span: Session['span']): State['range'] {
    const isInEditor = this.session.program.listing.source === this.program.listing.source;
    return isInEditor && line && line.row > 0 ? rangeOf(line, span) : undefined;
  }

  private stateAtRest(): Pick<State, 'phase' | 'summary' | 'range' | 'explanation' | 'fix'> {
    const { session } = this;
    const { failure, halt, isOver } = session;
    if (this.load.isPrompt) return { phase: 'ended', summary: 'Ended' };
    const explanation = failure && explanationOf(failure, session);
    const range =
      failure || !isOver ? this.rangeIn(failure?.line ?? session.line, explanation?.span ?? session.span) : undefined;
    return {
      phase: failure ? 'failed' : isOver ? 'ended' : 'paused',
      summary: summaryOf(this.arrival ?? {}, session),
      range,
      fix: explanation?.fix === undefined || !range ? undefined : { row: range.row, fix: explanation.fix },
      explanation:
        explanation?.sentences ?? (halt?.reason === 'ended' && halt.cause ? [inPageTerms(halt.cause)] : undefined),
    };
  }
}
