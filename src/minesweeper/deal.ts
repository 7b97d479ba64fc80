import { type Board, BoardError, type Tile } from './board.ts';
import { makeSolvable } from './no-guess.ts';
import { type Random, sample } from './random.ts';

/** `classic` ignores the first reveal, `opening` keeps it and its neighbours clear, `no-guess` also suits logic. */
export type Dealing = 'classic' | 'opening' | 'no-guess';

/** Throws unless the mines fit, wherever the first reveal may be. */
export function checkRoom({ width, height, mines }: Board, dealing: Dealing): void {
  const classic = dealing === 'classic';
  const room = width * height - (classic ? 1 : Math.min(3, width) * Math.min(3, height));
  if (mines <= room) return;
  const why = classic ? 'one tile must be safe' : 'the first reveal and its neighbours must be safe';
  throw new BoardError(`too many mines: ${width}x${height} has room for ${room}, not ${mines}, because ${why}`);
}

export function deal(board: Board, dealing: Dealing, first: Tile, random: Random): Set<Tile> {
  const opening = dealing === 'classic' ? [] : [first, ...board.neighbours[first]];
  const allowed = board.tiles.filter((tile) => !opening.includes(tile));
  const scatter = (): Set<Tile> => new Set(sample(allowed, board.mines, random));
  return dealing === 'no-guess' ? makeSolvable(board, opening, scatter, random) : scatter();
}
