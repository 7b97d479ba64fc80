import { VIC20_MATRIX } from '../colour/matrix.ts';
import { BASIC_MAP, COSTS, type ColourModel, CYCLES_A_SECOND, KERNAL_CELLS, ramBytes } from '../colour/model.ts';

/** With some extra KB: where BASIC's memory starts and ends, and where the screen is. */
export interface Expansion {
  readonly size: number;
  readonly text: number;
  readonly top: number;
  readonly screen: number;
}

export const EXPANSIONS: readonly Expansion[] = [
  { size: 0, text: 0x1001, top: 0x1e00, screen: 0x1e00 },
  { size: 3, text: 0x401, top: 0x1e00, screen: 0x1e00 },
  ...[8, 16, 24].map((size) => ({ size, text: 0x1201, top: 0x2000 + size * 1024, screen: 0x1000 })),
];

export const LAYOUT = {
  columns: 22,
  rows: 23,
  longestLine: 88,
  colourAddress: 0x9400,
  colourFollowsCursor: false,
  blankColour: 1,
  colourCodes: 8,
  rereadsLongPrompt: true,
};

/** Each line has a link, a number and a zero, and two more zeros end the program. */
const [LINE_BYTES, END_BYTES] = [5, 2];

/** The least that holds these lines, among those that suit its address, if any does. */
export function leastExpansion(lines: readonly { readonly stored?: string }[], address?: number): Expansion {
  const bytes = lines.reduce((sum, { stored = '' }) => sum + stored.length + LINE_BYTES, END_BYTES);
  const holding = EXPANSIONS.filter(({ text, top }) => text + bytes <= top);
  return holding.find(({ text }) => text === address) ?? holding[0] ?? EXPANSIONS[EXPANSIONS.length - 1];
}

/** The NTSC VIC-20. */
export function vic20Model({ text, top, screen }: Expansion): ColourModel {
  const map = { ...BASIC_MAP, text, top, usr: 0, afterCall: 0xe144 };
  // biome-ignore format: a table
  return {
    name: 'vic20',
    map,
    cells: KERNAL_CELLS,
    cyclesPerSecond: CYCLES_A_SECOND,
    costs: COSTS,
    layout: LAYOUT,
    editorCycles: { character: 310, down: 0, scroll: 17_500, clear: 13_000 },
    textColour: 6,
    matrix: VIC20_MATRIX,
    restingLines: 0xf7,
    basic: { start: 0xc000, endShift: -3 },
    kernal: {
      entry: 0xff72, handler: 0xeabf, scanAndLeave: 0xeb12, acknowledge: 0xeb15, leave: 0xeb18,
      reset: 0xfd22, warmStart: 0xfed2, resetPorts: 0xfdf9, resetVectors: 0xfd52, resetScreen: 0xe518, resetVideo: 0xe5bb,
      scanKeys: 0xeb1e, keyTable: 0xec5e, plot: 0xe50a, clear: 0xe55f, home: 0xe581, placeCursor: 0xe587, print: 0xe742,
      nextLine: 0xe8c3, scroll: 0xe975, insertRow: 0xe9ee, pointAtRow: 0xea7e, clearRow: 0xea8d, pointAtColour: 0xeab2,
      unmaskableEntry: 0xfea9, acknowledgeUnmaskable: 0xfeb2, leaveUnmaskable: 0xff56,
      load: 0xf54b, save: 0xf685, readFileName: 0xe1d1, findTapeHeader: 0xf7af, readTapeBlock: 0xf8c0,
    },
    portsAddress: 0x9110,
    vectors: [
      0xeabf, 0xfed2, 0xfead, 0xf40a, 0xf34a, 0xf2c7, 0xf309, 0xf3f3, 0xf20e, 0xf27a, 0xf770, 0xf1f5, 0xf3ef, 0xfed2,
      0xf549, 0xf685,
    ],
    ramBytes: ramBytes(map, 0xc000, screen),
    romBytes: { 65532: 0x22, 65533: 0xfd },
  };
}
