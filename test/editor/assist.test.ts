import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as assist from '../../src/check/assist/index.ts';
import { readText } from '../../src/listing/read-text.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { rewrite } from '../../src/machines/write.ts';

/** A program and the position of the `‸` in its text, with the text of any range of it. */
function marked(source, dialect = 'generic') {
  const before = source.slice(0, source.indexOf('‸')).split('\n');
  const text = source.replace('‸', '');
  const rows = text.split('\n');
  return {
    program: assist.parseDamaged({ listing: readText(text), dialect: DIALECTS[dialect] }),
    position: { row: before.length, column: before.at(-1).length + 1 },
    cut: ({ row, column, endColumn }) => rows[row - 1].slice(column - 1, endColumn - 1),
  };
}

const WRAPPED = `10 SC=1:PRINT "THE SCORE IS NOW";SC;:GOS
UB 30:PRINT "AND THAT IS ALL FOR NOW":SC
=0
20 PRINT "ANOTHER LINE THAT GOES PAST TH
E EDGE":END
30 RETURN
`;

describe.each(Object.keys(DIALECTS))('on %s', (dialect) => {
  test('every keyword has its sentence', () => {
    const { program, position } = marked('10 END:‸', dialect);
    const { items } = assist.completions(program, position);
    expect(items.length).toBeGreaterThan(50);
    expect(items.filter(({ meaning }) => !meaning).map(({ label }) => label)).toEqual([]);
  });

  test('every key name stands for one key', () => {
    const { reference, charset } = DIALECTS[dialect];
    expect((reference().keys ?? []).filter(([name]) => charset.keysOf(name).length !== 1)).toEqual([]);
  });

  test('half-typed text gets an answer at every place', () => {
    const line = '20 DEF FNA(X)=X+1:IF A$="é{down" THEN POKE V+1,FNA(B(1)):GOSUB 10:REM 😀';
    for (let length = 2; length <= line.length; length++) {
      const { program, position } = marked(`Prose.\n\n10 V=1\n${line.slice(0, length)}‸`, dialect);
      for (const ask of [assist.hover, assist.completions, assist.definitions, assist.occurrences, assist.outline])
        for (const back of [0, 1]) ask(program, { ...position, column: position.column - back });
      expect(assist.colours(program).every(({ row, endRow }) => row === endRow && row > 2)).toBe(true);
    }
  });
});

test.each([
  ['generic', '10 PRINT RI‸GHT(A$,2)', 'RIGHT', 'the rest of the string'],
  ['pet', '10 F‸ORI=1TO3:NEXT', 'FOR', 'always runs once'],
  ['basic-plus', '10 F‸OR I=1 TO 3', 'FOR', 'is skipped'],
  ['pet', '10 ‸?"A"', '?', 'Prints values'],
  ['pet', '10 D‸ATA 1,2', 'DATA', 'up to the next colon'],
  ['generic', '10 ‸REM HELLO', 'REM', 'A remark'],
  ['generic', '10 ‸DEFINT A-Z', 'DEFINT', 'integers'],
  ['pet', '10 PRINT ‸TIME', 'TIME', 'sixtieths'],
  ['pet', '10 POKE 594‸68,14', '59468', '59468: The character set'],
  ['pet', '10 ‸POKE 59468,14', 'POKE', 'at address A.\n\n59468: The character set'],
  ['pet', '10 V=59456\n20 POKE V+‸12,14', 'V+12', '59468: The character set'],
  ['pet', '10 PRINT PEEK(‸32768+X)', '32768+X', 'From 32768 (32768-33767): The screen'],
  ['pet', '10 PRINT "{3 do‸wn}"', '{3 down}', '{down} is CHR$(17)'],
  ['pet', '10 PRINT CHR$(1‸47)', 'CHR$(147)', 'Clears the screen'],
  ['pet', '10 SPEED=1\n20 PRINT S‸PIN', 'SPIN', 'SPEED = SPIN: number variable, set in line 10.'],
  ['generic', '10 DIM A$(5)\n20 PRINT ‸A$(1)', 'A$', 'string array, dimensioned in line 10, never set.'],
  ['generic', '10 GOTO ‸20\n20 PRINT "<B>"', '20', '20 PRINT "<B>"'],
  ['generic', '10 GOTO 20\n‸20 END', '20', 'named in line 10'],
  ['generic', '10 DEF FNA(X)=X*2\n20 PRINT ‸FNA(1)', 'A', '10 DEF FNA(X)=X*2'],
])('hover on %s: %j', (dialect, source, word, text) => {
  const { program, position, cut } = marked(source, dialect);
  const hover = assist.hover(program, position);
  expect([cut(hover), hover.text]).toEqual([word, expect.stringContaining(text)]);
});

test.each([
  '10 PRINT 594‸68',
  '10 POKE 32768,15‸8',
  '10 POKE X+‸1,0',
  '10 V=59456:V=V+1:POKE V‸+(12),0',
  '10 REM PR‸INT',
  '10 PRINT "PR‸INT"',
  '10 END\n\nSee PR‸INT above.',
])('hover names no address or keyword in %j', (source) => {
  const { program, position } = marked(source, 'pet');
  expect(assist.hover(program, position)?.text ?? '').not.toMatch(/\d: |\): |Prints/);
});

