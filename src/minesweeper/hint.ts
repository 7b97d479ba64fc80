import type { Board, Position, Tile } from './board.ts';
import { estimateRisks } from './estimate.ts';
import { type Clue, cluesOf, type Deduction, deduce, undecidedTiles } from './logic.ts';
import { countLayouts } from './odds.ts';

/** The tiles proved to be mines, each with its proof. */
export type Proofs = ReadonlyMap<Tile, Deduction>;

export type Hint = { readonly tile: Tile } & (
  | { readonly kind: 'free-move' }
  | { readonly kind: 'deduced'; readonly deduction: Deduction; readonly mines: Proofs }
  | { readonly kind: 'all-mines-found' }
  | { readonly kind: 'clear-in-every-layout' }
  | { readonly kind: 'guess'; readonly risk: number; readonly withMine: bigint; readonly layouts: bigint }
  | { readonly kind: 'estimate'; readonly risk: number }
);

/** The safest tile in a game that is not over, with the simplest reason that will do. */
export function hint(position: Position): Hint {
  const { board } = position;
  if (position.freeMove) return { kind: 'free-move', tile: openingTile(board) };
  const mines = new Map<Tile, Deduction>();
  for (;;) {
    const clues = cluesOf(position, mines);
    const deductions = deduce(clues);
    if (deductions.length === 0) return weigh(board, clues, undecidedTiles(position, mines), board.mines - mines.size);
    const deduction = deductions.find(({ safe }) => safe.length > 0);
    if (deduction) return { kind: 'deduced', tile: deduction.safe[0], deduction, mines };
    for (const proof of deductions) {
      for (const tile of proof.mines) mines.set(tile, proof);
    }
  }
}

/** Far enough from the edges to open a large area, and near enough to a corner to settle it early. */
function openingTile({ width, height }: Board): Tile {
  return Math.min(3, height >> 1) * width + Math.min(3, width >> 1);
}

function weigh(board: Board, clues: readonly Clue[], tiles: readonly Tile[], mines: number): Hint {
  if (mines === 0) return { kind: 'all-mines-found', tile: tiles[0] };
  const odds = countLayouts(clues, tiles, mines);
  if (!odds) {
    const [tile, risk] = [...estimateRisks(clues, tiles, mines)].reduce((a, b) => (b[1] < a[1] ? b : a));
    return { kind: 'estimate', tile, risk };
  }
  const { layouts } = odds;
  const withMine = [...odds.withMine.values()].sort((a, b) => Number(a - b))[0];
  const safest = tiles.filter((tile) => odds.withMine.get(tile) === withMine);
  if (withMine === 0n) return { kind: 'clear-in-every-layout', tile: safest[0] };

  // Of equally safe tiles, the one likeliest to have no unknown mine beside it is likeliest to open new ground.
  const risks = new Map([...odds.withMine].map(([tile, count]) => [tile, ratio(count, layouts)]));
  const chanceOfOpening = (tile: Tile): number => {
    const unknown = board.neighbours[tile].map((other) => risks.get(other) ?? 1).filter((risk) => risk < 1);
    return unknown.length === 0 ? 0 : unknown.reduce((chance, risk) => chance * (1 - risk), 1);
  };
  const tile = safest.reduce((a, b) => (chanceOfOpening(b) > chanceOfOpening(a) ? b : a));
  return { kind: 'guess', tile, risk: ratio(withMine, layouts), withMine, layouts };
}

/** The counts themselves can be too large for a double. */
function ratio(part: bigint, whole: bigint): number {
  return Number((part << 128n) / whole) / 2 ** 128;
}
