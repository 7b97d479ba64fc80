// biome-ignore-all lint/complexity/useSimpleNumberKeys: addresses are known by their hexadecimal

import { FLAG } from '../../hardware/cpu/cpu.ts';
import { hexDigits } from '../../hardware/cpu/disassemble.ts';
import type { Routines } from '../microsoft/processor.ts';
import { basicRoutines, type RoutineName } from '../microsoft/routines.ts';
import { CELL, HIGH_BIT, ROM } from './addresses.ts';
import { KEY } from './charset.ts';
import { waitCycles } from './console.ts';
import { sectorRoutines } from './dos/rwts.ts';
import type { Apple } from './hardware.ts';
import { Monitor } from './monitor.ts';
import { DIRECTION } from './screen/high-resolution.ts';
import { FIRST_MIXED_ROW } from './screen/layout.ts';
import { LOW_HEIGHT } from './screen/low-resolution.ts';
import { showBlocks, showDots, showText } from './screen/modes.ts';
import { drawShape } from './screen/shapes.ts';
import { PADDLE_STEP } from './switches.ts';

// biome-ignore format: a table
const BASIC: Readonly<Record<number, RoutineName>> = {
  0x03d0: 'ready', 0xd43c: 'ready', 0xe003: 'ready', 0xd4f2: 'relink', 0xd66c: 'clearVariables', 0xd683: 'clearStack',
  0xd7d2: 'nextStatement', 0xd941: 'goToLine', 0xdafb: 'newline', 0xdb3a: 'printString', 0xdb57: 'printBlank',
  0xdb5c: 'printCharacter', 0xdd67: 'evaluateNumber', 0xdd7b: 'evaluate', 0xdeb8: 'expectClosing',
  0xdebb: 'expectOpening', 0xdebe: 'expectComma', 0xdec0: 'expect', 0xdec9: 'syntaxError', 0xdfe3: 'findVariable',
  0xe102: 'nextInteger', 0xe10c: 'toInteger', 0xe199: 'illegalQuantity', 0xe2f2: 'fromInteger', 0xe301: 'fromByte',
  0xe5fd: 'takeString', 0xe600: 'takeString', 0xe6f5: 'nextByte', 0xe6f8: 'evaluateByte', 0xe6fb: 'toByte',
  0xe746: 'addressAndByte', 0xe74c: 'byteAfterComma', 0xe752: 'toAddress', 0xe7a7: 'subtract', 0xe7be: 'add',
  0xe97f: 'multiply', 0xea66: 'divide', 0xeaf9: 'load', 0xeb2b: 'store', 0xebf2: 'toLongInteger',
  0xed24: 'printInteger', 0xed34: 'format',
  0xe941: 'LOG', 0xeb90: 'SGN', 0xebaf: 'ABS', 0xec23: 'INT', 0xee8d: 'SQR', 0xef09: 'EXP', 0xefae: 'RND',
  0xefea: 'COS', 0xeff1: 'SIN', 0xf03a: 'TAN', 0xf09e: 'ATN',
};

const MOVE_CYCLES = 47;

// biome-ignore format: a table
function textRoutines(apple: Apple): Routines {
  const { console, bus: { ram }, cpu } = apple;
  const { screen } = console;
  const send = (text: string): void => console.sendText(text);
  const printHex = (value: number, digits: number): void => send(hexDigits(value, digits));
  const setMask = (mask: number) => () => ram.set([mask], CELL.inverse);
  return {
    0xf940: () => printHex((cpu.y << 8) | cpu.x, 4),
    0xf941: () => printHex((cpu.a << 8) | cpu.x, 4),
    0xf948: () => send('   '),
    0xf94a: () => send(' '.repeat(cpu.x || 256)),
    0xfb2f: () => showText(apple),
    0xfb39: () => showText(apple),
    0xfb5b: () => screen.moveToRow(cpu.a),
    0xfbc1: () => void screen.pointAt(cpu.a, 0),
    0xfbdd: () => apple.bell(),
    0xfbe2: () => apple.bell(),
    0xfbe4: () => apple.bell(),
    0xfbf4: () => screen.right(),
    0xfc10: () => screen.left(),
    0xfc1a: () => screen.up(),
    0xfc22: () => screen.moveToRow(),
    0xfc24: () => void screen.pointAt(cpu.a),
    0xfc42: () => screen.clearToEndOfWindow(),
    0xfc58: () => console.clear(),
    0xfc62: () => screen.newline(),
    0xfc66: () => screen.down(),
    0xfc70: () => screen.scroll(),
    0xfc9c: () => screen.clearToEndOfRow(),
    0xfc9e: () => screen.clearToEndOfRow(cpu.y),
    0xfd8b: () => { screen.clearToEndOfRow(); send('\r'); },
    0xfd8e: () => send('\r'),
    0xfdda: () => printHex(cpu.a, 2),
    0xfde3: () => printHex(cpu.a & 0x0f, 1),
    0xfded: () => console.send(cpu.a),
    [ROM.screenOut]: () => console.show(cpu.a),
    0xfe80: setMask(0x3f),
    0xfe84: setMask(0xff),
    0xfe89: () => apple.useSlot('IN#', 0),
    0xfe93: () => apple.useSlot('PR#', 0),
    0xff2d: () => send('ERR\x07'),
    0xff3a: () => send('\x07'),
  };
}

