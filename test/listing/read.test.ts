import { describe, expect, test } from 'vitest';
import { readListing } from '../../src/machines/read.ts';

const CLEAN = `10 REM SQUARES
20 FOR I=1 TO 3
30 PRINT "IT'S";INT(I^2-.5)
40 NEXT I
`;
const rowsOf = (source, name?) => readListing(source, name).lines.map((line) => `${line.number} ${line.text}`);
const notesOf = (source) => readListing(source).notes;
const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');
const withParity = (byte) => ([...byte.toString(2)].filter((bit) => bit === '1').length % 2 ? byte | 128 : byte);

describe('gives the clean listing', () => {
  const silent = {
    'CR LF': CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    'CR CR LF': CLEAN.replaceAll('\n', '\r\r\n'),
    'LF CR': CLEAN.replaceAll('\n', '\n\r'),
    'Atari line ends': latin1(CLEAN.replaceAll('\n', '\x9b')),
    'a BOM': `\ufeff${CLEAN}`,
    'UTF-16': utf16(`\ufeff${CLEAN}`),
    'big-endian UTF-16': utf16(`\ufeff${CLEAN}`).swap16(),
    'UTF-16 with no BOM': utf16(CLEAN),
    'tape leader': `${'\0'.repeat(300)}${CLEAN.replaceAll('\n', '\r\n\0\x7f')}\0\0`,
    'tape parity': latin1(CLEAN.replaceAll('\n', '\r\n')).map(withParity),
    'Ctrl-Z padding': `${CLEAN}\x1a\x1a\0`,
    'blank rows and a form feed': `\n${CLEAN.replaceAll('\n', '\n \n')}\f`,
    'tabs and leading zeros': CLEAN.replace(/^(\d+) /gm, '  00$1\t'),
    'trailing blanks': CLEAN.replaceAll('\n', ' \t\n'),
    'no-break spaces and an arrow': CLEAN.replaceAll(' ', '\xa0').replace('^', '↑'),
    'a shebang': `#!/usr/bin/env -S basic run\n${CLEAN}`,
    'a terminal session': `READY.\nLOAD "SQ",8\nLIST\n\n${CLEAN}READY.\n`,
    prompts: CLEAN.replace(/^(?=\d)/gm, ']'),
    'colour codes': CLEAN.replace(/^\d+/gm, '\x1b[33m$&\x1b[0m'),
  };
  test.each(Object.entries(silent))('silently, from %s', (_, source) => {
    expect(rowsOf(Buffer.from(source))).toEqual(rowsOf(CLEAN));
    expect(notesOf(Buffer.from(source))).toEqual([]);
  });

  const curly = CLEAN.replace(`"IT'S"`, '“IT’S”');
  const noted = {
    'curly quotes': [curly, /Replaced “/],
    'one curly quote': [CLEAN.replace(`S";`, 'S”;'), /Replaced ”/],
    'Windows-1252': [latin1(CLEAN.replace(`"IT'S"`, '\x93IT\x92S\x94')), /Replaced “/],
    'UTF-8 encoded twice': [CLEAN.replace(`"IT'S"`, 'â€œITâ€™Sâ€\x9d'), /Replaced “/],
    'a minus sign': [CLEAN.replace('-', '−'), /− with - \(first in row 3\)/],
    'a zero-width space': [CLEAN.replace('NEXT', 'NE\u200bXT'), /U\+200B/],
    'HTML entities': [CLEAN.replaceAll('"', '&quot;'), /HTML/],
    'an HTML block': [`<pre><code class="basic">${CLEAN}</code></pre>`, /HTML/],
    'HTML breaks': [`<p>${CLEAN.replaceAll('\n', '<br>')}</p>`, /HTML/],
    'a title': [`SQUARES by A. Reader\n${CLEAN}`, /row 1 .*SQUARES by/],
    'a title that starts with a number': [`101 BASIC Computer Games\n${CLEAN}`, /row 1/],
    'a title in order': [`3D SQUARES\n${CLEAN}`, /row 1/],
    'numbered instructions': [`1. Type it in\n2 if you like, run it twice\n\n${CLEAN}`, /rows 1 and 2/],
    'prose below': [`${CLEAN}Have fun with it.\n1979 was a good year.\n`, /rows 5 and 6/],
    'a numbered sentence below': [`${CLEAN}1979 was a good year.\n`, /row 5/],
    'a page break': [CLEAN.replace('30 ', '\nPersonal Computer World\n\n117\n\n30 '), /rows 4 and 6/],
    'a sample run': [`${CLEAN}RUN\n 1  4  9\n20 LETTERS\n10 X= 5\n300 RUNS\nREADY.\n`, /rows 6, 7, 8 and 9/],
    'output with no RUN': [`${CLEAN}N= 0\nN= 3\n`, /rows 5 and 6/],
    'a fence': [`Try:\n\n~~~basic\n${CLEAN}~~~\n20 PRINT would also do.\n`, /rows 1 and 9/],
    'junk after Ctrl-Z': [`${CLEAN}\x1aT I\n20 PRINT`, /Ctrl-Z/],
    'a wrapped row': [CLEAN.replace('INT(I', 'INT(\n   I'), /Joined .* line 30/],
  };
  test.each(Object.entries(noted))('with one note, from %s', (_, [source, note]) => {
    expect(rowsOf(Buffer.from(source))).toEqual(rowsOf(CLEAN));
    expect(notesOf(Buffer.from(source))).toEqual([expect.stringMatching(note)]);
  });
});

