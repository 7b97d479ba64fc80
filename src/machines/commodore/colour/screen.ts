import { BLANK } from '../control-codes.ts';
import type { LinkedScreen } from '../editor.ts';
import { Cell, type Cells, cellsIn } from './cells.ts';

export const COLOUR_CELLS = 1024;
const STARTS_LINE = 128;

export interface ScreenLayout {
  readonly columns: number;
  readonly rows: number;
  /** How many characters a line of linked rows can hold. */
  readonly longestLine: number;
  /** The address of colour memory. */
  readonly colourAddress: number;
  /** The colour of a cleared cell, if it is not the cursor's. */
  readonly blankColour?: number;
  /** Whether the pointer into colour memory moves with the cursor, or only when something is written. */
  readonly colourFollowsCursor: boolean;
  /** How many of the colours have a control code. */
  readonly colourCodes: number;
  /** The VIC-20 reads a prompt back with the answer if the prompt ran on into a second row. */
  readonly rereadsLongPrompt: boolean;
}

/** The screen of a VIC-20 or a C64, with the KERNAL's ways of moving over it, slips included. */
export class Screen implements LinkedScreen {
  /** It is all in RAM. Unlike the PET's, `row` is the cursor's own, which may be a later one of its line. */
  readonly state: Cells;
  onScroll?: (row: number) => void;

  constructor(
    readonly ram: Uint8Array,
    readonly colours: Uint8Array,
    readonly layout: ScreenLayout,
  ) {
    this.state = cellsIn(ram);
  }

  /** The address of a column of the cursor's line. */
  addressOf(column: number): number {
    return (this.ram[Cell.lineAddress] + (this.ram[Cell.lineAddress + 1] << 8) + (column & 255)) & 0xffff;
  }

  read(column: number): number {
    return this.ram[this.addressOf(column)];
  }

  write(column: number, code: number, colour = this.state.colour): void {
    this.followWithColour();
    this.store(column, code, colour);
  }

  copy(from: number, to: number): void {
    this.write(to, this.read(from), this.colours[this.addressOf(from) % COLOUR_CELLS]);
  }

  clear(): void {
    const { ram } = this;
    const { rows, columns } = this.layout;
    for (let row = 0; row <= rows; row++) {
      ram[Cell.links + row] = (this.state.screenPage | STARTS_LINE) + ((row * columns) >> 8);
    }
    ram[Cell.links + rows + 1] = 255;
    for (let row = rows - 1; row >= 0; row--) this.clearRow(row);
    this.home();
  }

  clearRow(row: number): void {
    const { columns, blankColour } = this.layout;
    const address = this.pointAt(row);
    const cell = address % COLOUR_CELLS;
    this.followWithColour();
    this.ram.fill(BLANK, address, address + columns);
    this.colours.fill((blankColour ?? this.state.colour) & 15, cell, cell + columns);
  }

  /** Puts the cursor on a row, and finds the line that the row belongs to. */
  moveTo(row: number, column: number): void {
    const { columns } = this.layout;
    this.state.row = row;
    this.state.column = column;
    let first = this.state.row;
    while (!this.startsLine(first)) {
      this.state.column += columns;
      if (--first & 128) break;
    }
    this.pointAt(first);
    if (this.layout.colourFollowsCursor) this.followWithColour();
    let length = columns;
    for (let next = first + 1; !this.startsLine(next); length += columns) if (++next & 128) break;
    this.state.lastColumn = length - 1;
  }

  home(): void {
    this.moveTo(0, 0);
  }

  advance(): void {
    const { state } = this;
    const { row } = state;
    this.stepForward();
    if (state.column <= state.lastColumn) return;
    if (this.isLongest()) this.leaveLine();
    else if (state.pushesDown) this.growLine(row);
    else this.extendLine();
  }

  right(): void {
    const atEnd = this.state.column >= this.state.lastColumn;
    this.stepForward();
    if (atEnd) this.leaveLine();
  }

  down(): void {
    const { state, layout } = this;
    const below = (state.column + layout.columns) & 255;
    if (below <= state.lastColumn) {
      state.row++;
      state.column = below;
    } else {
      state.column = below % layout.columns;
      this.nextLine();
    }
  }

  up(): void {
    const { state, layout } = this;
    if (state.row === 0) return;
    state.row--;
    if (state.column >= layout.columns) state.column -= layout.columns;
    else this.moveTo(state.row, state.column);
  }

  nextLine(): void {
    this.state.inputRow >>= 1;
    let { row } = this.state;
    for (let tries = 0; tries < 256; tries++) {
      row = (row + 1) & 255;
      if (row === this.layout.rows) {
        this.scroll();
        row = this.state.row;
      }
      if (this.startsLine(row)) break;
    }
    this.moveTo(row, this.state.column);
  }

  isAtLineStart(): boolean {
    return this.state.column === 0;
  }

