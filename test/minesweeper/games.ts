import fc from 'fast-check';
import { Board, type Position } from '../../src/minesweeper/board.ts';
import { type Dealing, deal } from '../../src/minesweeper/deal.ts';
import { Game } from '../../src/minesweeper/game.ts';
import { seededRandom } from '../../src/minesweeper/random.ts';

/** A game before its first move, and the mines that it will have if that move reveals `first`. */
export function dealt(width: number, height: number, count: number, dealing: Dealing, seed: number, first = 0) {
  const board = new Board({ width, height, mines: count });
  const game = new Game(board, dealing, seededRandom(seed));
  return { board, game, first, mines: deal(board, dealing, first, seededRandom(seed)) };
}

/** The arguments of `dealt`. */
export function deals(dealing: Dealing, smallest: number, largest: number, densest = 1) {
  const side = fc.integer({ min: smallest, max: largest });
  return fc.tuple(side, side).chain(([width, height]) => {
    const tiles = width * height;
    const room = Math.min(Math.ceil(tiles * densest), tiles - (dealing === 'classic' ? 1 : 9));
    const [count, first] = [fc.integer({ min: 1, max: room }), fc.nat(tiles - 1)];
    return fc.tuple(fc.constant(width), fc.constant(height), count, fc.constant(dealing), fc.nat(), first);
  });
}

/** Worked out apart from `Board`, so that it can check it. */
export function touching(width: number, a: number, b: number) {
  return a !== b && Math.abs((a % width) - (b % width)) <= 1 && Math.abs(((a / width) | 0) - ((b / width) | 0)) <= 1;
}

export function position(mines: number, ...rows: string[]): Position {
  const numbers = [...rows.join('')].map((char) => (char === '#' ? undefined : Number(char)));
  return { board: new Board({ width: rows[0].length, height: rows.length, mines }), numbers };
}
