import type { LinkedScreen } from '../editor.ts';
import { ScreenMemory } from './screen-memory.ts';

/** The KERNAL's ways of moving over the screen of a VIC-20 or a C64, slips included. */
export class Screen extends ScreenMemory implements LinkedScreen {
  onScroll?: (row: number) => void;

  clear(): void {
    this.resetLinks();
    for (let row = this.layout.rows - 1; row >= 0; row--) this.clearRow(row);
    this.home();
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

  private link(row: number): void {
    this.setStartsLine(row, false);
    this.setStartsLine(row + 1, true);
    this.state.lastColumn += this.layout.columns;
    this.pointAtLineOf(row);
  }
}
