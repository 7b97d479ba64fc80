/** Where the KERNAL of the VIC-20 and the C64 keeps the state of its screen editor and keyboard. */
export const Cell = {
  stopRow: 145,
  lastKey: 197,
  keyCount: 198,
  reverse: 199,
  inputEnd: 200,
  inputRow: 201,
  inputColumn: 202,
  key: 203,
  cursorOff: 204,
  readingLine: 208,
  lineAddress: 209,
  column: 211,
  quote: 212,
  lastColumn: 213,
  row: 214,
  lastPrinted: 215,
  inserts: 216,
  /** The high byte of each row's address, with bit 7 clear if the row continues the one above. */
  links: 217,
  colourAddress: 243,
  keys: 631,
  colour: 646,
  screenPage: 648,
  keyCapacity: 649,
  repeat: 650,
  modifiers: 653,
  lastModifiers: 654,
  caseLock: 657,
  /** Not zero while a line is typed: a line that grows then pushes the rows below it down. */
  pushesDown: 658,
} as const;

/** Those bytes of one machine's RAM, to read and set by name. */
export type Cells = Record<keyof typeof Cell, number>;

/** All machines share the accessors, which keeps them as quick as an index. */
const accessors = {};
for (const [name, address] of Object.entries(Cell)) {
  Object.defineProperty(accessors, name, {
    get(): number {
      return this.ram[address];
    },
    set(byte: number): void {
      this.ram[address] = byte;
    },
  });
}

export const cellsIn = (ram: Uint8Array): Cells => Object.assign(Object.create(accessors), { ram });
