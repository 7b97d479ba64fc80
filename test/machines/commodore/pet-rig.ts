import { textRows } from '../../../src/hardware/display.ts';
import { hostOf } from '../../../src/hardware/host.ts';
import { MemoryFiles } from '../../../src/hardware/memory-files.ts';
import { Interpreter } from '../../../src/interpreter/interpreter.ts';
import { parse } from '../../run.ts';

// biome-ignore format: a table
export const [DOWN, RVS, HOME, DEL, RIGHT, UP, OFF, CLR, INST, LEFT] = [17, 18, 19, 20, 29, 145, 146, 147, 148, 157].map((byte) => String.fromCharCode(byte));

/** A PET's console, which can also PEEK and POKE, and its display. */
export function petWith(keyboard, write = (_) => {}) {
  const host = hostOf(keyboard, { write, files: new MemoryFiles() });
  const { hardware } = new Interpreter(parse('1 REM', 'pet'), host).runtime;
  const pet = new Proxy(hardware.console, {
    get(console, name) {
      const owner = ['peek', 'poke', 'snapshot', 'restore'].includes(name) ? hardware : console;
      return typeof owner[name] === 'function' ? owner[name].bind(owner) : owner[name];
    },
  });
  return { pet, display: hardware.display };
}

/** A PET whose host has `keys` to give when asked, `ahead` already pressed, and `held` down. */
export function rig(keys = '') {
  const world = { keys, ahead: '', held: '', output: '' };
  const take = (name: 'keys' | 'ahead', count: number) => {
    const taken = world[name].slice(0, count);
    world[name] = world[name].slice(taken.length);
    return taken;
  };
  const keyboard = {
    key: (polling: boolean) => take('keys', 1) || (polling ? '' : undefined),
    typedAhead: () => take('ahead', Infinity),
    heldKeys: () => world.held,
  };
  const { pet, display } = petWith(keyboard, (text) => {
    world.output += text;
  });
  return { pet, display, world, row: (y: number) => textRows(display)[y] };
}