test.each([
  ['pet', '10 FORI=1TOLE‸', 'LE', 'LEN'],
  ['pet', '10 RESTO‸', 'RESTO', 'RESTORE'],
  ['pet', '10 print:gos‸', 'gos', 'gosub'],
  ['pet', '10 PRINT "{cl‸', '{cl', '{clr}'],
  ['pet', '10 PRINT "A{‸}B"', '{}', '{down}'],
  ['generic', '10 SCORE=1\n20 PRINT SC‸', 'SC', 'SCORE'],
  ['generic', '10 PRINT ‸', '', 'LEFT$'],
])('completion on %s: %j', (dialect, source, replaced, label) => {
  const { program, position, cut } = marked(source, dialect);
  const found = assist.completions(program, position);
  expect(cut(found)).toBe(replaced);
  expect(found.items.map((item) => item.label)).toContain(label);
});

test.each(['10 PRINT "PR‸', '10 REM PR‸', '10 DATA PR‸', '1‸0 END', 'Pr‸ose\n\n10 END'])(
  'no completion in %j',
  (source) => {
    const { program, position } = marked(source, 'pet');
    expect(assist.completions(program, position)).toBeUndefined();
  },
);

test.each([
  ['generic', '10 ON X GOTO 10,‸30\n20 END\n30 END', [3], [1, 3]],
  ['generic', '10 PRINT FN‸A(1)\n20 DEF FNA(X)=X\n30 A=1', [2], [1, 2]],
  ['generic', '10 A=1\n20 DIM A(5)\n30 MAT ‸A=ZER\n40 PRINT A(1', [2], [2, 3, 4]],
  ['pet', '10 PRINT‸SPEED\n20 SPIN=1\n30 SP$="SP"', [2], [1, 2]],
  ['generic', '10 GOTO ‸99', [], [1]],
])('navigation on %s: %j', (dialect, source, defined, named) => {
  const { program, position } = marked(source, dialect);
  const rowsOf = (find) => find(program, position).map(({ row }) => row);
  expect([rowsOf(assist.definitions), rowsOf(assist.occurrences)]).toEqual([defined, named]);
});

function renamed(source, name, dialect) {
  const { program, position } = marked(source, dialect);
  const result = assist.rename(program, position, name);
  return result.refusal ?? rewrite(program.listing, result).text;
}

test.each([
  ['generic', '10 ‸A=1:A$="A":A(1)=A:REM A', 'total', '10 TOTAL=1:A$="A":A(1)=TOTAL:REM A'],
  ['generic', '10 ‸A$="X":PRINT A$;(', 'N', '10 N$="X":PRINT N$;('],
  ['generic', '10 DEF FN‸A(X)=X\n20 A=FNA(1)', 'FNB', '10 DEF FNB(X)=X\n20 A=FNB(1)'],
  ['pet', '10 ‸speed=1:printspin', 'V', '10 v=1:printv'],
  ['applesoft', '10 ‸D$ = "A": PRINT D$', 'E', '10 E$ = "A": PRINT E$'],
  ['pet', '10 ‸A=1', 'SCORE', 'SCORE hides the keyword OR.'],
  ['generic', '10 ‸A=1', 'REMAIN', 'REMAIN hides the keyword REM.'],
  ['pet', '10 ‸A=1:SPEED=2', 'SPIN', 'SPIN would be the same as SPEED in line 10: only two letters of a name count.'],
  ['generic', '10 ‸A=1:B=2', 'B', 'Line 10 has a B already.'],
  ['pet', '10 IF‸AORBTHEN10', 'F', 'In line 10, F and its neighbours would be read as other words.'],
  ['pet', '10 ‸A=1', 'TIME', "TIME would be the machine's own TI."],
  ['pet', '10 A=‸TI', 'B', 'TI belongs to the machine.'],
  ['basic-plus', '10 ‸A=1', 'AB', 'AB is too long for a name in BASIC-PLUS.'],
  ['generic', '10 ‸A=1', 'B$', 'A is of type number, and B$ is not.'],
  ['generic', '10 ‸A=1', 'B:C', '"B:C" is no name: one starts with a letter, and has only letters and digits.'],
])('rename on %s: %j to %s', (dialect, source, name, result) => {
  expect(renamed(source, name, dialect)).toBe(result);
});

test('wrapped rows are followed', () => {
  const { program, position, cut } = marked(WRAPPED.replace('UB 30', 'UB ‸30'), 'pet');
  expect(assist.definitions(program, position)).toMatchObject([{ row: 6, column: 1 }]);
  const keywords = assist.colours(program).filter((colour) => colour.class === 'keyword');
  expect(keywords.map(cut).slice(0, 4)).toEqual(['PRINT', 'GOS', 'UB', 'PRINT']);
  const lines = readText(renamed(WRAPPED.replace('SC=1', '‸SC=1'), 'PTS', 'pet')).lines.map(({ text }) => text);
  expect(lines[0]).toBe('PTS=1:PRINT "THE SCORE IS NOW";PTS;:GOSUB 30:PRINT "AND THAT IS ALL FOR NOW":PTS=0');
});

test('the outline has each subroutine, with its title and extent, and each function', () => {
  const { program } = marked(`10 DEF FNA(X)=X:GOSUB 40:GOSUB 80
20 END
30 REM *** DRAW ***
40 IF A THEN 60
50 RETURN
60 RETURN
70 DATA 1
80 RETURN‸`);
  expect(assist.outline(program)).toMatchObject([
    { name: 'FNA', kind: 'function', row: 1, endRow: 1 },
    { name: '40 DRAW', row: 4, endRow: 6, callers: [10] },
    { name: '80 subroutine', row: 8, endRow: 8 },
  ]);
});

test('the colours of Minefield cover all but its blanks', () => {
  const text = readFileSync('programs/minefield.bas', 'utf8');
  const { program, cut } = marked(`‸${text}`);
  expect(assist.colours(program).map(cut).join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
});