test.each([
  ['10 IF A THEN\n200\n20 END', '10 IF A THEN 200'],
  ['10 IF A THEN\n15\n20 END', '10 IF A THEN 15'],
  ['10 DATA 1,2,\n15,4\n20 END', '10 DATA 1,2, 15,4'],
  ['10 FOR I=1 TO\n5 STEP 2\n20 END', '10 FOR I=1 TO 5 STEP 2'],
  ['10 PRINT "YOU HAVE\n12 SHIPS"\n20 END', '10 PRINT "YOU HAVE 12 SHIPS"'],
  ['10 REM A GAME FOR\n2 PLAYERS\n20 END', '10 REM A GAME FOR 2 PLAYERS'],
  ['10 A=1:PRI\nNT A\n20 END', '10 A=1:PRINT A'],
  ['10 A=1\n\t:B=2\n\t\\C=3\n20 END', '10 A=1 :B=2 \\C=3'],
  ['10 A=1 &\n\t\\B=2\n20 END', '10 A=1 \\B=2'],
  ['10 &"A":&\n"B"\n20 END', '10 &"A":& "B"'],
  ['10 ! ONE\n     and Two Three\n20 END', '10 ! ONE and Two Three'],
  ['10 IF A THEN\nRUN\n20 END', '10 IF A THEN RUN'],
])('joins %j', (source, line) => {
  expect(rowsOf(source)).toEqual([line, '20 END']);
});

test.each([
  [40, ''],
  [33, '    '],
])('mends lines cut at column %i, inside words, strings and numbers', (column, indent) => {
  const lines = Array.from({ length: 40 }, (_, i) => {
    return `${1000 + i} A$="${'X'.repeat(i)} AND  MORE":IF B>12345 THEN PRINT "SO":GOTO 1020`;
  });
  const rest = new RegExp(`.{1,${column - indent.length}}`, 'g');
  const cut = lines.map((line) => line.slice(0, column) + line.slice(column).replace(rest, `\n${indent}$&`));
  expect(rowsOf(cut.join('\n'))).toEqual(lines);
});

test.each([
  '10 FOO',
  '10 PRNT "HI"\n20 END',
  '10 PRINT HELLO OUT THERE',
  '10 END\n20 print hello out there',
  '10 A=1\n15 .  PRINT "X"\n20 END',
  '10 PRINT A,\n15 \n20 END',
  '10 PRINT "OPEN\n20 PRINT "TOO\n30 END',
  '20 END\n10 PRNT "LATE"',
  '10 PRINT "A  ',
  '10 PRINT "− × ↑ \x07\t É"',
  '10 PRINT "SAY “HI” NOW"',
  '10 REM 2×3 − 1',
  '10 PRINT "&lt;"',
  '10 &#1,A;',
])('leaves %j as it is', (source) => {
  expect(rowsOf(Buffer.from(source))).toEqual(source.split('\n'));
});

