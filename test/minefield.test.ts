import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { execute } from './run.ts';

const LISTING = readFileSync(new URL('../programs/minefield.bas', import.meta.url), 'utf8');
const [MINE, ROCK] = [1, 6];
const MOVES = { U: [0, 1], D: [0, -1], L: [-1, 0], R: [1, 0] };

const play = (seed, answers, dialect = 'generic') =>
  execute(LISTING, { dialect, seed, input: answers.map((answer) => `${answer}\n`).join('') });

/** What is in each square, read from the program's own array while it waits. */
function fieldOf({ machine }) {
  const cells = [...machine.runtime.variables.named('A', true).numbers];
  return (x, y) => cells[(x + 1) * 12 + y + 1];
}

/** The shortest walk from the start over clear squares whose last step reaches a goal. */
function route(field, isGoal) {
  const walks = new Map([['0,0', []]]);
  for (const [place, walk] of walks) {
    for (const [move, [right, up]] of Object.entries(MOVES)) {
      const [x, y] = place.split(',').map((at, axis) => Number(at) + [right, up][axis]);
      if (isGoal(x, y, move)) return [...walk, move];
      const isClear = x >= 0 && x < 10 && y >= 0 && y < 10 && field(x, y) !== MINE && field(x, y) !== ROCK;
      if (isClear && !walks.has(`${x},${y}`)) walks.set(`${x},${y}`, [...walk, move]);
    }
  }
  throw new Error('walled in');
}

/** The last board that was printed, as a function of column and row. */
function lastBoard(output) {
  const rows = output.match(/^ \d !(.!){10}$/gm).slice(-10);
  return Object.assign((x, y) => rows[9 - y][4 + 2 * x], { count: (mark) => rows.join('').split(mark).length - 1 });
}

const endOf = (walk) => walk.reduce(([x, y], move) => [x + MOVES[move][0], y + MOVES[move][1]], [0, 0]);

test('every field has 10 rocks and 15 hidden mines, anywhere but on the start and the goal', () => {
  const used = new Set();
  for (let seed = 1; seed <= 60; seed++) {
    const game = play(seed, []);
    const [field, board] = [fieldOf(game), lastBoard(game.output)];
    const squares = Array.from({ length: 100 }, (_, at) => field(at % 10, Math.floor(at / 10)));
    expect([ROCK, MINE].map((what) => squares.filter((square) => square === what).length)).toEqual([10, 15]);
    expect([board.count('R'), board.count('M'), board(0, 0), board(9, 9)]).toEqual([10, 0, 'Y', 'H']);
    for (const [at, square] of squares.entries()) if (square === MINE || square === ROCK) used.add(at);
  }
  expect(used.size).toBe(98);
});

describe.each(['generic', 'basic-plus'])('in %s', (dialect) => {
  const seed = 3;
  const field = fieldOf(play(seed, [], dialect));
  const game = (answers) => play(seed, answers, dialect);
  const win = route(field, (x, y) => x === 9 && y === 9);
  const death = route(field, (x, y) => field(x, y) === MINE);

  test('a win shows the route and the mines', () => {
    const { output, stop } = game([...win, 'Y', 'N']);
    expect(output).toContain('WELL DONE');
    expect(output).toContain(`IT TOOK YOU ${win.length} MOVES`);
    expect([lastBoard(output).count('*'), lastBoard(output).count('M')]).toEqual([win.length, 15]);
    expect([stop.reason, output.endsWith('GOOD-BYE\n')]).toEqual(['ended', true]);
  });

  test('the detector counts the eight squares around', () => {
    for (let moves = 0; moves < 12; moves++) {
      const [x, y] = endOf(win.slice(0, moves));
      const around = [-1, 0, 1].flatMap((right) => [-1, 0, 1].filter((up) => field(x + right, y + up) === MINE));
      expect(game(win.slice(0, moves)).output).toMatch(
        new RegExp(`THERE ARE ${around.length} MINE.*\\nMOVE NO. ${moves + 1} .*$`),
      );
    }
  });

  test('a death is marked, and the board is offered', () => {
    const { output } = game([...death, 'Y', 'N']);
    expect(output).toMatch(/YOU'RE DEAD.*HARD LINES.*THE LETTER 'B'.*GOOD-BYE/s);
    expect([lastBoard(output)(...endOf(death)), lastBoard(output).count('M')]).toEqual(['B', 14]);
    expect(game([...death, 'N', 'N']).output).not.toContain("THE LETTER 'B'");
  });

  test('the batteries fail after 20 moves, and the dead hear no more of them', () => {
    const pacing = (count) => Array.from({ length: count }, (_, at) => (at % 2 ? { U: 'D', R: 'L' }[win[0]] : win[0]));
    expect(game(pacing(19)).output).not.toContain('BATTERIES');
    const { output } = game([...pacing(20), ...death, 'Y', 'N']);
    expect(output.slice(output.indexOf('BATTERIES'))).not.toContain('AROUND YOU');
    expect(output.slice(output.indexOf("YOU'RE DEAD"))).not.toContain('BATTERIES');
  });

  test.each(Object.keys(MOVES))('a rock and the edge both block the move %s, at no cost', (direction) => {
    const blocked = [
      ['ROCKS.', (x, y) => field(x, y) === ROCK],
      ['COWARD!!!', (x, y) => x < 0 || x > 9 || y < 0 || y > 9],
    ];
    for (const [message, blocks] of blocked) {
      const walk = route(field, (x, y, move) => move === direction && blocks(x, y));
      const { output, machine } = game(walk);
      expect(output).toMatch(new RegExp(`${message}\\nMOVE NO. ${walk.length} .*$`));
      expect(['K', 'J'].map((name) => machine.runtime.variables.named(name, false).get(0) - 1)).toEqual(
        endOf(walk.slice(0, -1)),
      );
    }
  });

  test('the path is marked behind a move in any direction', () => {
    for (const direction of Object.keys(MOVES)) {
      const walk = route(
        field,
        (x, y, move) => move === direction && x > 0 && x < 9 && y > 0 && y < 9 && field(x, y) === 0,
      );
      const board = lastBoard(game(walk).output);
      expect([board(...endOf(walk.slice(0, -1))), board(...endOf(walk)), board.count('Y')]).toEqual(['*', 'Y', 1]);
    }
  });

  test('a second game has a new field, with its mines hidden again', () => {
    const second = game([...death, 'Y', 'Y']);
    const board = lastBoard(second.output);
    expect(['M', '*', 'B', 'R'].map(board.count)).toEqual([0, 0, 0, 10]);
    expect(second.output).toMatch(/MOVE NO. 1 .*$/);
    const layout = (at) => Array.from({ length: 100 }, (_, square) => at(square % 10, Math.floor(square / 10)));
    expect(layout(fieldOf(second))).not.toEqual(layout(field));
  });
});
