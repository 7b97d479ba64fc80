import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { writePrg } from '../../src/machines/commodore/prg.ts';
import { detectDialect } from '../../src/machines/detect.ts';
import { readListing } from '../../src/machines/read.ts';

const numbered = (lines) => lines.map((text, at) => `${at * 10 + 10} ${text}`).join('\n');
const detect = (...lines) => detectDialect(readListing(numbered(lines)));
const nameOf = (...lines) => detect(...lines).dialect.name;

const BOOK = [
  'PRINT TAB(30);"COINS"',
  'PRINT:PRINT',
  'INPUT "HEADS OR TAILS";A$',
  'C=INT(RND(1)*2)',
  'IF LEFT$(A$,1)="H" THEN C=1-C',
  'ON C GOTO 90',
  'PRINT "YOU LOSE"',
  'GOTO 30',
  'PRINT "YOU WIN"',
  'GOTO 30',
];

describe('detection', () => {
  it.each([
    'PRINT 1/3',
    'FOR I=1 TO 3:PRINT RND(1):NEXT',
    'PRINT "POKE 59468,12 {1} {sparkle}"',
    'REM POKE 59468,12:GET A$',
    'DATA POKE 59468,12',
    'CLS:POKE 32768,1',
    'TARGET$="A":CLRS=1',
    'TI$="DUNE":PRINT TI$',
    'INPUT TI$:PRINT TI$',
    'PRINT "PRESS [RETURN] OR [F1]"',
    'CLS:PRINT CHR$(205)',
  ])('leaves %s generic, with no notice', (line) => {
    expect(detect(line)).toEqual({ dialect: expect.objectContaining({ name: 'generic' }) });
  });

  it('leaves Minefield generic', () => {
    const { dialect, reason } = detectDialect(readListing(readFileSync('programs/minefield.bas')));
    expect([dialect.name, reason]).toEqual(['generic', undefined]);
  });

  it.each([
    'PRINT "{clr}"',
    'print "{3 down}"',
    'poke 59468,14',
    'X=PEEK(32768+I)',
    'GET A$:IF A$="" THEN 10',
    'TI$="000000"',
    'PRINT CHR$(147)',
    'PRINT TI$',
    'OPEN 3,0',
    'R=RND(-TI)',
    'PRINT CHR$(205.5+RND(1));',
    'WAIT 525,1',
    'S=32768:POKE S+X,1',
    'REM IN PET BASIC',
    'fOi=1to2:?i;:nE',
  ])('sees a PET in %s', (line) => {
    expect(detect(line)).toEqual({ dialect: expect.objectContaining({ name: 'pet' }), reason: expect.any(String) });
  });

  it('sees a PET in every .prg', () => {
    const prg = writePrg(readListing('10 RANDOMIZE').lines);
    expect(detectDialect(readListing(prg)).dialect.name).toBe('pet');
  });

  it("sees Microsoft's style, and says why in one line", () => {
    const { dialect, reason } = detect(...BOOK);
    expect([dialect.name, reason]).toEqual([
      'microsoft',
      "it uses RND(1), Microsoft's string functions and prompts in INPUT",
    ]);
    expect(nameOf('POKE 1000,1:PRINT PEEK(1000)')).toBe('microsoft');
  });

  it.each([
    'RANDOMIZE',
    'CLS',
    'RESTORE 30',
    'IF C PRINT',
    'DEF FNA(X,Y)=X',
    "C=1 'HEADS",
    'MAT A=ZER',
    'IF C THEN 10 ELSE 20',
    'K$=INKEY$',
    'B$=SEG$(A$,1,1)',
    'SCALE=1:SCAN=2:PRINT SCALE;SCAN',
  ])('stays generic for %s, which the ROM would get wrong', (line) => expect(nameOf(...BOOK, line)).toBe('generic'));

  it('stays generic for a habit that the ROM cannot read', () => {
    expect(nameOf(...BOOK, 'A=1\\B=2', 'C=3\\D=4')).toBe('generic');
    expect(nameOf(...BOOK, 'SCORE=1', 'PRINT SCORE')).toBe('generic');
  });

  it('is not swayed by a dropped character, a wrong letter or a stray sign', () => {
    const text = numbered(BOOK);
    for (const { index } of text.matchAll(/[^\d\s]/g)) {
      for (const slip of ['', ...'\\#"I0']) {
        const mistyped = text.slice(0, index) + slip + text.slice(index + 1);
        expect(detectDialect(readListing(mistyped)).dialect.name, mistyped).toBe('microsoft');
      }
    }
  });
});
