import { Sleeper } from '../front/waiting.ts';
import type { KeyName } from '../hardware/keymap.ts';
import { InputDecoder } from './decoder.ts';
import type { TerminalEvent } from './events.ts';
import type { Grid, Size } from './grid.ts';
import { canSuspend, ENDING_SIGNALS, endBy } from './signals.ts';
import { wantsColour } from './style.ts';
import { type TerminalModes, Viewport } from './viewport.ts';

const FRAME_MS = Math.ceil(1000 / 60);
/** How long an ESC waits for the rest of a sequence before it counts as the Esc key. */
const ESCAPE_MS = 40;
const PROCESS_GROUP = 0;

/** The part of `process` that a terminal uses, so that a test can stand in for it. */
export type TerminalHost = Pick<
  NodeJS.Process,
  'stdin' | 'stdout' | 'env' | 'pid' | 'platform' | 'kill' | 'on' | 'off'
>;

interface TerminalOptions extends TerminalModes {
  /** Draws the view for a terminal of this size. Called only when a frame is due. */
  readonly render: (size: Size) => Grid;
  readonly host?: TerminalHost;
}

/** Whether both standard streams are a terminal that can be drawn on. */
export function hasScreen(host: TerminalHost = process): boolean {
  // Standard input comes second, because opening it takes time.
  return host.stdout.isTTY === true && host.stdin.isTTY === true && host.env.TERM !== 'dumb';
}

type Emitter = Record<'on' | 'off', (event: string, listener: (bytes: Buffer) => void) => unknown>;
type Listener = readonly [source: Emitter, event: string, listener: (bytes: Buffer) => void];

/** A terminal in raw mode, which shows frames and gives keys. It is restored however the process ends. */
export class Terminal {
  private readonly host: TerminalHost;
  private readonly render: TerminalOptions['render'];
  private readonly viewport: Viewport;
  private readonly listeners: readonly Listener[];
  private readonly decoder = new InputDecoder();
  private readonly events: TerminalEvent[] = [];
  private readonly reader = new Sleeper();
  /** An error in a frame that a timer drew, where nothing could catch it. The reader of events gets it. */
  private failure?: unknown;
  private readonly leaving: Grid[] = [];
  private isOpen = false;
  private lastFrameAt = -Infinity;
  private frameTimer?: NodeJS.Timeout;
  private escapeTimer?: NodeJS.Timeout;

  constructor({ host = process, render, ...modes }: TerminalOptions) {
    this.host = host;
    this.render = render;
    this.viewport = new Viewport(modes, wantsColour(host.stdout, host.env));
    this.listeners = [
      [host.stdin, 'data', (bytes) => this.receive(bytes)],
      [host.stdin, 'end', () => this.die('SIGHUP')],
      [host.stdin, 'error', () => this.die('SIGHUP')],
      [host.stdout, 'error', () => this.die('SIGHUP')],
      [host.stdout, 'resize', () => this.resize()],
      [host, 'exit', () => this.close()],
      ...ENDING_SIGNALS.map((signal): Listener => [host, signal, () => this.die(signal)]),
      [host, 'SIGINT', () => this.deliver(['ctrl-c'])],
      [host, 'SIGTSTP', () => this.suspend(host.pid)],
    ];
  }

  private get size(): Size {
    return { width: this.host.stdout.columns || 80, height: this.host.stdout.rows || 24 };
  }

  /** Keeps the terminal open while `work` lasts, and draws a last frame unless that fails. */
  async use<Result>(work: (terminal: this) => Promise<Result>): Promise<Result> {
    try {
      this.open();
      const result = await work(this);
      this.drawFrame();
      return result;
    } finally {
      this.close();
    }
  }

  open(): void {
    this.isOpen = true;
    for (const [source, event, listener] of this.listeners) source.on(event, listener);
    this.host.stdin.setRawMode(true);
    this.host.stdin.resume();
    this.host.stdout.write(this.viewport.enter());
    this.scheduleFrame();
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.cancelFrame();
    clearTimeout(this.escapeTimer);
    this.host.stdout.write(this.viewport.leave());
    this.host.stdin.setRawMode(false);
    this.host.stdin.pause();
    for (const [source, event, listener] of this.listeners) source.off(event, listener);
  }

  /** Asks for a frame. Cheap to call often: at most 60 a second are drawn, and the last is never lost. */
  refresh(): void {
    // A busy view may keep timers from firing, so a frame that is due is drawn at once.
    if (this.msToNextFrame() <= 0) this.drawFrame();
    else this.scheduleFrame();
  }

  /** With the next frame, puts these rows above the view, on their way to the scrollback. `render` may call it. */
  scrollOut(rows: Grid): void {
    this.leaving.push(rows);
  }

  /**
   * The next event, or `undefined` once the time is up. A busy view calls it with 0 between slices of work, which
   * lets keys and signals in. Ctrl-C and SIGINT arrive as the key `ctrl-c`; Ctrl-Z is dealt with here.
   */
  async nextEvent(timeoutMs?: number): Promise<TerminalEvent | undefined> {
    if (this.events.length === 0 && !this.failure) await this.reader.sleep(timeoutMs);
    if (this.failure) throw this.failure;
    return this.events.shift();
  }

  /** The same for a view without the mouse. Once the time is up, it gives the empty string. */
  async nextKey(timeoutMs?: number): Promise<KeyName> {
    const event = await this.nextEvent(timeoutMs);
    return typeof event === 'string' ? event : '';
  }

  drawFrame(): void {
    if (!this.isOpen) return;
    this.cancelFrame();
    this.lastFrameAt = performance.now();
    const frame = this.render(this.size);
    const output = this.viewport.show(frame, this.leaving.splice(0), this.size);
    if (output !== '') this.host.stdout.write(output);
  }

  private msToNextFrame(): number {
    return this.lastFrameAt + FRAME_MS - performance.now();
  }

  private scheduleFrame(): void {
    const draw = (): void => {
      try {
        this.drawFrame();
      } catch (error) {
        this.failure = error;
        this.reader.wake();
      }
    };
    this.frameTimer ??= setTimeout(draw, Math.max(0, Math.ceil(this.msToNextFrame())));
  }

  private cancelFrame(): void {
    clearTimeout(this.frameTimer);
    this.frameTimer = undefined;
  }

  private receive(bytes: Uint8Array): void {
    clearTimeout(this.escapeTimer);
    this.deliver(this.decoder.decode(bytes));
    if (this.decoder.waiting) this.escapeTimer = setTimeout(() => this.deliver(this.decoder.flush()), ESCAPE_MS);
  }

  private deliver(events: readonly TerminalEvent[]): void {
    for (const event of events) {
      // The whole job must stop, `npm start` too, or the shell never gets the terminal back.
      if (event === 'ctrl-z') this.suspend(PROCESS_GROUP);
      else this.events.push(event);
    }
    if (this.events.length > 0) this.reader.wake();
  }

  private resize(): void {
    this.host.stdout.write(this.viewport.clear());
    this.scheduleFrame();
  }

  private suspend(target: number): void {
    if (!canSuspend(this.host)) return;
    this.close();
    this.host.kill(target, 'SIGTSTP');
    // We have been continued. A stopped job is not told when the terminal changes size, so have Node look.
    this.open();
    this.host.kill(this.host.pid, 'SIGWINCH');
  }

  private die(signal: NodeJS.Signals): void {
    if (!this.isOpen) return;
    this.close();
    endBy(signal, this.host);
  }
}
