import type { Program } from '../../../interpreter/program.ts';
import type { Command, Expression } from '../../../syntax/tree.ts';
import { nodesIn } from '../../../syntax/walk.ts';
import { MICROSOFT_COSTS } from '../../microsoft/costs.ts';
import { PAGE_2 } from '../../microsoft/memory-map.ts';
import type { RoutineName } from '../../microsoft/routines.ts';
import type { CommodoreModel } from '../commodore.ts';
import type { EditorState } from '../editor.ts';

/** Where one version of the PET's ROM keeps things. */
export interface PetRom extends CommodoreModel {
  readonly editor: Readonly<Record<keyof EditorState | 'lineAddress' | 'links' | 'cursorOff', number>>;
  readonly keyboard: Readonly<Record<'held' | 'scanned' | 'shift', number>>;
  /** Where an interrupt enters the ROM, where its vector leads at first, and the code that ends it. */
  readonly interrupt: Readonly<Record<'entry' | 'handler' | 'exit', number>>;
  /** What some bytes of RAM hold at first, and the bytes by which programs tell the ROM's version. */
  readonly bytes: Readonly<Record<number, number>>;
  readonly routines: Readonly<Record<number, RoutineName>>;
  readonly editorRoutines: Readonly<Record<'clear' | 'home' | 'placeCursor' | 'print', number>>;
}

const MACHINE = { cyclesPerSecond: 1_000_000, costs: MICROSOFT_COSTS };

// biome-ignore format: a table
export const BASIC_2: PetRom = {
  ...MACHINE,
  map: {
    text: 0x401, top: 0x8000, pointers: 40, textPointer: 119, accumulator: 94, valueType: 7, integer: 17,
    stringPointer: 31, variablePointer: 68, temporary: 22, usr: 0, afterCall: 0xc6fa, inputBuffer: PAGE_2,
  },
  cells: { clock: 141, status: 150, keyCount: 158, keys: 623, vector: 144 },
  editor: {
    reverse: 159, inputRow: 163, inputColumn: 164, cursorOff: 167, lineAddress: 196, column: 198, quote: 205,
    lastColumn: 213, row: 216, inserts: 220, links: 224,
  },
  keyboard: { held: 151, scanned: 166, shift: 152 },
  interrupt: { entry: 0xe61b, handler: 0xe62e, exit: 0xe6e4 },
  bytes: { 0: 76, 1: 0x23, 2: 0xd1, 15: 40, 16: 30, 176: 3, 50000: 197, 50003: 1 },
  routines: {
    50057: 'ready', 64721: 'ready', 50242: 'relink', 50551: 'clearVariables', 50884: 'nextStatement',
    51120: 'goToLine', 51682: 'newline', 51740: 'printString', 51769: 'printBlank', 51781: 'printCharacter',
    52363: 'evaluateNumber', 52383: 'evaluate', 52722: 'expectClosing', 52725: 'expectOpening',
    52728: 'expectComma', 52730: 'expect', 52739: 'syntaxError', 53101: 'findVariable', 53389: 'nextInteger',
    53402: 'toInteger', 53539: 'illegalQuantity', 53869: 'fromInteger', 53884: 'fromByte', 54653: 'takeString',
    54901: 'nextByte', 54904: 'evaluateByte', 54907: 'toByte', 54982: 'addressAndByte', 54988: 'byteAfterComma',
    54994: 'toAddress', 55091: 'subtract', 55155: 'add', 55604: 'multiply', 55835: 'divide', 55982: 'load',
    56032: 'store', 56231: 'toLongInteger', 56537: 'printSignedInteger', 56553: 'format',
    55542: 'LOG', 56164: 'ABS', 56280: 'INT', 56926: 'SQR', 57050: 'EXP', 57215: 'RND', 57304: 'COS', 57311: 'SIN',
  },
  editorRoutines: { clear: 0xe229, home: 0xe257, placeCursor: 0xe25d, print: 0xe3d8 },
};

/** Its BASIC is taken to be the same. Only its addresses differ. */
// biome-ignore format: a table
const BASIC_1: PetRom = {
  ...MACHINE,
  map: {
    text: 0x401, top: 0x8000, pointers: 122, textPointer: 201, accumulator: 176, valueType: 94, integer: 8,
    stringPointer: 113, variablePointer: 150, temporary: 104, usr: 0, afterCall: 0xc6ec,
    inputBuffer: { start: 10, length: 81 },
  },
  cells: { clock: 512, status: 524, keyCount: 525, keys: 527, vector: 537 },
  editor: {
    reverse: 526, inputRow: 544, inputColumn: 545, cursorOff: 548, lineAddress: 224, column: 226, quote: 234,
    lastColumn: 242, row: 245, inserts: 251, links: 553,
  },
  keyboard: { held: 515, scanned: 547, shift: 516 },
  interrupt: { entry: 0xe66b, handler: 0xe685, exit: 0xe67e },
  bytes: { 0: 76, 1: 0x30, 2: 0xd1, 612: 3 },
  routines: { 50059: 'ready', 51751: 'printString', 53415: 'toInteger', 53552: 'illegalQuantity', 53880: 'fromInteger', 56479: 'printSignedInteger' },
  editorRoutines: { clear: 0xe236, home: 0xe269, placeCursor: 0xe5db, print: 0xe3ea },
};

/** The addresses of the keyboard and the cursor, by which a program shows which ROM it expects. */
function signsOf({ cells, editor, keyboard }: PetRom): number[] {
  return [
    keyboard.held,
    keyboard.shift,
    keyboard.scanned,
    cells.keyCount,
    cells.keys,
    cells.vector,
    editor.cursorOff,
    editor.row,
  ];
}

/** The first ROM if the program names its addresses, and neither BASIC 2's nor the bytes that tell the two apart. */
export function romFor({ lines }: Program): { rom: PetRom; sign?: number } {
  const [first, second] = [signsOf(BASIC_1), [...signsOf(BASIC_2), 50000, 50003]];
  if (!lines.some(({ text }) => /5[1-4]\d|245/.test(text))) return { rom: BASIC_2 };
  const nodes = lines.flatMap((line) => line.statements).flatMap(nodesIn) as (Command | Expression)[];
  const addresses = nodes.flatMap((node) => {
    const isAccess = (node.kind === 'command' || node.kind === 'call') && ['PEEK', 'POKE', 'WAIT'].includes(node.name);
    return isAccess && node.args[0].kind === 'number' ? Number(node.args[0].digits) : [];
  });
  const sign = addresses.find((address) => first.includes(address));
  return sign && !addresses.some((address) => second.includes(address)) ? { rom: BASIC_1, sign } : { rom: BASIC_2 };
}
