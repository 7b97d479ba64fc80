import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ListingError } from '../../src/listing/listing.ts';
import { listText } from '../../src/machines/commodore/list-text.ts';
import { writePrg } from '../../src/machines/commodore/prg.ts';
import { crunch, KEYWORDS } from '../../src/machines/commodore/tokeniser.ts';
import { readListing } from '../../src/machines/read.ts';
import { writeText } from '../../src/machines/write.ts';

const RUNS = { seed: 1979, numRuns: 1000 };
const codes = (text) => [...Buffer.from(text, 'latin1')];
const lineBytes = fc
  .array(
    fc.oneof(
      fc.integer({ min: 1, max: 255 }).map((byte) => [byte]),
      fc.constantFrom(...KEYWORDS).map(codes),
      fc.constantFrom(
        ...['"', ':', ' ', ',', '1', '\x83', '\x8f', '\xa7', '&#34;', '<BR>', '<PRE>', '{CLR}'].map(codes),
      ),
    ),
  )
  .map((pieces) => pieces.flat());

const prgFile = fc
  .record({
    address: fc.constantFrom(0x401, 0x801),
    lines: fc.array(fc.tuple(fc.oneof(fc.nat(30), fc.nat(65535)), lineBytes, fc.constantFrom(0, 0, 0, 7)), {
      minLength: 1,
    }),
    isSorted: fc.boolean(),
    tail: fc.uint8Array(),
  })
  .map(({ address, lines, isSorted, tail }) => {
    const file = [address & 255, address >> 8];
    for (const [number, bytes, error] of isSorted ? lines.toSorted(([a], [b]) => a - b) : lines) {
      const link = address + file.length + bytes.length + 3 + error;
      file.push(link & 255, link >> 8, number & 255, number >> 8, ...bytes, 0);
    }
    return Uint8Array.from([...file, 0, 0, ...tail]);
  });

function readOrRefuse(source, name?) {
  try {
    return readListing(source, name);
  } catch (error) {
    expect(error).toBeInstanceOf(ListingError);
    expect(error.message).not.toMatch(/\p{Cc}/u);
  }
}

function expectRoundTrip(file, listing) {
  const { lines, layout } = readListing(Buffer.from(writeText(listing.lines, listing.layout)));
  expect(writePrg(lines, layout)).toEqual(file);
}

test('any bytes list as text that crunches to them', () => {
  fc.assert(
    fc.property(lineBytes, (bytes) => {
      expect(crunch(listText(bytes), 'unshifted').bytes).toEqual(bytes);
    }),
    RUNS,
  );
});

test('any .prg goes to text and back', () => {
  fc.assert(
    fc.property(prgFile, (file) => expectRoundTrip(file, readListing(file))),
    RUNS,
  );
});

test('a damaged .prg is refused, or still loses no byte', () => {
  fc.assert(
    fc.property(prgFile, fc.nat(), fc.nat(255), fc.nat(20), (whole, at, byte, cut) => {
      const file = whole.with(at % whole.length, byte).slice(0, Math.max(0, whole.length - cut));
      const listing = readOrRefuse(file, 'a.prg');
      if (listing?.tokenised) expectRoundTrip(file, listing);
    }),
    RUNS,
  );
});

test('any file is read or refused, and no escape sequence is kept', () => {
  const pieces = [
    '\n',
    '\n10 ',
    '\n20',
    '\r',
    ' ',
    '"',
    '“',
    ',',
    'PRINT',
    'THEN',
    'REM',
    'RUN',
    '```',
    '\x1b[',
    '\x9b',
  ];
  const markup = ['&#27;', '&lt;', '<pre>', '#prg v1 ', '\x1a', '\0', '\x07'];
  const text = fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.constantFrom(...markup), fc.string({ unit: 'binary' })), {
      size: 'medium',
    })
    .map((parts) => Buffer.from(`5 ${parts.join('')}`));
  fc.assert(
    fc.property(fc.oneof(text, fc.uint8Array({ size: 'medium' })), (file) => {
      const listing = readOrRefuse(file);
      if (!listing) return;
      expect(listing.notes.join('')).not.toMatch(/\p{Cc}/u);
      const shown = listing.lines.map((line) => line.prefix + line.text).join('');
      const isKey = (each) => each < '\x1a' && !'\0\n\r'.includes(each);
      expect([...shown].filter((each) => /\p{Cc}/u.test(each) && !isKey(each))).toEqual([]);
    }),
    RUNS,
  );
});
