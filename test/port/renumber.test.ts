import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeText } from '../../src/machines/write.ts';
import { renumber } from '../../src/port/renumber.ts';
import { execute, parse } from '../run.ts';

function renumbered(source, { dialect = 'generic', start = 100, step = 100, range = [0, Infinity] } = {}) {
  const { lines, obstacles } = renumber(parse(source, dialect), { start, step, range });
  return obstacles.length > 0 ? obstacles.map(({ message }) => message) : writeText(lines);
}

test.each([
  [
    'generic',
    ' 1  IF X=2 THEN  2 ELSE 1\n2 PRINT "GOTO 1":REM GOTO 1\n',
    ' 100  IF X=2 THEN  200 ELSE 100\n200 PRINT "GOTO 1":REM GOTO 1\n',
  ],
  [
    'generic',
    '1 ON X GOSUB 1 , 3:GOTO X OF 3\n3 RESTORE 2:RUN 1\n',
    '100 ON X GOSUB 100 , 200:GOTO X OF 200\n200 RESTORE 200:RUN 100\n',
  ],
  [
    'basic-plus',
    '1 ON ERROR GOTO 2\n2 RESUME 1 IF ERL=1%\\ON ERROR GOTO 0\n',
    '100 ON ERROR GOTO 200\n200 RESUME 100 IF ERL=100%\\ON ERROR GOTO 0\n',
  ],
  ['pet', '1 IFXGOTO1 2:GO TO1\n12 LIST1-20\n', '100 IFXGOTO200:GO TO100\n200 LIST100-200\n'],
  ['pet', '0 ONXGOTO,5\n5 PRINT"{clr}":GOTO\n', '100 ONXGOTO100,200\n200 PRINT"{clr}":GOTO100\n'],
  ['pet', '1 IF (X THEN 2\n2 ON X+ GOTO 1,2\n', '100 IF (X THEN 200\n200 ON X+ GOTO 100,200\n'],
  ['pet', '1 RESTORE 2\n2 DATA 1\n', '100 RESTORE 200\n200 DATA 1\n'],
  ['generic', '1 GOTO X+ OF 1,2\n2 GOTO 1 2\n', '100 GOTO X+ OF 100,200\n200 GOTO 100 2\n'],
  ['generic', '1 GOTO 2-1\n2 END\n', '100 GOTO 200-1\n200 END\n'],
])('only references change, in %s: %s', (dialect, source, expected) => {
  expect(renumbered(source, { dialect })).toBe(expected);
});

test('a range leaves other lines their numbers, and mends their jumps', () => {
  const source = '10 GOTO 21\n20 REM\n21 GOTO 90\n90 END\n';
  expect(renumbered(source, { start: 30, step: 5, range: [20, 29] })).toBe('10 GOTO 35\n30 REM\n35 GOTO 90\n90 END\n');
});

test.each([
  ['10 GOTO 15:GOSUB 16\n', {}, ['There is no line 15', 'There is no line 16']],
  [
    '10 REM\n100 END\n',
    { range: [10, 10] },
    ['Lines would collide: line 10 would become 100, and line 100 would stay'],
  ],
  ['1 REM\n2 END\n', { dialect: 'pet', start: 63900 }, ['Line numbers end at 63999, and line 2 would become 64000']],
  ['10 A=1\n10 A=2\n', {}, ['A later line 10 replaces this one, which would be lost']],
  ['10 END\n2O PRINT\n30 END\n', {}, ['2O is no line number; is it 20?']],
  ['10 END\nI00 GOTO 10\n', {}, ['I00 is no line number; is it 100?']],
  ['10 END\n', { range: [20, 30] }, ['No line is in that range']],
])('it refuses %s', (source, options, messages) => {
  expect(renumbered(source, options)).toEqual(messages);
});

test.each([
  ['E=ERL', 1],
  ['ON ERL/10 GOTO 1', 1],
  ['IF ERL=E OR ERL=1+1 THEN 1', 2],
  ['IF ERL=1 THEN PRINT ERL', 0],
])('for %s it warns of ERL %i times', (text, count) => {
  expect(renumber(parse(`1 ${text}\n`, 'generic')).warnings).toHaveLength(count);
});

test('Minefield plays as before', () => {
  const source = readFileSync(new URL('../../programs/minefield.bas', import.meta.url), 'utf8');
  const input = 'R\nU\n'.repeat(30);
  const { output } = execute(source, { input });
  expect(output).toContain('MOVE NO. 2');
  expect(execute(renumbered(source, { start: 3, step: 7 }), { input }).output).toBe(output);
});
