import { afterEach, expect, test, vi } from 'vitest';
import { playOnScreen } from '../../src/cli/minesweeper/screen.ts';
import { Board } from '../../src/minesweeper/board.ts';
import { Game } from '../../src/minesweeper/game.ts';
import { Emulator, KEYS } from '../terminal/emulator.ts';

/** The mines fill the first tiles of the top row. */
function start(terminal: Emulator, width: number, height: number, mines = 1) {
  return playOnScreen(() => new Game(new Board({ width, height, mines }), 'classic', () => 0), terminal.host);
}

afterEach(() => vi.useRealTimers());

test('a game is won with keys, and another lost', async () => {
  const terminal = new Emulator();
  const status = start(terminal, 4, 2);
  terminal.type(`f${KEYS.end}${KEYS.down} h`);
  await terminal.shows(' 0 | > 1 0 0\n 1 | # 1 0 0\na 0 is the best guess');
  expect(terminal.cell(5, 2).isInverse()).toBeTruthy();
  terminal.type(KEYS.down + KEYS.enter);
  await terminal.shows('You win!');
  terminal.type('nr');
  await terminal.shows(' 0 | * # # #\n 1 | # # # #\nA mine has been hit, GAME OVER!');
  terminal.type('q');
  expect(await status).toBe(0);
  await terminal.settled();
  expect(terminal.restored).toBe(true);
});

test('the mouse reveals, flags and chords, and misses do nothing', async () => {
  const terminal = new Emulator();
  const status = start(terminal, 4, 2);
  for (const [x, y] of [
    [4, 2],
    [5, 1],
    [13, 2],
    [5, 4],
    [7, 2],
  ])
    terminal.click(x, y);
  terminal.click(5, 2, 'right');
  await terminal.shows(' 0 | > 1 # #\n 1 | # # # #');
  terminal.click(7, 2, 'middle');
  await terminal.shows('You win!');
  terminal.type(KEYS.ctrlC);
  expect(await status).toBe(130);
});

test('the clock runs from the first reveal to the end', async () => {
  vi.useFakeTimers();
  const terminal = new Emulator();
  const status = start(terminal, 4, 2);
  for (const keys of ['', `${KEYS.right} `, `${KEYS.left} `]) {
    terminal.type(keys);
    await vi.advanceTimersByTimeAsync(65_500);
    expect(terminal.rows()[0]).toBe(`Mines left: 1  Time: ${keys ? '1:05' : '0:00'}`);
  }
  terminal.type('q');
  await status;
});

test('hard fits 80x24', async () => {
  const terminal = new Emulator(80, 24);
  const status = start(terminal, 24, 20);
  await terminal.shows(/ 0 \| #.*\n19 \| #( #){23}\n\nArrows move/s);
  terminal.type('q');
  await status;
});

test('a large board scrolls in a small terminal, and survives any size', async () => {
  const terminal = new Emulator(40, 10);
  const status = start(terminal, 26, 99);
  await terminal.shows('p q→');
  terminal.type(KEYS.end + KEYS.pageDown.repeat(30));
  await terminal.shows(/←j k.* z\n94 ↑/);
  terminal.click(5, 2, 'right');
  await terminal.shows('94 ↑ > #');
  terminal.resize(2, 1);
  await terminal.shows(/^Mi$/);
  terminal.resize(80, 110);
  await terminal.shows(`94 | ${'# '.repeat(9)}>`);
  terminal.type('q');
  await status;
});
