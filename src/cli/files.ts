import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { LIMITS, type Listing, type SourceLine, visible } from '../listing/listing.ts';
import { mistypedNotes } from '../listing/read-text.ts';
import type { Dialect } from '../machines/index.ts';
import { formatNamed, readListing } from '../machines/read.ts';
import { rewrite, suits } from '../machines/write.ts';
import { UsageError } from './exit.ts';
import { say } from './streams.ts';

const STANDARD_STREAM = '-';
const MOST_LINKS = 40;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of that path is not a folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'the name is too long',
};

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error)] ?? (error instanceof Error ? error.message : String(error));
}

function fileError(verb: string, path: string, error: unknown, hint = ''): UsageError {
  return new UsageError(visible(`cannot ${verb} ${path}: ${causeOf(error)}${hint}`));
}

/** The package's listings by name, found from the running script, wherever it is linked from. */
function bundledPrograms(): Map<string, string> {
  if (!fs.existsSync(process.argv[1] ?? '')) return new Map();
  let root = dirname(fs.realpathSync(process.argv[1]));
  while (!fs.existsSync(join(root, 'package.json')) && root !== dirname(root)) root = dirname(root);
  const folder = join(root, 'programs');
  const files = fs.existsSync(folder) ? fs.readdirSync(folder).filter((file) => file.endsWith('.bas')) : [];
  return new Map(files.map((file) => [basename(file, '.bas'), join(folder, file)]));
}

/** The file that `loadListing` reads for a path: itself, or for a bare name that is no file, a bundled program. */
export function listingPath(path: string): string {
  const isFile = fs.existsSync(path) && !fs.statSync(path).isDirectory();
  return isFile ? path : (bundledPrograms().get(path.toLowerCase()) ?? path);
}

/** Reads to the end, or to one byte past the limit, so that an endless device is refused too. */
function readBounded(descriptor: number): Uint8Array {
  if (fs.fstatSync(descriptor).isCharacterDevice() && isatty(descriptor))
    throw new Error('it is a terminal; name a file, or pipe the listing in');
  const buffer = Buffer.allocUnsafe(LIMITS.fileBytes + 1);
  let length = 0;
  while (length < buffer.length) {
    try {
      const count = fs.readSync(descriptor, buffer, length, buffer.length - length, null);
      if (count === 0) break;
      length += count;
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      pause();
    }
  }
  return buffer.subarray(0, length);
}

function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
}

function readFile(path: string): Uint8Array {
  if (path === STANDARD_STREAM) return readBounded(0);
  // Opened in the ordinary way, a named pipe would wait for ever for a writer.
  const descriptor = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
  try {
    const isPipe = fs.fstatSync(descriptor).isFIFO();
    for (let tries = 0; tries < 100; tries++) {
      const bytes = readBounded(descriptor);
      if (bytes.length > 0 || !isPipe) return bytes;
      pause();
    }
    throw new Error('it is a pipe, and nothing writes to it');
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The bytes of a file, of `-` for standard input, or of a bundled program, with the name that messages give it. */
export function loadBytes(path: string): { bytes: Uint8Array; name: string } {
  try {
    return { bytes: readFile(listingPath(path)), name: path === STANDARD_STREAM ? 'standard input' : visible(path) };
  } catch (error) {
    const names = codeOf(error) === 'ENOENT' && /^[\w-]+$/.test(path) ? [...bundledPrograms().keys()].sort() : [];
    throw fileError('read', path, error, names.length > 0 ? `\n  bundled programs: ${names.join(', ')}` : '');
  }
}

interface LoadOptions {
  /** Which program of a disk or tape. */
  readonly program?: string;
  /** Set by a command that reports mistyped rows itself. */
  readonly reportsMistyped?: boolean;
}

/** Reads a listing, and prints the reader's notes on standard error. */
export function loadListing(path: string, options: LoadOptions = {}, { bytes, name } = loadBytes(path)): Listing {
  const listing = readListing(bytes, name, options);
  for (const note of [...listing.notes, ...(options.reportsMistyped ? [] : mistypedNotes(listing))]) {
    say(`${name}: ${note}`);
  }
  return listing;
}

/** Where a path's links lead, even if no file is there yet. */
function linkTarget(path: string, linksLeft = MOST_LINKS): string {
  if (linksLeft === 0 || !fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return linkTarget(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)), linksLeft - 1);
}

export function writeBesideAndRename(target: string, bytes: Uint8Array | string, mode: number | undefined): void {
  const draft = join(dirname(target), `.${basename(target).slice(0, 40)}.${process.pid}.tmp`);
  const descriptor = fs.openSync(draft, 'wx', mode);
  try {
    try {
      if (mode !== undefined) fs.fchmodSync(descriptor, mode);
      fs.writeFileSync(descriptor, bytes);
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    fs.renameSync(draft, target);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Writes a file whole or not at all. It keeps its mode, and a link to it stays a link. */
export function replaceFile(path: string, bytes: Uint8Array | string): void {
  try {
    const old = fs.statSync(path, { throwIfNoEntry: false });
    if (old) fs.accessSync(path, fs.constants.W_OK);
    // A device or a pipe is written to, not replaced.
    if (old && !old.isFile()) fs.writeFileSync(path, bytes);
    else writeBesideAndRename(linkTarget(path), bytes, old && old.mode & 0o7777);
  } catch (error) {
    throw fileError('write', path, error);
  }
}

export function print(text: string, bytes?: Uint8Array): void {
  process.stdout.write(process.stdout.isTTY ? visible(text.replace(/\r+\n?/g, '\n')) : (bytes ?? text));
}

/**
 * Prints a listing with these as its lines, or writes it to a file, which is tokenised if its name asks for that.
 * Text keeps all that did not change.
 */
export function saveListing(
  listing: Listing,
  lines: readonly SourceLine[],
  dialect: Dialect,
  path = STANDARD_STREAM,
): void {
  const format = formatNamed(path);
  if (format) {
    if (!format.write) throw fileError('write', path, 'that kind of file is only read');
    if (!suits(format, dialect)) throw fileError('write', path, `it is no file for ${dialect.title}`);
    replaceFile(path, format.write({ ...listing, lines }, dialect));
    const hasProse = listing.notes.some((note) => note.startsWith('Skipped'));
    const keptRows = new Set(lines.map(({ row }) => row));
    if (hasProse || listing.mistyped?.some(({ row }) => !keptRows.has(row))) {
      say(`${path} holds only the numbered lines, since a tokenised file has no place for other text`);
    }
    return;
  }
  const { text, bytes, notes } = rewrite(listing, lines);
  // What is printed ends its last row, unless it is UTF-16, which one more byte would spoil.
  const isRowOpen = !/[\r\n]$/.test(text) && !bytes.includes(0);
  if (path !== STANDARD_STREAM) replaceFile(path, bytes);
  else if (isRowOpen) print(`${text}\n`, Buffer.concat([bytes, Buffer.from('\n')]));
  else print(text, bytes);
  for (const note of notes) say(note);
}
