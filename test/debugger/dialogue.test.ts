import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { FAULTY_MINEFIELD } from './rig.ts';

const BASIC = resolve('dist/basic.cjs');
const cwd = mkdtempSync(join(tmpdir(), 'debugger-'));
const OPENING = /^Paused before.*\n=> .*\n/;
afterAll(() => rmSync(cwd, { recursive: true }));

function converse(source, input, args = 'debug') {
  writeFileSync(join(cwd, 'game.bas'), source);
  return spawnSync(process.execPath, [BASIC, ...args.split(' '), 'game.bas'], { cwd, input, encoding: 'utf8' });
}

test('the worked example is true to the real output', () => {
  const blocks = readFileSync('docs/debugger.md', 'utf8').matchAll(/```console\n(.*?)```/gs);
  const transcript = Array.from(blocks, ([, block]) => block).join('');
  const typed = transcript.match(/(?<=^\(debug\) |DIRECTION\? ).*\n/gm).join('');
  const { stdout, stderr, status } = converse(FAULTY_MINEFIELD, typed, 'debug --seed 1 --plain');
  const pieces = transcript.split(/^\.\.\.\n/m).map((piece) => piece.replace(/[^\w\s]/g, '\\$&'));
  expect(stdout).toMatch(new RegExp(`^${pieces.join('(?:(?!\\(debug\\)).*\n)+')}$`));
  expect([stderr, status]).toEqual(['', 0]);
});

test('run --step traces, an empty command repeats, and INPUT shares the stream', () => {
  const { stdout, status } = converse('10 INPUT "N";N\n20 PRINT N;:PRINT "!"', 'step\n7\nn\n\n', 'run --step');
  expect(stdout.replace(OPENING, '').split('\n')).toEqual([
    '(debug) step',
    '[10] INPUT "N";N',
    'N? 7',
    '  N=7',
    '=> 20 PRINT N;:PRINT "!"',
    '(debug) n',
    '[20] PRINT N;:PRINT "!"',
    ' 7 !',
    'The program has ended, after 3 statements',
    '(debug) ',
    'The program has ended. Use back, reverse-continue or restart',
    '(debug) ',
    '',
  ]);
  expect(status).toBe(0);
});

test('an error is explained, and --dump-screen has the screen from which the user left', () => {
  const { stdout } = converse('10 PRINT "A"\n20 X=Q(11)', 'c\nback\nq\n', 'debug --dialect pet --dump-screen screen');
  expect(stdout).toMatch(/\?BAD SUBSCRIPT ERROR IN {2}20\ngame.bas:2:6: error: Q\(11\).*back\n=> 20 X=Q\(11\)\n/s);
  expect([...readFileSync(join(cwd, 'screen'))].filter((code) => code !== 32)).toEqual([1]);
});

test('a file is written once', () => {
  converse('10 OPEN "F" FOR OUTPUT AS FILE 1\n20 PRINT #1,"X"\n30 CLOSE 1', 'step 2\nback\nc\nrc\nc\n');
  expect(readFileSync(join(cwd, 'game.files/F'), 'utf8')).toBe('X\n');
});

test('input that runs out gives status 3', () => {
  expect(converse('10 GET A$:GOTO 10', 'continue\nAB\n', 'debug --dialect pet').status).toBe(3);
});

test('SIGINT lands in the debugger, from a loop and from a wait for input', async () => {
  writeFileSync(join(cwd, 'loop.bas'), '10 INPUT N\n20 PRINT "GO"\n30 GOTO 30');
  const child = spawn(process.execPath, [BASIC, 'debug', 'loop.bas'], { cwd });
  let stdout = '';
  child.stdout.on('data', (text) => {
    stdout += text;
  });
  const says = (ending) => vi.waitFor(() => expect(stdout.slice(-ending.length)).toBe(ending), { timeout: 20_000 });
  try {
    child.stdin.write('continue\n');
    await says('? ');
    child.kill('SIGINT');
    await says('Interrupted\n=> 10 INPUT N\n(debug) ');
    child.stdin.write('continue\n5\n');
    await says('GO\n');
    child.kill('SIGINT');
    await says('Interrupted\n=> 30 GOTO 30\n(debug) ');
    child.stdin.write('quit\n');
    expect(await once(child, 'exit')).toEqual([0, null]);
  } finally {
    child.kill();
  }
}, 60_000);
