// The glyphs are from unscii-8 by Viznut (http://viznut.fi/unscii/), which is in the public domain.

import { bytesOf } from './bytes.ts';

export const GLYPH_SIZE = 8;

const FIRST_ASCII = 32;
const LAST_ASCII = 126;
const BEYOND_ASCII = '£↑←π✓♠♥♣♦●○◥◤▌▄▔▁▂▃▎▍🮇🮈🮂🮃▖▗▘▝▚🮖🮘🮙';

/** Eight bytes for each printable ASCII character, and then for each of the others, in base 64. */
const BITMAPS =
  'AAAAAAAAAAAYGBgYGAAYAGZmZgAAAAAAbGz+bP5sbAAYPmA8BnwYAADGzBgwZsYAOGw4dtzMdgAYGDAAAAAAAAwYMDAwGAwAMBgMDAwYMAAAZjz/' +
  'PGYAAAAYGH4YGAAAAAAAAAAYGDAAAAB+AAAAAAAAAAAAGBgAAwYMGDBgwAA8Zm52ZmY8ABg4GBgYGH4APGYMGDBgfgA8ZgYcBmY8ABw8bMz+DAwA' +
  'fmB8BgZmPAAcMGB8ZmY8AH4GBgwYGBgAPGZmPGZmPAA8ZmY+Bgw4AAAYGAAAGBgAABgYAAAYGDAMGDBgMBgMAAAAfgB+AAAAYDAYDBgwYAA8ZgYM' +
  'GAAYAHzG3t7ewHwAGDxmZn5mZgB8ZmZ8ZmZ8ADxmYGBgZjwAeGxmZmZseAB+YGB8YGB+AH5gYHxgYGAAPGZgbmZmPgBmZmZ+ZmZmAH4YGBgYGH4A' +
  'BgYGBgZmPADGzNjw2MzGAGBgYGBgYH4Axu7+1sbGxgDG5vbezsbGADxmZmZmZjwAfGZmfGBgYAA8ZmZmZmw2AHxmZnxsZmYAPGZgPAZmPAB+GBgY' +
  'GBgYAGZmZmZmZjwAZmZmZmY8GADGxsbW/u7GAMNmPBg8ZsMAw2Y8GBgYGAB+BgwYMGB+ADwwMDAwMDwAwGAwGAwGAwA8DAwMDAw8ABA4bMYAAAAA' +
  'AAAAAAAAAP8YDAYAAAAAAAAAPAY+Zj4AYGB8ZmZmfAAAADxgYGA8AAYGPmZmZj4AAAA8Zn5gPAAcMHwwMDAwAAAAPmZmPgZ8YGB8ZmZmZgAYADgY' +
  'GBgeAAwADAwMDAx4YGBmbHhsZgA4GBgYGBgeAAAAzP7W1sYAAAB8ZmZmZgAAADxmZmY8AAAAfGZmfGBgAAA+ZmY+BgYAAHxmYGBgAAAAPmA8BnwA' +
  'MDB+MDAwHgAAAGZmZmY+AAAAZmZmPBgAAADGxtZ8bAAAAMZsOGzGAAAAZmZmPgY8AAB+DBgwfgAOGBhwGBgOABgYGBgYGBgAcBgYDhgYcAB23AAA' +
  'AAAAADhsYPBgZvwAGDx+GBgYGBgAEDB/fzAQAAAA/2ZmZmYAAgYM2PDgwAAQOHz+/jh8AGz+/v58OBAAGBhmZhgYPAAQOHz+fDgQAAA8fn5+fjwA' +
  'ADxmQkJmPAD/fz8fDwcDAf/+/Pjw4MCA8PDw8PDw8PAAAAAA//////8AAAAAAAAAAAAAAAAAAP8AAAAAAAD//wAAAAAA////wMDAwMDAwMDg4ODg' +
  '4ODg4AMDAwMDAwMDBwcHBwcHBwf//wAAAAAAAP///wAAAAAAAAAAAPDw8PAAAAAADw8PD/Dw8PAAAAAADw8PDwAAAADw8PDwDw8PDzMzzMwzM8zM' +
  'zGYzmcxmM5kzZsyZM2bMmQ==';

let glyphs: Map<string, Uint8Array> | undefined;

function decode(): Map<string, Uint8Array> {
  const bytes = bytesOf(atob(BITMAPS));
  const ascii = Array.from({ length: LAST_ASCII - FIRST_ASCII + 1 }, (_, at) => String.fromCharCode(FIRST_ASCII + at));
  return new Map(
    [...ascii, ...BEYOND_ASCII].map((character, at) => [
      character,
      bytes.subarray(at * GLYPH_SIZE, (at + 1) * GLYPH_SIZE),
    ]),
  );
}

/** A character's eight rows from the top, each with its leftmost pixel in bit 7. */
export function bitmapOf(character: string): Readonly<Uint8Array> {
  glyphs ??= decode();
  const bitmap = glyphs.get(character);
  if (!bitmap) throw new Error(`The font has no ${character}`);
  return bitmap;
}
