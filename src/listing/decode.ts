// From a file's bytes to the rows of its text.

/** What Windows puts at codes 128 to 159, where Latin-1 has controls. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const UTF_8_SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const SAMPLE = 4096;
const CTRL_Z = '\x1a';
const DISK_BLOCK = 512;

function share(bytes: Uint8Array, test: (byte: number, index: number) => boolean): number {
  const sample = bytes.subarray(0, SAMPLE);
  return sample.filter(test).length / sample.length;
}

function wideEncoding(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (!bytes.includes(0)) return undefined;
  const pairs = (zero: number): number => share(bytes, (byte, i) => (i % 2 === zero) === (byte === 0));
  if (pairs(1) > 0.9) return 'utf-16le';
  return pairs(0) > 0.9 ? 'utf-16be' : undefined;
}

/** UTF-8 where it is valid, and Windows-1252, which includes Latin-1, elsewhere. */
function decodeMixed(bytes: Uint8Array): string {
  const utf8 = new TextDecoder();
  return Array.from(bytes, (byte) => String.fromCharCode(byte))
    .join('')
    .replace(new RegExp(`${UTF_8_SEQUENCE.source}|[\\x80-\\x9f]`, 'g'), (found) =>
      found.length > 1
        ? utf8.decode(Uint8Array.from(found, (byte) => byte.charCodeAt(0)))
        : WINDOWS_1252[found.charCodeAt(0) - 128],
    );
}

export function decode(bytes: Uint8Array): string {
  const wide = wideEncoding(bytes);
  if (wide) return new TextDecoder(wide).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Paper tape and the Apple II set the eighth bit, and the Atari ends its lines with 155.
    const hasParity = bytes.includes(0x8d) && !bytes.includes(0x20) && bytes.includes(0xa0);
    if (hasParity) return decodeMixed(bytes.map((byte) => byte & 0x7f));
    const isAtari = !bytes.includes(10) && !bytes.includes(13);
    return decodeMixed(isAtari ? bytes.map((byte) => (byte === 155 ? 10 : byte)) : bytes);
  }
}

/** Whether a decoded file has more control characters than padding and a few bells explain. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE).replaceAll('\0', '');
  if (/^\s*\d+ +[a-z]{2}/i.test(sample)) return false;
  // Zeros pad a listing on tape, but end the lines of a tokenised one.
  if (/[^\0\s]\0/.test(text.slice(0, SAMPLE)) && !/^ *\d+ *[a-z]{2}/im.test(sample)) return true;
  const controls = [...sample].filter((each) => each < ' ' && !`\x07\b\t\n\v\f\r\x1b${CTRL_Z}`.includes(each));
  return controls.length > sample.length / 40;
}

/** Undoes UTF-8 that was read as Windows-1252 and saved again, as in `â€œ`. */
function mendMojibake(text: string): string {
  return text.replace(/â[€†ˆ‰][^ -~\s]|Â[\xa0£]|Ï€/g, (found) => {
    const byteOf = (each: string): number => (each > '\xff' ? 128 + WINDOWS_1252.indexOf(each) : each.charCodeAt(0));
    return new TextDecoder().decode(Uint8Array.from(found, byteOf));
  });
}

/** CP/M and DOS end a text with Ctrl-Z, and fill the rest of its block with whatever was in memory. */
function beforeEndMark(text: string, notes: string[]): string {
  const end = text.indexOf(CTRL_Z, Math.max(0, text.length - DISK_BLOCK));
  if (end <= 0 || !`\r\n${CTRL_Z}`.includes(text[end - 1])) return text;
  if (/\w/.test(text.slice(end))) notes.push('Skipped the text after the Ctrl-Z that ends the file.');
  return text.slice(0, end);
}

export function splitRows(text: string, notes: string[]): string[] {
  return mendMojibake(beforeEndMark(text, notes))
    .replaceAll('\0', '')
    .split(/\r{0,2}\n(?:\r(?![\r\n]))?|[\r\x85\u2028\u2029]/);
}
