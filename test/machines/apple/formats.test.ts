import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ListingError } from '../../../src/listing/listing.ts';
import { TOKENISER } from '../../../src/machines/apple/tokeniser.ts';
import { readListing, readMedium } from '../../../src/machines/read.ts';
import { binaryFile, diskOf, highText, placeOf, programFile } from './disks.ts';

const sample = () =>
  diskOf(
    [
      ['*A', 'GAME', programFile('10 HOME\n20 PRINT "GAME"')],
      ['A', 'MENU', programFile('10 PRINT "MENU"')],
      ['I', 'OLD', [3, 0, 1, 2, 3]],
      ['B', 'PIC', binaryFile(8192, [1, 2])],
      ['T', 'SCORES', highText('1\r')],
    ],
    'MENU',
  );
const texts = (bytes, program?) => readListing(bytes, 'a.dsk', { program }).lines.map(({ text }) => text);
const damaged = (at, ...bytes) => {
  const image = sample();
  image.set(bytes, at);
  return image;
};

describe('the tokeniser', () => {
  const listed = (text) => `1 ${TOKENISER.listed(String.fromCharCode(...TOKENISER.crunch(text).bytes))}`;

  test.each([
    ['IF A THEN 10', '1  IF  AT HEN10'],
    ['FOR I=A TO N', '1  FOR I = A TO N'],
    ['X=ATN(1)', '1 X =  ATN (1)'],
    ['P R I N T "A B"', '1  PRINT "A B"'],
    ['?SCORE', '1  PRINT SC OR E'],
    ['HIMEM : 5', '1  HIMEM: 5'],
    ['data a, "b:c":goto x', '1  DATA  a, "b:c": GOTO X'],
    ['rem Print', '1  REM  Print'],
    ['D$="{ctrl-d}{$07}{x}"', '1 D$ = "\x04\x07{x}"'],
  ])('%s', (text, wanted) => {
    expect(listed(text)).toBe(wanted);
  });

  test('the text of any bytes crunches to the same bytes', () => {
    const byte = fc.oneof(fc.integer({ min: 1, max: 255 }), fc.constantFrom(32, 34, 58, 65, 84, 131, 178, 197));
    const property = fc.property(fc.array(byte, { maxLength: 12 }), (bytes) => {
      expect(TOKENISER.crunch(TOKENISER.text(bytes).trim()).bytes).toEqual(bytes);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('a disk', () => {
  test('shows its catalog', () => {
    expect(readMedium(sample()).directory().slice(0, 5)).toEqual([
      'DISK VOLUME 254',
      '',
      '*A 002 GAME',
      ' A 002 MENU',
      ' I 002 OLD',
    ]);
  });

  test('starts with its greeting, or the program that is named', () => {
    expect([texts(sample()), texts(sample(), 'game')]).toEqual([['PRINT "MENU"'], ['HOME', 'PRINT "GAME"']]);
  });

  test('may have its sectors in the order of ProDOS', () => {
    const [image, reordered] = [sample(), sample()];
    for (let track = 0; track < 35; track++) {
      for (let sector = 1; sector < 15; sector++) {
        reordered.set(image.subarray(placeOf(track, sector), placeOf(track, sector + 1)), placeOf(track, 15 - sector));
      }
    }
    expect(texts(reordered)).toEqual(['PRINT "MENU"']);
  });

  const prodos = new Uint8Array(143_360);
  prodos[0xb04] = 0xf4;
  prodos.set([0x27, 0x0d], 0xb23);

  test.each([
    [sample(), 'OLD', /Integer BASIC.*GAME, MENU/],
    [sample(), 'NONE', /no file "NONE"/],
    [prodos, undefined, /ProDOS/],
    [new Uint8Array(143_360).fill(1), undefined, /no DOS 3.3 catalog/],
    [sample().subarray(0, 90_000), undefined, /cut short: it has 90000 bytes/],
    [damaged(placeOf(19, 0) + 1, 19, 0), undefined, /"MENU" loops back to track 19/],
    [damaged(placeOf(19, 0) + 12, 90), undefined, /"MENU" leads to track 90/],
    [damaged(placeOf(19, 1), 8, 0), undefined, /line 10 is cut off/],
  ])('says what is wrong with it: %#', (image, program, message) => {
    expect(() => texts(image, program)).toThrow(message);
  });

  test('gives nothing worse than a clear error, however it is damaged', () => {
    const places = [placeOf(17, 0), placeOf(17, 15), placeOf(18, 0), placeOf(19, 0), placeOf(19, 1)];
    const change = fc.tuple(fc.constantFrom(...places), fc.nat(60), fc.oneof(fc.nat(20), fc.nat(255)));
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 30 }), (changes) => {
      const image = sample();
      for (const [place, offset, byte] of changes) image[place + offset] = byte;
      try {
        const { medium } = readListing(image, 'a.dsk');
        for (const file of medium.files) file.read();
        expect(medium.directory().join('')).not.toMatch(/\p{Cc}/u);
      } catch (error) {
        if (!(error instanceof ListingError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

test('a tokenised program is read with or without its length', () => {
  const file = Uint8Array.from(programFile('10 HGR'));
  for (const bytes of [file, file.subarray(2)]) {
    expect(readListing(bytes)).toMatchObject({ lines: [{ text: 'HGR' }], dialect: { name: 'applesoft' } });
  }
});
