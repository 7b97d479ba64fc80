import type { Bus } from '../../../hardware/bus.ts';
import { type Costs, MICROSOFT_COSTS } from '../../microsoft/costs.ts';
import { type MemoryMap, PAGE_2 } from '../../microsoft/memory-map.ts';
import type { CommodoreModel } from '../commodore.ts';
import type { EditorCycles } from '../console.ts';
import { Cell } from './cells.ts';
import type { ScreenLayout } from './screen-memory.ts';

/** The places in the KERNAL, other than its jump table, that programs go to. */
// biome-ignore format: a table
export type KernalPlace =
  // An interrupt enters the ROM, goes through its vector to the handler, acknowledges the timer, and leaves.
  | 'entry' | 'handler' | 'scanAndLeave' | 'acknowledge' | 'leave'
  // The same for the interrupt that cannot be masked, whose handler saves the registers itself.
  | 'unmaskableEntry' | 'acknowledgeUnmaskable' | 'leaveUnmaskable'
  | 'reset' | 'warmStart' | 'resetPorts' | 'resetVectors' | 'resetScreen' | 'resetVideo' | 'scanKeys' | 'keyTable'
  | 'plot' | 'clear' | 'home' | 'placeCursor' | 'print' | 'nextLine' | 'scroll' | 'insertRow' | 'pointAtRow' | 'clearRow'
  | 'pointAtColour' | 'load' | 'save' | 'readFileName' | 'findTapeHeader' | 'readTapeBlock';

/** The facts in which the VIC-20 and the C64 differ, their chips aside. */
export interface ColourModel extends CommodoreModel {
  readonly name: 'vic20' | 'c64';
  readonly layout: ScreenLayout;
  readonly editorCycles: EditorCycles;
  readonly textColour: number;
  readonly matrix: string;
  /** What drives the matrix between scans: the line of the STOP key is low. */
  readonly restingLines: number;
  /** Where BASIC's ROM starts, and how far its end, in the KERNAL's chip, is from where the C64 has it. */
  readonly basic: { readonly start: number; readonly endShift: number };
  readonly kernal: Readonly<Record<KernalPlace, number>>;
  readonly portsAddress: number;
  /** What the sixteen vectors from 788 hold at first. */
  readonly vectors: readonly number[];
  readonly ramBytes: Readonly<Record<number, number>>;
  readonly romBytes: Readonly<Record<number, number>>;
}

export const CYCLES_A_SECOND = 1_022_727;

/** Fitted to the two ROMs. Their interrupt takes less of the time than the PET's. */
export const COSTS: Costs = { nodes: { ...MICROSOFT_COSTS.nodes, next: 820 }, factor: 0.92 };

export const VECTORS = {
  basic: 768,
  kernal: 788,
  break: 790,
  unmaskable: 792,
  /** Our BASIC does not go through these. */
  ignored: [
    [768, 'errors'],
    [770, 'the prompt'],
    [776, 'running statements'],
    [778, 'evaluating expressions'],
    [806, "BASIC's printing"],
  ],
} as const;

export const KERNAL_CELLS = {
  clock: 160,
  status: 144,
  keyCount: Cell.keyCount,
  keys: Cell.keys,
  vector: VECTORS.kernal,
};

/** Where their BASIC keeps things, but for what depends on the machine. */
// biome-ignore format: a table
export const BASIC_MAP: Omit<MemoryMap, 'text' | 'top' | 'usr' | 'afterCall'> = {
  pointers: 43, textPointer: 122, accumulator: 97, valueType: 13, integer: 20, stringPointer: 34, variablePointer: 71,
  temporary: 25, registers: 780, inputBuffer: PAGE_2,
};

/** The bytes of some words that lie from an address on, by their addresses. */
export function wordsAt(address: number, ...words: number[]): Record<number, number> {
  return Object.fromEntries(words.flatMap((word) => [word & 255, word >> 8]).map((byte, at) => [address + at, byte]));
}

/** What RAM holds at first, for a BASIC at that address. */
export function ramBytes({ text, top, usr }: MemoryMap, basic: number, screen: number): Record<number, number> {
  return {
    ...wordsAt(3, basic + 0x11aa, basic + 0x1391),
    ...wordsAt(usr + 1, basic + 0x1248),
    ...wordsAt(178, 828),
    ...wordsAt(641, text - 1, top),
    ...wordsAt(VECTORS.basic, ...[0x43a, 0x483, 0x57c, 0x71a, 0x7e4, 0xe86].map((offset) => basic + offset)),
    ...{ [usr]: 76, 22: 25, 154: 3, [Cell.screenPage]: screen >> 8, [Cell.keyCapacity]: 10, 651: 4, 652: 10 },
  };
}

export function restoreVectors(bus: Bus, vectors: readonly number[]): void {
  for (const [at, vector] of vectors.entries()) bus.setWord(VECTORS.kernal + 2 * at, vector);
}
