import { Sleeper, yieldToEvents } from '../front/waiting.ts';
import type { Display } from '../hardware/display.ts';
import type { KeyName } from '../hardware/keymap.ts';
import type { LiveKeyboard } from '../session/live-keyboard.ts';
import type { Grid, Size } from './grid.ts';
import { withMargin } from './margin.ts';
import { gridOf, type Row, rowsInUse, rowsOf, ScreenView } from './screen-view.ts';
import { Terminal, type TerminalHost } from './terminal.ts';

/** How soon a move of the view that was put off is tried again. */
const RETRY_MS = 100;
const PINNING_KEYS: Partial<Record<string, number>> = { 'page-up': 0, 'page-down': Infinity };

/** A machine's live screen and keyboard at a terminal. Keys arrive only while the event loop gets its turn. */
export class ScreenTerminal {
  private readonly view = new ScreenView();
  private display?: Display;
  private terminal?: Terminal;
  private readonly waiting = new Sleeper();
  /** Whether Ctrl-D has been pressed during the latest wait. */
  private isInputEnded = false;
  private isClosing = false;
  private notes: readonly string[] = [];
  private moveTimer?: NodeJS.Timeout;
  private changesDrawn = -1;
  /** The view grows as rows come into use, so that a short program does not push the terminal's text away. */
  private height = 1;
  private scrolled = false;
  /** The screen's top rows that went to the scrollback early, because the terminal had no room for them. */
  private readonly sentEarly: Row[] = [];

  /** `onStop` is called at Ctrl-C, and at Esc unless the machine has such a key. */
  constructor(
    private readonly keyboard: LiveKeyboard,
    private readonly onStop: () => void,
    private readonly host?: TerminalHost,
  ) {}

  show(display: Display): void {
    this.display = display;
    display.onScroll = (cells): void => this.scrollOut(cells);
    this.terminal = new Terminal({ host: this.host, render: (size) => this.render(display, size) });
    this.terminal.open();
    void this.listen(this.terminal);
  }

  refresh(): void {
    if (this.display?.changes !== this.changesDrawn) this.terminal?.refresh();
  }

  /** Shows our own words beside the screen, if the terminal has room there, until the next call. */
  annotate(paragraphs: readonly string[]): void {
    this.notes = paragraphs;
    this.changesDrawn = -1;
  }

  /** Resolves when a key is waiting, STOP is pressed or the time is up, or with false at Ctrl-D. */
  async awaitInput(milliseconds?: number): Promise<boolean> {
    this.refresh();
    this.isInputEnded = false;
    if (!this.keyboard.hasKeys) await this.waiting.sleep(milliseconds);
    // Keys that came before a Ctrl-D are still to be read.
    const isOpen = !this.isInputEnded || this.keyboard.hasKeys;
    // This lets the rest of a paste in first.
    await yieldToEvents();
    return isOpen;
  }

  /** Draws the last state and restores the terminal. */
  close(): void {
    this.view.pinnedRow = Infinity;
    this.notes = [];
    this.isClosing = true;
    this.waiting.wake();
    this.terminal?.drawFrame();
    this.terminal?.close();
    clearTimeout(this.moveTimer);
  }

  private async listen(terminal: Terminal): Promise<void> {
    for (;;) this.handle(await terminal.nextKey());
  }

  private handle(key: KeyName): void {
    if (key === 'escape' && this.keyboard.tap(key)) this.waiting.wake();
    else if (key === 'escape' || key === 'ctrl-c') {
      this.onStop();
      this.waiting.wake();
    } else if (key === 'ctrl-d') {
      this.isInputEnded = true;
      this.waiting.wake();
    } else if (Object.hasOwn(PINNING_KEYS, key)) {
      this.view.pinnedRow = PINNING_KEYS[key];
      this.terminal?.refresh();
    } else if (key !== '' && this.keyboard.tap(key)) {
      if (this.display?.cursor !== undefined) this.view.pinnedRow = undefined;
      this.waiting.wake();
    }
  }

  private render(display: Display, terminal: Size): Grid {
    const rows = rowsOf(display);
    this.changesDrawn = display.changes;
    this.height = Math.max(this.height, rowsInUse(display, rows));
    const size = { width: Math.min(display.columns, terminal.width), height: Math.min(this.height, terminal.height) };
    this.view.rowsAbove = this.sentEarly.filter((cells, row) => sameRow(cells, rows[row])).length;
    const frame = this.view.draw(display, size, rows);
    // Whoever scrolls back to read must find no gap above the view. A game's changing top row is not for reading.
    if (this.scrolled || display.cursor !== undefined || this.isClosing) this.sendRowsAboveView(rows);
    this.scrolled = false;
    clearTimeout(this.moveTimer);
    if (this.view.movePending) this.moveTimer = setTimeout(() => this.terminal?.refresh(), RETRY_MS);
    return withMargin(frame, this.notes, terminal);
  }

  private sendRowsAboveView(rows: readonly Row[]): void {
    for (const [row, cells] of rows.slice(0, this.view.top).entries()) {
      if (!sameRow(this.sentEarly[row], cells)) this.terminal?.scrollOut(gridOf([cells]));
      this.sentEarly[row] = cells;
    }
  }

  private scrollOut(cells: Row): void {
    this.scrolled = true;
    if (!sameRow(this.sentEarly.shift(), cells)) this.terminal?.scrollOut(gridOf([cells]));
  }
}

function sameRow(a: Row | undefined, b: Row | undefined): boolean {
  return a?.every(({ char, reverse }, column) => char === b?.[column]?.char && reverse === b[column].reverse) ?? false;
}
