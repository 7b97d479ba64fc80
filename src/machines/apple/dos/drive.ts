import { Fault } from '../../../fault.ts';
import { stringOf } from '../../../hardware/bytes.ts';
import type { Files } from '../../../hardware/host.ts';
import { type Listing, ListingError } from '../../../listing/listing.ts';
import { plainString, spell } from '../charset.ts';
import { LENGTH_BYTES, listingText, readProgram } from '../program-file.ts';
import { type CatalogEntry, catalogRows, type Disk, SECTOR_BYTES, TYPE_NAMES } from './disk.ts';

export interface DosFile {
  readonly name: string;
  readonly type: string;
  /** A character for each byte. A program is its listing. */
  readonly contents: string;
  /** Where a binary file was saved from. */
  readonly address?: number;
}

interface Found {
  readonly name: string;
  readonly type: string;
  readonly address?: number;
  /** Its name in the folder, if that is where it is. */
  readonly path?: string;
}

const USUAL_VOLUME = 254;

/** In the folder a program ends in `.bas`, and a binary file in `#06` and its address, as CiderPress names them. */
function pathOf({ name, type, address = 0 }: Found): string {
  const digits = (value: number, count: number): string => value.toString(16).padStart(count, '0');
  const plain = name.replace(/[^ -~]|["#%*/:<>?\\|]/g, (character) => `%${digits(character.charCodeAt(0), 2)}`);
  return plain + ({ A: '.bas', B: `#06${digits(address, 4)}` }[type] ?? '');
}

function fileAt(path: string): Found {
  const [, plain, program, address] = /^(.*?)(?:(\.bas)|#06([\da-f]{4}))?$/is.exec(path) ?? [];
  const name = plain.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  if (address) return { name, path, type: 'B', address: Number.parseInt(address, 16) };
  return { name, path, type: program ? 'A' : 'T' };
}

const isSame = (one: string, other: string): boolean => one.toUpperCase() === other.toUpperCase();

function readable<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof ListingError ? new Fault('device-failed', `"${spell(name)}": ${error.message}`) : error;
  }
}

/** One disk made of two: the files folder, which takes all writes, over an image, which takes none. */
export class Drive {
  /** The image's files that a run has deleted or renamed, and the locks that it has changed, by name in capitals. */
  readonly state: { hidden: string[]; locks: Record<string, boolean> } = { hidden: [], locks: {} };

  constructor(
    readonly files: Files,
    readonly disk: Disk | undefined,
    private readonly readText: (text: string) => Listing,
  ) {}

  catalog(): string[] {
    const own = this.ownFiles();
    const entries = own.map(({ name, type, path = '' }): CatalogEntry => {
      const sectors = 1 + Math.ceil((this.files.read(path) ?? '').length / SECTOR_BYTES);
      return { name, type, sectors: sectors & 0xff, isLocked: false };
    });
    const fromImage = this.disk?.files.filter(
      ({ name }) => this.find(name) && !own.some((file) => isSame(file.name, name)),
    );
    const all = [...(fromImage ?? []), ...entries].map((entry) => ({ ...entry, isLocked: this.isLocked(entry.name) }));
    return catalogRows(this.disk?.volume ?? USUAL_VOLUME, all);
  }

  find(name: string): Found | undefined {
    const own = this.ownFiles().find((file) => isSame(file.name, name));
    return own ?? (this.state.hidden.includes(name.toUpperCase()) ? undefined : this.disk?.find(name));
  }

  /** Throws unless there is such a file, of this type if one is given. A plain file in the folder will do as a binary. */
  expect(name: string, type?: string): Found {
    const found = this.find(name);
    if (!found) {
      const place = this.disk ? 'on the disk, or in the --files folder' : 'in the --files folder';
      throw new Fault('file-not-found', `There is no file "${spell(name)}" ${place}`);
    }
    if (!type || found.type === type || (type === 'B' && found.type === 'T' && found.path)) return found;
    const kind = `"${spell(name)}" is ${TYPE_NAMES[found.type] ?? `of type ${found.type}`}`;
    if (type === 'A' && found.type === 'I')
      throw new Fault('other-language', `${kind}, and only Applesoft is emulated`);
    throw new Fault('file-type', `${kind}, and this needs ${TYPE_NAMES[type]}`);
  }

  read(name: string, type?: string): DosFile {
    const found = this.expect(name, type);
    if (found.path) return { ...found, contents: this.files.read(found.path) ?? '' };
    return { ...found, ...readable(name, () => this.decode(found.type, this.bytesOnImage(name))) };
  }

  /** One from the image keeps any machine code that follows its last line. */
  program(name: string): Listing {
    const { path } = this.expect(name, 'A');
    return readable(name, () =>
      path ? this.readText(this.files.read(path) ?? '') : readProgram(this.bytesOnImage(name), LENGTH_BYTES),
    );
  }

  /** Starts a file in the folder anew, and gives its name there. It is saved when that is closed. */
  begin(file: DosFile): string {
    if (this.find(file.name)) this.expectUnlocked(this.expect(file.name, file.type).name);
    const path = pathOf(file);
    this.files.create(path);
    this.files.append(path, file.contents);
    return path;
  }

  write(file: DosFile): void {
    const old = this.find(file.name)?.path;
    const path = this.begin(file);
    this.files.close(path);
    if (old && !isSame(old, path)) this.files.remove(old);
  }

  remove(name: string): void {
    const { path } = this.expect(name);
    this.expectUnlocked(name);
    if (path) this.files.remove(path);
    this.state.hidden = [...new Set([...this.state.hidden, name.toUpperCase()])];
  }

  /** DOS would allow two files of one name. A folder cannot, and no file is to be lost. */
  rename(name: string, newName: string): void {
    const file = this.read(name);
    this.expectUnlocked(name);
    if (this.find(newName)) throw new Fault('file-locked', `There is a file "${spell(newName)}" already`);
    this.write({ ...file, name: newName });
    this.remove(name);
  }

  lock(name: string, isLocked: boolean): void {
    this.expect(name);
    this.state.locks[name.toUpperCase()] = isLocked;
  }

  private ownFiles(): Found[] {
    return this.files.names().map(fileAt);
  }

  private bytesOnImage(name: string): Uint8Array {
    return this.disk?.find(name)?.read() ?? new Uint8Array();
  }

  private isLocked(name: string): boolean {
    return this.state.locks[name.toUpperCase()] ?? (!this.find(name)?.path && this.disk?.find(name)?.isLocked === true);
  }

  private expectUnlocked(name: string): void {
    if (this.isLocked(name)) throw new Fault('file-locked', `"${spell(name)}" is locked; UNLOCK it first`);
  }

  private decode(type: string, bytes: Uint8Array): Pick<DosFile, 'contents' | 'address'> {
    const word = (at: number): number => bytes[at] | (bytes[at + 1] << 8);
    if (type === 'A') return { contents: listingText(readProgram(bytes, LENGTH_BYTES).lines) };
    if (type === 'B') return { address: word(0), contents: stringOf(bytes.subarray(4, 4 + word(2))) };
    return { contents: plainString(bytes.subarray(0, bytes.findLastIndex(Boolean) + 1)) };
  }
}
