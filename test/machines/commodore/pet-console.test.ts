// What the editor is expected to do here is what the BASIC 2 ROM did.
import { describe, expect, test } from 'vitest';
import { byteForGlyph, glyph } from '../../../src/machines/commodore/glyphs.ts';
import { CLR, DEL, DOWN, HOME, INST, LEFT, OFF, RIGHT, RVS, rig, UP } from './pet-rig.ts';
import { randomSession } from './pet-script.ts';

describe('printing', () => {
  test.each([
    ['reverse video', `A${RVS}A${OFF}A`, [1, 129, 1, 32]],
    ['controls in quotes', `"${CLR}${DOWN}"${LEFT}A`, [34, 211, 145, 1]],
    ['a control in an inserted blank', `AB${LEFT}${INST}${HOME}`, [1, 147, 2, 32]],
    ['delete', `ABC${LEFT}${DEL}`, [1, 3, 32, 32]],
    ['clear, which ends reverse', `${RVS}${CLR}A`, [1, 32, 32, 32]],
    ['shifted and unused bytes', '\xc1\xff\xa0a', [65, 94, 96, 33]],
  ])('%s', (_, text, codes) => {
    const { pet, display } = rig();
    pet.print(text);
    expect([...display.codes().subarray(0, 4)]).toEqual(codes);
  });

  test('a line of two rows counts to 79, and scrolls away whole', () => {
    const { pet, display, row } = rig();
    const gone: string[] = [];
    display.onScroll = (cells) => gone.push(cells[0].char);
    pet.print(`${'A'.repeat(40)}B`);
    pet.poke(167, 0);
    expect([pet.column, display.cursor]).toEqual([41, 41]);
    pet.print(`\rC${'\r'.repeat(23)}`);
    expect(gone).toEqual(['A', 'B']);
    expect(row(0)).toBe('C');
  });

  test('the transcript keeps cursor-right and RETURN, and follows the character set', () => {
    const { pet, world } = rig();
    pet.print(`${CLR}A${RIGHT}${DOWN}^_\xd3\x8d`);
    pet.skip(2);
    pet.poke(59468, 14);
    pet.print('A\xd3\xff');
    pet.newline();
    expect(world.output).toBe('A ↑←♥\n  aSπ\n');
  });

  test('every graphic is one character outside ASCII, from blocks that common fonts have', () => {
    for (let code = 64; code < 128; code++) {
      expect(glyph(code, false)).toMatch(code === 96 ? /^ $/ : /^[\u2500-\u2666π]$/);
      if (code > 90 && code !== 96) expect(glyph(code, true)).toMatch(/^[\u2500-\u259f√]$/);
    }
    expect([...'♥─│┌▒↑é'].map(byteForGlyph)).toEqual([211, 192, 221, 176, 166, 94, undefined]);
  });
});

describe('reading a line', () => {
  test.each([
    ['drops the prompt and trailing blanks', '? ', 'YES  ', 'YES'],
    ['is empty after a prompt', '? ', '', ''],
    ['is one blank on an empty row', '', '', ' '],
    ['sees corrections', '? ', `AB${LEFT}${LEFT}X`, 'XB'],
    ['takes the prompt too if the cursor went away', `${DOWN}? `, `${DOWN}${UP}A`, '? A'],
    ['takes a default that was printed', `? 42${LEFT}${LEFT}`, '', '42'],
    ['takes the prompt too if the last row overflowed', `${DOWN.repeat(24)}? `, 'A'.repeat(39), `? ${'A'.repeat(39)}`],
    ['gives back controls in quotes, and π', '', `"${CLR}\xff`, `"${CLR}\xff`],
  ])('%s', (_, prompt, keys, line) => {
    const { pet } = rig(`${keys}\r`);
    pet.print(prompt);
    expect(pet.readLine()).toBe(line);
  });

  test('goes on where it stopped, with the cursor showing meanwhile', () => {
    const { pet, display, world } = rig('AB');
    pet.print('? ');
    expect([pet.readLine(), display.cursor !== undefined]).toEqual([undefined, true]);
    world.keys = 'C\r';
    expect([pet.readLine(), display.cursor !== undefined]).toEqual(['ABC', false]);
    expect(world.output).toBe('? ABC\n');
  });

  test('starts afresh if something was printed meanwhile', () => {
    const { pet, world } = rig('AB');
    pet.readLine();
    pet.print('? ');
    world.keys = 'C\r';
    expect(pet.readLine()).toBe('C');
  });

  test('can stay on its row', () => {
    const { pet, world } = rig('AB\r');
    pet.print('? ');
    expect([pet.readLine(true), pet.column, world.output]).toEqual(['AB', 5, '? AB']);
  });

  test('shifted STOP types LOAD and RUN', () => {
    const { pet } = rig('\x83');
    expect([pet.readLine(), pet.readLine()]).toEqual(['LOAD', 'RUN']);
  });

  test('the screen reads as a file, with RETURN for the last column', () => {
    const { pet } = rig();
    pet.print(`AB${HOME}`);
    expect(Array.from({ length: 40 }, () => pet.readScreen()).join('')).toBe(`${'AB'.padEnd(39)}\r`);
  });
});

