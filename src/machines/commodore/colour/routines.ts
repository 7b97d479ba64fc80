import { FLAG } from '../../../hardware/cpu/cpu.ts';
import { byteAfterComma, evaluate, takeString } from '../../microsoft/argument-routines.ts';
import type { Routine, Routines } from '../../microsoft/processor.ts';
import { basicRoutines, type RoutineName } from '../../microsoft/routines.ts';
import { ENTRY, FILE } from '../kernal.ts';
import type { ColourComputer } from './computer.ts';
import { type KernalPlace, restoreVectors, VECTORS } from './model.ts';

const C64_BASIC = 0xa000;
const KERNAL = 0xe000;

/** BASIC's routines, where the C64 has them. */
// biome-ignore format: a table
const BASIC: Readonly<Record<number, RoutineName>> = {
  42100: 'ready', 42112: 'ready', 42115: 'ready', 42118: 'enterBuffer', 42291: 'relink', 42590: 'clearVariables', 42592: 'clearVariables',
  42618: 'clearStack', 42926: 'nextStatement', 43171: 'goToLine', 43735: 'newline', 43806: 'printString',
  43835: 'printBlank', 43847: 'printCharacter', 44426: 'evaluateNumber', 44446: 'evaluate', 44791: 'expectClosing',
  44794: 'expectOpening', 44797: 'expectComma', 44799: 'expect', 44808: 'syntaxError', 45195: 'findVariable',
  45482: 'toInteger', 45490: 'nextInteger', 45503: 'toInteger', 45640: 'illegalQuantity', 45969: 'fromInteger',
  45986: 'fromByte', 46755: 'takeString', 47003: 'nextByte', 47006: 'evaluateByte', 47009: 'toByte',
  47083: 'addressAndByte', 47089: 'byteAfterComma', 47095: 'toAddress', 47184: 'subtract', 47207: 'add',
  47656: 'multiply', 47887: 'divide', 48034: 'load', 48084: 'store', 48283: 'toLongInteger', 48589: 'printInteger',
  48605: 'format', 57856: 'byteAfterComma',
  47594: 'LOG', 48185: 'SGN', 48216: 'ABS', 48332: 'INT', 49009: 'SQR', 49133: 'EXP', 57495: 'RND', 57956: 'COS',
  57963: 'SIN', 58036: 'TAN', 58126: 'ATN',
};

/** The entries of the jump table that go through the vectors from 794 on. */
const VECTORED = ['OPEN', 'CLOSE', 'CHKIN', 'CHKOUT', 'CLRCHN', 'CHRIN', 'CHROUT', 'STOP', 'GETIN', 'CLALL'] as const;
const CELL = { messages: 157, saveStart: 193, loadStart: 195, bottom: 641, top: 643 } as const;
const COMMA = 44;

function editorRoutines(computer: ColourComputer): Partial<Record<KernalPlace, Routine>> {
  const { console, screen, chips, timing, cpu } = computer;
  const { state } = screen;
  const changing =
    (change: () => unknown): Routine =>
    () => {
      chips.willChange?.();
      change();
    };
  return {
    resetScreen: changing(() => computer.resetScreen()),
    resetVideo: () => chips.resetVideo(),
    plot() {
      if (!(cpu.p & FLAG.carry)) screen.moveTo(cpu.x, cpu.y);
      [cpu.x, cpu.y] = [state.row, state.column];
    },
    clear: changing(() => {
      screen.clear();
      timing.spend(computer.model.editorCycles.clear);
    }),
    home: () => screen.home(),
    placeCursor: () => screen.moveTo(state.row, state.column),
    print: () => console.print(String.fromCharCode(cpu.a)),
    nextLine: changing(() => screen.nextLine()),
    scroll: changing(() => screen.scroll()),
    insertRow: changing(() => screen.growLine()),
    pointAtRow: () => void screen.pointAt(cpu.x),
    clearRow: changing(() => screen.clearRow(cpu.x)),
    pointAtColour: () => screen.followWithColour(),
  };
}

