export const COLUMNS = 40;
export const ROWS = 25;
export const CELLS = COLUMNS * ROWS;
/** Two rows of the screen, which is as much as the editor takes. */
export const LONGEST_LINE = 2 * COLUMNS;
const SCREEN_ADDRESS = 0x8000;
export const BLANK = 32;
export const REVERSED = 128;

const SCREEN_MEMORY = 1024;
const LAST_ROW = ROWS - 1;
const SHORT_END = COLUMNS - 1;
const LONG_END = LONGEST_LINE - 1;
const STARTS_LINE = 128;

/**
 * What the ROM's editor keeps. A logical line is one row, or two that are linked. The numbers are bytes that a
 * program can POKE one by one, so they need not agree with each other, and a column wraps at 256.
 */
export interface ScreenState {
  /** The screen codes, and the 24 bytes after them that never show. */
  cells: Uint8Array;
  /** The high byte of each row's address, with bit 7 clear if the row continues the one above. */
  links: Uint8Array;
  /** The first row of the cursor's line. */
  row: number;
  lineAddress: number;
  /** The cursor's place in its line. */
  column: number;
  lastColumn: number;
  /** Where line input began. Going on to another line halves the row, so that it no longer matches. */
  inputRow: number;
  inputColumn: number;
  reverse: number;
  quote: number;
  /** How many inserted blanks are still to be filled. */
  inserts: number;
}

export const isScreenAddress = (address: number): boolean => address >> 12 === SCREEN_ADDRESS >> 12;

/** Screen memory repeats four times. */
export const cellAt = (address: number): number => address & (SCREEN_MEMORY - 1);

/** Screen memory and its linked lines, with the ROM's ways of moving between them, slips included. */
export class Screen {
  readonly state: ScreenState = {
    cells: new Uint8Array(SCREEN_MEMORY),
    links: new Uint8Array(ROWS),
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
  onScroll: ((codes: Uint8Array) => void) | undefined;

  constructor() {
    this.clear();
  }

  /** The screen code at a column of the cursor's line. */
  read(column: number): number {
    const address = this.state.lineAddress + column;
    return isScreenAddress(address) ? this.state.cells[cellAt(address)] : 0;
  }

  write(column: number, code: number): void {
    const address = this.state.lineAddress + column;
    if (isScreenAddress(address)) this.state.cells[cellAt(address)] = code;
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

  /** Moves past a character just written. A full line of one row takes over the row below. */
  advance(): void {
    const { state } = this;
    state.column = (state.column + 1) & 255;
    if (state.column <= state.lastColumn) return;
    if (state.lastColumn === LONG_END) {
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

  left(): void {
    if (this.atLineStart()) this.previousLineEnd();
    else this.state.column--;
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

  /** Removes the character before the cursor. */
  delete(): void {
    const { state } = this;
    if (this.atLineStart()) {
      if (this.previousLineEnd()) this.write(state.column, BLANK);
      return;
    }
    let column = --state.column;
    do {
      this.write(column, this.read((column + 1) & 255));
      column = (column + 1) & 255;
    } while (column !== state.lastColumn);
    this.write(column, BLANK);
  }

  /** Opens a blank at the cursor, if the line has room or can grow. */
  insert(): void {
    const { state } = this;
    if (this.read(state.lastColumn) !== BLANK || state.column === state.lastColumn) {
      if (state.lastColumn === LONG_END) return;
      this.insertRowBelow();
    }
    let column = state.lastColumn;
    do {
      this.write(column, this.read((column - 1) & 255));
      column = (column - 1) & 255;
    } while (column !== state.column);
    this.write(column, BLANK);
    state.inserts = (state.inserts + 1) & 255;
  }

  private startsLine(row: number): boolean {
    return this.state.links[row] >= STARTS_LINE;
  }

  private setStartsLine(row: number, starts: boolean): void {
    const { links } = this.state;
    links[row] = starts ? links[row] | STARTS_LINE : links[row] & ~STARTS_LINE;
  }

  /** The ROM tests the sign of the column less one. */
  private atLineStart(): boolean {
    return ((this.state.column - 1) & 128) !== 0;
  }

  private pointAt(row: number): void {
    this.state.row = row;
    this.state.lineAddress = ((this.state.links[row] | STARTS_LINE) << 8) | ((row * COLUMNS) & 255);
  }

  enterLine(row: number): void {
    const { state } = this;
    this.pointAt(row);
    state.lastColumn = row === LAST_ROW || this.startsLine(row + 1) ? SHORT_END : LONG_END;
    if (state.column >= COLUMNS) state.column -= COLUMNS;
  }

  /** Says whether there was a line above. */
  private previousLineEnd(): boolean {
    const { state } = this;
    state.column = 0;
    if (state.row === 0) return false;
    const short = state.row === 1 || this.startsLine(state.row - 1);
    this.pointAt(state.row - (short ? 1 : 2));
    state.column = state.lastColumn = short ? SHORT_END : LONG_END;
    return true;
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

  private insertRowBelow(): void {
    const { cells, row } = this.state;
    if (row >= LAST_ROW) {
      this.linkRowBelow();
      return;
    }
    const below = (row + 1) * COLUMNS;
    cells.copyWithin(below + COLUMNS, below, CELLS - COLUMNS).fill(BLANK, below, below + COLUMNS);
    for (let moved = LAST_ROW; moved > row + 1; moved--) this.setStartsLine(moved, this.startsLine(moved - 1));
    this.setStartsLine(row + 1, false);
    this.enterLine(row);
  }

  /** Scrolls the top line away, and gives the first row that came free. */
  private scroll(): number {
    const { cells } = this.state;
    const length = this.startsLine(1) ? COLUMNS : 2 * COLUMNS;
    if (this.onScroll) for (let at = 0; at < length; at += COLUMNS) this.onScroll(cells.slice(at, at + COLUMNS));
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
