/** Where one machine's BASIC keeps things. */
export interface MemoryMap {
  /** The start of the program's text and the end of its memory, when the machine is switched on. */
  readonly text: number;
  readonly top: number;
  /** The first of the pointers, which then follow as in `POINTER`. */
  readonly pointers: number;
  /** Where `CHRGET` keeps its place in the text. */
  readonly textPointer: number;
  /** The six bytes of the floating-point accumulator. */
  readonly accumulator: number;
  /** 255 after a string has been evaluated and 0 after a number. The next byte is 128 for an integer variable. */
  readonly valueType: number;
  /** The two bytes in which an address or a line number is left. */
  readonly integer: number;
  /** The pointers to a string's characters, and to the value of the variable that was found last. */
  readonly stringPointer: number;
  readonly variablePointer: number;
  /** The descriptor of a string that no variable holds. */
  readonly temporary: number;
  /** Where a line typed at the prompt lies. */
  readonly inputBuffer: { readonly start: number; readonly length: number };
  /** The jump that `USR` takes. */
  readonly usr: number;
  /** Where the ROM goes on when machine code returns. */
  readonly afterCall: number;
  /** Where `SYS` takes A, X, Y and the status from, and leaves them, if it does. */
  readonly registers?: number;
}

/** Each pointer's distance from the first. */
// biome-ignore format: a table
export const POINTER = {
  text: 0, scalars: 2, arrays: 4, free: 6, strings: 8, top: 12, line: 14, statement: 18, dataLine: 20, data: 22,
} as const;

export type PointerName = keyof typeof POINTER;

/** The input buffer of all but the PET's first ROM. */
export const PAGE_2 = { start: 0x200, length: 256 };
/** A line typed at the prompt counts as having this number. */
export const DIRECT_LINE = 0xff00;
