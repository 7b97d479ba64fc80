// Everything must serve the family in `tiny/` as it is.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { check } from '../../src/check/index.ts';
import { textRows } from '../../src/hardware/display.ts';
import { hostOf } from '../../src/hardware/host.ts';
import { MemoryFiles } from '../../src/hardware/memory-files.ts';
import { readListing } from '../../src/machines/read.ts';
import { renumber } from '../../src/port/renumber.ts';
import { finishNow, parseProgram, Session } from '../../src/session/index.ts';
import { printStatements } from '../../src/syntax/print.ts';

import { TINY } from './tiny/index.ts';

const parse = (source) => parseProgram(readListing(source), TINY);

function start(source, options) {
  const program = parse(source);
  const session = new Session(program, hostOf({}, { files: new MemoryFiles() }), { history: true, ...options });
  finishNow(session.run());
  return session;
}

test.each(['off', 'always'])(
  'it runs its own keyword on its own screen, and steps back, with the compiler %s',
  (compiler) => {
    const session = start('10 FOR I=0 TO 2:PLOT I,I:NEXT I\n20 PLOT 4,0 TO 2*3,1', { compiler });
    expect(textRows(session.display)).toEqual(['#   ###', ' #  ###', '  #']);
    session.back(3);
    expect(textRows(session.display)).toEqual(['#', ' #', '']);
  },
);

test('it has its own memory size', () => {
  expect(start('10 DIM A(20)').failure).toBeUndefined();
  expect(start('10 DIM A(30)').failure.fault.code).toBe('out-of-memory');
});

test('check, renumber and the printer know its keyword', () => {
  expect(check(parse('10 PLOT 1,2 TO 3,4'))).toEqual([]);
  expect(check(parse('10 PLOT 1,2 TO 3'))[0]).toMatchObject({ severity: 'error', line: 10 });
  const program = parse('1 PLOT 1,2 TO 3,4\n2 GOTO 1');
  expect(renumber(program, { start: 10, step: 10, range: [0, 9] }).lines[1].text).toBe('GOTO 10');
  expect(printStatements(program.lines[0].statements)).toBe('PLOT 1,2 TO 3,4');
});

/** Adds the family to the list, and changes nothing else. */
const listsTiny = {
  name: 'tiny',
  setup({ onLoad }) {
    onLoad({ filter: /src.machines.index\.ts$/ }, ({ path }) => ({
      loader: 'ts',
      contents: `import { TINY_FAMILY } from ${JSON.stringify(resolve('test/machines/tiny/index.ts'))};
        ${readFileSync(path, 'utf8').replace(/(FAMILIES.* = \[.*)\]/, '$1, TINY_FAMILY]')}`,
    }));
  },
};

test('one entry in the list gives it to the command and the library', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tiny-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const entryPoints = { basic: 'src/cli/main.ts', library: 'src/index.ts' };
  await build({ entryPoints, outdir: folder, bundle: true, platform: 'node', plugins: [listsTiny], logLevel: 'error' });
  writeFileSync(join(folder, 'box.bas'), '10 PLOT 0,0\n20 PLOT 2,1 TO 4,2\n30 DIM A(30)\n');
  const node = (args, input) => spawnSync(process.execPath, args, { cwd: folder, input, encoding: 'utf8' });

  const ran = node(['basic.js', 'run', 'box.bas']);
  expect([ran.status, ran.stderr]).toEqual([1, expect.stringContaining('using --dialect tiny: it uses PLOT')]);
  expect(node(['basic.js', 'debug', 'box.bas'], 'step 2\nback\nscreen\n').stdout).toContain('screen\n| #\n(debug)');
  writeFileSync(join(folder, 'slip.bas'), '10 PLOT 0,0 TO 1,1\n20 PL0T 1,1\n');
  expect(JSON.parse(node(['basic.js', 'check', 'slip.bas', '--json']).stdout)).toMatchObject([{ fix: '20 PLOT 1,1' }]);

  const script = `const { open } = require('./library.js'), source = fs.readFileSync('box.bas');
    const session = open(source);
    session.step();
    const resumed = open(source, { state: JSON.parse(JSON.stringify(session.save())) });
    resumed.step();
    resumed.screen().join('|')`;
  expect(node(['-p', script]).stdout).toBe('#|  ###|  ###\n');
});
