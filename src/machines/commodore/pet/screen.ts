import { BLANK } from '../control-codes.ts';
import type { LinkedScreen } from '../editor.ts';

export const COLUMNS = 40;
export const ROWS = 25;
export const CELLS = COLUMNS * ROWS;
/** Two rows of the screen, which is as much as the editor takes. */
export const LONGEST_LINE = 2 * COLUMNS;
const SCREEN_ADDRESS = 0x8000;

const SCREEN_MEMORY = 1024;
const LAST_ROW = ROWS - 1;
const SHORT_END = COLUMNS - 1;
const LONG_END = LONGEST_LINE - 1;
const STARTS_LINE = 128;

const isScreenAddress = (address: number): boolean => address >> 12 === SCREEN_ADDRESS >> 12;

/** Screen memory repeats four times. */
export const cellAt = (address: number): number => address & (SCREEN_MEMORY - 1);

/** The PET's screen memory, with the ROM's ways of moving over it, slips included. A line has one row or two. */
export class Screen implements LinkedScreen {
  readonly state = {
    /** The screen codes, and the 24 bytes after them that never show. */
    cells: new Uint8Array(SCREEN_MEMORY),
    /** The high byte of each row's address, with bit 7 clear if the row continues the one above. */
    links: new Uint8Array(ROWS),
    /** The first row of the cursor's line. */
    row: 0,
    lineAddress: 0,
    column: 0,
    lastColumn: 0,
    inputRow: 1,
    inputColumn: 0,
    reverse: 0,
    quote: 0,
    inserts: 0,
  };
  onScroll?: (row: number) => void;

  constructor() {
    this.clear();
  }

  read(column: number): number {
    const address = this.state.lineAddress + column;
    return isScreenAddress(address) ? this.state.cells[cellAt(address)] : 0;
  }

  write(column: number, code: number): void {
    const address = this.state.lineAddress + column;
    if (isScreenAddress(address)) this.state.cells[cellAt(address)] = code;
  }

  copy(from: number, to: number): void {
    this.write(to, this.read(from));
  }

  clear(): void {
    const { cells, links } = this.state;
    cells.fill(BLANK);
    for (let row = 0; row < ROWS; row++) links[row] = (SCREEN_ADDRESS + row * COLUMNS) >> 8;
    this.state.reverse = 0;
    this.home();
  }

  home(): void {
    this.state.column = 0;
    this.enterLine(0);
  }

  advance(): void {
    const { state } = this;
    state.column = (state.column + 1) & 255;
    if (state.column <= state.lastColumn) return;
    if (this.isLongest()) {
      this.endLongLine();
      this.nextLine();
      state.column = 0;
    } else {
      this.linkRowBelow();
    }
  }

  right(): void {
    if (this.state.column++ < this.state.lastColumn) return;
    this.nextLine();
    this.state.column = 0;
  }

  down(): void {
    const below = (this.state.column + COLUMNS) & 255;
    if (below <= this.state.lastColumn) this.state.column = below;
    else this.nextLine();
  }

  up(): void {
    const { state } = this;
    if (state.column >= COLUMNS) {
      state.column -= COLUMNS;
    } else if (state.row > 0 && this.startsLine(state.row - 1)) {
      this.enterLine(state.row - 1);
    } else if (state.row > 1) {
      this.enterLine(state.row - 2);
      state.column += COLUMNS;
    }
  }

  nextLine(): void {
    const { state } = this;
    state.inputRow >>= 1;
    let { row } = state;
    do {
      row = (row + 1) & 255;
      if (row >= ROWS) row = this.scroll();
    } while (!this.startsLine(row));
    this.enterLine(row);
  }

  /** The ROM tests the sign of the column less one. */
  isAtLineStart(): boolean {
    return ((this.state.column - 1) & 128) !== 0;
  }

  stepBack(): void {
    this.state.column--;
  }

  toPreviousLine(code?: number): void {
    const { state } = this;
    state.column = 0;
    if (state.row === 0) return;
    const short = state.row === 1 || this.startsLine(state.row - 1);
    this.pointAt(state.row - (short ? 1 : 2));
    state.column = state.lastColumn = short ? SHORT_END : LONG_END;
    if (code) this.write(state.column, code);
  }

  isLongest(): boolean {
    return this.state.lastColumn === LONG_END;
  }

  growLine(): void {
    const { cells, row } = this.state;
    if (row >= LAST_ROW) return this.linkRowBelow();
    const below = (row + 1) * COLUMNS;
    cells.copyWithin(below + COLUMNS, below, CELLS - COLUMNS).fill(BLANK, below, below + COLUMNS);
    for (let moved = LAST_ROW; moved > row + 1; moved--) this.setStartsLine(moved, this.startsLine(moved - 1));
    this.setStartsLine(row + 1, false);
    this.enterLine(row);
  }

  isOnInputLine(): boolean {
    return this.state.inputRow === this.state.row;
  }

  enterLine(row: number): void {
    const { state } = this;
    this.pointAt(row);
    state.lastColumn = row === LAST_ROW || this.startsLine(row + 1) ? SHORT_END : LONG_END;
    if (state.column >= COLUMNS) state.column -= COLUMNS;
  }

  private startsLine(row: number): boolean {
    return this.state.links[row] >= STARTS_LINE;
  }

  private setStartsLine(row: number, starts: boolean): void {
    const { links } = this.state;
    links[row] = starts ? links[row] | STARTS_LINE : links[row] & ~STARTS_LINE;
  }

  private pointAt(row: number): void {
    this.state.row = row;
    this.state.lineAddress = ((this.state.links[row] | STARTS_LINE) << 8) | ((row * COLUMNS) & 255);
  }

  private endLongLine(): void {
    if (this.state.row + 2 < ROWS) this.setStartsLine(this.state.row + 2, true);
  }

  private linkRowBelow(): void {
    const { state } = this;
    const { column } = state;
    if (state.row >= LAST_ROW) state.row = Math.max(this.scroll() - 1, 0);
    this.setStartsLine(state.row + 1, false);
    this.endLongLine();
    this.enterLine(state.row);
    state.column = column;
  }

  /** Scrolls the top line away, and gives the first row that came free. */
  private scroll(): number {
    const { cells } = this.state;
    const length = this.startsLine(1) ? COLUMNS : 2 * COLUMNS;
    for (let row = 0; row < length / COLUMNS; row++) this.onScroll?.(row);
    // The ROM's copy runs on into the mirror of the screen, which the hidden bytes then show.
    cells.copyWithin(0, length).copyWithin(SCREEN_MEMORY - length, 0, length);
    cells.fill(BLANK, CELLS - length, CELLS);
    let free = ROWS;
    do {
      free--;
      for (let row = 0; row < ROWS; row++) this.setStartsLine(row, row === LAST_ROW || this.startsLine(row + 1));
    } while (!this.startsLine(0));
    return free;
  }
}