  stepBack(): void {
    if (this.startsRow(this.state.column--)) this.state.row--;
  }

  toPreviousLine(code?: number): void {
    const { state } = this;
    if (state.row === 0) return;
    this.moveTo(state.row - 1, 0);
    state.column = state.lastColumn;
    if (code) this.store(state.column, code, state.colour);
  }

  isLongest(): boolean {
    return this.state.lastColumn === this.layout.longestLine - 1;
  }

  /** `held` is any row of the line. */
  growLine(held: number = this.state.row): void {
    const { rows } = this.layout;
    let added = held + 1;
    while (added < 256 && !this.startsLine(added)) added++;
    if (added >= rows) {
      added -= this.scroll();
      this.state.row--;
    } else {
      for (let row = rows - 1; row > added; row--) this.copyRow(row - 1, row);
      this.clearRow(added);
      for (let row = rows - 1; row > added; row--) this.setStartsLine(row, this.startsLine(row - 1));
    }
    this.link(added);
  }

  isOnInputLine(): boolean {
    const { row, inputRow } = this.state;
    if (inputRow & 128) return false;
    return (row === inputRow && !this.layout.rereadsLongPrompt) || this.pointAtLineOf(row) === inputRow;
  }

  /** Scrolls the top line away, and gives its count of rows. The cursor's row is left one too low. */
  scroll(): number {
    const { rows } = this.layout;
    let count = 0;
    do {
      this.onScroll?.(0);
      for (let row = 0; row < rows - 1; row++) this.copyRow(row + 1, row);
      this.clearRow(rows - 1);
      for (let row = 0; row < rows; row++) this.setStartsLine(row, row === rows - 1 || this.startsLine(row + 1));
    } while (++count < rows && !this.startsLine(0));
    this.state.row -= count - 1;
    this.state.inputRow -= count;
    return count;
  }

  /** Points at the start of a row, and gives its address. */
  pointAt(row: number): number {
    const address = this.rowAddress(row);
    this.ram[Cell.lineAddress] = address;
    this.ram[Cell.lineAddress + 1] = address >> 8;
    return address;
  }

  followWithColour(): void {
    const { ram } = this;
    ram[Cell.colourAddress] = ram[Cell.lineAddress];
    ram[Cell.colourAddress + 1] = (ram[Cell.lineAddress + 1] & 3) | (this.layout.colourAddress >> 8);
  }

  private startsRow(column: number): boolean {
    return column % this.layout.columns === 0 && column < this.layout.longestLine;
  }

  private stepForward(): void {
    const { state, layout } = this;
    const endsRow = this.startsRow(state.column + 1 - layout.columns);
    if (endsRow && state.row !== layout.rows) state.row++;
    state.column++;
  }

  private leaveLine(): void {
    this.state.row--;
    this.nextLine();
    this.state.column = 0;
  }

  /** Lets the cursor's line take over the row that the cursor has just reached. */
  private extendLine(): void {
    if (this.state.row >= this.layout.rows) {
      this.scroll();
      this.state.row--;
    }
    this.link(this.state.row);
  }

  /** Points at the line that a row belongs to, and gives its first row. */
  private pointAtLineOf(row: number): number {
    let first = row & 255;
    while (!this.startsLine(first)) {
      first = (first - 1) & 255;
      if (first === 0) break;
    }
    this.pointAt(first);
    return first;
  }

  /** As `write`, wherever the pointer into colour memory was left. */
  private store(column: number, code: number, colour: number): void {
    const { ram } = this;
    ram[this.addressOf(column)] = code;
    this.colours[(ram[Cell.colourAddress] + (ram[Cell.colourAddress + 1] << 8) + column) % COLOUR_CELLS] = colour & 15;
  }

  private copyRow(from: number, to: number): void {
    const { columns } = this.layout;
    const source = this.rowAddress(from);
    const target = this.rowAddress(to);
    this.ram.copyWithin(target, source, source + columns);
    this.colours.copyWithin(target % COLOUR_CELLS, source % COLOUR_CELLS, (source % COLOUR_CELLS) + columns);
  }

  private link(row: number): void {
    this.setStartsLine(row, false);
    this.setStartsLine(row + 1, true);
    this.state.lastColumn += this.layout.columns;
    this.pointAtLineOf(row);
  }

  private rowAddress(row: number): number {
    const page = (this.ram[(Cell.links + row) & 255] & 3) | this.state.screenPage;
    return (page << 8) | ((row * this.layout.columns) & 255);
  }

  private startsLine(row: number): boolean {
    return this.ram[(Cell.links + row) & 255] >= STARTS_LINE;
  }

  private setStartsLine(row: number, starts: boolean): void {
    const at = (Cell.links + row) & 255;
    this.ram[at] = starts ? this.ram[at] | STARTS_LINE : this.ram[at] & ~STARTS_LINE;
  }
}
