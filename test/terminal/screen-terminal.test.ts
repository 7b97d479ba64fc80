import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { PET_KEYMAP } from '../../src/machines/commodore/pet/keys.ts';
import { LiveKeyboard } from '../../src/session/live-keyboard.ts';
import { ScreenTerminal } from '../../src/terminal/screen-terminal.ts';
import { CLR, DOWN, HOME, petWith, RVS } from '../machines/commodore/pet-rig.ts';
import { Emulator, KEYS } from './emulator.ts';

// The emulator needs real timers of its own, so only the clock is faked.
beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

async function start(columns = 80, rows = 24) {
  const screen = new Emulator(columns, rows);
  await screen.write('$ basic\n');
  const onStop = vi.fn();
  const keyboard = new LiveKeyboard(PET_KEYMAP, () => pet.keysWaiting > 0);
  const terminal = new ScreenTerminal(keyboard, onStop, screen.host);
  const { pet, display } = petWith(keyboard);
  terminal.show(display);
  const frame = async (ms = 20) => {
    vi.advanceTimersByTime(ms);
    terminal.refresh();
    await screen.settled();
  };
  const press = async (keys: string) => {
    screen.type(keys);
    await new Promise(setImmediate);
  };
  const close = async () => {
    await terminal.close();
    await screen.write('$');
  };
  const everything = () => [...screen.scrollback(), ...screen.rows()].join('\n').trimEnd().split('\n');
  return { screen, keyboard, terminal, pet, onStop, frame, press, close, everything };
}

const numbered = (count: number) => Array.from({ length: count }, (_, at) => `ROW ${at}`);

describe('the screen', () => {
  test('has our notes in its margin, which go when it closes', async () => {
    const { screen, terminal, pet, frame, close, everything } = await start(64);
    pet.print('A\rB\r');
    terminal.annotate(['a note that needs two rows']);
    await frame();
    expect(screen.rows().slice(1, 3)).toEqual([`${'A'.padEnd(42)}a note that needs two`, `${'B'.padEnd(42)}rows`]);
    await close();
    expect(everything()).toEqual(['$ basic', 'A', 'B', '$']);
  });

  test('starts below what was there, and stays above the prompt', async () => {
    const { screen, pet, frame, close, everything } = await start();
    pet.print(`HELLO\r${RVS}\xd3`);
    await frame();
    expect([screen.cell(0, 1).isInverse(), screen.cell(0, 2).isInverse()].map(Boolean)).toEqual([false, true]);
    pet.poke(59468, 14);
    await close();
    expect(everything()).toEqual(['$ basic', 'hello', 'S', '$']);
    expect(screen.restored).toBe(true);
  });

  test('draws only what changed, and the last change always', async () => {
    const { screen, terminal, pet, frame, close } = await start();
    pet.print('A LONG ROW OF TEXT');
    await frame();
    screen.written.length = 0;
    await frame();
    expect(screen.written).toEqual([]);
    for (const code of [1, 2, 81]) {
      pet.poke(32768 + 30, code);
      terminal.refresh();
    }
    await screen.shows('●');
    expect(screen.written).toHaveLength(2);
    expect(screen.written.join('')).not.toMatch(/B|TEXT/);
    await close();
  });

  test.each([
    [24, 1],
    [24, 7],
    [24, 100],
    [10, 3],
    [40, 3],
  ])('in %i rows, with a frame every %i lines, every line can be read once', async (rows, every) => {
    const { pet, frame, press, close, everything } = await start(80, rows);
    for (const [at, line] of numbered(60).entries()) {
      pet.print(line);
      if (at % every === 0) await frame();
      pet.newline();
    }
    pet.print('? ');
    pet.readLine();
    await frame();
    expect(everything()).toEqual(['$ basic', ...numbered(60), '?']);
    await press('y\r');
    pet.readLine();
    await frame(2000);
    await close();
    expect(everything()).toEqual(['$ basic', ...numbered(60), '? Y', '$']);
  });

  test('all 25 rows are left behind in a terminal of 24', async () => {
    const { pet, frame, close, everything } = await start();
    pet.print(numbered(25).join('\r') + HOME);
    await frame();
    await close();
    expect(everything()).toEqual(['$ basic', ...numbered(25), '$']);
  });

  test('a short view follows POKEs, but does not shake when both edges are busy', async () => {
    const { screen, pet, frame, press, close } = await start();
    pet.print(numbered(25).join('\r') + HOME);
    await frame();
    const topAfterPoke = async (row: number, ms: number) => {
      pet.poke(32768 + row * 40 + 9, pet.peek(32768 + row * 40 + 9) === 32 ? 96 : 32);
      await frame(ms);
      return screen.rows()[0];
    };
    expect(await topAfterPoke(24, 2000)).toBe('ROW 1');
    expect(await topAfterPoke(0, 100)).toBe('ROW 1');
    expect(await topAfterPoke(0, 2000)).toBe('ROW 0');
    await press(KEYS.pageDown);
    expect(await topAfterPoke(0, 2000)).toBe('ROW 1');
    await close();
  });

  test('goes back to the top when the bottom falls empty', async () => {
    const { screen, pet, frame, close } = await start();
    pet.print(numbered(25).join('\r'));
    await frame();
    pet.print(`${CLR}TITLE${DOWN.repeat(5)}`);
    await frame();
    vi.advanceTimersByTime(2000);
    await screen.shows('TITLE');
    await close();
  });

  test('a narrow terminal follows the cursor sideways, and resizing redraws', async () => {
    const { screen, pet, frame, close } = await start(10, 5);
    pet.print('WHAT IS YOUR NAME? ');
    pet.readLine();
    await frame();
    expect(screen.rows()[1]).toBe('UR NAME?');
    expect(screen.cursor).toEqual({ x: 9, y: 1, visible: true });
    screen.resize(50, 30);
    await screen.shows('WHAT IS YOUR NAME?');
    await close();
  });
});

