import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';
import { tokenisedBytes } from '../../src/machines/write.ts';
import { foreignLine, port, sourceProgram } from '../../src/port/index.ts';
import { parse } from '../run.ts';
import { ported } from './port-rig.ts';

const program = (name) => readFileSync(new URL(`../../programs/${name}.bas`, import.meta.url), 'utf8');

describe('Minefield', () => {
  const { text, changes, problems } = ported(program('minefield'));

  test('programs/minefield-pet.bas is its port', () => {
    expect(problems).toEqual([]);
    expect(text).toBe(program('minefield-pet'));
  });

  test('only the lines that need it change, and each is listed', () => {
    const before = program('minefield').split('\n');
    const changed = text.split('\n').flatMap((row, at) => (row === before[at] ? [] : Number.parseInt(row, 10)));
    expect(changed).toEqual([200, 220, 260, 340, 430, 440, 450, 460, 1020, 1050]);
    expect([...new Set(changes.map(({ line }) => line))]).toEqual(changed);
  });
});

test.each([
  '  10   LET  A = 1 :  PRINT A "X" ;\n020 GO TO 10\n',
  '10 FORI=1TO9:?TAB(I)"*":NEXT\n20 DATA 1, 2 ,A B\n30 REMARKABLE\n',
  '10 INPUT K,A$:FOR I=K-1 TO K+1:NEXT I\n20 FOR I=1 TO 3:FOR J=I TO 3:PRINT MID$(A$,J,1):NEXT J,I\n',
  '10 DIM A(20):DEF FNA(X)=X+RND(1):A(1)=FNA(1)\n20 PRINT "OPEN\n',
  '10 for i=1 to 3:print "hi":next i\n',
])('a line that the PET reads alike stays byte for byte: %s', (source) => {
  expect(ported(source)).toMatchObject({ text: source, changes: [], problems: [] });
});

test.each([
  ['10 PRINT RND(0);RND\n', '10 PRINT RND(1);RND(1)\n'],
  ['10 PRINT 1\\PRINT 2 !TWO\n', '10 PRINT 1:PRINT 2:REM TWO\n'],
  ['10 PRINT "{A}"\n', '10 PRINT "[A]"\n'],
  ['10 print "Hello"\n', '10 PRINT "HELLO"\n'],
  ['10 CLEAR:PRINT\n', '10 PRINT\n'],
  ['10 IF X THEN 11 ELSE 20\n20 END\n', '10 IF X THEN 11\n12 GOTO 20\n20 END\n'],
])('%s', (source, text) => {
  expect(ported(source).text).toBe(text);
});

test.each([
  ['20 PRINT USING "##",X', 'PRINT USING'],
  ['20 ON ERROR GOTO 10', 'trap'],
  ['20 OPEN "A" AS FILE 1', 'Files'],
  ['20 DEF FNA(X)=FNA(X-1)', 'calls itself'],
  ['20 DIM A(X):GOTO 20', 'only once'],
  ['20 DIM A(99,99)', 'no room'],
  ['20 PRINT (1', 'Expected )'],
  ['20 MAT A=INV(B)', 'INV'],
  ['99999 END', '63999'],
])('%s is named, and the rest is ported', (row, cause) => {
  const { text, problems } = ported(`10 X=RND\n${row}\n`);
  expect(text).toBe(`10 X=RND(1)\n${row}\n`);
  expect(problems).toEqual([{ line: Number.parseInt(row, 10), text: expect.stringContaining(cause) }]);
});

test('a parameter that another function reads is named', () => {
  const { problems } = ported('10 DEF FNA(X)=X-A\n20 DEF FNB(A,B)=FNA(B)\n');
  expect(problems).toEqual([{ line: 20, text: expect.stringContaining('parameter A') }]);
});

test("a program from a C64's .prg moves to the PET's address, and its addresses are named", () => {
  const rows = '10 POKE 53280,0:PRINT "HI"\n20 PRINT\n30 SYS 64738+PEEK(197)\n';
  const prg = tokenisedBytes(readListing(rows), DIALECTS.pet).with(1, 8);
  const { listing, problems } = port(sourceProgram(readListing(prg, 'game.prg')), DIALECTS.pet);
  expect(tokenisedBytes(listing, DIALECTS.pet)).toEqual(prg.with(1, 4));
  expect(problems.map(({ line, text }) => `${line} ${text.split(' ')[0]}`)).toEqual(['10 POKE', '30 SYS', '30 PEEK']);
});

test('a machine with another language is refused', () => {
  expect(() => port(parse('10 END\n'), DIALECTS['basic-plus'])).toThrow('cannot port to BASIC-PLUS');
});

test('a statement that is not ported has the new names', () => {
  expect(ported('10 TOTAL=1:PRINT USING "#",TOTAL\n').text).toBe('10 TT=1:PRINT USING "#",TT\n');
});

test("a Microsoft listing keeps the ROM's rules, and only its long lines change", () => {
  const words = 'A'.repeat(40);
  const source = `10 FOR I=1 TO 0:PRINT RND(0):NEXT\n20 PRINT "${words}":PRINT "${words}"\n`;
  expect(ported(source, 'microsoft').text).toBe(source.replace(':PRINT "A', '\n21 PRINT "A'));
});

test('a teletype needs no short lines and keeps its braces', () => {
  const source = `10 PRINT "{${'a'.repeat(90)}}"\n`;
  expect(ported(source, 'generic', 'microsoft').text).toBe(source);
});

test('the source is the dialect that reads it best', () => {
  expect(sourceProgram(readListing('10 P R I N T 1\n')).dialect.name).toBe('basic-plus');
  expect(sourceProgram(readListing(program('serpent'))).dialect.name).toBe('pet');
});

test.each([
  [program('minefield'), 200],
  ['10 DIM A(3)\n20 MAT A=ZER\n', 20],
  ['10 RANDOMIZE\n20 PRNT 1\n', 10],
  [program('minefield-pet'), undefined],
  [program('minefield-pet').replace('LEFT$', 'LEFT'), undefined],
  [program('serpent').replace('THEN', 'THE '), undefined],
  ['10 IF A=1 PRINT "X"\n', undefined],
])('a port is offered for another BASIC, and not for a typo (%#)', (source, line) => {
  expect(foreignLine(parse(source, 'pet'))).toBe(line);
});

test('the target says how many loops it holds and how its lines end', () => {
  const { pet } = DIALECTS;
  const small = { ...pet, portTarget: { mostLoops: 1 }, charset: { ...pet.charset, lineEnd: '\n' } };
  const program = parse('10 FOR I=1 TO 2\n20 FOR J=1 TO 2\n30 PRINT LIN(1)\n40 NEXT J\n50 NEXT I\n');
  const textFor = (target) =>
    port(program, target)
      .listing.lines.map(({ text }) => text)
      .join('\n');
  expect(textFor(pet)).toMatch(/FOR J.*CHR\$\(13\)/s);
  expect(textFor(small)).toContain('CHR$(10)');
  expect(textFor(small)).not.toContain('FOR J');
});
