import type { Cell, Display } from '../hardware/display.ts';
import { Grid, type Size } from './grid.ts';
import type { Style } from './style.ts';

export type Row = readonly Cell[];

/** How long a row stays in view after it was active, so that a game at both edges does not shake the view. */
const STEADY_MS = 1000;
const styles = new Map<string, Style>();

/** Equal styles are one object, which spares the painter from comparing them. */
function styleOf({ reverse, colour: foreground, background }: Cell): Style {
  const key = `${reverse} ${foreground} ${background}`;
  const style = styles.get(key) ?? { reverse, foreground, background };
  styles.set(key, style);
  return style;
}

const isBlank = ({ char, reverse, background }: Cell): boolean => char === ' ' && !reverse && background === undefined;

/** Rows of a machine's screen as a picture. */
export function gridOf(rows: readonly Row[]): Grid {
  const grid = new Grid(rows[0]?.length ?? 0, rows.length);
  for (const [y, cells] of rows.entries()) {
    for (const [x, cell] of cells.entries()) if (!isBlank(cell)) grid.write(x, y, cell.char, styleOf(cell));
  }
  return grid;
}

export function rowsOf(display: Display): Row[] {
  return Array.from({ length: display.rows }, (_, row) => display.cells(row));
}

const cursorRow = ({ cursor, columns }: Display): number | undefined =>
  cursor === undefined ? undefined : Math.floor(cursor / columns);

/** How many rows, from the top, hold everything that shows. */
export function rowsInUse(display: Display, rows: readonly Row[]): number {
  const lastWritten = rows.findLastIndex((cells) => !cells.every(isBlank));
  return Math.max(lastWritten, cursorRow(display) ?? -1) + 1;
}

/** A window on a machine's screen. One that is too small follows the cursor, or the latest POKE. */
export class ScreenView {
  /** The first row that shows. */
  top = 0;
  /** Whether the last drawing put off a move, so that another is due though nothing changes. */
  movePending = false;
  /** A row to keep in view whatever happens. */
  pinnedRow: number | undefined;
  /** How many top rows can be read just above the window, so that it need not go back for them. */
  rowsAbove = 0;
  private readonly activeAt: number[] = [];
  private changesSeen = 0;

  /** A picture of that size, to `draw` into a larger grid. */
  draw(display: Display, { width, height }: Size, rows: readonly Row[] = rowsOf(display)): Grid {
    this.follow(display, height, rowsInUse(display, rows));
    const screen = gridOf(rows);
    const y = cursorRow(display);
    if (y !== undefined) screen.cursor = { x: (display.cursor ?? 0) % display.columns, y };
    const left = Math.max(0, (screen.cursor?.x ?? 0) - width + 1);
    return new Grid(width, height).draw(-left, -this.top, screen);
  }

  private follow(display: Display, height: number, used: number): void {
    const now = performance.now();
    const urgentRow = this.pinnedRow ?? cursorRow(display);
    // Nothing is hidden for the sake of blank rows at the bottom.
    const row = Math.min(urgentRow ?? display.activeRow, used - 1);
    const wanted = Math.max(0, row - height + 1, Math.min(this.top, row, Math.max(used - height, this.rowsAbove)));
    const top = Math.min(this.top, Math.max(0, display.rows - height));
    const leaving =
      wanted > top ? this.activeAt.slice(top, wanted) : this.activeAt.slice(wanted + height, top + height);
    this.movePending = urgentRow === undefined && leaving.some((time) => now - time < STEADY_MS);
    this.top = this.movePending ? top : wanted;
    if (display.changes !== this.changesSeen) this.activeAt[display.activeRow] = now;
    this.changesSeen = display.changes;
  }
}
