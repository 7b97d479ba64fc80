import { clamp } from 'es-toolkit';
import type { Tile } from '../../minesweeper/board.ts';
import type { Game } from '../../minesweeper/game.ts';
import { COLUMN_LETTERS } from '../../minesweeper/notation.ts';
import type { Point, Size } from '../../terminal/grid.ts';
import { Grid } from '../../terminal/grid.ts';
import type { Style } from '../../terminal/style.ts';
import { rowLabel, tileCell } from './appearance.ts';

const LEFT = rowLabel(0).length;
const TOP = 1;
const TILE_WIDTH = 2;

/** As much of a board as fits, scrolled to keep the selected tile in sight. */
export class BoardView {
  private first: Point = { x: 0, y: 0 };
  private shown: Size = { width: 0, height: 0 };

  get rows(): number {
    return this.shown.height;
  }

  draw(game: Game, selected: Tile, room: Size): Grid {
    const { board } = game;
    const [column, row] = [board.columnOf(selected), board.rowOf(selected)];
    const width = clamp(Math.floor((room.width - LEFT) / TILE_WIDTH), 1, board.width);
    const height = clamp(room.height - TOP, 1, board.height);
    const first = {
      x: clamp(clamp(this.first.x, column - width + 1, column), 0, board.width - width),
      y: clamp(clamp(this.first.y, row - height + 1, row), 0, board.height - height),
    };
    this.first = first;
    this.shown = { width, height };

    const grid = new Grid(room.width, TOP + height);
    const label = (current: boolean): Style => ({ bold: current, dim: !current });
    for (let x = 0; x < width; x++) {
      grid.write(LEFT + x * TILE_WIDTH, 0, COLUMN_LETTERS[first.x + x], label(first.x + x === column));
    }
    for (let y = 0; y < height; y++) {
      grid.write(0, TOP + y, rowLabel(first.y + y), label(first.y + y === row));
      for (let x = 0; x < width; x++) {
        const tile = (first.y + y) * board.width + first.x + x;
        const { char, style } = tileCell(game, tile);
        grid.write(LEFT + x * TILE_WIDTH, TOP + y, char, tile === selected ? { ...style, reverse: true } : style);
      }
    }

    if (first.y > 0) grid.write(LEFT - 2, TOP, '↑');
    if (first.y + height < board.height) grid.write(LEFT - 2, TOP + height - 1, '↓');
    if (first.x > 0) grid.write(LEFT - 1, 0, '←');
    if (first.x + width < board.width) grid.write(LEFT + width * TILE_WIDTH - 1, 0, '→');
    return grid;
  }

  /** The column and row of the board that were last drawn at a point of the grid. */
  squareAt(point: Point): Point | undefined {
    const x = Math.floor((point.x - LEFT) / TILE_WIDTH);
    const y = point.y - TOP;
    const inView = x >= 0 && x < this.shown.width && y >= 0 && y < this.shown.height;
    return inView ? { x: this.first.x + x, y: this.first.y + y } : undefined;
  }
}
