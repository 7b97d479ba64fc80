import type { KeyName } from '../../hardware/keymap.ts';
import { type Cut, type Session, Values, type Wait } from '../../session/index.ts';
import { Terminal, type TerminalHost } from '../../terminal/terminal.ts';
import { EXIT } from '../exit.ts';
import { obey, questionBefore } from './execute.ts';
import { ProgramKeyboard } from './program-keyboard.ts';
import type { Setting } from './setting.ts';
import { View } from './view.ts';

/** Keys that stand for a command while the command line is empty. No letter does, so typing is always safe. */
// biome-ignore format: a table
const SHORTCUTS: Readonly<Partial<Record<string, string>>> = {
  right: 'step', left: 'back', '>': 'continue', '<': 'reverse-continue', 'ctrl-d': 'quit',
  f1: 'help', f5: 'continue', f10: 'next', f11: 'step',
};
const WELCOME = ['Press → to step and ← to step back, or type a command.'];
const KEY_HELP = [
  'Keys, while nothing is typed:',
  '→  step       >  continue            ↑ ↓  choose a line      Space  animate',
  '←  back       <  reverse-continue    *    its breakpoint     Tab    big output',
  'F10  next     Ctrl-P  earlier commands',
  '',
];
/** A pane that is being held steady catches up even during a long sleep. */
const REDRAW_MS = 250;
const PACE_MS = { usual: 320, least: 20, most: 2560 } as const;

/** The debugger on the whole of a terminal. It turns keys into commands, and does the waiting for them. */
export class FullScreen {
  readonly session: Session;
  private readonly keyboard: ProgramKeyboard;
  private readonly view: View;
  private readonly terminal: Terminal;
  /** Our notes on the run, until the next reply shows them. */
  private readonly notes: string[] = [];
  private last = '';
  private pace: number = PACE_MS.usual;
  private isAnimating = false;
  private isLeaving = false;

  constructor(
    private readonly setting: Setting,
    host?: TerminalHost,
  ) {
    this.keyboard = new ProgramKeyboard(() => this.session.wantsCapitals, setting.dialect.screen?.keymap);
    this.session = setting.start(this.keyboard, {
      // The view draws the output from the session's own record, which goes back with the run.
      write: () => {},
      note: (sentence) => this.notes.push(sentence),
      trace: (line) => this.view.trace(line),
    });
    this.view = new View(this.session, setting.file, this.keyboard.answer);
    this.terminal = new Terminal({ host, alternateScreen: true, render: (size) => this.view.render(size) });
  }

  /** Takes commands until the user leaves, and gives the exit status. */
  serve(): Promise<number> {
    this.view.say([...WELCOME, ...this.notes.splice(0)]);
    return this.terminal.use(async (terminal) => {
      while (!this.isLeaving) {
        this.view.mode = 'paused';
        terminal.refresh();
        const key = this.keyboard.waiting.shift() ?? (await terminal.nextKey());
        if (key) await this.handle(key);
      }
      return EXIT.ok;
    });
  }

  private async handle(key: KeyName): Promise<void> {
    const { view } = this;
    if (key === 'page-up' || key === 'page-down') return view.page(key === 'page-up' ? -1 : 1);
    if (key === 'escape' || key === 'ctrl-c') {
      view.say(key === 'ctrl-c' ? ['The program is paused. To leave, type quit or press Ctrl-D.'] : []);
      return view.command.clear();
    }
    if (view.command.text === '') {
      if (key === ' ') return this.animate();
      if (key === '*' || key === 'f9') return this.toggleBreakpoint();
      if (key === 'up' || key === 'down') return view.listing.moveFocus(key === 'up' ? -1 : 1);
      if (key === 'tab') return this.toggleZoom();
    }
    const command = (view.command.text === '' && SHORTCUTS[key]) || view.command.handle(key);
    if (command === undefined) return;
    const asked = command.trim() || this.last;
    if (!(await this.confirms(questionBefore(this.session, asked)))) return;
    this.last = asked;
    await this.perform(asked);
  }

  private async confirms(question: string | undefined): Promise<boolean> {
    if (!question) return true;
    this.keyboard.forget();
    this.view.say([question], { colour: 'yellow' });
    this.terminal.refresh();
    const isYes = /^y$/i.test(await this.terminal.nextKey());
    this.view.say(isYes ? [] : ['The run is kept']);
    return isYes;
  }

  /** Says whether there was anything to tell. */
  private async perform(command: string): Promise<boolean> {
    const { session, view, setting } = this;
    const before = new Values(session);
    const reply = await obey(session, setting, command, (wait) => this.turn(wait, before));
    this.isLeaving = reply.quits ?? false;
    if (reply.arrival) view.listing.followRun();
    if (reply.arrival?.isBackward || !session.isTracing) view.forgetTrace();
    if (reply.arrival || reply.isEdit) view.before = before;
    const rows = [...(reply.isHelp ? KEY_HELP : []), ...this.notes.splice(0), ...reply.rows];
    view.say(rows, reply.isError ? { colour: 'brightRed' } : {});
    return rows.length > 0;
  }

  private async toggleBreakpoint(): Promise<void> {
    const number = this.view.listing.focus?.number;
    const ids = this.session.points.breakpoints.filter(({ line }) => line === number).map(({ id }) => id);
    await this.perform(ids.length > 0 ? `delete ${ids.join(' ')}` : `break ${number}`);
  }

  private toggleZoom(): void {
    this.view.isZoomed = !this.view.isZoomed;
  }

  /** Steps until there is something to say, or the user has seen enough. */
  private async animate(): Promise<void> {
    this.isAnimating = true;
    while (!(await this.perform('step')) && !this.session.halt) {
      this.view.mode = 'animating';
      if (await this.listen(this.pace)) break;
    }
    this.isAnimating = false;
  }

  private async turn(wait: Wait | undefined, before: Values): Promise<Cut | undefined> {
    const { view } = this;
    view.before = before;
    view.say([]);
    view.listing.followRun();
    if (wait?.reason !== 'input') {
      view.mode = this.isAnimating ? 'animating' : 'running';
      return this.listen(wait?.milliseconds ?? 0);
    }
    view.mode = 'asking';
    this.terminal.refresh();
    return this.take(await this.terminal.nextKey(wait.milliseconds)) ?? this.listen(0);
  }

  /** Takes in keys for this long, and then any that are still waiting. */
  private async listen(milliseconds: number): Promise<Cut | undefined> {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      if (this.view.mode !== 'asking') this.terminal.refresh();
      const key = await this.terminal.nextKey(Math.min(deadline - performance.now(), REDRAW_MS));
      const interruption = this.take(key);
      if (interruption || (!key && performance.now() >= deadline)) return interruption;
    }
  }

  /** Deals with a key that is pressed while the program runs. */
  private take(key: KeyName): Cut | undefined {
    const isAnimating = this.view.mode === 'animating';
    if (key === 'escape' || key === 'ctrl-c' || (isAnimating && key === ' ')) {
      this.keyboard.forget();
      return 'interrupted';
    }
    if (isAnimating && key === '+') this.pace = Math.max(this.pace / 2, PACE_MS.least);
    else if (isAnimating && key === '-') this.pace = Math.min(this.pace * 2, PACE_MS.most);
    else if (key === 'tab' && !this.session.display) this.toggleZoom();
    else if (key) this.keyboard.waiting.push(key);
    return undefined;
  }
}