describe('the keyboard', () => {
  test('keys typed ahead show in the buffer, and POKE 158,0 drops them', () => {
    const { pet, world } = rig('Z');
    world.ahead = 'AB';
    expect([pet.peek(158), pet.peek(624), pet.readKey()]).toEqual([2, 66, 'A']);
    world.ahead = 'C'.repeat(20);
    pet.poke(158, 0);
    expect([pet.readKey(), pet.readKey()]).toEqual(['Z', '']);
  });

  test('a program can type for itself', () => {
    const { pet } = rig();
    pet.poke(623, 89);
    pet.poke(624, 13);
    pet.poke(158, 2);
    expect(pet.readLine()).toBe('Y');
  });

  test('a paste longer than the buffer is not lost', () => {
    const { pet, world } = rig();
    world.ahead = 'THE QUICK BROWN FOX\rJUMPS\r';
    expect([pet.peek(158), pet.readLine(), pet.readLine()]).toEqual([10, 'THE QUICK BROWN FOX', 'JUMPS']);
  });

  test('waiting for a key leaves it in the buffer', () => {
    const { pet } = rig('A');
    expect([pet.awaitKey(), pet.peek(158), pet.readKey(), pet.awaitKey()]).toEqual([true, 1, 'A', false]);
  });

  test.each([
    ['', 255, 0, 255],
    [' ', 6, 0, 251],
    ['4', 42, 0, 255],
    ['6', 41, 0, 255],
    ['A', 48, 0, 255],
    ['!', 80, 0, 255],
    [LEFT, 73, 1, 255],
    ['\x80', 255, 1, 255],
  ])('holding %j gives key number %i', (held, ...bytes) => {
    const { pet, world } = rig();
    world.held = held;
    expect([pet.peek(151), pet.peek(152), pet.peek(59410)]).toEqual(bytes);
  });
});

describe('PEEK and POKE', () => {
  test('the screen has mirrors, and an empty socket gives the number of its page', () => {
    const { pet, display } = rig();
    pet.poke(32768 + 1024 + 41, 81);
    expect([display.codes()[41], pet.peek(32768 + 3072 + 41), display.activeRow]).toEqual([81, 81, 1]);
    expect(pet.peek(36864)).toBe(144);
  });

  test('216 and 198 place the cursor', () => {
    const { pet, display } = rig();
    pet.poke(216, 9);
    pet.newline();
    pet.poke(198, 5);
    pet.print('X');
    expect(display.codes().indexOf(24)).toBe(405);
  });

  test('nonsense in any of the locations cannot hang the editor', () => {
    for (let address = 159; address < 249; address++) {
      for (const byte of [0, 25, 128, 255]) {
        const { pet, row } = rig('A\r');
        pet.poke(address, byte);
        pet.print(`${UP}${INST}${LEFT}${DEL}${'X'.repeat(90)}${DOWN}`);
        pet.readLine();
        pet.print(`${CLR}OK`);
        expect(row(0)).toBe('OK');
      }
    }
  });
});

test('a snapshot can be restored twice, in the middle of a line', () => {
  const { pet, display, world, row } = rig('AB');
  pet.print('? ');
  pet.readLine();
  const saved = pet.snapshot();
  for (const key of 'CD') {
    world.ahead = `${key}\rMORE`;
    expect(pet.readLine()).toBe(`AB${key}`);
    pet.restore(saved);
    expect([row(0), pet.keysWaiting, display.cursor !== undefined]).toEqual(['? AB', 0, true]);
  }
});

// biome-ignore format: a table
const ROM_DIGESTS = [
  '59f11f498151', 'a7107b42dd76', '1394beeffcba', '91981ce46b69',
  'ffa8f06fa717', '2ac6bfdc9b92', '4010d9571e28', 'bd060ae8447f',
];

test.each(ROM_DIGESTS.map((digest, at) => [at + 1, digest] as const))('random session %i', (seed, digest) => {
  const { pet, world } = rig();
  const enter = (keys: string, stay: boolean) => {
    world.keys = `${keys}\r`;
    return pet.readLine(stay);
  };
  expect(randomSession(Object.assign(pet, { enter }), seed)).toBe(digest);
});
