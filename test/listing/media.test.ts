import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ListingError } from '../../src/listing/listing.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing, readMedium } from '../../src/machines/read.ts';
import { tokenisedBytes } from '../../src/machines/write.ts';

const prg = (text) => Buffer.from(tokenisedBytes(readListing(text), DIALECTS.pet));
const latin1 = (text) => Buffer.from(text, 'latin1');
const FIRST = prg(`10 REM ${'LONG'.repeat(40)}\n20 REM ${'LONGER'.repeat(30)}`);
const SECOND = prg('30 END');
const DIRECTORY = 0x16600;

/** Each file lies on a track of its own, from 1. */
function disk(
  files = [
    ['SCORES', 0x81, latin1('12\r')],
    ['PART ONE', 0x82, FIRST],
    ['PART TWO', 0xc2, SECOND],
  ],
) {
  const image = Buffer.alloc(174_848);
  image.set([18, 1, 65, 0, 21], DIRECTORY - 256);
  image.set(latin1(`${'GAMES'.padEnd(18, '\xa0')}01\xa02A`), DIRECTORY - 256 + 144);
  files.forEach(([name, flags, bytes], at) => {
    const blocks = Math.ceil(bytes.length / 254);
    image.set([flags, at + 1, 0, ...latin1(name.padEnd(16, '\xa0'))], DIRECTORY + 32 * at + 2);
    image[DIRECTORY + 32 * at + 30] = blocks;
    for (let block = 0; block < blocks; block++) {
      const part = bytes.subarray(254 * block, 254 * (block + 1));
      image.set(
        [...(block + 1 < blocks ? [at + 1, block + 1] : [0, part.length + 1]), ...part],
        256 * (21 * at + block),
      );
    }
  });
  return image;
}

function tape(end?) {
  const head = Buffer.alloc(128);
  head.write('C64S tape image file');
  head.set([0, 1, 2, 0, 2, 0, 0, 0, ...latin1('GAMES'.padEnd(24))], 32);
  [FIRST, SECOND].forEach((bytes, at) => {
    const entry = head.subarray(64 + 32 * at);
    entry.set([1, 0x82, 1, 4]);
    entry.writeUInt16LE(end ?? 0x401 + bytes.length - 2, 4);
    entry.writeUInt32LE(128 + at * (FIRST.length - 2), 8);
    entry.write(['PART ONE', 'PART TWO'][at].padEnd(16), 16);
  });
  return Buffer.concat([head, FIRST.subarray(2), SECOND.subarray(2)]);
}

const patched = (image, at, ...bytes) =>
  Buffer.concat([image.subarray(0, at), Buffer.from(bytes), image.subarray(at + bytes.length)]);
const numbers = (image, program?) => readListing(image, '', { program }).lines.map(({ number }) => number);

test.each(Object.entries({ disk: disk(), tape: tape(), 'tape with false end addresses': tape(0xc3c6) }))(
  'a %s gives its first program, or a named one',
  (_, image) => {
    expect(numbers(image)).toEqual([10, 20]);
    for (const name of ['part two', 'PART T*', 'P??? TWO']) expect(numbers(image, name)).toEqual([30]);
    expect(Buffer.from(readListing(image).medium?.find('PART ONE', 'PRG')?.read() ?? [])).toEqual(FIRST);
    expect(() => numbers(image, 'three')).toThrow('no program "three"; its programs are "PART ONE", "PART TWO"');
  },
);

test('a disk shows its directory, and opens a file as the drive does', () => {
  const medium = readMedium(disk());
  expect(medium?.directory()).toEqual([
    '0 "GAMES           " 01 2A',
    '1    "SCORES"           SEQ',
    '2    "PART ONE"         PRG',
    '1    "PART TWO"         PRG<',
    '21 BLOCKS FREE.',
  ]);
  expect(Buffer.from(medium?.find('0:SCORES,S,R')?.read() ?? [])).toEqual(latin1('12\r'));
  expect(medium?.find('SCORE')).toBeUndefined();
});

test('a .p00 is the program inside it', () => {
  expect(numbers(Buffer.concat([latin1('C64File\0TWO'.padEnd(26, '\0')), SECOND]))).toEqual([30]);
});

test('only a disk or tape has programs to choose from', () => {
  expect(() => numbers(SECOND, 'two')).toThrow(/no disk or tape/);
});

test.each([
  [/"PART ONE" goes round in a loop at track 2, sector 0/, 'd64', patched(disk(), 256 * 22, 2, 0)],
  [/"PART ONE" leads to track 36, sector 0, which is off the disk/, 'd64', patched(disk(), 256 * 21, 36, 0)],
  [/directory goes round in a loop/, 'd64', patched(disk(), DIRECTORY, 18, 1)],
  [/cut off, with 100000 bytes/, 'bin', disk().subarray(0, 100_000)],
  [/cut off, with 9000 bytes/, 'd64', disk().subarray(0, 9000)],
  [/holds no program/, 'd64', disk([])],
  [/"CODE": it holds machine code/, 'd64', disk([['CODE', 0x82, latin1('\0\xc0\xa9\x01\x8d\x20\xd0\x60\xea')]])],
  [/cut off before the end of the file "PART ONE"/, 't64', tape().subarray(0, 200)],
  [/cut off inside its directory/, 't64', tape().subarray(0, 100)],
  [/cut off inside its header/, 'p00', latin1('C64File\0A')],
])('refuses with %s', (cause, ending, image) => {
  expect(() => readListing(image, `a.${ending}`)).toThrow(cause);
});

test.each([
  ['d64', disk(), [0, 256 * 21, 256 * 22, DIRECTORY - 256, DIRECTORY, DIRECTORY + 32]],
  ['t64', tape(), [0, 32, 64, 96]],
])('a damaged .%s is read or refused', (ending, sound, places) => {
  const damage = fc.tuple(fc.constantFrom(...places), fc.nat(12), fc.oneof(fc.nat(40), fc.nat(255)));
  const property = fc.property(fc.array(damage), fc.option(fc.nat(sound.length), { freq: 2 }), (changes, cut) => {
    const image = Buffer.from(sound).subarray(0, cut ?? undefined);
    for (const [place, offset, byte] of changes) image[place + offset] = byte;
    try {
      const medium = readMedium(image, `a.${ending}`);
      expect(medium?.directory().join('') ?? '').not.toMatch(/\p{Cc}/u);
      readListing(image, `a.${ending}`);
      for (const file of medium?.files ?? []) file.read();
    } catch (error) {
      if (!(error instanceof ListingError)) throw error;
      expect(error.message).not.toMatch(/\p{Cc}|undefined|NaN/u);
    }
  });
  fc.assert(property, { seed: 1541, numRuns: 200 });
});

test.each([
  [/raw image/, latin1('C64-TAPE-RAW\0\0\0\0')],
  [/raw image/, latin1('GCR-1541\0\x54')],
  [/8050 or 8250/, Buffer.alloc(533_248, 1)],
])('says why it cannot read %s', (cause, bytes) => {
  expect(() => readListing(bytes, 'a')).toThrow(cause);
});

test('text of the size of a disk is still text', () => {
  expect(readListing(Buffer.from('10 END\n'.padEnd(533_248))).lines).toHaveLength(1);
});
