import { C64_MATRIX } from '../colour/matrix.ts';
import { BASIC_MAP, COSTS, type ColourModel, CYCLES_A_SECOND, KERNAL_CELLS, ramBytes } from '../colour/model.ts';

const MAP = { ...BASIC_MAP, text: 0x801, top: 0xa000, usr: 784, afterCall: 0xe147 };

/** The NTSC C64 with the third KERNAL. */
// biome-ignore format: a table
export const C64_MODEL: ColourModel = {
  name: 'c64',
  map: MAP,
  cells: KERNAL_CELLS,
  cyclesPerSecond: CYCLES_A_SECOND,
  costs: COSTS,
  layout: {
    columns: 40, rows: 25, longestLine: 80, colourAddress: 0xd800, colourFollowsCursor: true, colourCodes: 16,
    rereadsLongPrompt: false,
  },
  editorCycles: { character: 300, down: 0, scroll: 32_000, clear: 38_000 },
  textColour: 14,
  matrix: C64_MATRIX,
  restingLines: 0x7f,
  basic: { start: 0xa000, endShift: 0 },
  kernal: {
    entry: 0xff48, handler: 0xea31, scanAndLeave: 0xea7b, acknowledge: 0xea7e, leave: 0xea81,
    reset: 0xfce2, warmStart: 0xfe66, resetPorts: 0xfda3, resetVectors: 0xfd15, resetScreen: 0xe518, resetVideo: 0xe5a0,
    scanKeys: 0xea87, keyTable: 0xeb81, plot: 0xe50a, clear: 0xe544, home: 0xe566, placeCursor: 0xe56c, print: 0xe716,
    nextLine: 0xe87c, scroll: 0xe8ea, insertRow: 0xe965, pointAtRow: 0xe9f0, clearRow: 0xe9ff, pointAtColour: 0xea24,
    unmaskableEntry: 0xfe43, acknowledgeUnmaskable: 0xfe51, leaveUnmaskable: 0xfebc,
    load: 0xf4a7, save: 0xf5ed, readFileName: 0xe1d4, findTapeHeader: 0xf72c, readTapeBlock: 0xf841,
  },
  portsAddress: 0xdc00,
  vectors: [
    0xea31, 0xfe66, 0xfe47, 0xf34a, 0xf291, 0xf20e, 0xf250, 0xf333, 0xf157, 0xf1ca, 0xf6ed, 0xf13e, 0xf32f, 0xfe66,
    0xf4a5, 0xf5ed,
  ],
  ramBytes: { ...ramBytes(MAP, 0xa000, 1024), 768: 0x8b, 769: 0xe3 },
  romBytes: { 65408: 3, 65532: 0xe2, 65533: 0xfc },
};
