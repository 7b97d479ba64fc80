import { applyEdits, type TextEdit } from './traced.ts';

// From a file's bytes to its text, and back.

/** What Windows puts at codes 128 to 159, where Latin-1 has controls. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const UTF_8_SEQUENCE = String.raw`[\xc2-\xdf][\x80-\xbf]|\xe0[\xa0-\xbf][\x80-\xbf]|\xed[\x80-\x9f][\x80-\xbf]|[\xe1-\xec\xee\xef][\x80-\xbf]{2}|\xf0[\x90-\xbf][\x80-\xbf]{2}`;
const SAMPLE = 4096;
const ATARI_LINE_END = 155;
const BYTE_ORDER_MARK = '\ufeff';

interface Encoding {
  /** A byte order mark stays in the text. */
  decode(bytes: Uint8Array): string;
  encode(character: string): readonly number[];
}

const UTF_8: Encoding = {
  decode: (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes),
  encode: (character) => [...new TextEncoder().encode(character)],
};

function utf16(order: 'le' | 'be'): Encoding {
  const pair = (code: number): number[] => (order === 'le' ? [code & 255, code >> 8] : [code >> 8, code & 255]);
  return {
    decode: (bytes) => new TextDecoder(`utf-16${order}`, { ignoreBOM: true }).decode(bytes),
    encode: (character) => character.split('').flatMap((unit) => pair(unit.charCodeAt(0))),
  };
}

const [UTF_16_LE, UTF_16_BE] = [utf16('le'), utf16('be')];

/** Windows-1252, which includes Latin-1, with UTF-8 wherever that is valid or needed. */
const WINDOWS: Encoding = {
  decode(bytes) {
    const latin1 = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
    const beyondLatin1 = new RegExp(`${UTF_8_SEQUENCE}|[\\x80-\\x9f]`, 'g');
    return latin1.replace(beyondLatin1, (found) =>
      found[1] ? asUtf8(found) : WINDOWS_1252[found.charCodeAt(0) - 128],
    );
  },
  encode(character) {
    if (WINDOWS_1252.includes(character)) return [128 + WINDOWS_1252.indexOf(character)];
    return character <= '\xff' ? [character.charCodeAt(0)] : UTF_8.encode(character);
  },
};

const ATARI: Encoding = {
  decode: (bytes) => WINDOWS.decode(bytes.map((byte) => (byte === ATARI_LINE_END ? 10 : byte))),
  encode: (character) => (character === '\n' ? [ATARI_LINE_END] : WINDOWS.encode(character)),
};

/** Paper tape has a parity bit, and the Apple II always sets the eighth bit. */
function sevenBit(isAlwaysSet: boolean): Encoding {
  return {
    decode: (bytes) => UTF_8.decode(bytes.map((byte) => byte & 127)),
    encode(character) {
      const code = (character < '\x80' ? character : '?').charCodeAt(0);
      return [isAlwaysSet || code.toString(2).replaceAll('0', '').length % 2 === 1 ? code | 128 : code];
    },
  };
}

function wideEncoding(bytes: Uint8Array): Encoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return UTF_16_LE;
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return UTF_16_BE;
  const sample = bytes.subarray(0, SAMPLE);
  const hasZerosAt = (parity: number): boolean =>
    sample.filter((byte, at) => (at % 2 === parity) === (byte === 0)).length > 0.9 * sample.length;
  if (!sample.includes(0)) return undefined;
  if (hasZerosAt(1)) return UTF_16_LE;
  return hasZerosAt(0) ? UTF_16_BE : undefined;
}

function encodingOf(bytes: Uint8Array): Encoding {
  const wide = wideEncoding(bytes);
  if (wide) return wide;
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return UTF_8;
  } catch {
    if (bytes.includes(0x8d) && !bytes.includes(0x20) && bytes.includes(0xa0)) {
      return sevenBit(!bytes.some((byte) => byte > 32 && byte < 127));
    }
    return bytes.includes(ATARI_LINE_END) && !bytes.includes(10) && !bytes.includes(13) ? ATARI : WINDOWS;
  }
}

export function decode(bytes: Uint8Array): string {
  const text = encodingOf(bytes).decode(bytes);
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

/** Whether a decoded file has more control characters than padding and a few bells explain. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE).replaceAll('\0', '');
  if (/^\s*\d+ +[a-z]{2}/i.test(sample)) return false;
  // Zeros pad a listing on tape, but end the lines of a tokenised one.
  if (/[^\0\s]\0/.test(text.slice(0, SAMPLE)) && !/^ *\d+ *[a-z]{2}/im.test(sample)) return true;
  const controls = [...sample].filter((each) => each < ' ' && !'\x07\b\t\n\v\f\r\x1a\x1b'.includes(each));
  return controls.length > sample.length / 40;
}

/** What the Windows-1252 bytes of a text mean in UTF-8. */
export function asUtf8(text: string): string {
  const byteOf = (each: string): number => (each > '\xff' ? 128 + WINDOWS_1252.indexOf(each) : each.charCodeAt(0));
  return UTF_8.decode(Uint8Array.from(text, byteOf));
}

/** Applies edits of the decoded text to the bytes, so that every other byte stays as it is. */
export function editBytes(bytes: Uint8Array, edits: readonly TextEdit[]): Uint8Array {
  const encoding = encodingOf(bytes);
  const text = encoding.decode(bytes);
  const shift = Number(text.startsWith(BYTE_ORDER_MARK));
  if (encoding === UTF_8) {
    return new TextEncoder().encode(text.slice(0, shift) + applyEdits(text.slice(shift), edits));
  }
  const isWide = encoding === UTF_16_LE || encoding === UTF_16_BE;
  let [index, offset] = [0, 0];
  const advanceTo = (target: number): number => {
    while (index < target + shift) {
      const code = text.codePointAt(index) ?? 0;
      const sequence = code < 128 ? [] : UTF_8.encode(String.fromCodePoint(code));
      const isSequence = sequence.length > 0 && sequence.every((byte, at) => bytes[offset + at] === byte);
      const units = code > 0xffff ? 2 : 1;
      offset += isWide ? 2 * units : isSequence ? sequence.length : 1;
      index += units;
    }
    return offset;
  };
  const result: number[] = [];
  let done = 0;
  for (const edit of edits) {
    for (const byte of bytes.subarray(done, advanceTo(edit.start))) result.push(byte);
    for (const character of edit.text) result.push(...encoding.encode(character));
    done = advanceTo(edit.end);
  }
  for (const byte of bytes.subarray(done)) result.push(byte);
  return Uint8Array.from(result);
}
