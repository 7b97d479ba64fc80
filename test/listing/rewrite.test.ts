import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { typedIn } from '../../src/listing/listing.ts';
import { positionOf } from '../../src/listing/position.ts';
import { readListing } from '../../src/machines/read.ts';
import { rewrite } from '../../src/machines/write.ts';

const rowsOf = (lines) => typedIn(lines).map(({ number, text }) => `${number} ${text}`);
const timesTen = (line) => ({ ...line, number: line.number * 10, text: line.text.replace(/(?<=GOTO )\d+/g, '$&0') });
const rewritten = (source, change) => {
  const listing = readListing(source);
  return rewrite(listing, change(listing.lines, listing));
};
const latin1 = (text) => Buffer.from(text, 'latin1');
const withParity = (byte) => (byte.toString(2).replaceAll('0', '').length % 2 ? byte | 128 : byte);

describe('renumbering changes only the numbers', () => {
  const file = (zero) => `Café notes\r\n\r\n  1${zero}  ?"É":GOTO 2${zero}  \nREM why\r\n2${zero} GOTO 1${zero}`;
  test.each(
    Object.entries({
      'UTF-8': (text) => Buffer.from(text),
      'a BOM': (text) => Buffer.from(`\ufeff😀${text}`),
      'UTF-16': (text) => Buffer.from(`\ufeff😀${text}`, 'utf16le'),
      'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      'Latin-1': latin1,
      'Latin-1 beside UTF-8': (text) => Buffer.concat([Buffer.from('π '), latin1(text)]),
      'Atari line ends': (text) => latin1(text.replace(/\r?\n/g, '\x9b')),
      'paper tape': (text) => latin1(`\0\0${text.replace(/[éÉ]/g, 'E').replaceAll('\n', '\n\0')}`).map(withParity),
    }),
  )('in %s', (_, encode) => {
    expect(Buffer.from(rewritten(encode(file('')), (lines) => lines.map(timesTen)).bytes)).toEqual(encode(file('0')));
    expect(Buffer.from(rewritten(encode(file('')), typedIn).bytes)).toEqual(encode(file('')));
  });

  test.each([
    '1# IF A≠B↑2 THEN ?“X”:GOTO 2#\n2# END\n',
    '<pre>1# IF A&lt;2 THEN <b>GOTO</b> 2#<br>2# ?&quot;X&quot;</pre>',
    '1# IF A=1 THEN\n   GOTO 2#\n2# END\n',
    '```\n2# END\n1# GOTO 2#\n```\nThe end.',
    ']1#\tGOTO 1#\n]RUN\n',
  ])('in %j', (text) => {
    expect(rewritten(text.replaceAll('#', ''), (lines) => lines.map(timesTen)).text).toBe(text.replaceAll('#', '0'));
  });
});

test('inserts, replaces and deletes typed lines', () => {
  const typed = (number, text) => ({ number, text, prefix: `${number} `, row: 0 });
  const edits = [typed(5, 'A=0'), typed(15, 'B=0'), typed(20, ''), typed(30, 'C=4'), typed(40, 'END')];
  const { text } = rewritten('Title\r\n10 A=1\r\n# why\r\n20 B=2\r\n 030 C=3', (lines) =>
    typedIn([...lines, ...edits]),
  );
  expect(text).toBe('Title\r\n5 A=0\r\n10 A=1\r\n15 B=0\r\n# why\r\n 030 C=4\r\n40 END');
});

test('keeps a replaced line until its number goes', () => {
  const source = '10 A=1\n10 A=2\n20 B=1\n20\n30 END\n';
  expect(rewritten(source, typedIn).text).toBe(source);
  expect(rewritten(source, (lines) => typedIn(lines).slice(1)).text).toBe('20 B=1\n20\n30 END\n');
});

test('gives the edits as ranges of the text', () => {
  const { edits } = rewritten('Title\n10 G0TO 10\n', ([line]) => [{ ...line, text: 'GOTO 10' }]);
  expect(edits).toEqual([{ start: 10, end: 11, text: 'O' }]);
});

test('cuts a changed line at the column of the others', () => {
  const cut = (line) => line.replace(/.{40}(?=.)/g, '$&\n');
  const file = (...numbers) => numbers.map((number) => cut(`${number} PRINT "${'LONG'.repeat(12)}"`)).join('\n');
  expect(rewritten(file(1, 2, 3), (lines) => lines.with(2, timesTen(lines[2]))).text).toBe(file(1, 2, 30));
});

test('says so if a replaced line has to go', () => {
  const { text, notes } = rewritten('1 A=1\n1 A=2\n', (lines) => typedIn(lines).map(timesTen));
  expect([text, notes]).toEqual(['10 A=2\n', ['Left out row 1, which a later line 1 replaced.']]);
});

