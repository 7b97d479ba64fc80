import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputDecoder } from '../../src/terminal/decoder.ts';
import { keyEvent } from '../../src/terminal/events.ts';

function decode(...chunks: (string | Uint8Array)[]) {
  const decoder = new InputDecoder();
  return [...chunks.flatMap((chunk) => decoder.decode(Buffer.from(chunk))), ...decoder.flush()];
}
const char = (char: string) => ({ type: 'char', char });

// biome-ignore format: a table
const KEYS = Object.entries({
  '\x1b[A': 'up', '\x1bOB': 'down', '\x1b[C': 'right', '\x1b[1;5D': 'left', '\x1b[H': 'home', '\x1b[1~': 'home',
  '\x1bOF': 'end', '\x1b[4~': 'end', '\x1b[5~': 'page-up', '\x1b[6~': 'page-down', '\x1b[2~': 'insert',
  '\x1b[3~': 'delete', '\x7f': 'backspace', '\b': 'backspace', '\t': 'tab', '\r': 'enter', '\n': 'enter',
  '\x1bOP': 'f1', '\x1b[[E': 'f5', '\x1b[15~': 'f5', '\x1b[24~': 'f12', '\x03': 'ctrl-c', '\x1b': 'escape',
  '\x1bx': 'alt-x', '\x1b[': 'alt-[',
} as const);

test.each(KEYS)('%j is %s', (bytes, key) => {
  expect(decode(bytes)).toEqual([keyEvent(key)]);
});

test('shift is reported', () => {
  expect(decode('\x1b[1;2H\x1b[Z')).toEqual([keyEvent('home', true), keyEvent('tab', true)]);
});

test('a paste is its characters, with one Enter for each line end', () => {
  const enter = keyEvent('enter');
  expect(decode('π \r\n🙂\r\r')).toEqual([char('π'), char(' '), enter, char('🙂'), enter, enter]);
});

test('Esc waits only while a sequence may follow', () => {
  const decoder = new InputDecoder();
  expect(decoder.decode(Buffer.from('\x1b\x1b'))).toEqual([keyEvent('escape')]);
  expect(decoder.waiting).toBe(true);
  expect(decoder.decode(Buffer.from('[A'))).toEqual([keyEvent('up')]);
  expect(decoder.waiting).toBe(false);
});

test('mouse reports count from 0', () => {
  expect(decode('\x1b[<0;1;1M\x1b[<18;300;7m\x1b[<65;2;3M')).toEqual([
    { type: 'mouse', button: 'left', action: 'press', x: 0, y: 0 },
    { type: 'mouse', button: 'right', action: 'release', x: 299, y: 6 },
    { type: 'mouse', button: 'wheel-down', action: 'press', x: 1, y: 2 },
  ]);
});

test('unknown and broken sequences are dropped', () => {
  expect(decode('\x1b[200~a\x1b[?1;2c\x1b[<0;1Mb\x1b[1;')).toEqual([char('a'), char('b')]);
});

test('it does not matter where chunks are cut', () => {
  const piece = fc.constantFrom(...KEYS.map(([bytes]) => bytes), 'é', '🙂', 'a', '\x1b[<0;10;20M');
  const property = fc.property(fc.array(piece), (pieces) => {
    const bytes = Buffer.from(pieces.join(''));
    expect(decode(...Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(decode(bytes));
  });
  fc.assert(property, { seed: 1 });
});
