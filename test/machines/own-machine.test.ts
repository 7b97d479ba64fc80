// A machine that the product does not have, declared here alone. Everything else must serve it as it is.

import { expect, test } from 'vitest';
import { check } from '../../src/check/index.ts';
import { textRows } from '../../src/hardware/display.ts';
import { hostOf } from '../../src/hardware/host.ts';
import { MemoryFiles } from '../../src/hardware/memory-files.ts';
import { copyOf, overwrite } from '../../src/hardware/state.ts';
import { Teletype } from '../../src/hardware/teletype.ts';
import { command } from '../../src/interpreter/environment.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';
import { renumber } from '../../src/port/renumber.ts';
import { finishNow, parseProgram, Session } from '../../src/session/index.ts';
import { printStatements } from '../../src/syntax/print.ts';

const [COLUMNS, ROWS] = [8, 3];

function build({ host }) {
  const console = new Teletype(host);
  const dots = new Uint8Array(COLUMNS * ROWS);
  const state = { dots, console: console.state };
  const cells = (row) =>
    Array.from(dots.subarray(row * COLUMNS, (row + 1) * COLUMNS), (dot) => ({ char: ' #'[dot], reverse: false }));
  return {
    console,
    dots,
    display: { columns: COLUMNS, rows: ROWS, cells, codes: () => dots },
    snapshot: () => copyOf(state),
    restore: (copy) => overwrite(state, copy),
  };
}

const plot =
  ({ hardware }) =>
  (left, top, right = left, bottom = top) => {
    for (let y = top; y <= bottom; y++) hardware.dots.fill(1, y * COLUMNS + left, y * COLUMNS + right + 1);
  };

const base = DIALECTS.generic;
const TINY = {
  ...base,
  name: 'tiny',
  title: 'Tiny',
  adapt: undefined,
  build,
  commands: { ...base.commands, PLOT: command('nn|nn TO nn', plot) },
  limits: { ...base.limits, bytes: 100, sizes: { ...base.limits.sizes, number: 4 } },
};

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
