import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';

const COMMAND = ['dist/basic.cjs', 'minesweeper'];
const run = (args: string, input = '') =>
  spawnSync(process.execPath, [...COMMAND, ...args.split(' ').filter(Boolean)], { input, encoding: 'utf8' });

test('it opens with the help, echoes piped lines without their controls, and ends quietly with the input', () => {
  const { stdout, stderr, status } = run('', '\r\nr\x1b[2J');
  expect(stdout.split('\n').slice(0, 4)).toEqual([
    'To reveal a tile enter | ( r column row ) --> ( r a 5 )',
    'To flag a tile enter | ( f column row ) --> ( f e 7 )',
    'To quit playing enter | quit',
    'To see this message enter | help',
  ]);
  expect(stdout).toContain('\n\nPress enter to continue.\n');
  expect(stdout).toContain('>>> Enter move r[2J\nInvalid Move!\n');
  expect([stdout.slice(-17), stderr, status]).toEqual(['\n>>> Enter move \n', '', 0]);
});

test.each([
  ['', 10, 10, 10],
  ['medium', 16, 16, 40],
  ['hard', 24, 20, 99],
  ['--width 26 --height 99 --mines 500', 26, 99, 500],
  ['hard --height 10', 24, 10, 50],
])('%j is %ix%i with %i mines', (args, width, height, mines) => {
  const { stdout } = run(args, '\n');
  expect(stdout).toContain(`Mines left: ${mines}\n`);
  expect(stdout.match(new RegExp(`^[ \\d]\\d \\|( #){${width}}$`, 'gm'))).toHaveLength(height);
});

test('a seed repeats its board', () => {
  const [first, again, other] = [1, 1, 2].map((seed) => run(`--seed ${seed} --no-guess`, '\nr e 5\n').stdout);
  expect(again).toBe(first);
  expect(other).not.toBe(first);
});

test.each([
  ['--width 27', 'from 1 to 26'],
  ['--height 1.5', 'from 1 to 99'],
  ['--mines 92', 'room for 91'],
  ['--classic --no-guess', 'cannot be used with'],
  ['--screen', 'needs a terminal'],
  ['expert', 'easy, medium, hard'],
])('%s is refused', (args, reason) => {
  expect(run(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
});

test.each([
  ['Ctrl-C', 130, (child) => child.kill('SIGINT')],
  ['quit, with the pipe still open,', 0, (child) => child.stdin.write('\nquit\n')],
  ['a closed pipe', 0, (child) => child.stdout.destroy().once('close', () => child.stdin.write('\n'))],
])('%s ends it quietly with status %i', async (_, status, act) => {
  const child = spawn(process.execPath, COMMAND);
  const errors = child.stderr.toArray();
  await once(child.stdout, 'data');
  act(child);
  expect(await once(child, 'exit')).toEqual([status, null]);
  expect(await errors).toEqual([]);
});

test('an endless line is refused', () => {
  const stderr = 'basic: a line of input has over a million bytes\n';
  expect(run('', 'r'.repeat(2_000_000))).toMatchObject({ status: 2, stderr });
});
