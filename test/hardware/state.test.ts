import { expect, test } from 'vitest';
import { copyOf, overwrite } from '../../src/hardware/state.ts';

const made = () => ({ ram: Uint8Array.of(1, 2), chips: [{ count: 1 }], open: { A: { at: 0 } }, line: undefined });

test('a copy shares nothing with its state, even after it has been put back', () => {
  const state = made();
  const copy = copyOf(state);
  for (let round = 0; round < 2; round++) {
    state.ram[0] = state.chips[0].count = state.open.A.at = 9;
    state.chips.push({ count: 2 });
    Object.assign(state, { open: { B: { at: 5 } }, line: { length: 3 } });
    overwrite(state, copy);
    expect([state, copy]).toStrictEqual([made(), made()]);
  }
});

test('each part still holds its own branch', () => {
  const state = made();
  const { ram, chips } = state;
  const [chip] = chips;
  overwrite(state, { ...made(), ram: Uint8Array.of(7, 8), chips: [{ count: 5 }] });
  expect([...ram, chip.count]).toEqual([7, 8, 5]);
});

test('a copy from outside cannot reach the prototype of all objects', () => {
  overwrite(made(), JSON.parse('{"__proto__":{"isSpoilt":true}}'));
  expect({}.isSpoilt).toBeUndefined();
});
