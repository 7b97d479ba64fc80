import { hex, LIMITS, type Listing, ListingError, type SourceLine } from '../../listing/listing.ts';
import { extensionAt, wordStoredAt } from './extensions.ts';
import { PET_START } from './layout.ts';
import { listText } from './list-text.ts';
import { LAST_PET_LINE } from './prg.ts';
import { type Mode, modeAfter } from './tokeniser.ts';

/** Where BASIC programs start on the PET, the C64, the VIC-20 and Plus/4, and the C128. */
const BASIC_STARTS = [PET_START, 0x0801, 0x1001, 0x1201, 0x1c01, 0x4001];
const LARGEST_PRG = 2 + 0xffff;

function word(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

/** Whether a line starts at index `at`, if the file's first byte belongs at address `origin`. */
export function hasSoundLink(bytes: Uint8Array, at: number, origin: number): boolean {
  const end = bytes.indexOf(0, at + 4);
  return end > at + 4 && end < at + 260 && word(bytes, at) === origin + end + 1;
}

/** The index of the first line. Some files were saved from the zero before it, or from the cassette buffers. */
function firstLineAt(bytes: Uint8Array): number {
  const origin = word(bytes, 0) - 2;
  if (hasSoundLink(bytes, 2, origin)) return 2;
  if (BASIC_STARTS.includes(origin + 3) && bytes[2] === 0) return 3;
  const petStart = PET_START - origin;
  return petStart > 2 && hasSoundLink(bytes, petStart, origin) ? petStart : 2;
}

export function looksLikePrg(bytes: Uint8Array): boolean {
  const origin = word(bytes, 0) - 2;
  const at = firstLineAt(bytes);
  return hasSoundLink(bytes, at, origin) || BASIC_STARTS.includes(origin + at);
}

/** The extension of the machine that loads at this address, if the lines use its tokens. */
function extensionOf(lines: readonly Uint8Array[], address: number): string | undefined {
  const extension = extensionAt(address);
  const usesIt = (bytes: Uint8Array): boolean => {
    let mode: Mode = 'code';
    return bytes.some((byte, at) => {
      mode = modeAfter(mode, byte);
      return mode === 'code' && extension && wordStoredAt(extension, bytes, at);
    });
  };
  return lines.some(usesIt) ? extension : undefined;
}

/** Like the ROM's LOAD, this finds each line by the zero that ends the one before, and trusts no link. */
export function readPrg(bytes: Uint8Array): Listing {
  if (bytes.length > LARGEST_PRG) throw new ListingError(`it has ${bytes.length} bytes, too many for a .prg`);
  const address = word(bytes, 0);
  const start = firstLineAt(bytes);
  const notBasic = (): ListingError =>
    new ListingError(`it holds machine code or data for address $${hex(address, 4)}, and no BASIC program`);
  let lines: SourceLine[] = [];
  const stored: Uint8Array[] = [];
  const linkErrors = new Map<number, number>();
  let at = start;
  // Only the high byte of the last link counts, and some programs that saved files left one of its zeros off.
  while ((bytes[at + 1] ?? bytes[at]) !== 0) {
    const end = bytes.indexOf(0, at + 4);
    if (end < 0) throw bytes.length < 8 || looksLikePrg(bytes) ? cutOff(bytes, at, lines) : notBasic();
    const number = word(bytes, at + 2);
    const line = { number, text: listText(bytes.subarray(at + 4, end)), prefix: `${number} `, row: lines.length + 1 };
    if (line.prefix.length + line.text.length > LIMITS.lineLength) throw notBasic();
    const linkError = (word(bytes, at) - (address + end - 1)) & 0xffff;
    if (linkError !== 0) linkErrors.set(lines.length, linkError);
    lines.push(line);
    stored.push(bytes.subarray(at + 4, end));
    at = end + 1;
  }
  const stray = lines.find((line, i) => i > 0 && line.number <= lines[i - 1].number);
  if (!looksLikePrg(bytes) && (stray || !lines.some((line) => /^[A-Z]/.test(line.text)))) throw notBasic();
  if (lines.length === 0) throw bytes.length > at + 3 ? notBasic() : new ListingError('the .prg is empty');
  const asListed = stray !== undefined || lines.some((line) => line.number > LAST_PET_LINE);
  const extension = extensionOf(stored, address + start - 2);
  if (extension) lines = lines.map((line, i) => ({ ...line, text: listText(stored[i], { extension }) }));
  const layout = {
    address,
    extension,
    before: [...bytes.subarray(2, start)],
    asListed,
    linkErrors,
    end: [...bytes.subarray(at)],
  };
  const notes = stray ? [`Line ${stray.number} is out of order or repeated in the .prg.`] : [];
  return { lines, tokenised: true, notes, layout };
}

function cutOff(bytes: Uint8Array, at: number, lines: readonly SourceLine[]): ListingError {
  const last = lines.at(-1);
  const between = last ? `after line ${last.number}` : 'before its first line';
  const place = at + 4 <= bytes.length ? `inside line ${word(bytes, at + 2)}` : between;
  return new ListingError(`the .prg is cut off: it ends ${place}`);
}
