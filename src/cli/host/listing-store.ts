import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { Fault, type FaultCode } from '../../fault.ts';
import { type Listing, ListingError } from '../../listing/listing.ts';
import type { Dialect } from '../../machines/index.ts';
import { FORMATS } from '../../machines/read.ts';
import { programFormat } from '../../machines/write.ts';
import { type ListingStore, type Program, parseProgram } from '../../session/index.ts';
import { UsageError } from '../exit.ts';
import { listingPath, loadListing, saveListing } from '../files.ts';
import { findIn } from './folder.ts';

/** The path as it stands on the disk, whatever the case of its letters. */
function existing(path: string): string | undefined {
  if (existsSync(path)) return path;
  const folder = existing(dirname(path));
  return folder && statSync(folder).isDirectory() ? findIn(folder, basename(path)) : undefined;
}

function failingAs<Result>(code: FaultCode, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const isExpected =
      error instanceof UsageError || error instanceof ListingError || (error instanceof Error && 'code' in error);
    throw isExpected ? new Fault(code, error.message) : error;
  }
}

/** The listings that a person can name at the prompt: any file, counted from the current folder. */
export class DiskListingStore implements ListingStore {
  constructor(private readonly dialect: Dialect) {}

  locate(typed: string): string {
    const { charset, loadAddresses } = this.dialect;
    const name = typed.trim();
    if (!/^[^\p{Cc}]*[^\p{Cc}/.]$/u.test(name)) throw new Fault('bad-file-name', `"${name}" is not the name of a file`);
    // Only a machine with a place for programs in its memory saves them tokenised.
    const own = (loadAddresses && programFormat(this.dialect)?.endings) || [];
    const others = FORMATS.flatMap(({ endings, write }) => (write ? endings : []));
    const endings = extname(name) ? [''] : [...own, '.bas', ...others];
    return failingAs('bad-file-name', () => {
      const found = endings.map((ending) => existing(name + ending)).find(Boolean);
      // These machines type only capitals, which few would choose for a file.
      const fresh = (charset ? basename(name).toLowerCase() : basename(name)) + endings[0];
      return found ?? join(existing(dirname(name)) ?? dirname(name), fresh);
    });
  }

  has(file: string): boolean {
    return existsSync(file);
  }

  load(file: string): Program {
    const stem = basename(file, extname(file));
    const source = existsSync(file) || file !== basename(file) || !existsSync(listingPath(stem)) ? file : stem;
    return failingAs('file-not-found', () => parseProgram(loadListing(source), this.dialect));
  }

  save(file: string, listing: Listing): void {
    failingAs('device-failed', () => saveListing(listing, listing.lines, this.dialect, file));
  }
}
