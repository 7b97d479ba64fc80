import { hex, LIMITS, type Listing, refuse } from '../../listing/listing.ts';
import {
  cannotBeTyped,
  hasSoundLink,
  listedLines,
  modesOf,
  type StoredLine,
  splitLines,
  wordAt,
} from '../microsoft/stored-lines.ts';
import { extensionAt, wordStoredAt } from './extensions.ts';
import { PET_START } from './layout.ts';
import { listText } from './list-text.ts';
import { REM } from './tokeniser.ts';

/** Where BASIC programs start on the PET, the C64, the VIC-20 and Plus/4, and the C128. */
const BASIC_STARTS = [PET_START, 0x0801, 0x1001, 0x1201, 0x1c01, 0x4001];
const LARGEST_PRG = 2 + 0xffff;

/** The index of the first line. Some files were saved from the zero before it, or from the cassette buffers. */
function firstLineAt(bytes: Uint8Array): number {
  const origin = wordAt(bytes, 0) - 2;
  if (hasSoundLink(bytes, 2, origin)) return 2;
  if (BASIC_STARTS.includes(origin + 3) && bytes[2] === 0) return 3;
  const petStart = PET_START - origin;
  return petStart > 2 && hasSoundLink(bytes, petStart, origin) ? petStart : 2;
}

export function looksLikePrg(bytes: Uint8Array): boolean {
  const origin = wordAt(bytes, 0) - 2;
  const at = firstLineAt(bytes);
  return hasSoundLink(bytes, at, origin) || BASIC_STARTS.includes(origin + at);
}

/** The extension of the machine that loads at this address, if the lines use its tokens. */
function extensionOf(stored: readonly StoredLine[], address: number): string | undefined {
  const extension = extensionAt(address);
  if (!extension) return undefined;
  const usesIt = ({ bytes }: StoredLine): boolean =>
    modesOf(bytes, REM).some((mode, at) => mode === 'code' && wordStoredAt(extension, bytes, at));
  return stored.some(usesIt) ? extension : undefined;
}

function refuseCutOff(rest: Uint8Array, last: StoredLine | undefined): never {
  const between = last ? `after line ${last.number}` : 'before its first line';
  refuse(`the .prg is cut off: it ends ${rest.length >= 4 ? `inside line ${wordAt(rest, 2)}` : between}`);
}

export function readPrg(file: Uint8Array): Listing {
  if (file.length > LARGEST_PRG) refuse(`it has ${file.length} bytes, too many for a .prg`);
  const address = wordAt(file, 0);
  const start = firstLineAt(file);
  const { stored, rest } = splitLines(file, start);
  const extension = extensionOf(stored, address + start - 2);
  const lines = listedLines(stored, (bytes) => listText(bytes, { extension }));
  const stray = lines.find((line, at) => at > 0 && line.number <= lines[at - 1].number);

  const notBasic = `it holds machine code or data for address $${hex(address, 4)}, and no BASIC program`;
  const isPrg = looksLikePrg(file);
  if (lines.some(({ prefix, text }) => prefix.length + text.length > LIMITS.lineLength)) refuse(notBasic);
  // Some programs that saved files left off one of the zeros at the end.
  if ((rest[1] ?? rest[0]) !== 0)
    return isPrg || file.length < 8 ? refuseCutOff(rest, stored.at(-1)) : refuse(notBasic);
  if (!isPrg && (stray || !lines.some(({ text }) => /^[A-Z]/.test(text)))) refuse(notBasic);
  if (lines.length === 0) refuse(rest.length > 3 ? notBasic : 'the .prg is empty');

  const errors = stored.map(({ link, next }) => (link - (address + next - 2)) & 0xffff);
  const linkErrors = new Map([...errors.entries()].filter(([, error]) => error !== 0));
  const before = [...file.subarray(2, start)];
  const layout = { address, extension, before, asListed: cannotBeTyped(lines), linkErrors, end: [...rest] };
  const notes = stray ? [`Line ${stray.number} is out of order or repeated in the .prg.`] : [];
  return { lines, tokenised: true, notes, layout };
}
