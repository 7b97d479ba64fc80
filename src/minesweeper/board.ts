/** A tile's number, counted along each row from 0 at the top left. */
export type Tile = number;

export interface BoardSize {
  readonly width: number;
  readonly height: number;
  readonly mines: number;
}

export const LEVELS = {
  easy: { width: 10, height: 10, mines: 10 },
  medium: { width: 16, height: 16, mines: 40 },
  hard: { width: 24, height: 20, mines: 99 },
} as const satisfies Record<string, BoardSize>;

/** A board that cannot be dealt. The message says why. */
export class BoardError extends Error {}

/** Which tiles there are and how they touch, but not where the mines lie. */
export class Board implements BoardSize {
  readonly width: number;
  readonly height: number;
  readonly mines: number;
  readonly tiles: readonly Tile[];
  readonly neighbours: readonly (readonly Tile[])[];

  constructor({ width, height, mines }: BoardSize) {
    if (![width, height, mines].every((count) => Number.isInteger(count) && count >= 1)) {
      throw new BoardError('a board needs at least one column, one row and one mine');
    }
    this.width = width;
    this.height = height;
    this.mines = mines;
    this.tiles = Array.from({ length: width * height }, (_, tile) => tile);
    this.neighbours = this.tiles.map((tile) => this.around(tile));
  }

  tileAt(column: number, row: number): Tile | undefined {
    const onBoard = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return onBoard ? row * this.width + column : undefined;
  }

  columnOf(tile: Tile): number {
    return tile % this.width;
  }

  rowOf(tile: Tile): number {
    return Math.floor(tile / this.width);
  }

  countAround(tile: Tile, marked: ReadonlySet<Tile>): number {
    return this.neighbours[tile].filter((neighbour) => marked.has(neighbour)).length;
  }

  private around(tile: Tile): Tile[] {
    const found: Tile[] = [];
    for (const down of [-1, 0, 1]) {
      for (const across of [-1, 0, 1]) {
        const other = this.tileAt(this.columnOf(tile) + across, this.rowOf(tile) + down);
        if (other !== undefined && other !== tile) found.push(other);
      }
    }
    return found;
  }
}

/** What a player knows for a fact. Flags are opinions, so they are no part of it. */
export interface Position {
  readonly board: Board;
  /** By tile: the number it shows, or `undefined` while it is hidden. */
  readonly numbers: readonly (number | undefined)[];
  /** The mines will be laid around the next reveal. */
  readonly freeMove?: boolean;
}
