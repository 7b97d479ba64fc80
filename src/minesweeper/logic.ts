import type { Position, Tile } from './board.ts';

/** What the number on `source` still says: that so many of these tiles are mines. */
export interface Clue {
  readonly source: Tile;
  readonly tiles: readonly Tile[];
  readonly mines: number;
}

/** What follows from one clue, or from it together with an `other` that overlaps it. */
export interface Deduction {
  readonly clue: Clue;
  readonly other?: Clue;
  readonly safe: readonly Tile[];
  readonly mines: readonly Tile[];
}

interface Tiles {
  has(tile: Tile): boolean;
}

export function undecidedTiles({ board, numbers }: Position, knownMines: Tiles): Tile[] {
  return board.tiles.filter((tile) => numbers[tile] === undefined && !knownMines.has(tile));
}

export function cluesOf({ board, numbers }: Position, knownMines: Tiles): Clue[] {
  const clues: Clue[] = [];
  for (const source of board.tiles) {
    let mines = numbers[source];
    if (mines === undefined) continue;
    const tiles: Tile[] = [];
    for (const tile of board.neighbours[source]) {
      if (numbers[tile] !== undefined) continue;
      if (knownMines.has(tile)) mines--;
      else tiles.push(tile);
    }
    if (tiles.length > 0) clues.push({ source, tiles, mines });
  }
  return clues;
}

export function cluesByTile(clues: readonly Clue[]): Map<Tile, Clue[]> {
  const byTile = new Map<Tile, Clue[]>();
  for (const clue of clues) {
    for (const tile of clue.tiles) byTile.set(tile, [...(byTile.get(tile) ?? []), clue]);
  }
  return byTile;
}

/** One round of the reasoning that people do: from single numbers, or failing that from pairs. */
export function deduce(clues: readonly Clue[]): Deduction[] {
  const found: Deduction[] = [];
  for (const clue of clues) {
    if (clue.mines === 0) found.push({ clue, safe: clue.tiles, mines: [] });
    else if (clue.mines === clue.tiles.length) found.push({ clue, safe: [], mines: clue.tiles });
  }
  return found.length > 0 ? found : deduceFromPairs(clues);
}

function deduceFromPairs(clues: readonly Clue[]): Deduction[] {
  const byTile = cluesByTile(clues);
  const found: Deduction[] = [];
  for (const clue of clues) {
    for (const other of new Set(clue.tiles.flatMap((tile) => byTile.get(tile) ?? []))) {
      // Even with mines on all the tiles it has to itself, `other` needs every mine that `clue` has to give.
      const mines = other.tiles.filter((tile) => !clue.tiles.includes(tile));
      if (other.mines - mines.length !== clue.mines) continue;
      const safe = clue.tiles.filter((tile) => !other.tiles.includes(tile));
      if (safe.length + mines.length > 0) found.push({ clue, other, safe, mines });
    }
  }
  return found;
}