function keyRoutines({ console, cpu, timing, switches }: Apple): Routines {
  const readKey = (): void => {
    cpu.a = cpu.setZeroAndNegative((console.nextKey() ?? Number(timing.awaitKey())) | HIGH_BIT);
  };
  const readLine = (): void => {
    cpu.x = console.edit() ?? Number(timing.awaitKey());
    cpu.a = KEY.return | HIGH_BIT;
  };
  return {
    0xfd0c: readKey,
    [ROM.keyIn]: readKey,
    0xfd35: readKey,
    0xfd67() {
      console.send(KEY.return | HIGH_BIT);
      return 0xfd6a;
    },
    0xfd6a: readLine,
    // This entry is past the prompt.
    0xfd6f() {
      console.state.line ??= { length: 0, isEscaped: false };
      readLine();
    },
    0xd52c() {
      if (console.readText() === undefined) timing.awaitKey();
      [cpu.a, cpu.x, cpu.y] = [0, 0xff, 0x01];
    },
    0xfb1e() {
      cpu.y = switches.paddle(cpu.x);
      timing.spend(cpu.y * PADDLE_STEP);
    },
  };
}

// biome-ignore format: a table
function graphicsRoutines(apple: Apple): Routines {
  const { low, high, bus: { ram }, cpu } = apple;
  const placePen = (): void => {
    high.placePen(cpu.x | (cpu.y << 8), cpu.a);
    cpu.y = ram[CELL.penColumn];
  };
  const draw = (inverts: boolean) => () => drawShape(apple, high, cpu.x | (cpu.y << 8), cpu.a, inverts);
  const move = (direction: number) => () => {
    high.move(direction);
    cpu.y = ram[CELL.penColumn];
  };
  return {
    0xf800: () => low.plot(cpu.y, cpu.a),
    0xf819: () => low.horizontalLine(cpu.y, ram[CELL.lineRight], cpu.a),
    0xf828: () => low.verticalLine(cpu.a, ram[CELL.lineBottom], cpu.y),
    0xf832: () => low.clear(LOW_HEIGHT),
    0xf836: () => low.clear(2 * FIRST_MIXED_ROW),
    0xf847: () => void low.pointAt(cpu.a),
    0xf85f: () => { low.colour += 3; },
    0xf864: () => { low.colour = cpu.a; },
    0xf871: () => { cpu.a = cpu.setZeroAndNegative(low.colourAt(cpu.y, cpu.a)); },
    0xf390: () => showBlocks(apple),
    0xfb40: () => showBlocks(apple),
    0xf399: () => showText(apple),
    0xf3d8: () => showDots(apple, 2),
    0xf3e2: () => showDots(apple, 1),
    0xf3f2: () => high.fill(0),
    0xf3f4: () => high.fill(cpu.a),
    0xf3f6: () => high.fill(),
    0xf411: placePen,
    0xf457: () => { placePen(); high.plot(); },
    0xf467: move(DIRECTION.left),
    0xf48a: move(DIRECTION.right),
    0xf4d5: move(DIRECTION.up),
    0xf504: move(DIRECTION.down),
    0xf53a: () => high.lineTo(cpu.a | (cpu.x << 8), cpu.y),
    0xf5cb: () => high.findPen(),
    0xf601: draw(false),
    0xf65d: draw(true),
    0xf6ec: () => high.setColour(cpu.x),
    0xf6f0: () => high.setColour(cpu.x),
  };
}

function otherRoutines({ bus, cpu, timing, errorTrap, loader, runtime, map }: Apple): Routines {
  const restart = (): void => {
    loader.restart();
    runtime.end();
  };
  return {
    0x03d3: restart,
    // This joins DOS to the hooks again, which here it never leaves.
    0x03ea: () => {},
    [ROM.coldStart]: restart,
    // The program's code gets the next character of the statement, as CHRGOT leaves it.
    [ROM.ampersand]() {
      cpu.call(map.textPointer - 1, CELL.ampersand);
      return cpu.pc;
    },
    0xf328: () => errorTrap.repairStack(),
    0xfca8() {
      timing.spend(waitCycles(cpu.a));
      cpu.a = cpu.setZeroAndNegative(0);
      cpu.setFlag(FLAG.carry, true);
    },
    // A byte at a time, so that a move onto itself repeats a pattern.
    [ROM.move]() {
      const [first, last, to] = [CELL.moveFirst, CELL.moveLast, CELL.moveTo].map((cell) => bus.word(cell));
      const count = Math.max(1, last - first + 1);
      for (let at = 0; at < count; at++) bus.write((to + at + cpu.y) & 0xffff, bus.read((first + at + cpu.y) & 0xffff));
      bus.setWord(CELL.moveFirst, first + count);
      bus.setWord(CELL.moveTo, to + count);
      timing.spend(count * MOVE_CYCLES);
    },
    0xff3f() {
      [cpu.a, cpu.x, cpu.y] = bus.ram.subarray(CELL.savedRegisters);
      cpu.setStatus(bus.ram[CELL.savedRegisters + 3]);
    },
    0xff4a() {
      bus.ram.set([cpu.a, cpu.x, cpu.y, cpu.p, cpu.s], CELL.savedRegisters);
    },
    [ROM.justReturn]: () => {},
  };
}

/** The well-known routines of the monitor, Applesoft and DOS, by address. */
export function appleRoutines(apple: Apple): Routines {
  const { disk } = apple.dos.drive;
  return {
    ...basicRoutines(apple, BASIC),
    ...textRoutines(apple),
    ...keyRoutines(apple),
    ...graphicsRoutines(apple),
    ...otherRoutines(apple),
    ...new Monitor(apple).routines(),
    ...(disk && sectorRoutines(apple, disk)),
  };
}
