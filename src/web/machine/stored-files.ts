import { Fault } from '../../fault.ts';
import { MemoryFiles, matchName } from '../../hardware/memory-files.ts';
import { ListingError } from '../../listing/listing.ts';
import type { Dialect } from '../../machines/index.ts';
import { readListing } from '../../machines/read.ts';
import { writeText } from '../../machines/write.ts';
import { type ListingStore, parseProgram } from '../../session/index.ts';
import type { Medium } from '../link.ts';

const LISTING_ENDING = '.bas';
const MOST_FILES = 1000;

/** The program's data files. Each is handed to the page when it is closed, and until then is stored as it was. */
export class StoredFiles extends MemoryFiles {
  private readonly written = new Set<string>();

  constructor(
    stored: ReadonlyMap<string, string>,
    private readonly store: (name: string, text: string | undefined) => void,
  ) {
    super();
    for (const [name, text] of stored) super.append(name, text);
  }

  override create(name: string): void {
    super.create(this.writing(name));
  }

  override append(name: string, text: string): void {
    super.append(this.writing(name), text);
  }

  override close(name: string): void {
    const spelling = matchName([...this.written], name);
    if (spelling !== undefined && this.written.delete(spelling)) this.store(spelling, this.read(spelling));
  }

  override remove(name: string): boolean {
    const spelling = matchName(this.names(), name);
    if (spelling === undefined) return false;
    this.written.add(spelling);
    super.remove(spelling);
    this.close(spelling);
    return true;
  }

  override listing(name: string): Uint8Array | undefined {
    const text = this.read(name + LISTING_ENDING) ?? this.read(name);
    return text === undefined ? undefined : new TextEncoder().encode(text);
  }

  /** For the end of a run, which may have left files open. */
  closeAll(): void {
    for (const name of this.written) this.close(name);
  }

  private writing(name: string): string {
    if (this.written.has(name)) return name;
    const names = this.names();
    const spelling = matchName(names, name);
    if (spelling === undefined && names.length >= MOST_FILES)
      throw new Fault('device-failed', `The page keeps at most ${MOST_FILES} files for a listing`);
    this.written.add(spelling ?? name);
    return spelling ?? name;
  }
}

/** At the prompt, `SAVE` keeps a listing among the data files, and `LOAD` looks there and then on the disk or tape. */
export function listingStore(files: StoredFiles, dialect: Dialect, medium: Medium | undefined): ListingStore {
  return {
    locate: (name) => name.trim().replace(/\.bas$/i, ''),
    has: (file) => files.listing(file) !== undefined,
    load(file) {
      const saved = files.listing(file);
      try {
        if (saved) return parseProgram(readListing(saved, file), dialect);
        if (medium) return parseProgram(readListing(medium.bytes, medium.name, { program: file }), dialect);
      } catch (error) {
        throw error instanceof ListingError ? new Fault('file-not-found', error.message) : error;
      }
      throw new Fault('file-not-found', `No listing has been saved as "${file}"`);
    },
    save(file, { lines, layout }) {
      const name = file + LISTING_ENDING;
      files.create(name);
      files.append(name, writeText(lines, layout));
      files.close(name);
    },
  };
}
