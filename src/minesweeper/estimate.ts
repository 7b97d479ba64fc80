import type { Tile } from './board.ts';
import type { Clue } from './logic.ts';

const ROUNDS = 50;

/** Rough risks for a position too tangled to count: each clue in turn scales its tiles' odds to fit its mines. */
export function estimateRisks(clues: readonly Clue[], tiles: readonly Tile[], mines: number): Map<Tile, number> {
  const odds = new Map(tiles.map((tile) => [tile, mines / (tiles.length - mines)]));
  const oddsOf = (tile: Tile): number => odds.get(tile) ?? 0;
  const risk = (tile: Tile): number => oddsOf(tile) / (1 + oddsOf(tile));
  for (let round = 0; round < ROUNDS; round++) {
    for (const clue of [{ tiles, mines }, ...clues]) {
      const expected = clue.tiles.reduce((sum, tile) => sum + risk(tile), 0);
      for (const tile of clue.tiles) odds.set(tile, (oddsOf(tile) * clue.mines) / expected);
    }
  }
  return new Map(tiles.map((tile) => [tile, risk(tile)]));
}
