import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputDecoder } from '../../src/terminal/decoder.ts';

function decode(...chunks: (string | Uint8Array)[]) {
  const decoder = new InputDecoder();
  return [...chunks.flatMap((chunk) => decoder.decode(Buffer.from(chunk))), ...decoder.flush()];
}

// biome-ignore format: a table
const KEYS = Object.entries({
  '\x1b[A': 'up', '\x1bOB': 'down', '\x1b[C': 'right', '\x1b[1;5D': 'left', '\x1b[H': 'home', '\x1b[1~': 'home',
  '\x1bOF': 'end', '\x1b[4~': 'end', '\x1b[5~': 'page-up', '\x1b[6~': 'page-down', '\x1b[2~': 'insert',
  '\x1b[3~': 'delete', '\x7f': 'backspace', '\b': 'backspace', '\t': 'tab', '\r': 'enter', '\n': 'enter',
  '\x1bOP': 'f1', '\x1b[[E': 'f5', '\x1b[15~': 'f5', '\x1b[24~': 'f12', '\x03': 'ctrl-c', '\x1b': 'escape',
  '\x1bx': 'alt-x', '\x1b[': 'alt-[',
} as const);

test.each(KEYS)('%j is %s', (bytes, key) => {
  expect(decode(bytes)).toEqual([key]);
});

test('shift is reported with Home alone', () => {
  expect(decode('\x1b[1;2H\x1b[Z')).toEqual(['shift-home', 'tab']);
});

test('a paste is its characters, with one Enter for each line end', () => {
  expect(decode('π \r\n🙂\r\r')).toEqual(['π', ' ', 'enter', '🙂', 'enter', 'enter']);
});

test('Esc waits only while a sequence may follow', () => {
  const decoder = new InputDecoder();
  expect(decoder.decode(Buffer.from('\x1b\x1b'))).toEqual(['escape']);
  expect(decoder.waiting).toBe(true);
  expect(decoder.decode(Buffer.from('[A'))).toEqual(['up']);
  expect(decoder.waiting).toBe(false);
});

test('clicks count from 0, and releases are dropped', () => {
  expect(decode('\x1b[<0;1;1M\x1b[<18;300;7M\x1b[<18;300;7m\x1b[<65;2;3M')).toEqual([
    { button: 'left', x: 0, y: 0 },
    { button: 'right', x: 299, y: 6 },
    { button: 'wheel-down', x: 1, y: 2 },
  ]);
});

test('unknown and broken sequences are dropped', () => {
  expect(decode('\x1b[200~a\x1b[?1;2c\x1b[<0;1Mb\x1b[1;')).toEqual(['a', 'b']);
});

test('it does not matter where chunks are cut', () => {
  const piece = fc.constantFrom(...KEYS.map(([bytes]) => bytes), 'é', '🙂', 'a', '\x1b[<0;10;20M');
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(decode(...Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(decode(bytes));
  });
  fc.assert(property, { seed: 1 });
});
