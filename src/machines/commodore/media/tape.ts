import { stringOf } from '../../../hardware/bytes.ts';
import type { Medium, MediumFile } from '../../../listing/medium.ts';
import { damaged, matches, quoted } from './names.ts';

// A .t64: a header, a table of entries, and each file's bytes without its load address.

const HEADER = 64;
const ENTRY = 32;
/** A widespread converter gave every file this end address. */
const FALSE_END = 0xc3c6;
const CLOSED_SEQ = 0x81;

export function looksLikeTape(bytes: Uint8Array): boolean {
  return /^C64S? ?tape/i.test(stringOf(bytes.subarray(0, 12))) && bytes.subarray(0, HEADER).includes(0);
}

function nameIn(bytes: Uint8Array): string {
  return stringOf(bytes).replace(/[ \xa0\0]+$/, '');
}

export function openTape(bytes: Uint8Array): Medium {
  if (stringOf(bytes.subarray(0, 3)) !== 'C64') throw damaged('tape', 'it does not start as a .t64 does');
  if (bytes.length < HEADER + ENTRY) throw damaged('tape', 'it is cut off before its directory');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint16(at, true);
  const offsetOf = (entry: number): number => view.getUint32(entry + 8, true);
  const entries: number[] = [];
  let tableEnd = HEADER + ENTRY * Math.max(1, word(34));
  for (let at = HEADER; at < tableEnd; at += ENTRY) {
    if (at + ENTRY > bytes.length) throw damaged('tape', 'it is cut off inside its directory');
    if (bytes[at] === 0) continue;
    entries.push(at);
    tableEnd = Math.min(tableEnd, offsetOf(at));
  }
  const offsets = [...new Set(entries.map(offsetOf))].sort((a, b) => a - b);
  const nextOffsets = new Map(offsets.map((offset, at) => [offset, offsets[at + 1]]));
  const files = entries.map((at): MediumFile & { size: number } => {
    const [start, end, offset] = [word(at + 2), word(at + 4), offsetOf(at)];
    const name = nameIn(bytes.subarray(at + 16, at + ENTRY));
    const type = bytes[at + 1] === CLOSED_SEQ ? 'SEQ' : 'PRG';
    const room = Math.max(0, (nextOffsets.get(offset) ?? bytes.length) - offset);
    const stated = end === FALSE_END ? room : (end - start) & 0xffff;
    const size = nextOffsets.get(offset) ? Math.min(stated, room) : stated;
    const read = (): Uint8Array => {
      if (offset < at + ENTRY) throw damaged('tape', `the file ${quoted(name)} starts inside the directory`);
      // Some writers count the load address in.
      if (offset >= bytes.length || offset + size > bytes.length + 2) {
        throw damaged('tape', `it is cut off before the end of the file ${quoted(name)}`);
      }
      const address = type === 'PRG' ? bytes.subarray(at + 2, at + 4) : [];
      return Uint8Array.from([...address, ...bytes.subarray(offset, offset + size)]);
    };
    return { name, type, size, read };
  });
  return {
    kind: 'tape',
    files,
    directory: () => [
      `TAPE ${quoted(nameIn(bytes.subarray(40, HEADER)))}`,
      ...files.map(({ name, type, size }) => `${quoted(name).padEnd(18)} ${type} ${String(size).padStart(5)} BYTES`),
    ],
    // The machine takes the first file whose name starts so.
    find: (name, type) => files.find((file) => (type ?? file.type) === file.type && matches(`${name}*`, file)),
  };
}
