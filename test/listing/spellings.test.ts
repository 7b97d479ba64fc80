import { expect, test } from 'vitest';
import { detectDialect } from '../../src/machines/detect.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';
import { rewrite, tokenisedBytes, writeText } from '../../src/machines/write.ts';

function prg(text) {
  const listing = readListing(text);
  return [...tokenisedBytes(listing, listing.layout ? detectDialect(listing).dialect : DIALECTS.pet)];
}

const stored = (text) => prg(text).slice(6, -3);
const keys = (string) => stored(`10 PRINT"${string}"`).slice(2, -1);
const codes = (text) => [...Buffer.from(text, 'latin1')];

function file(address, bytes) {
  const link = address + bytes.length + 5;
  return Uint8Array.of(address & 255, address >> 8, link & 255, link >> 8, 10, 0, ...bytes, 0, 0, 0);
}

test.each([
  ['{SHIFT-POUND}{CBM-POUND}{CBM--}{SHIFT-*}{CBM-^}~', [169, 168, 220, 192, 222, 255]],
  ['{cm a}{sh -}{sh asterisk*2}{sh space}{cm +*2}', [176, 221, 192, 192, 160, 166, 166]],
  ['{GREY 3}{LIG.RED}{lt green}{up/lo lock on}{down 2}', [155, 150, 153, 8, 17, 17]],
  ['{2 DOWN}{2 SPACES}{2 SHIFT-SPACE}{A}[<2 B>][<7>]', [17, 17, 32, 32, 160, 160, 1, 191, 191, 154]],
  ['{C= I}{C= 1}{SHIFT £}{s EP}{CTRL-9}', [162, 129, 169, 169, 18]],
  ['{SC}{CR}{RV}', [147, 29, 18]],
  ['{cr}', [13]],
  ['[CLEAR][2"[DOWN]"][2" "][s A][c 8][SS][Y/N]', [147, 17, 17, 32, 32, 193, 155, 160, ...codes('[Y/N]')]],
  ['[HOME]HI', [19, 72, 73]],
  ...['PRESS [F1] OR [RETURN]', '[UP] MOVES UP', '[A][B]', '[1][2]'].map((text) => [text, codes(text)]),
])('reads the keys %s', (written, expected) => {
  expect(keys(written)).toEqual(expected);
});

test('a letter in braces is no part of a keyword', () => {
  expect(stored('10 {g}o=1')).toEqual([71, 79, 178, 49]);
});

test("petcat's heading gives the address, and its blanks at the end of a line count", () => {
  expect(prg('\n;a.prg ==0801==\n   10 print \n')).toEqual([...file(0x801, [153, 32])]);
});

test.each([
  [0x401, '\xcd#1,"A":\xce', '10 DOPEN#1,"A":DCLOSE\n'],
  [0x401, 'COPY\xb21', '10 COPY=1\n'],
  [0x401, 'SCRATCH', '10 {$53}CRATCH\n'],
  [0x401, '\x99"[CLEAR]"', '10 PRINT"{$5b}CLEAR]"\n'],
  [0x1001, '\xeb:\xde 1:DO', '10 DO:GRAPHIC 1:{$44}O\n#prg v1 load 1001\n#prg v2 words plus4\n'],
  [0x1c01, '\xfe\x25:A\xb2\xce\x02(1)', '10 FAST:A=POT(1)\n#prg v1 load 1c01\n#prg v2 words c128\n'],
  [0x801, 'd\x01 0,1:d\x34', '10 HIRES 0,1:END PROC\n#prg v1 load 0801\n#prg v2 words simons\n'],
])('at %i, %j lists as %j, and tokenises back', (address, line, text) => {
  const bytes = file(address, codes(line));
  const { lines, layout } = readListing(bytes);
  expect(writeText(lines, layout)).toBe(text);
  expect(prg(text)).toEqual([...bytes]);
});

test.each(['KB 10 A=1\nCD 20 PRINT A\nEF 30 END\n', '•10 A=1   KB\n•20 PRINT A  CD\n•30 END  EF\n'])(
  'sets the checksums of %j aside, and keeps them in the file',
  (source) => {
    const listing = readListing(source);
    expect(listing.lines.map(({ text, checksum }) => [text, checksum])).toEqual([
      ['A=1', 'KB'],
      ['PRINT A', 'CD'],
      ['END', 'EF'],
    ]);
    const lines = listing.lines.with(0, { ...listing.lines[0], text: 'A=12' });
    expect(rewrite(listing, lines).text).toBe(source.replace('A=1', 'A=12'));
  },
);

test('names at the end of lines are no checksums', () => {
  expect(readListing('10 INPUT AB\n20 READ CD\n30 PRINT EF').lines.map(({ text }) => text)).toEqual([
    'INPUT AB',
    'READ CD',
    'PRINT EF',
  ]);
});

test('a deleted line takes its checksum along', () => {
  const listing = readListing('KB 10 A=1\nCD 20 B=2\nEF 30 END\nGH 40 END\n');
  expect(rewrite(listing, listing.lines.slice(1)).text).toBe('CD 20 B=2\nEF 30 END\nGH 40 END\n');
});

test("the ROM's LIST spells shifted letters in a remark as keywords", () => {
  expect(DIALECTS.pet.tokeniser?.([]).listed('\x8f \xcd\xce')).toBe('REM FORNEXT');
});
