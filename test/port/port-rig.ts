import { expect } from 'vitest';
import { DIALECTS } from '../../src/machines/index.ts';
import { writeText } from '../../src/machines/write.ts';
import { port } from '../../src/port/port.ts';
import { execute, parse } from '../run.ts';

export function ported(source, dialect = 'generic', target = 'pet') {
  const result = port(parse(source, dialect), DIALECTS[target]);
  const { lines } = result.listing;
  return { ...result, lines, text: writeText(lines) };
}

/** The machines differ in the width of their zones and in the blank after a prompt. */
const shown = (output) =>
  output
    .replace(/ +/g, ' ')
    .replace(/ ?\r?\n ?/g, '\n')
    .trimStart();

/** Ports a listing, and checks that the PET prints what the source machine does. */
export function expectSameRun(source, { dialect = 'generic', input = '' } = {}) {
  const { text, lines, problems } = ported(source, dialect);
  const [before, after] = [execute(source, { dialect, input }), execute(text, { dialect: 'pet', input })];
  expect(problems).toEqual([]);
  expect(before.stop.reason).toBe('ended');
  expect(shown(after.output), text).toBe(shown(before.output));
  expect(after.stop.reason).toBe('ended');
  expect(text.split('\n').filter((row) => row.length > 80)).toEqual([]);
  const numbers = lines.map(({ number }) => number);
  expect(numbers).toEqual(expect.arrayContaining(parse(source, dialect).lines.map(({ number }) => number)));
}