/** `SYS 57812"NAME",8` reads a file's name and device, for the KERNAL's own ways into loading and saving. */
function fileRoutines(computer: ColourComputer): Partial<Record<KernalPlace, Routine>> {
  const { bus, timing, cpu } = computer;
  const { ram } = bus;
  const readTape = (): void => {
    computer.askForTape("the program reads a tape's raw blocks, which are not emulated");
    timing.awaitKey();
  };
  return {
    findTapeHeader: readTape,
    readTapeBlock: readTape,
    readFileName() {
      evaluate(computer);
      takeString(computer);
      ram[FILE.nameLength] = cpu.a;
      ram.set([cpu.x, cpu.y], FILE.name);
      ram.set([1, 0, 1], FILE.number);
      for (const cell of [FILE.device, FILE.secondary]) {
        if (ram[computer.place] !== COMMA) return;
        byteAfterComma(computer);
        ram[cell] = cpu.x;
      }
    },
    load() {
      [cpu.x, cpu.y] = ram.subarray(CELL.loadStart);
      return ENTRY.LOAD;
    },
    save() {
      [cpu.a, cpu.x, cpu.y] = [CELL.saveStart, ram[FILE.end], ram[FILE.end + 1]];
      return ENTRY.SAVE;
    },
  };
}

/** Every routine that machine code may call on a VIC-20 or a C64, by its address. */
export function colourRoutines(computer: ColourComputer): Routines {
  const { model, kernal, bus, chips, cpu } = computer;
  const at = model.kernal;
  const moved = (address: number): number =>
    address + (address < KERNAL ? model.basic.start - C64_BASIC : model.basic.endShift);
  const basic = Object.fromEntries(Object.entries(BASIC).map(([address, name]) => [moved(Number(address)), name]));
  const ready = (): number => moved(42100);
  const handle = (): number => {
    chips.acknowledge();
    return kernal.leaveInterrupt();
  };
  const pointer =
    (cell: number): Routine =>
    () => {
      if (!(cpu.p & FLAG.carry)) bus.ram.set([cpu.x, cpu.y], cell);
      [cpu.x, cpu.y] = bus.ram.subarray(cell);
    };
  const giving =
    (x: number, y: number): Routine =>
    () =>
      void Object.assign(cpu, { x, y });
  const named: Partial<Record<KernalPlace, Routine>> = {
    ...editorRoutines(computer),
    ...fileRoutines(computer),
    entry: () => kernal.enterInterrupt(at.handler, [at.leave, at.leaveUnmaskable]),
    unmaskableEntry: () => bus.word(VECTORS.unmaskable),
    acknowledgeUnmaskable() {
      chips.acknowledgeUnmaskable();
      return kernal.leaveInterrupt();
    },
    handler: handle,
    scanAndLeave: handle,
    acknowledge: handle,
    leave: () => kernal.leaveInterrupt(),
    leaveUnmaskable: () => kernal.leaveInterrupt(),
    reset() {
      computer.reset();
      return ready();
    },
    warmStart() {
      computer.warmStart();
      return ready();
    },
    resetPorts: () => chips.resetPorts(),
    resetVectors: () => restoreVectors(bus, model.vectors),
    // The keyboard's cells are always up to date.
    scanKeys: () => {},
  };
  const table = { ...kernal.routines(), ...kernal.laterRoutines() };
  // An entry of the jump table goes through its vector, which a program may have changed.
  const vectored = VECTORED.flatMap((name, index) => [
    [ENTRY[name], () => bus.word(VECTORS.kernal + 6 + 2 * index)],
    [model.vectors[3 + index], table[ENTRY[name]]],
  ]);
  return {
    ...basicRoutines(computer, basic),
    ...table,
    ...Object.fromEntries(vectored),
    ...Object.fromEntries(Object.entries(named).map(([name, routine]) => [at[name as KernalPlace], routine])),
    [model.vectors[(VECTORS.unmaskable - VECTORS.kernal) / 2]]() {
      kernal.saveRegisters();
      return at.acknowledgeUnmaskable;
    },
    // Past the call that looks at the STOP key, and past the test of the carry.
    [at.handler + 3]: handle,
    [at.plot + 2]: () => void computer.screen.moveTo(cpu.x, cpu.y),
    [at.plot + 6]() {
      named.placeCursor?.();
      cpu.setFlag(FLAG.carry, true);
      return at.plot;
    },
    [at.load - 9]: table[ENTRY.LOAD],
    [ENTRY.CINT]: named.resetScreen,
    [ENTRY.IOINIT]: named.resetPorts,
    [ENTRY.RESTOR]: named.resetVectors,
    [ENTRY.SCNKEY]: named.scanKeys,
    [ENTRY.PLOT]: named.plot,
    [ENTRY.SETMSG]: () => void bus.ram.fill(cpu.a, CELL.messages, CELL.messages + 1),
    [ENTRY.MEMTOP]: pointer(CELL.top),
    [ENTRY.MEMBOT]: pointer(CELL.bottom),
    [ENTRY.SCREEN]: giving(model.layout.columns, model.layout.rows),
    [ENTRY.IOBASE]: giving(model.portsAddress & 255, model.portsAddress >> 8),
  };
}
