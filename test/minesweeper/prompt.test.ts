import { expect, test } from 'vitest';
import { type Dialogue, playAtPrompt } from '../../src/cli/minesweeper/prompt.ts';
import { Board } from '../../src/minesweeper/board.ts';
import { Game } from '../../src/minesweeper/game.ts';

/** Plays a board of 4x2 whose one mine is at a 0, and returns all after the opening help. */
async function play(lines: string[], terminal: Partial<Dialogue> = {}) {
  const input = ['', ...lines];
  let output = '';
  const say = (text: string) => {
    output += `${text}\n`;
  };
  const ask = async (prompt: string) => {
    say(prompt + (input[0] ?? ''));
    return input.shift();
  };
  const game = new Game(new Board({ width: 4, height: 2, mines: 1 }), 'classic', () => 0);
  await playAtPrompt(game, { colour: false, say, ask, ...terminal });
  return output.replace(/^.*?continue\.\n\n/s, '');
}

test('a game is won', async () => {
  expect(await play(['( f a 0 )', '( r d 1 )', '( c b 0 )', 'unread'])).toBe(`
Mines left: 1
     a b c d
 0 | # # # #
 1 | # # # #
>>> Enter move ( f a 0 )

Mines left: 0
     a b c d
 0 | > # # #
 1 | # # # #
>>> Enter move ( r d 1 )

Mines left: 0
     a b c d
 0 | > 1 0 0
 1 | # 1 0 0
>>> Enter move ( c b 0 )

     a b c d
 0 | > 1 0 0
 1 | 1 1 0 0
You win!
`);
});

test.each(['( r a 0 )', 'r a0', '(R A 0)', '( r a0 )', '\tr  a 00 '])('%j hits the mine', async (move) => {
  expect(await play([move])).toMatch(/ 0 \| \* # # #\n 1 \| # # # #\nA mine has been hit, GAME OVER!\n$/);
});

test.each([
  ['', 'Enter r, f or c'],
  ['x a 0', 'Enter r, f or c'],
  ['( r a 0', 'Enter r, f or c'],
  ['r 0 a', 'Enter r, f or c'],
  ['r a 0 1', 'Enter r, f or c'],
  ['r e 0', 'Column e is off the board: columns go from a to d.'],
  ['r a 2', 'Row 2 is off the board: rows go from 0 to 1.'],
  ['r a -1', 'Row -1 is off the board'],
  ['c a 0', 'Only a revealed number'],
])('%j is invalid', async (move, reason) => {
  expect(await play([move])).toContain(`${move}\nInvalid Move!\n${reason}`);
});

test('help waits for a line, and quit ends', async () => {
  const output = await play(['help', 'r a 0', 'QUIT', 'r a 0']);
  expect(output).toContain('help\nTo reveal a tile enter');
  expect(output).toMatch(/Press enter to continue\.\nr a 0\n.*>>> Enter move QUIT\n$/s);
});

test('a hint points out a flag in its way', async () => {
  expect(await play(['f d 0', 'r d 1', 'hint'])).toContain('d 0 is safe: it touches the 0 at c 0. Take your flag off');
});

test('at a terminal the digits are coloured, and a board never pushes a reply out of sight', async () => {
  const output = await play(['r b 0', 'r b 0'], { colour: true, size: { width: 20, height: 6 } });
  expect(output).toContain(' 0 | # \x1b[0;94m1\x1b[0m # #');
  expect(output).toContain('Invalid Move!\nThat tile is already\nrevealed.\n>>> Enter move');
});

test('a board taller than the terminal has its letters below it too', async () => {
  expect(await play([], { size: { width: 20, height: 3 } })).toContain(' 1 | # # # #\n     a b c d\n>>> Enter move');
});
