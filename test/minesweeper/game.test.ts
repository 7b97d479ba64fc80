import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Board } from '../../src/minesweeper/board.ts';
import { Game } from '../../src/minesweeper/game.ts';
import { hint } from '../../src/minesweeper/hint.ts';
import { sample, seededRandom } from '../../src/minesweeper/random.ts';
import { deals, dealt, touching } from './games.ts';

const anyDeal = fc.oneof(deals('classic', 2, 9), deals('opening', 4, 9), deals('opening', 4, 12, 0.15));
const always = (of: typeof anyDeal, check: (deal: ReturnType<typeof dealt>) => void) =>
  fc.assert(
    fc.property(of, (args) => check(dealt(...args))),
    { seed: 1, numRuns: 150 },
  );
const isRevealed = (game: Game, tile: number) => typeof game.face(tile) === 'number';

/** A row of five whose one mine is at the left, since the random numbers are all 0. */
const strip = () => new Game(new Board({ width: 5, height: 1, mines: 1 }), 'classic', () => 0);
const faces = (game: Game) => game.board.tiles.map((tile) => game.face(tile));

test('each number counts its mines, and the game is won at the last safe tile and no sooner', () => {
  always(anyDeal, ({ board, game, mines, first }) => {
    expect(mines.size).toBe(board.mines);
    const safe = [first, ...sample(board.tiles, Infinity, seededRandom(first))].filter((tile) => !mines.has(tile));
    for (const tile of safe) {
      game.play('reveal', tile);
      expect(game.face(tile)).toBe([...mines].filter((mine) => touching(board.width, tile, mine)).length);
      expect(game.status).toBe(safe.every((other) => isRevealed(game, other)) ? 'won' : 'playing');
    }
  });
});

test('the first reveal is a 0, and opens just what zeros connect it to', () => {
  always(deals('opening', 4, 12, 0.3), ({ board, game, mines, first }) => {
    game.play('reveal', first);
    expect(game.face(first)).toBe(0);
    const area = new Set([first]);
    for (const tile of area) {
      const around = board.tiles.filter((other) => touching(board.width, tile, other));
      if (!around.some((other) => mines.has(other))) for (const other of around) area.add(other);
    }
    expect(new Set(board.tiles.filter((tile) => isRevealed(game, tile)))).toEqual(area);
  });
});

test('a classic first reveal may be fatal, and then every mine shows', () => {
  always(deals('classic', 2, 9), ({ board, game, mines }) => {
    game.play('reveal', [...mines][0]);
    expect(game.status).toBe('lost');
    expect(new Set(board.tiles.filter((tile) => game.face(tile) === 'mine'))).toEqual(mines);
    expect(game.play('flag', 0)).toBe('The game is over.');
  });
});

test('a flag guards its tile, from a flood too, until it is taken off', () => {
  const game = strip();
  game.play('flag', 4);
  expect(game.minesLeft).toBe(0);
  expect(game.play('reveal', 4)).toMatch(/flagged/);
  game.play('reveal', 2);
  expect(faces(game)).toEqual(['hidden', 1, 0, 0, 'flag']);
  expect(game.play('flag', 2)).toMatch(/already revealed/);
  game.play('flag', 4);
  game.play('reveal', 4);
  expect([game.minesLeft, game.status]).toEqual([1, 'won']);
});

test.each([
  [0, 'won'],
  [2, 'lost'],
])('a chord needs its flags, and believes them: flag on %i, %s', (flag, status) => {
  const game = strip();
  expect(game.play('chord', 1)).toMatch(/Only a revealed number/);
  game.play('reveal', 1);
  expect(game.play('chord', 1)).toBe('That 1 has 0 flags around it.');
  game.play('flag', flag);
  game.play('chord', 1);
  expect(game.status).toBe(status);
});

test('an impossible board is refused', () => {
  expect(() => dealt(4, 4, 8, 'opening', 1)).toThrow('4x4 has room for 7, not 8');
  expect(() => dealt(4, 4, 16, 'classic', 1)).toThrow('one tile must be safe');
  expect(() => dealt(0, 4, 1, 'classic', 1)).toThrow('at least one column');
});

function expectNoGuess({ board, game, first, mines }: ReturnType<typeof dealt>) {
  expect(mines.size).toBe(board.mines);
  game.play('reveal', first);
  expect(game.face(first)).toBe(0);
  while (game.status === 'playing') {
    const { kind, tile } = hint(game.position);
    expect(['deduced', 'all-mines-found']).toContain(kind);
    game.play('reveal', tile);
  }
  expect(game.status).toBe('won');
}

test('logic alone finishes a no-guess board, at any density', () => {
  always(deals('no-guess', 7, 12), expectNoGuess);
  for (const seed of [1, 2, 3]) expectNoGuess(dealt(24, 20, 99, 'no-guess', seed, 100 * seed));
  expectNoGuess(dealt(26, 99, 600, 'no-guess', 1));
});

test('dealing gives up when every layout needs a guess', () => {
  // In two columns, a row with one mine could as well have it on the other side.
  expect(() => dealt(2, 10, 3, 'no-guess', 1)).toThrow('found no 2x10 board with 3 mines that needs no guess');
});
