import { ListingError } from '../../../listing/listing.ts';
import type { Medium, MediumFile } from '../../../listing/medium.ts';
import { HIGH_BIT } from '../addresses.ts';
import { plainString, spell } from '../charset.ts';

export const SECTOR_BYTES = 256;
const TRACKS = 35;
const SECTORS = 16;
const DISK_BYTES = TRACKS * SECTORS * SECTOR_BYTES;

const VTOC = { track: 17, volume: 0x06, pairsPerList: 0x27, sectorsPerTrack: 0x35 } as const;
const ENTRY = { first: 0x0b, size: 35, type: 2, name: 3, sectors: 33 } as const;
export const NAME_LENGTH = 30;
const FIRST_PAIR = 0x0c;
const PAIRS_PER_LIST = 122;
const DELETED = 0xff;
/** Where DOS keeps the name of the program that it runs when it starts. */
const GREETING = { track: 1, sector: 9, offset: 0x75 } as const;
/** The letter for a type, by its highest bit. The last two were reserved. */
const TYPES = 'TIABSR??';
export const TYPE_NAMES: Readonly<Partial<Record<string, string>>> = {
  T: 'a text file',
  A: 'an Applesoft program',
  B: 'a binary file',
  I: 'an Integer BASIC program',
};

export interface CatalogEntry {
  readonly name: string;
  readonly type: string;
  readonly isLocked: boolean;
  readonly sectors: number;
}

export type DiskFile = CatalogEntry & MediumFile;

type Place = readonly [track: number, sector: number];

function nameOf(bytes: Uint8Array, at: number): string {
  return plainString(bytes.subarray(at, at + NAME_LENGTH)).trimEnd();
}

function hasVtoc(bytes: Uint8Array): boolean {
  const vtoc = bytes.subarray(VTOC.track * SECTORS * SECTOR_BYTES);
  return vtoc[VTOC.sectorsPerTrack] === SECTORS && vtoc[VTOC.pairsPerList] === PAIRS_PER_LIST;
}

/** Its volume directory is block 2, which lies at one of two places, by the order of the image's sectors. */
function isProdos(bytes: Uint8Array): boolean {
  return [0x400, 0xb00].some(
    (at) => bytes[at + 4] >> 4 === 0x0f && bytes[at + 0x23] === 0x27 && bytes[at + 0x24] === 0x0d,
  );
}

export function looksLikeDisk(bytes: Uint8Array): boolean {
  return hasVtoc(bytes) || isProdos(bytes);
}

/** A DOS 3.3 disk image, to read only. Whatever is wrong with it throws a `ListingError`. */
export class Disk implements Medium {
  readonly kind = 'disk';
  readonly volume: number;
  readonly files: readonly DiskFile[];
  /** A `.po` image has sectors 1 to 14 of each track in reverse. */
  private readonly isReversed: boolean;

  constructor(private readonly bytes: Uint8Array) {
    if (!hasVtoc(bytes) && isProdos(bytes)) {
      throw new ListingError(
        'it is a ProDOS disk; only DOS 3.3 disks are read, so copy the program to one, or list it as text',
      );
    }
    if (bytes.length < DISK_BYTES) {
      throw new ListingError(`the disk image is cut short: it has ${bytes.length} bytes of ${DISK_BYTES}`);
    }
    if (!hasVtoc(bytes)) {
      throw new ListingError('it is an Apple disk with no DOS 3.3 catalog: blank, copy-protected, Pascal or CP/M');
    }
    // A catalog runs down from sector 15, so the sector that leads to 13 is number 14.
    const nextAfter = (place: number): number => bytes[(VTOC.track * SECTORS + place) * SECTOR_BYTES + 2];
    this.isReversed = nextAfter(14) !== 13 && nextAfter(1) === 13;
    this.volume = this.sector(VTOC.track, 0)[VTOC.volume];
    this.files = this.readCatalog();
  }

  /** The program that the machine would start with. */
  get greeting(): DiskFile | undefined {
    const name = nameOf(this.sector(GREETING.track, GREETING.sector), GREETING.offset);
    const programs = this.files.filter(({ type }) => type === 'A');
    return programs.find((file) => file.name === name) ?? programs.find((file) => file.name === 'HELLO') ?? programs[0];
  }

  find(name: string): DiskFile | undefined {
    return this.files.find((file) => file.name.toUpperCase() === name.toUpperCase());
  }

  directory(): string[] {
    return catalogRows(this.volume, this.files).map(spell);
  }

  /** All of a file's sectors. Those that a random-access file never wrote are zeros. */
  private readFile(name: string, firstList: Place): Uint8Array {
    const owner = `the file "${spell(name)}"`;
    const places: (Uint8Array | undefined)[] = [];
    for (const list of this.chain(firstList, owner)) {
      for (let at = FIRST_PAIR; at < SECTOR_BYTES; at += 2) {
        places.push(list[at] === 0 ? undefined : this.sector(list[at], list[at + 1], owner));
      }
    }
    const contents = new Uint8Array((places.findLastIndex(Boolean) + 1) * SECTOR_BYTES);
    for (const [index, sector] of places.entries()) if (sector) contents.set(sector, index * SECTOR_BYTES);
    return contents;
  }

  sector(track: number, sector: number, owner = 'the program'): Uint8Array {
    if (track >= TRACKS || sector >= SECTORS) {
      throw new ListingError(
        `the disk is damaged: ${owner} leads to track ${track}, sector ${sector}, which no disk has`,
      );
    }
    const place = this.isReversed && sector % 15 !== 0 ? 15 - sector : sector;
    const start = (track * SECTORS + place) * SECTOR_BYTES;
    return this.bytes.subarray(start, start + SECTOR_BYTES);
  }

  /** Each sector of a catalog or of a track/sector list names the next in its bytes 1 and 2. */
  private *chain([track, sector]: Place, owner: string): Generator<Uint8Array> {
    for (const seen = new Set<number>(); track !== 0; ) {
      const bytes = this.sector(track, sector, owner);
      if (seen.has(bytes.byteOffset)) {
        throw new ListingError(`the disk is damaged: ${owner} loops back to track ${track}, sector ${sector}`);
      }
      seen.add(bytes.byteOffset);
      yield bytes;
      [, track, sector] = bytes;
    }
  }

  /** As DOS does, it stops at the first entry that was never used. */
  private readCatalog(): DiskFile[] {
    const [, track, sector] = this.sector(VTOC.track, 0);
    const files: DiskFile[] = [];
    for (const bytes of this.chain([track, sector], 'its catalog')) {
      for (let at = ENTRY.first; at < SECTOR_BYTES; at += ENTRY.size) {
        if (bytes[at] === 0) return files;
        if (bytes[at] === DELETED) continue;
        const flags = bytes[at + ENTRY.type];
        const name = nameOf(bytes, at + ENTRY.name);
        files.push({
          name,
          type: TYPES[32 - Math.clz32(flags & ~HIGH_BIT)],
          isLocked: flags >= HIGH_BIT,
          sectors: bytes[at + ENTRY.sectors],
          read: () => this.readFile(name, [bytes[at], bytes[at + 1]]),
        });
      }
    }
    return files;
  }
}

/** The rows that CATALOG prints. */
export function catalogRows(volume: number, files: readonly CatalogEntry[]): string[] {
  const digits = (count: number): string => String(count).padStart(3, '0');
  const rows = files.map(
    ({ isLocked, type, sectors, name }) => `${isLocked ? '*' : ' '}${type} ${digits(sectors)} ${name}`,
  );
  return [`DISK VOLUME ${digits(volume)}`, '', ...rows];
}