test('replaces signs outside strings, and drops terminal controls everywhere', () => {
  expect(rowsOf('10 IF A≠B×2 OR A≤C²\tTHEN ?"\x1b]0;X\u202e"')).toEqual(['10 IF A<>B*2 OR A<=C^2 THEN ?"]0;X"']);
});

test.each(['RANDOMIZE', 'PRINTSCORE', 'remark by an old friend'])(
  'keeps %s as the first line after a title',
  (text) => {
    expect(rowsOf(`TITLE\n95 ${text}\n200 END`)).toEqual([`95 ${text}`, '200 END']);
  },
);

test('reads Latin-1 beside UTF-8', () => {
  expect(rowsOf(Buffer.concat([latin1('10 ?"É'), Buffer.from('π"')]))).toEqual(['10 ?"Éπ"']);
});

test('keeps the place of each line, and reports repeats', () => {
  const { lines, notes } = readListing('TITLE\n\n  010  A=1\n20 B=2\n10 A=2\n20');
  expect(lines[0]).toEqual({ number: 10, prefix: '  010  ', text: 'A=1', row: 3 });
  expect(notes.slice(1)).toEqual([expect.stringMatching(/repeated line 10/), expect.stringMatching(/Deleted line 20/)]);
});

test('takes what is just within the limits', () => {
  expect(readListing(`999999 REM${'X'.repeat(9990)}`).lines[0].text).toHaveLength(9993);
});

test.each(
  [
    ['', /empty/],
    [' \n\0\0', /empty/],
    ['DO\n  PRINT "HI"\nLOOP\n', /no numbered line.*row 2/],
    [`${'PRINT "HI"\n'.repeat(9)}100 GOTO 100\n`, /most of its statements have no line number/],
    ['1,2,3\n4,5,6\n', /no numbered line/],
    ['10 PRINT\n1000000 PRINT', /row 2: 1000000 is too big/],
    [`10 REM${'X'.repeat(9995)}`, /line 10 .*10001 characters/],
    ['\n'.repeat(4 * 1024 * 1024 + 1), /4 MB/],
    ['\x89PNG\r\n\x1a\n', /PNG picture/],
    ['\xff\xd8\xff\xe0', /JPEG picture/],
    ['%PDF-1.4\n1 0 obj\n', /PDF/],
    ['{\\rtf1\\ansi\n10 PRINT}', /RTF/],
    ['\xff\x7a\x12\x0a\x00\x91 "HI"\x00\x00\x00', /GW-BASIC/],
    ['\x0d\x00\x0a\x0a\xf1 "HI"\x0d\x00\x14\x05\xe0\x0d\xff', /BBC Micro/],
    ['\x02\x03\x04\x05\x06\x90', /binary/],
  ].map(([source, cause]) => [cause, source]),
)('refuses with %s', (cause, source) => {
  expect(() => readListing(latin1(source), 'x.bas')).toThrow(cause);
  expect(() => readListing(latin1(source), 'x.bas')).toThrow(/^x\.bas: /);
});

test('a typeset operator at a break joins the rows', () => {
  expect(rowsOf('10 A=B ×\n   30 ↑ 2\n   ÷ C')).toEqual(['10 A=B * 30 ^ 2 / C']);
});

test('a number alone after a cut is the rest of the line', () => {
  const line = (number) => `${number} IF A$="YES" THEN GOSUB 12345`;
  expect(rowsOf([10, 20].map((number) => line(number).replace(/(?=..$)/, '\n')).join('\n'))).toEqual([
    line(10),
    line(20),
  ]);
});

test('the start of a keyword at a cut is no checksum', () => {
  const lines = ['FOR I=1 TO 9', 'GOTO 10', 'IF A THEN 10'].map(
    (rest, at) => `${at + 1}0 A$="${'X'.repeat(20)}": ${rest}`,
  );
  expect(rowsOf(lines.map((line) => line.replace(/.{32}/, '$&\n')).join('\n'))).toEqual(lines);
});

test('an assignment with tabs in it is a line, even below a title', () => {
  expect(rowsOf('My first game\n5000\tB\t=\t1')).toEqual(['5000 B = 1']);
});
