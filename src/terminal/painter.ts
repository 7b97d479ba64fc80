import type { Cell, Grid, Point } from './grid.ts';
import { RESET_STYLE, styleSequence } from './style.ts';

export const SHOW_CURSOR = '\x1b[?25h';
export const HIDE_CURSOR = '\x1b[?25l';

const CORNER: Point = { x: 0, y: 0 };

/**
 * What to send to a terminal that shows `before`, so that it shows `after`: the changed cells and no others.
 *
 * Rows are reached from where the last painting left the cursor, so the picture may begin on any row. They are
 * painted from the top and entered by line feeds, so a picture that grows scrolls the terminal as printing would.
 * If `after` has no cursor, the hidden one is left at `rest`, which must be the corner of the next `before`.
 */
export function paint(before: Grid, after: Grid, colour: boolean, rest: Point = CORNER): string {
  const pen = new Pen(before.cursor ?? CORNER);
  const look = (cell: Cell): string => styleSequence(cell.style, colour);
  const width = Math.max(before.width, after.width);
  for (let y = 0; y < Math.max(before.height, after.height); y++) {
    for (let x = 0; x < width; x++) {
      const old = before.at(x, y);
      const cell = after.at(x, y);
      if (old.char === cell.char && (old.style === cell.style || look(old) === look(cell))) continue;
      pen.moveTo({ x, y });
      pen.print(cell.char, look(cell));
    }
  }
  pen.setStyle(RESET_STYLE);
  if (after.height > before.height) pen.moveTo({ x: 0, y: after.height - 1 });
  pen.moveTo(after.cursor ?? rest);
  if (pen.output === '' && !before.cursor === !after.cursor) return '';
  return (before.cursor ? HIDE_CURSOR : '') + pen.output + (after.cursor ? SHOW_CURSOR : '');
}

/** What takes the cursor from where painting `shown` left it to the start of one of its rows, or of one below. */
export function moveToRow(shown: Grid, y: number): string {
  const pen = new Pen(shown.cursor ?? CORNER);
  pen.moveTo({ x: 0, y });
  return pen.output;
}

/** Follows the terminal's cursor and style, to leave out what would change neither. */
class Pen {
  output = '';
  private x: number;
  private y: number;
  private style = RESET_STYLE;

  constructor({ x, y }: Point) {
    this.x = x;
    this.y = y;
  }

  moveTo({ x, y }: Point): void {
    if (y < this.y) this.output += `\x1b[${this.y - y}A`;
    if (y > this.y) {
      // A row that scrolls in takes the current background.
      this.setStyle(RESET_STYLE);
      this.output += '\r\n'.repeat(y - this.y);
      this.x = 0;
    }
    if (x !== this.x) this.output += x === 0 ? '\r' : `\x1b[${x + 1}G`;
    this.x = x;
    this.y = y;
  }

  setStyle(style: string): void {
    if (style !== this.style) this.output += style;
    this.style = style;
  }

  print(char: string, style: string): void {
    this.setStyle(style);
    this.output += char;
    this.x++;
  }
}
