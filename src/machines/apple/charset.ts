import { stringOf } from '../../hardware/bytes.ts';
import type { Charset } from '../../hardware/charset.ts';
import { HIGH_BIT } from './addresses.ts';

export const KEY = {
  interrupt: 0x03,
  dos: 0x04,
  bell: 0x07,
  left: 0x08,
  down: 0x0a,
  up: 0x0b,
  return: 0x0d,
  right: 0x15,
  cancel: 0x18,
  esc: 0x1b,
  space: 0x20,
} as const;

const { bell, left, down, up, right, esc, space } = KEY;
/** What may stand between braces, besides `$04` and `ctrl-d`. */
const NAMED: ReadonlyMap<string, number> = new Map(
  Object.entries({ bell, left, down, up, return: KEY.return, right, rght: right, esc, space, del: left }),
);
const ESCAPE = /\{(?:\$([0-9a-f]{2})|ctrl-([a-z])|([a-z]+))\}/iy;
const CONTROL_PICTURES = 0x2400;

/** A character of a text, as the machine's code. */
export interface Character {
  readonly code: number;
  readonly offset: number;
  /** Written in braces, and so never part of a keyword. */
  readonly isEscape: boolean;
}

function escapeAt(text: string, offset: number): { code: number; length: number } | undefined {
  ESCAPE.lastIndex = offset;
  const [whole, digits, letter, name] = ESCAPE.exec(text) ?? [];
  if (!whole) return undefined;
  if (digits) return { code: Number.parseInt(digits, 16), length: whole.length };
  const code = letter ? letter.charCodeAt(0) & 0x1f : NAMED.get(name.toLowerCase());
  return code === undefined ? undefined : { code, length: whole.length };
}

/** The machine has only ASCII. Anything else becomes DEL, which it shows as a chequered block. */
function codeOf(character: string): number {
  const code = character.charCodeAt(0);
  if (code > CONTROL_PICTURES && code < CONTROL_PICTURES + KEY.space) return code - CONTROL_PICTURES;
  return character === '↑' ? '^'.charCodeAt(0) : Math.min(code, 0x7f);
}

/** Braces that hold no escape stand for themselves, as they do on a IIe. */
export function charactersOf(text: string): Character[] {
  const characters: Character[] = [];
  for (let offset = 0; offset < text.length; ) {
    const found = text[offset] === '{' ? escapeAt(text, offset) : undefined;
    characters.push({ code: found?.code ?? codeOf(text[offset]), offset, isEscape: found !== undefined });
    offset += found?.length ?? 1;
  }
  return characters;
}

export function capital(code: number): number {
  return code >= 0x61 && code <= 0x7a ? code - 0x20 : code;
}

/** The machine's own bytes as ASCII. */
export const plainString = (bytes: Uint8Array): string => stringOf(bytes.map((byte) => byte & ~HIGH_BIT));

export function byteEscape(byte: number): string {
  return `{$${byte.toString(16).padStart(2, '0')}}`;
}

export function spell(text: string): string {
  return text.replace(/[^ -z|}~]/g, (character, offset: number) => {
    const code = character.charCodeAt(0);
    if (character === '{' && !escapeAt(text, offset)) return character;
    return code >= 1 && code <= 26 ? `{ctrl-${String.fromCharCode(code + 0x60)}}` : byteEscape(code);
  });
}

/** Letters are typed as capitals: a II Plus has no others, and programs for a IIe expect Caps Lock. */
function keysOf(text: string): string {
  const keys = charactersOf(text.replace(/\r?\n/g, '\r'));
  return keys.map(({ code }) => String.fromCharCode(capital(code & 0x7f))).join('');
}

export const APPLE_ASCII: Charset = { lineEnd: '\r', keysOf, spell };
