import type { Style } from './style.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Cell {
  readonly char: string;
  readonly style: Style;
}

const BLANK: Cell = { char: ' ', style: {} };

/** A control could command the terminal, and any width but one would shift the rest of the row. */
function oneColumn(char: string): string {
  if (char >= ' ' && char <= '~') return char;
  // These are slow to build, so they stand where most runs never come.
  const noColumn = /[\p{Cc}\p{Cf}\p{Cs}\p{M}\p{Zl}\p{Zp}]/u;
  const twoColumns =
    /[\p{Emoji_Presentation}\u1100-\u11ff\u2329\u232a\u2e80-\ua4cf\ua960-\ua97f\uac00-\ud7ff\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2ff}\u{1f200}-\u{1f2ff}\u{20000}-\u{3ffff}]/u;
  return noColumn.test(char) || twoColumns.test(char) ? '\ufffd' : char;
}

/** A picture made of characters, with 0,0 at the top left. Whatever is drawn outside it is cut off. */
export class Grid implements Size {
  readonly width: number;
  readonly height: number;
  /** Where the terminal's own cursor shows. Without one it is hidden. */
  cursor?: Point;
  private readonly cells: Cell[];

  constructor(width: number, height: number) {
    this.width = Math.max(0, width);
    this.height = Math.max(0, height);
    this.cells = new Array<Cell>(this.width * this.height).fill(BLANK);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && x < this.width && y >= 0 && y < this.height;
  }

  at(x: number, y: number): Cell {
    return this.contains(x, y) ? this.cells[y * this.width + x] : BLANK;
  }

  /** Draws any text, trusted or not, one code point to a cell. Returns the column after it. */
  write(x: number, y: number, text: string, style: Style = BLANK.style): number {
    let column = x;
    for (const char of text) this.put(column++, y, { char: oneColumn(char), style });
    return column;
  }

  /** Copies another grid, and its cursor, with its top left at x,y. This keeps a pane within its bounds. */
  draw(x: number, y: number, source: Grid): this {
    for (let row = 0; row < source.height; row++) {
      for (let column = 0; column < source.width; column++) this.put(x + column, y + row, source.at(column, row));
    }
    const cursor = source.cursor;
    if (cursor && source.contains(cursor.x, cursor.y) && this.contains(x + cursor.x, y + cursor.y)) {
      this.cursor = { x: x + cursor.x, y: y + cursor.y };
    }
    return this;
  }

  private put(x: number, y: number, cell: Cell): void {
    if (this.contains(x, y)) this.cells[y * this.width + x] = cell;
  }
}
