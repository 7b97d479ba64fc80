import { styled, wantsColour } from '../../terminal/style.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { streamsSharePipe, written } from '../streams.ts';

/** Text that gathers a character at a time takes thirty times its size. More would outlive V8's young heap. */
const FULL = 8192;
/** A terminal is written to without a break, so Ctrl-C must wait for it. */
const FULL_AT_TERMINAL = 4096;
const LONGEST_ROW = 10_000;

/** Standard output and the trace, gathered into large writes that keep their order. */
export class Output {
  /** Is called when enough has gathered that the program should pause for a flush. */
  onFull: () => void = () => {};
  /** What has been sent of the row that the cursor is on. */
  openRow = '';
  private chunks: { readonly stream: NodeJS.WriteStream; text: string }[] = [];
  private gathered = 0;
  private text = '';
  private heldTrace = '';
  private isTracing = false;
  private readonly full = process.stdout.isTTY ? FULL_AT_TERMINAL : FULL;

  constructor() {
    process.stdout.on('error', () => process.exit());
  }

  readonly write = (text: string): void => {
    this.text += text;
    if (this.text.length > this.full) this.onFull();
  };

  /** Blanks a terminal. Its scrollback keeps what was there. */
  clear(): void {
    if (!hasScreen()) return;
    this.release(true);
    this.queue(process.stdout, `${'\n'.repeat(process.stdout.rows)}\x1b[H`);
    if (this.gathered > this.full) this.onFull();
  }

  /** On a shared terminal a row is held back until it is whole, so that the trace never splits one. */
  trace(line: string): void {
    this.isTracing = true;
    this.release(false);
    this.heldTrace += `${wantsColour(process.stderr) && process.stdout.isTTY ? styled(line, { dim: true }) : line}\n`;
    this.release(false);
    if (this.gathered > this.full) this.onFull();
  }

  /** Puts our own words on standard error, after all that has been written so far. */
  help(text: string): void {
    this.release(true);
    this.queue(process.stderr, text);
  }

  /** Starts a new row, unless the cursor is at the start of one. */
  endRow(): void {
    if (this.text === '' ? this.openRow !== '' : !this.text.endsWith('\n')) this.write('\n');
  }

  /** Says that the terminal has put something on the row itself, as it does for Ctrl-C. */
  echoed(text: string): void {
    if (process.stdout.isTTY) this.openRow += text;
  }

  /** Says that the terminal has ended the row itself, as it does when it echoes a line. */
  rowEnded(): void {
    this.openRow = '';
  }

  /** Resolves once the streams can take more, which keeps a slow reader from filling our memory. */
  async flush(whole = true): Promise<void> {
    this.release(whole);
    const { chunks } = this;
    this.chunks = [];
    this.gathered = 0;
    for (const { stream, text } of chunks) {
      // Under `--trace 2>&1 | head`, the trace may be all that ever meets the closed pipe.
      if (!(await written(stream, text)) && this.isTracing && streamsSharePipe()) process.exit();
    }
  }

  /** Ends an open row where something else is about to appear on it. */
  async finish(helpFollows: boolean): Promise<void> {
    this.release(true);
    if (process.stdout.isTTY) this.endRow();
    await this.flush();
    if (this.openRow !== '' && helpFollows) process.stderr.write('\n');
    this.rowEnded();
  }

  private release(whole: boolean): void {
    const guardsRows = this.isTracing && process.stdout.isTTY && process.stderr.isTTY && this.heldTrace.length < FULL;
    const rows = this.text.lastIndexOf('\n') + 1;
    const count = guardsRows && !whole && this.text.length < LONGEST_ROW ? rows : this.text.length;
    this.queue(process.stdout, this.text.slice(0, count));
    this.openRow = ((rows > 0 ? '' : this.openRow) + this.text.slice(rows, count)).slice(-LONGEST_ROW);
    this.text = this.text.slice(count);
    if (guardsRows && this.openRow !== '') return;
    if (this.heldTrace) this.queue(process.stderr, this.heldTrace);
    this.heldTrace = '';
  }

  private queue(stream: NodeJS.WriteStream, text: string): void {
    const last = this.chunks.at(-1);
    if (last?.stream === stream) last.text += text;
    else if (text !== '') this.chunks.push({ stream, text });
    this.gathered += text.length;
  }
}
