import type { Conventions } from '../listing/conventions.ts';
import { decode, isBinary } from '../listing/encoding.ts';
import { catching, LIMITS, type Listing, refuse } from '../listing/listing.ts';
import type { Medium } from '../listing/medium.ts';
import { readText } from '../listing/read-text.ts';
import type { Format } from './family.ts';
import { FAMILIES } from './index.ts';
import { knownFormat, knownShape } from './other-formats.ts';

interface ReadOptions {
  /** Which program of a disk or tape. */
  readonly program?: string;
}

export const CONVENTIONS: readonly Conventions[] = FAMILIES.flatMap(({ conventions }) => conventions ?? []);
export const FORMATS: readonly Format[] = FAMILIES.flatMap(({ formats = [] }) => formats);

/** The format that a file's name promises. */
export function formatNamed(name: string): Format | undefined {
  return FORMATS.find(({ endings }) => endings.some((ending) => name.toLowerCase().endsWith(ending)));
}

function formatOf(bytes: Uint8Array, name: string): Pick<Format, 'read' | 'open'> {
  const named = formatNamed(name);
  const recognised = [named, ...FORMATS].find((format) => format?.recognises(bytes));
  if (recognised?.open) return recognised;
  const foreign = knownFormat(bytes);
  if (foreign) refuse(`it is ${foreign}`);
  const text = decode(bytes);
  if (recognised && !/^\s*\d+[ \t]*[ -~]{2}/.test(text)) return recognised;
  if (!isBinary(text)) return { read: () => readText(text, CONVENTIONS, bytes) };
  const shape = knownShape(bytes);
  if (named && (named.open || !shape)) return named;
  refuse(`it is ${shape ?? 'a binary file, neither text nor a tokenised program that can be read'}`);
}

function naming<Result>(name: string, size: number, read: () => Result): Result {
  const place = name && `${name.replace(/\p{Cc}/gu, '?')}: `;
  if (size > LIMITS.fileBytes) refuse(`${place}it is too big: a listing may have 4 MB`);
  return catching(read, (cause) => refuse(place + cause));
}

/** Reads text, a tokenised program, a disk or a tape. A `name` starts each error's message, and its ending is a hint. */
export function readListing(source: Uint8Array | string, name = '', { program }: ReadOptions = {}): Listing {
  const noChoice = 'it is no disk or tape, so there is no program to choose';
  return naming(name, source.length, () => {
    if (typeof source === 'string') return program === undefined ? readText(source, CONVENTIONS) : refuse(noChoice);
    const format = formatOf(source, name);
    return program === undefined || format.open ? format.read(source, program) : refuse(noChoice);
  });
}

/** The disk or tape that a file is, if it is one. It need hold no BASIC program. */
export function readMedium(bytes: Uint8Array, name = ''): Medium | undefined {
  return naming(name, bytes.length, () => formatOf(bytes, name).open?.(bytes));
}
