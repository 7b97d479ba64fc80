import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as library from '../src/index.ts';

const { run, ListingError } = library;

test('it exports only what it promises', () => {
  expect(Object.keys(library).sort()).toEqual(['ListingError', 'check', 'open', 'run']);
});

test('its bundle imports nothing from Node', () => {
  const bundle = readFileSync(new URL('../dist/index.js', import.meta.url), 'utf8');
  expect(new Set(bundle.match(/(?<=^(?:import .*|\}) from ")[^"]+/gm))).toEqual(new Set(['chevrotain']));
});

test('it runs a listing with input', () => {
  expect(run('10 INPUT "NAME";N$:PRINT "HELLO, ";N$', { input: 'ada\n' })).toEqual({
    status: 'ended',
    output: 'NAME? ADA\nHELLO, ADA\n',
  });
});

test('it hands output over as it comes', () => {
  const seen = [];
  const result = run('10 PRINT 7^2', { dialect: 'pet', output: (text) => seen.push(text) });
  expect([seen.join(''), result.output]).toEqual([' 49.0000001 \n', '']);
});

test('it says how and where a run stopped', () => {
  expect(run('10 A(11)=1')).toMatchObject({ status: 'error', line: 10, error: expect.stringContaining('A(11)') });
  expect(run('10 PRINT\n20 INPUT A')).toMatchObject({ status: 'no-input', line: 20 });
  expect(run('10 GOTO 10', { maxSteps: 1000 })).toMatchObject({ status: 'max-steps', line: 10 });
});

test('a seed repeats a run', () => {
  const draw = (seed) => run('10 RANDOMIZE:PRINT RND;RND', { seed }).output;
  expect(draw(0)).toBe(' .204935  .229581 \n');
  expect(draw(5)).toBe(draw(5));
  expect(draw(5)).not.toBe(draw(6));
});

test('it refuses what is no listing, and an unknown dialect', () => {
  expect(() => run('')).toThrow(ListingError);
  expect(() => run('10 END', { dialect: 'pte' })).toThrow(/pte.*pet/);
});

test('it refuses a limit that would never be met, and takes Infinity for none', () => {
  for (const maxSteps of [-1, 0.5, Number.NaN]) expect(() => run('10 END', { maxSteps })).toThrow(/maxSteps/);
  expect(() => run('10 END', { width: 0 })).toThrow(/width/);
  expect(() => run('10 END', { input: 5 })).toThrow('input must be a string, and is 5.');
  expect(() => run('10 END', { output: 'x' })).toThrow(/output must be a function/);
  expect(run('10 PRINT 1', { maxSteps: Infinity }).status).toBe('ended');
});
