import { stringOf } from '../../hardware/bytes.ts';
import { decode, isBinary } from '../../listing/encoding.ts';
import { catching, excerpt, type Listing, refuse } from '../../listing/listing.ts';
import type { Medium, MediumFile } from '../../listing/medium.ts';
import type { Format } from '../family.ts';
import { PET_START, PLAIN_LAYOUT } from './layout.ts';
import { looksLikeDisk, openDisk } from './media/disk.ts';
import { quoted } from './media/names.ts';
import { looksLikeTape, openTape } from './media/tape.ts';
import { keysFromText } from './petscii.ts';
import { writePrg } from './prg.ts';
import { looksLikePrg, readPrg } from './read-prg.ts';

/** A .p00 is a .prg after a signature, its name and a record length. */
const P00_HEADER = 26;
const MOST_NAMED = 8;
const RAW_SIGNATURES = ['C64-TAPE', 'GCR-1541'];
const LARGE_DISK_SIZES = [533_248, 1_066_496];

/** A person's spelling of a name cannot tell shifted letters from plain ones. */
function programNamed(medium: Medium, written: string): MediumFile | undefined {
  const name = keysFromText(written);
  const unshifted = (text: string): string =>
    text.replace(/[\xc1-\xda]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 128)).toUpperCase();
  const programs = medium.files.filter(({ type }) => type === 'PRG');
  return (
    programs.find((file) => file.name === name) ??
    programs.find((file) => unshifted(file.name) === unshifted(name)) ??
    medium.find(name, 'PRG')
  );
}

function readProgram(medium: Medium, name: string | undefined): Listing {
  const names = medium.files.filter(({ type }) => type === 'PRG').map((file) => quoted(file.name));
  if (names.length === 0) refuse(`the ${medium.kind} holds no program`);
  const choice = `its programs are ${names.slice(0, MOST_NAMED).join(', ')}${names.length > MOST_NAMED ? ' and more' : ''}`;
  const file = programNamed(medium, name ?? '*');
  if (!file) refuse(`the ${medium.kind} has no program "${excerpt(name ?? '')}"; ${choice}`);
  const bytes = file.read();
  const advice = names.length > 1 ? `; ${choice}` : '';
  return catching(
    () => ({ ...readPrg(bytes), medium }),
    (cause) => refuse(`${quoted(file.name)}: ${cause}${advice}`),
  );
}

function image(endings: string[], recognises: Format['recognises'], open: (bytes: Uint8Array) => Medium): Format {
  return { endings, recognises, open, read: (bytes, name) => readProgram(open(bytes), name) };
}

/** A disk or tape that is recognised only to say why it cannot be read. */
function unreadable(kind: string, recognises: Format['recognises']): Format {
  return image([], recognises, () => refuse(`it is ${kind}; extract the program as a .prg`));
}

function isP00(bytes: Uint8Array): boolean {
  return stringOf(bytes.subarray(0, 8)) === 'C64File\0';
}

function readP00(bytes: Uint8Array): Listing {
  if (!isP00(bytes)) refuse('it does not start as a .p00 does');
  if (bytes.length < P00_HEADER) refuse('the .p00 is cut off inside its header');
  return readPrg(bytes.subarray(P00_HEADER));
}

export const COMMODORE_FORMATS: readonly Format[] = [
  image(['.d64', '.d71', '.d81'], looksLikeDisk, openDisk),
  image(['.t64'], looksLikeTape, openTape),
  unreadable('a raw image of a Commodore tape or disk', (bytes) =>
    RAW_SIGNATURES.includes(stringOf(bytes.subarray(0, 8))),
  ),
  unreadable(
    'an image of an 8050 or 8250 disk',
    (bytes) => LARGE_DISK_SIZES.includes(bytes.length) && isBinary(decode(bytes)),
  ),
  { endings: ['.p00'], recognises: isP00, read: readP00 },
  {
    endings: ['.prg'],
    recognises: looksLikePrg,
    read: readPrg,
    write: ({ lines, layout }, { loadAddresses }) =>
      writePrg(lines, layout ?? { ...PLAIN_LAYOUT, address: loadAddresses?.(lines)[0] ?? PET_START }),
  },
];
