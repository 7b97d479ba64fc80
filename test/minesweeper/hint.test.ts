import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Position } from '../../src/minesweeper/board.ts';
import { explain } from '../../src/minesweeper/explain.ts';
import { hint } from '../../src/minesweeper/hint.ts';
import { cluesOf, undecidedTiles } from '../../src/minesweeper/logic.ts';
import { countLayouts } from '../../src/minesweeper/odds.ts';
import { deals, dealt, position, touching } from './games.ts';

const NONE = new Set<number>();
const odds = (seen: Position) => countLayouts(cluesOf(seen, NONE), undecidedTiles(seen, NONE), seen.board.mines);

function* subsets(items: number[], size: number): Generator<number[]> {
  if (size === 0) return yield [];
  for (const [i, item] of items.entries()) {
    for (const rest of subsets(items.slice(i + 1), size - 1)) yield [item, ...rest];
  }
}

function bruteForce({ board, numbers }: Position) {
  const hidden = board.tiles.filter((tile) => numbers[tile] === undefined);
  const fits = (mines: number[]) =>
    numbers.every((n, tile) => n === undefined || n === mines.filter((m) => touching(board.width, tile, m)).length);
  const layouts = [...subsets(hidden, board.mines)].filter(fits);
  const count = (tile: number) => BigInt(layouts.filter((mines) => mines.includes(tile)).length);
  return { layouts: BigInt(layouts.length), withMine: new Map(hidden.map((tile) => [tile, count(tile)])) };
}

/** Shows the numbers of the chosen safe tiles, and no others. */
function showing({ board, mines }: ReturnType<typeof dealt>, chosen: (tile: number) => boolean): Position {
  const number = (tile: number) => (chosen(tile) && !mines.has(tile) ? board.countAround(tile, mines) : undefined);
  return { board, numbers: board.tiles.map(number) };
}

test('the odds are those of brute force, and the hint takes the lowest', () => {
  const kinds = new Set<string>();
  const property = fc.property(deals('classic', 2, 5, 0.2), fc.array(fc.nat(24), { maxLength: 12 }), (args, tiles) => {
    const seen = showing(dealt(...args), (tile) => tiles.includes(tile));
    fc.pre(undecidedTiles(seen, NONE).length > seen.board.mines);
    const expected = bruteForce(seen);
    expect(odds(seen)).toEqual(expected);

    const best = hint(seen);
    const lowest = Math.min(...[...expected.withMine.values()].map(Number));
    expect(Number(expected.withMine.get(best.tile))).toBe(lowest);
    expect('risk' in best ? best.risk : 0).toBeCloseTo(lowest / Number(expected.layouts), 12);
    kinds.add(best.kind);
  });
  fc.assert(property, { seed: 1, numRuns: 600 });
  expect([...kinds]).toEqual(expect.arrayContaining(['deduced', 'clear-in-every-layout', 'guess']));
});

test.each([
  [position(1, '0##'), 'b 0 is safe: it touches the 0 at a 0.'],
  [position(2, '1#1###'), 'd 0 is safe: the 1 at c 0 already has its mine. Certain mine: b 0 (from the 1 at a 0).'],
  [position(3, '11##', '####'), 'c 0 is safe: the 1 at a 0 needs 1 mine among a 1, b 1, which completes the 1 at b 0.'],
  [position(1, '1###'), 'c 0 is safe: the numbers already show where every mine is.'],
  [position(1, '#1##'), 'd 0 is safe: no layout that fits all the numbers and the count of mines puts one there.'],
  [position(2, '#1####'), 'f 0 is the best guess: its chance of being a mine is 1/3, or 33.33%.'],
  [position(3, '#1####'), 'c 0 is the best guess: its chance of being a mine is 1/2, or 50%.'],
])('a hint gives its reason: %#', (seen, text) => {
  expect(explain(hint(seen), seen)).toBe(text);
});

test('the first reveal is safe, unless the game is classic', () => {
  expect(hint(dealt(10, 10, 10, 'opening', 1).game.position).kind).toBe('free-move');
  expect(hint(dealt(10, 10, 10, 'classic', 1).game.position)).toMatchObject({ kind: 'guess', tile: 0, risk: 0.1 });
});

test('flags make no difference', () => {
  const { board, game } = dealt(10, 10, 20, 'opening', 1);
  game.play('reveal', 44);
  const before = hint(game.position);
  for (const tile of board.tiles) game.play('flag', tile);
  expect(hint(game.position)).toEqual(before);
});

test('the odds stay exact where the layouts outnumber what a double holds', () => {
  const seen = showing(dealt(26, 99, 1200, 'classic', 1), (tile) => tile % 101 === 0);
  const { layouts, withMine } = odds(seen) ?? expect.unreachable();
  expect(Number(layouts)).toBe(Infinity);
  expect([...withMine.values()].reduce((a, b) => a + b)).toBe(1200n * layouts);
});

test('a lattice of numbers too tangled to count gets an estimate, which says so', () => {
  const rows = Array.from({ length: 41 }, (_, y) => (y % 2 ? `${'#3'.repeat(12)}#` : '#'.repeat(25)));
  const seen = position(300, ...rows);
  const best = hint(seen);
  expect(seen.numbers[best.tile]).toBeUndefined();
  expect(explain(best, seen)).toMatch(/roughly \d\d(\.\d+)?%: the numbers are too tangled to count exactly/);
});
