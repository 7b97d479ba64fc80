// A family that the product does not have, with its own keyword, memory size and screen.

import { copyOf, overwrite } from '../../../src/hardware/state.ts';
import { Teletype } from '../../../src/hardware/teletype.ts';
import { WEIGHT } from '../../../src/interpreter/dialect.ts';
import { command } from '../../../src/interpreter/environment.ts';
import { GENERIC } from '../../../src/machines/generic/generic.ts';
import { starts, statementsIn } from '../../../src/machines/signs.ts';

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

function recognise(sample) {
  const plots = starts('PLOT')(statementsIn(sample, TINY));
  return plots ? { reason: 'it uses PLOT', weight: WEIGHT.machine } : undefined;
}

export const TINY = {
  ...GENERIC,
  name: 'tiny',
  title: 'Tiny',
  adapt: undefined,
  recognise,
  build,
  commands: { ...GENERIC.commands, PLOT: command('nn|nn TO nn', plot) },
  limits: { ...GENERIC.limits, bytes: 100, sizes: { ...GENERIC.limits.sizes, number: 4 } },
};

export const TINY_FAMILY = { dialects: [TINY] };
