/** The PETSCII codes that the screen editor and the keyboard act on. */
export const Control = {
  stop: 3,
  return: 13,
  down: 17,
  reverseOn: 18,
  home: 19,
  delete: 20,
  right: 29,
  run: 131,
  shiftedReturn: 141,
  up: 145,
  reverseOff: 146,
  clear: 147,
  insert: 148,
  left: 157,
} as const;

/** The control code of each colour, from black. */
export const COLOUR_CODES = [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];

export const SHIFTED = 128;
export const PI = 255;
/** The screen code of a blank, and the bit that reverses any screen code. */
export const BLANK = 32;
export const REVERSED = 128;

export const isControl = (byte: number): boolean => (byte & 127) < 32;

/** The screen code of a byte. For a control it is that of the character which quote mode shows in reverse. */
export function screenCode(byte: number): number {
  if (byte === PI) return 94;
  return byte < SHIFTED ? byte & 63 : (byte & 63) | 64;
}
