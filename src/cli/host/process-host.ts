import { Interruption } from '../../front/waiting.ts';
import { type Host, hostOf } from '../../hardware/host.ts';
import type { Dialect } from '../../machines/index.ts';
import {
  type Arrival,
  type Cut,
  drive,
  type Move,
  type Session,
  type SessionOptions,
  type Wait,
} from '../../session/index.ts';
import { JOYSTICK_KEYS, LiveKeyboard } from '../../session/live-keyboard.ts';
import { ScreenTerminal } from '../../terminal/screen-terminal.ts';
import { onTermination } from '../../terminal/signals.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { type RunOptions, sessionOptions } from '../run-options.ts';
import { ownWords } from '../streams.ts';
import { Captures } from './captures.ts';
import { openFolder, saveFiles } from './data-files.ts';
import type { Folder } from './folder.ts';
import { type Input, lineInput, waitFor } from './input.ts';
import { Output } from './output.ts';

const REAL_PICTURE = 'a terminal can only hint at sprites and graphics; basic web shows the real picture';

/** A session that is wired to this process: its streams or terminal, its signals and its files. */
export class ProcessHost<Kind extends Session> {
  readonly session: Kind;
  readonly output = new Output();
  readonly folder: Folder;
  /** Present if the machine's screen is live, in place of the transcript. */
  readonly screen?: ScreenTerminal;
  /** Whether Ctrl-C ends only the move, as at a prompt. */
  survivesInterruption = false;
  private readonly interruption = new Interruption();
  private readonly input: Input;
  private readonly captures: Captures;
  /** Our words during a live run. They stand beside the screen, and are repeated when it closes. */
  private readonly notes = new Set<string>();
  private isFull = false;

  constructor(
    dialect: Dialect,
    path: string,
    options: RunOptions,
    start: (host: Host, options: SessionOptions) => Kind,
  ) {
    const { output, interruption } = this;
    const keymap = hasScreen() && !(options.trace && process.stderr.isTTY) && dialect.screen?.keymap;
    const keyboard = keymap
      ? new LiveKeyboard(keymap, () => this.session.keysWaiting > 0)
      : lineInput({ charset: dialect.charset, capitals: () => this.session.wantsCapitals }, output, interruption.raise);
    const isLive = keyboard instanceof LiveKeyboard;
    if (isLive) {
      keyboard.onControl = (control) => this.note(JOYSTICK_KEYS.replace('joystick', control));
      this.input = this.screen = new ScreenTerminal(keyboard, interruption.raise);
    } else this.input = keyboard;
    this.folder = openFolder(path, dialect, options);
    this.captures = new Captures(options);
    const host = hostOf(keyboard, {
      files: this.folder,
      write: isLive ? () => {} : output.write,
      clear: () => output.clear(),
      note: (sentence) => this.note(sentence),
    });
    this.session = start(host, {
      ...sessionOptions(options, dialect, isLive),
      onTrace: (line) => output.trace(line),
      onSound: this.captures.onSound,
    });
    this.captures.require(this.session);
    output.onFull = () => {
      this.isFull = true;
      this.session.pause();
    };
    process.on('SIGINT', this.signalled);
    if (!isLive) onTermination(() => this.input.close());
    if (this.session.display) this.screen?.show(this.session.display);
  }

  /** Carries out the command's one move. What `conclude` makes of its end comes last, on standard error. */
  async complete(move: Move<Arrival>, conclude: (arrival: Arrival) => Promise<string>): Promise<void> {
    let help: string | undefined;
    try {
      help = await conclude(await drive(move, this.turn, () => this.isFull));
    } finally {
      await this.close(help !== '');
    }
    if (help) process.stderr.write(help);
    if (this.interruption.hasCome) process.exit();
  }

  /** Restores the terminal, and writes out all that is left. */
  private async close(helpFollows: boolean): Promise<void> {
    if (this.interruption.hasCome && this.screen) this.session.announceBreak();
    this.input.close();
    saveFiles(this.folder);
    for (const note of this.notes) this.output.help(ownWords(note));
    // After Ctrl-C, a reader that has stalled is not waited for.
    await this.interruption.race(this.output.finish(helpFollows));
    process.off('SIGINT', this.signalled);
    await this.captures.write(this.session);
  }

  private readonly turn = async (wait: Wait | undefined): Promise<Cut | undefined> => {
    const { interruption, screen, session } = this;
    this.isFull = false;
    if (screen && session.display?.isGraphic) this.note(REAL_PICTURE);
    screen?.refresh();
    const showsOpenRow = wait?.reason === 'input' || (wait !== undefined && !session.isPaced);
    await interruption.race(this.output.flush(showsOpenRow));
    const cut = await waitFor(wait, this.input, interruption);
    if (this.survivesInterruption && cut === 'interrupted') interruption.hasCome = false;
    return cut;
  };

  private note(sentence: string): void {
    if (!this.screen) this.output.help(ownWords(sentence));
    else if (!this.notes.has(sentence)) this.screen.annotate([...this.notes.add(sentence)]);
  }

  private readonly signalled = (): void => {
    if (process.stdin.isTTY && !process.stdin.isRaw) this.output.echoed('^C');
    this.interruption.raise();
  };
}
