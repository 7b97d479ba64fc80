import { expect, test } from 'vitest';
import { writePrg } from '../../src/machines/commodore/prg.ts';
import { readListing } from '../../src/machines/read.ts';
import { writeText } from '../../src/machines/write.ts';

const bytes = (digits) => Buffer.from(digits.replaceAll(' ', ''), 'hex');
const linesOf = (text) => readListing(text).lines;
const HI = '0a00 99 22484922 00';

test('writes sorted, linked lines', () => {
  const lines = linesOf('20 END\n10 ?"HI"');
  expect(Buffer.from(writePrg(lines))).toEqual(bytes(`0104 0b04 ${HI} 1104 1400 80 00 0000`));
});

test.each([
  [`0104 0b04 ${HI} 0000`, ''],
  [`0108 0b08 ${HI} 0000`, '#prg v1 load 0801\n'],
  [`0004 00 0b04 ${HI} 0000`, '#prg v1 load 0400\n#prg v1 before 00\n'],
  [`fe03 a96000 0b04 ${HI} 0000`, '#prg v1 load 03fe\n#prg v1 before a96000\n'],
  [`0104 0c04 ${HI} 0000`, '#prg v1 link 1 0001\n'],
  [`0104 0b04 ${HI} 0000 a960`, '#prg v1 end 0000a960\n'],
  [`0104 0b04 ${HI} 00`, '#prg v1 end 00\n'],
  [`0104 0b04 ${HI} 1504 ${HI} 0000`, '10 PRINT"HI"\n#prg v1 order listed\n'],
  [`0104 0b04 ${HI} 1104 ffff 80 00 0000`, '65535 END\n#prg v1 order listed\n'],
])('%s goes to text and back, whatever its name', (digits, rest) => {
  const prg = readListing(bytes(digits), 'game');
  expect(prg.tokenised).toBe(true);
  const text = writeText(prg.lines, prg.layout);
  expect(text).toBe(`10 PRINT"HI"\n${rest}`);
  const { lines, layout } = readListing(text);
  expect(Buffer.from(writePrg(lines, layout))).toEqual(bytes(digits));
});

test('text named .prg is still text', () => {
  expect(readListing(Buffer.from('10 END\n'), 'a.prg')).toMatchObject({ tokenised: false, lines: [{ text: 'END' }] });
});

test.each([
  ['0104 0b04 0a00 9922', /cut off: it ends inside line 10/],
  [`0104 0b04 ${HI}`, /cut off: it ends after line 10/],
  ['0104', /cut off/],
  ['0104 0000', /empty/],
  ['3a03 a901 8d00 80a2 05ca d0fd 60', /machine code or data for address \$033a/],
])('refuses %s', (digits, cause) => {
  expect(() => readListing(bytes(digits), 'a.PRG')).toThrow(cause);
});

test.each([
  ['10 END\n#prg v3 load 0801', /row 2: .*later release/],
  ['10 END\n#prg v1 load 8', /row 2: .*damaged/],
  ['10 END\n#prg v1 end 1234', /row 2: .*zeros/],
])('refuses the rows of %j', (text, cause) => {
  expect(() => readListing(text)).toThrow(cause);
});

test('names the line that a PET cannot hold', () => {
  expect(() => writePrg(linesOf('10 END\n64000 END'))).toThrow(/line 64000 \(row 2\).*63999/);
  expect(() => writePrg(linesOf('10 ?"{sparkle}"'))).toThrow(/line 10 .*sparkle/);
  expect(() => writePrg(linesOf(`10 ?"${'{up*255}'.repeat(300)}"`))).toThrow(/at most 65535/);
});