test('says so if prose would become a line', () => {
  const { notes } = rewritten('30 DAYS\n1 END\n', ([line]) => [{ ...line, number: 40 }]);
  expect(notes).toEqual([expect.stringMatching(/Line 30/)]);
});

test('any changes read back as they are meant, and leave the prose', () => {
  const source =
    'My game\r\n\r\n10 IF A≠1 THEN\r\n    PRINT “HI”\r\n// why\n20 A=A↑2:GOTO 10\n30 END\n\nHave fun with it.';
  const texts = fc.constantFrom('', 'IF A<1 THEN PRINT "HO"', 'IF A>1 THEN 10', 'A=A^3:GOTO 100', 'END', 'REM');
  const line = fc.record({ number: fc.constantFrom(5, 10, 15, 20, 30, 35), text: texts });
  const property = fc.property(fc.array(line, { maxLength: 4 }), (typed) => {
    const listing = readListing(source);
    const lines = typedIn([...listing.lines, ...typed.map((each) => ({ ...each, prefix: '', row: 0 }))]);
    fc.pre(lines.length > 0);
    const { text } = rewrite(listing, lines);
    expect(rowsOf(readListing(text).lines)).toEqual(rowsOf(lines));
    expect(text).toMatch(/^My game\r\n.*\/\/ why\n.*Have fun with it\.$/s);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ['Title\n  10  A=#', 2, 9],
  ['10 IF A THEN\n    B=#\n20 END', 2, 7],
  ['10 IF A≠B\u200b THEN B=#', 1, 19],
  ['10 IF A&lt;B THEN B=#', 1, 21],
  ['<p>10 A=1<br>20 B=#</p>', 1, 19],
])('finds the place of # in %j', (source, row, column) => {
  const line = readListing(source).lines.find(({ text }) => text.includes('#'));
  expect(line && positionOf(line, line.text.indexOf('#'))).toEqual({ row, column });
});

test.each([
  ['10 A=1\n20 B=2\n#', 'I00', '100', 'GOTO 10'],
  ['#\n20 END', 'l0', '10', 'N=5'],
  ['Title\n\n#\n20 END', 'l0', '10', 'N=5'],
  ['10 REM SET UP\n#\n20 END', 'I5', '15', 'X=5'],
  ['10 A=1\n#\n30 END', '2O', '20', 'PRINT "B"'],
  ['740 PRINT "A\n#\n760 END', '‘750', '750', 'IF A THEN 760'],
  ['40 A=1\n#\n60 END', 'SO', '50', 'DIM A(5)'],
])('in %j the mistyped %s can become a line', (frame, written, number, text) => {
  const source = frame.replace('#', `${written} ${text}`);
  const listing = readListing(source);
  const [row] = listing.mistyped ?? [];
  expect(listing.mistyped).toMatchObject([{ number: Number(number), text }]);
  expect(rewrite(listing, listing.lines).text).toBe(source);
  const mended = [...listing.lines.filter((line) => line.row !== row.row), row];
  expect(rewrite(listing, mended).text).toBe(frame.replace('#', `${number} ${text}`));
});

test.each(['REM SHOW IT', 'rem show', '# show', '; show it', '// show', "' show"])('never joins the row %j', (row) => {
  for (const above of ['K=4', 'REM K', 'PRINT "K', 'PRINT K:']) {
    expect(rowsOf(readListing(`10 ${above}\n${row}\n20 END`).lines)).toEqual([`10 ${above}`, '20 END']);
  }
});

test.each(['', 'My game\n', 'My game\n\n'])('a first line with a mistyped keyword is a line, after %j', (title) => {
  expect(readListing(`${title}10 PIRNT HELLO THERE\n20 END`).lines).toHaveLength(2);
});

test.each(['X20 PRINT A', '2P PRINT A', '2OPRINT A', 'l5PRINT A', '4@ vee:T8255', '20. A=2'])(
  '%s is a mistyped row',
  (row) => {
    const { lines, mistyped } = readListing(`10 A=1\n${row}\n50 END`);
    expect([lines[0].text, mistyped?.map((each) => each.row)]).toEqual(['A=1', [2]]);
  },
);

test.each(['FOR I=1 TO\nA1 STEP 2', 'ON\nX1 GOTO 10', 'IF A=\nB1 GOTO 10'])('joins the name in %j', (text) => {
  expect(rowsOf(readListing(`50 ${text}\n60 END`).lines)).toEqual([
    `50 ${text.replace('\n', text.includes('=\n') ? '' : ' ')}`,
    '60 END',
  ]);
});

test('any number of comments may stand before the first line', () => {
  expect(readListing(`${'REM A NOTE\n'.repeat(9)}10 END`).lines).toHaveLength(1);
});

test.each(['HGR2 : HCOLOR=3', 'HGR2'])('the indented line 10 %s is no part of the remark above', (text) => {
  expect(readListing(`4 rem a note\n 10 ${text}\n 20 END`).lines).toHaveLength(3);
});
