import { stringOf } from '../../../hardware/bytes.ts';
import type { Medium, MediumFile } from '../../../listing/medium.ts';
import { escapeText } from '../petscii.ts';
import { damaged, matches, quoted } from './names.ts';

// Disk images, which hold a drive's sectors in order.

const SECTOR = 256;
const ENTRY = 32;
const NAME_LENGTH = 16;
const PADDING = '\xa0';
const TYPES = ['DEL', 'SEQ', 'PRG', 'USR', 'REL'];
const [CLOSED, LOCKED] = [128, 64];

interface Drive {
  readonly tracks: number;
  readonly sectorsOn: (track: number) => number;
  /** The track whose sector 0 names the disk, where in it the name stands, and the directory's first sector. */
  readonly header: readonly [track: number, nameAt: number, directory: number];
  readonly freeOn: (track: number, sector: (track: number, sector: number) => Uint8Array) => number;
}

const ZONED: Omit<Drive, 'tracks'> = {
  sectorsOn: (track) => (track <= 17 ? 21 : track <= 24 ? 19 : track <= 30 ? 18 : 17),
  header: [18, 144, 1],
  freeOn: (track, sector) => (track <= 35 ? sector(18, 0)[4 * track] : 0),
};

/** The 1541 with 35, 40 and 42 tracks, the 1571 and the 1581. */
const DRIVES: readonly Drive[] = [
  ...[35, 40, 42].map((tracks) => ({ ...ZONED, tracks })),
  {
    ...ZONED,
    tracks: 70,
    sectorsOn: (track) => ZONED.sectorsOn(((track - 1) % 35) + 1),
    freeOn: (track, sector) => (track === 53 ? 0 : sector(18, 0)[track <= 35 ? 4 * track : 185 + track]),
  },
  {
    tracks: 80,
    sectorsOn: () => 40,
    header: [40, 4, 3],
    freeOn: (track, sector) => sector(40, track <= 40 ? 1 : 2)[16 + 6 * ((track - 1) % 40)],
  },
];

function sectorsBefore({ sectorsOn }: Drive, track: number): number {
  let count = 0;
  for (let earlier = 1; earlier < track; earlier++) count += sectorsOn(earlier);
  return count;
}

/** An image may end with one byte of error codes for each sector. */
function driveFor(size: number): Drive | undefined {
  return DRIVES.find((drive) => [SECTOR, SECTOR + 1].includes(size / sectorsBefore(drive, drive.tracks + 1)));
}

export function looksLikeDisk(bytes: Uint8Array): boolean {
  const drive = driveFor(bytes.length);
  const at = SECTOR * sectorsBefore(drive ?? DRIVES[0], (drive ?? ZONED).header[0]);
  const header = bytes.subarray(at, at + SECTOR);
  return drive
    ? header.includes(0) && header.includes(PADDING.charCodeAt(0))
    : stringOf(header).startsWith('\x12\x01A');
}

interface Entry extends MediumFile {
  readonly flags: number;
  readonly blocks: number;
}

class Disk implements Medium {
  readonly kind = 'disk';
  readonly files: Entry[] = [];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly drive: Drive,
  ) {
    const [track, , first] = drive.header;
    for (const sector of this.chain('its directory', track, first)) {
      for (let at = 0; at < SECTOR; at += ENTRY) {
        if (sector[at + 2] !== 0) this.files.push(this.entry(sector.subarray(at, at + ENTRY)));
      }
    }
  }

  directory(): string[] {
    const { header, tracks, freeOn } = this.drive;
    const label = stringOf(this.sector(header[0], 0).subarray(header[1], header[1] + 23)).replaceAll(PADDING, ' ');
    let free = 0;
    for (let track = 1; track <= tracks; track++) if (track !== header[0]) free += freeOn(track, this.sector);
    const rows = this.files.map(({ blocks, name, flags, type }) => {
      const kind = `${flags & CLOSED ? ' ' : '*'}${type}${flags & LOCKED ? '<' : ''}`;
      return `${String(blocks).padEnd(4)} ${quoted(name).padEnd(NAME_LENGTH + 2)}${kind}`;
    });
    const title = `0 ${quoted(label.slice(0, NAME_LENGTH))} ${escapeText(label.slice(NAME_LENGTH + 2))}`;
    return [title.trimEnd(), ...rows, `${free} BLOCKS FREE.`];
  }

  /** A drive's number before the name, and a type and a mode after it, are passed over. */
  find(name: string, type?: string): MediumFile | undefined {
    const [pattern] = name.replace(/^@?[01]?:/, '').split(',');
    return this.files.find(
      (file) => file.type !== 'DEL' && (type ?? file.type) === file.type && matches(pattern, file),
    );
  }

  private readonly sector = (track: number, sector: number): Uint8Array => {
    const at = SECTOR * (sectorsBefore(this.drive, track) + sector);
    return this.bytes.subarray(at, at + SECTOR);
  };

  /** Each sector starts with the track and number of the next. */
  private chain(owner: string, firstTrack: number, firstSector: number): Uint8Array[] {
    const sectors = new Map<string, Uint8Array>();
    for (let [track, number] = [firstTrack, firstSector]; track !== 0; ) {
      const place = `track ${track}, sector ${number}`;
      if (track > this.drive.tracks || number >= this.drive.sectorsOn(track)) {
        throw damaged('disk', `${owner} leads to ${place}, which is off the disk`);
      }
      if (sectors.has(place)) throw damaged('disk', `${owner} goes round in a loop at ${place}`);
      const sector = this.sector(track, number);
      sectors.set(place, sector);
      [track, number] = sector;
    }
    return [...sectors.values()];
  }

  private entry(bytes: Uint8Array): Entry {
    const [name] = stringOf(bytes.subarray(5, 5 + NAME_LENGTH)).split(PADDING);
    const [, , flags, track, number] = bytes;
    // In place of a link, the last sector has the index of its last byte.
    const content = (sector: Uint8Array): number[] => [...sector.subarray(2, sector[0] === 0 ? sector[1] + 1 : SECTOR)];
    return {
      name,
      flags,
      type: TYPES[flags & 7] ?? '???',
      blocks: bytes[30] | (bytes[31] << 8),
      read: () => Uint8Array.from(this.chain(`the file ${quoted(name)}`, track, number).flatMap(content)),
    };
  }
}

export function openDisk(bytes: Uint8Array): Medium {
  const drive = driveFor(bytes.length);
  if (drive) return new Disk(bytes, drive);
  const usual = SECTOR * sectorsBefore(DRIVES[0], DRIVES[0].tracks + 1);
  const cause = bytes.length < usual ? 'it is cut off' : 'its size fits no drive';
  throw damaged('disk', `${cause}, with ${bytes.length} bytes where a .d64 has ${usual}`);
}
