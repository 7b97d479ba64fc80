import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grid } from '../../src/terminal/grid.ts';
import { paint } from '../../src/terminal/painter.ts';
import { Emulator } from './emulator.ts';

const NOTHING = new Grid(0, 0);

const grids = fc
  .record({
    width: fc.integer({ min: 1, max: 8 }),
    height: fc.integer({ min: 1, max: 4 }),
    cursor: fc.option(fc.record({ x: fc.nat(7), y: fc.nat(3) }), { nil: undefined }),
    texts: fc.array(
      fc.tuple(
        fc.integer({ min: -2, max: 8 }),
        fc.nat(4),
        fc.string({ unit: fc.constantFrom(...'ab █π\x1b\n界') }),
        fc.record({ bold: fc.boolean(), reverse: fc.boolean(), colour: fc.constantFrom('red' as const, undefined) }),
      ),
    ),
  })
  .map(({ width, height, cursor, texts }) => {
    const grid = new Grid(width, height);
    for (const text of texts) grid.write(...text);
    if (cursor && grid.contains(cursor.x, cursor.y)) grid.cursor = cursor;
    return grid;
  });

test('after any run of frames the terminal shows the last', async () => {
  const property = fc.asyncProperty(fc.array(grids, { minLength: 1, maxLength: 4 }), async (frames) => {
    const terminal = new Emulator(8, 4);
    await terminal.write(frames.map((frame, i) => paint(frames[i - 1] ?? NOTHING, frame, true)).join(''));
    const last = frames[frames.length - 1];
    for (let y = 0; y < 4; y++) {
      for (let x = 0; x < 8; x++) {
        const cell = terminal.cell(x, y);
        const { char, style } = last.at(x, y);
        const seen = [cell.getChars() || ' ', !!cell.isBold(), !!cell.isInverse(), cell.getFgColor() === 1];
        expect(seen).toEqual([char, !!style.bold, !!style.reverse, style.colour === 'red']);
      }
    }
    if (last.cursor) expect(terminal.cursor).toEqual({ ...last.cursor, visible: true });
  });
  fc.assert(
    fc.property(grids, (grid) => paint(grid, grid, true) === ''),
    { seed: 1 },
  );
  await fc.assert(property, { seed: 1 });
});

test('only what changed is sent', () => {
  const [before, after] = [new Grid(20, 2), new Grid(20, 2)];
  before.write(0, 1, 'score 10', { bold: false });
  after.write(0, 1, 'score 12');
  expect(paint(before, after, true)).toBe('\r\n\x1b[8G2\x1b[1A\r');
});

test('without colour the other attributes stay', () => {
  const grid = new Grid(1, 1);
  grid.write(0, 0, 'x', { colour: 'red', dim: true });
  expect(paint(NOTHING, grid, true)).toContain('\x1b[0;2;31mx');
  expect(paint(NOTHING, grid, false)).toContain('\x1b[0;2mx');
});

test('a cell never holds a control, or a character that is not one column wide', () => {
  const grid = new Grid(12, 1);
  expect(grid.write(0, 0, '\x1b\x07\x7f\x9b\u202e\u0301界🙂é♥╳\ud800')).toBe(12);
  expect(Array.from({ length: 12 }, (_, x) => grid.at(x, 0).char).join('')).toBe('��������é♥╳�');
});
