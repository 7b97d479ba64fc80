import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, ListingError, open, run } from '../src/index.ts';

const MINEFIELD = readFileSync('programs/minefield.bas', 'utf8');
const ASKS = '10 DIM A(3):FOR I=1 TO 2\n20 INPUT "N";A(I):GOSUB 50\n30 NEXT I:END\n50 PRINT A(I)*2;RND(1):RETURN';
const copied = (session) => JSON.parse(JSON.stringify(session.save()));

test('check gives the findings of check --json', () => {
  expect(check('10 PRINT "A"\n20 FOR I=1 T0 3:NEXT I')).toMatchObject([
    { row: 2, line: 20, severity: 'error', fix: '20 FOR I=1 TO 3:NEXT I' },
  ]);
  expect(check('10 RANDOMIZE', { dialect: 'pet' })[0].severity).toBe('error');
  expect(check('10 PRINT "{nokey}"', { dialect: 'pet' })).toMatchObject([{ code: 'bad-character' }]);
  expect(() => check('')).toThrow(ListingError);
});

describe.each(['generic', 'pet'])('a session of %s', (dialect) => {
  const whole = run(ASKS, { dialect, seed: 1, input: '4\n5\n' }).output;

  test('waits for each answer, and goes on', () => {
    const session = open(ASKS, { dialect, seed: 1 });
    expect([session.output, session.run(), session.output]).toEqual(['', { status: 'no-input', line: 20 }, 'N? ']);
    session.type('4\n');
    expect([session.run().status, session.evaluate('A(1)+I')]).toEqual(['no-input', 6]);
    session.type('5\n');
    expect([session.run(), session.run(), session.output]).toEqual([{ status: 'ended' }, { status: 'ended' }, whole]);
    expect(session.screen()[0]).toBe('N? 4');
  });

  test('stops at breakpoints and limits, and steps both ways', () => {
    const session = open(ASKS, { dialect, seed: 1 });
    session.type('4\n5\n');
    session.setBreakpoints([10, 50]);
    expect([session.run(), session.run(1), session.run()].map(({ status, line }) => `${status} ${line}`)).toEqual([
      'breakpoint 10',
      'max-steps 10',
      'breakpoint 50',
    ]);
    const before = session.output;
    session.step(2);
    expect(session.output).toContain(' 8 ');
    expect([session.back(2).line, session.output]).toEqual([50, before]);
    session.setBreakpoints([]);
    session.run();
    expect(session.output).toBe(whole);
  });

  test('can be saved after any number of steps, and while it waits', () => {
    for (let steps = 0; steps < 14; steps++) {
      const first = open(ASKS, { dialect, seed: 1 });
      first.type('4\n');
      first.step(steps);
      const second = open(ASKS, { state: copied(first) });
      expect(second.output).toBe(first.output);
      second.type('5\n');
      second.run();
      expect(second.output).toBe(whole);
      second.back(100);
      expect(second.output).toBe('');
    }
  });
});

test('an error says where and why, and can be stepped back from', () => {
  const session = open('10 K=11\n20 A(K)=1');
  expect(session.run()).toMatchObject({ status: 'error', line: 20, error: expect.stringContaining('A(11)') });
  expect(open('10 K=11\n20 A(K)=1', { state: copied(session) }).run().status).toBe('error');
  expect([session.back(), session.output]).toEqual([{ status: 'max-steps', line: 20 }, '']);
});

test('a state holds data files, a trapped error, machine code and lines that the program has changed', () => {
  const sources = {
    generic:
      '10 OPEN "F" FOR OUTPUT AS FILE 1:PRINT #1,7:CLOSE 1:ON ERROR GOTO 30\n20 A(11)=1\n30 INPUT X:OPEN "F" AS FILE 1:INPUT #1,Y:PRINT X+Y;ERL',
    pet: '10 PRINT 6+3:IF N THEN END\n20 POKE 1032,172:FOR I=0 TO 5:READ B:POKE 828+I,B:NEXT:SYS 828:N=1:GOTO 10\n30 DATA 32,207,255,76,210,255',
  };
  for (const [dialect, source] of Object.entries(sources)) {
    const first = open(source, { dialect, seed: 1 });
    first.run();
    const second = open(source, { state: copied(first) });
    second.type('1\n');
    expect([second.run().status, second.output]).toEqual(['ended', run(source, { dialect, input: '1\n' }).output]);
  }
});

test('another process resumes a game', () => {
  const session = open(MINEFIELD, { seed: 3 });
  session.type('NO\nUP\n');
  session.run();
  const script = `import { open } from './dist/index.js'; import { readFileSync } from 'node:fs';
    const session = open(readFileSync('programs/minefield.bas'), { state: JSON.parse(readFileSync(0, 'utf8')) });
    session.type('RIGHT\\n'); session.run(); process.stdout.write(session.output);`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
    input: JSON.stringify(session.save()),
    encoding: 'utf8',
  });
  expect(output).toBe(run(MINEFIELD, { seed: 3, input: 'NO\nUP\nRIGHT\n' }).output);
});

test('bad state and bad arguments get a clear error', () => {
  const session = open(ASKS, { seed: 1 });
  const state = copied(session);
  expect(() => open(ASKS, { state: null })).toThrow(/no version/);
  expect(() => open(ASKS, { state: { ...state, version: 99 } })).toThrow(/version 99/);
  expect(() => open(ASKS, { state: { ...state, data: { ...state.data, files: 3 } } })).toThrow(/damaged/);
  expect(() => open('10 END', { state })).toThrow(/another listing/);
  expect(() => open(ASKS, { state, dialect: 'pet' })).toThrow(/saved with generic/);
  expect(() => open(ASKS, { seed: -1 })).toThrow(/seed/);
  expect(() => open(undefined)).toThrow(/string/);
  expect(() => session.setBreakpoints([15])).toThrow(/no line 15; the next is 20/);
  expect(() => session.evaluate('1+')).toThrow(RangeError);
  expect(() => session.step(1.5)).toThrow(/count/);
  expect(() => open(ASKS, { state: JSON.stringify(state) })).toThrow(/JSON.parse/);
  expect(() => open(ASKS, 'pet')).toThrow('options must be an object, and is "pet".');
  expect(() => check(ASKS, null)).toThrow('options must be an object, and is null.');
  expect(() => open(ASKS, { seed: '1' })).toThrow('seed must be a whole number from 0 up, and is "1".');
  expect(() => session.setBreakpoints(20)).toThrow('lines must be');
  expect(() => session.setBreakpoints(['20'])).toThrow('A line number must be a whole number');
  expect(() => session.evaluate('1:2')).toThrow(/Expected the end of the statement, but found :/);
  expect(() => open('10 END', { dialect: 'pet' }).evaluate('"{zz}"')).toThrow(RangeError);
});

// These samples never change. A new version of the state gets samples of its own.
const SAMPLES = readFileSync('test/state-v1.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((row) => JSON.parse(row));

test.each(SAMPLES)('a state of version 1 goes on, in $dialect', ({ source, state, input, output }) => {
  const session = open(source, { state });
  session.type(input);
  expect([state.version, session.run().status, session.output]).toEqual([1, 'ended', output]);
});