describe('the keyboard', () => {
  test.each([
    ['letters of either case', 'yY', 'YY'],
    ['arrows', KEYS.up + KEYS.down + KEYS.left + KEYS.right, '\x91\x11\x9d\x1d'],
    ['editing keys', `${KEYS.home}${KEYS.backspace}\x1b[2~\r`, '\x13\x14\x94\r'],
    ['clear and reverse', '\x0c\x1b[1;2H\x12\x0f', '\x93\x93\x12\x92'],
    ['Alt as Shift', '\x1bs\x1b^', '\xd3\xde'],
    ['pasted symbols', '↑←π♥', '^_\xff\xd3'],
    ['keys that the PET lacks', `é~ß\t${KEYS.end}`, ''],
  ])('%s', async (_, typed, petscii) => {
    const { keyboard, press, close } = await start();
    await press(typed);
    expect(keyboard.typedAhead()).toBe(petscii);
    expect([keyboard.key(true), keyboard.key(false)]).toEqual(['', undefined]);
    await close();
  });

  test.each([KEYS.escape, KEYS.ctrlC])('%j is STOP, and ends a wait', async (key) => {
    const { keyboard, screen, terminal, onStop, close } = await start();
    const waiting = terminal.awaitInput();
    screen.type(key);
    await waiting;
    expect(onStop).toHaveBeenCalledOnce();
    expect(keyboard.key(true)).toBe('');
    await close();
  });

  test('a paste arrives whole', async () => {
    const { screen, terminal, pet, close } = await start();
    const waiting = terminal.awaitInput();
    screen.type('10 print 1000000\r\n20 goto 10\n');
    await waiting;
    expect([pet.readLine(), pet.readLine()]).toEqual(['10 PRINT 1000000', '20 GOTO 10']);
    await close();
  });

  test('a key is held for a moment, and for longer if the program has not looked', async () => {
    const { pet, press, frame, close } = await start();
    await press('4');
    await frame(300);
    expect([pet.peek(151), pet.peek(151)]).toEqual([42, 255]);
    await press('\t');
    expect([pet.peek(151), pet.peek(152)]).toEqual([255, 1]);
    await close();
  });

  test('a key that repeats does not pile up', async () => {
    const { pet, press, frame, close } = await start();
    for (let repeat = 0; repeat < 20; repeat++) {
      await press('4');
      await frame(33);
    }
    expect([pet.readKey(), pet.readKey(), pet.readKey()]).toEqual(['4', '4', '']);
    await press('4');
    expect(pet.readKey()).toBe('4');
    await close();
  });
});
