import type { Medium } from './medium.ts';

/** Both count from 1. Columns count UTF-16 code units, as editors do. */
export interface Position {
  readonly row: number;
  readonly column: number;
}

/** From this offset in a line's text, its characters follow one another in the file. */
export interface Place extends Position {
  readonly offset: number;
}

/** One numbered line, as it stands in the file. */
export interface SourceLine {
  readonly number: number;
  /** What follows the number and the blanks after it. An empty text deletes the line, as at the prompt. */
  readonly text: string;
  /** What precedes `text` in its row: indentation, the number as written, and blanks. */
  readonly prefix: string;
  /** The row of the file in which the line starts, from 1. No two lines share one, so a web page's `<br>` counts. */
  readonly row: number;
  /** For `positionOf`, if the line was wrapped or cleaned. */
  readonly places?: readonly Place[];
  /** The letters that a magazine printed beside it. */
  readonly checksum?: string;
}

export interface Listing {
  /** In the order of the file, repeated numbers included. */
  readonly lines: readonly SourceLine[];
  /** Whether it came from a machine's own file. */
  readonly tokenised: boolean;
  /** Brief sentences on text that was joined, skipped or replaced. */
  readonly notes: readonly string[];
  /** From a machine's own file, or from a text's directives. */
  readonly layout?: Layout;
  /**
   * Rows whose line number is mistyped, as the lines that were probably meant: `prefix` is what was written, and
   * `number` how it looks. One that starts with a digit, as `2O` does, is also among `lines`, as a machine takes it.
   */
  readonly mistyped?: readonly SourceLine[];
  /** The text that it was read from, and that text's file. */
  readonly source?: { readonly text: string; readonly bytes?: Uint8Array };
  /** The dialect that the file's format names. */
  readonly dialect?: { readonly name: string; readonly reason: string };
  /** The disk or tape that it came from. */
  readonly medium?: Medium;
}

/** How a program's linked lines lie in memory, and what lies around them. */
export interface Layout {
  readonly address: number;
  /** Whether a text must give the address even if it is the usual one. */
  readonly statesAddress?: boolean;
  /** The extension of BASIC whose tokens it uses. */
  readonly extension?: string;
  /** The bytes between the load address and the first line. */
  readonly before: readonly number[];
  /** Whether the lines stay as listed, although typing them in would sort, replace or refuse some. */
  readonly asListed: boolean;
  /** How far a link is off, modulo 65536, by the index of its line. */
  readonly linkErrors: ReadonlyMap<number, number>;
  /** The link that ends the program, and all that follows it. */
  readonly end: readonly number[];
}

/** A file that is no listing. The message names the cause and the place. */
export class ListingError extends Error {}

/** The result of `work`, or else of `handle` for the message of the `ListingError` that it throws. */
export function catching<Result>(work: () => Result, handle: (cause: string) => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof ListingError) return handle(error.message);
    throw error;
  }
}

export function refuse(cause: string): never {
  throw new ListingError(cause);
}

export function isAscending(lines: readonly SourceLine[]): boolean {
  return lines.every((line, at) => at === 0 || lines[at - 1].number < line.number);
}

/** The program that typing these lines in would leave: sorted, with the last of each number. */
export function typedIn(lines: readonly SourceLine[]): SourceLine[] {
  if (isAscending(lines)) return lines.filter((line) => line.text !== '');
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  return [...byNumber.values()].filter((line) => line.text !== '').sort((a, b) => a.number - b.number);
}

/** The lines that the machine holds: as typing them in would leave them, unless the layout keeps their order. */
export function heldLines({ lines, layout }: Pick<Listing, 'lines' | 'layout'>): readonly SourceLine[] {
  return layout?.asListed ? lines : typedIn(lines);
}

/** Puts each held line through `store`. Throws a `ListingError` that names the first that the machine cannot hold. */
export function storeLines<Line extends { readonly stored?: ArrayLike<unknown> }>(
  listing: Pick<Listing, 'lines' | 'layout'>,
  store: (source: SourceLine) => Line,
  highestNumber = Infinity,
): Line[] {
  let size = 0;
  return heldLines(listing).map((source) => {
    try {
      if (source.number > highestNumber) refuse(`this machine's line numbers end at ${highestNumber}`);
      const line = store(source);
      size += line.stored?.length ?? 0;
      if (size > LIMITS.fileBytes) refuse('repeated escapes have made the program bigger than 4 MB');
      return line;
    } catch (error) {
      throw error instanceof ListingError
        ? new ListingError(`line ${source.number} (row ${source.row}): ${error.message}`)
        : error;
    }
  });
}

export const LIMITS = { fileBytes: 4 * 1024 * 1024, lineLength: 10_000, lineDigits: 6 } as const;

/** A piece of a listing, made short and safe to show in a message. */
export function excerpt(text: string): string {
  const shown = text.trim().slice(0, 41).replace(/\p{C}/gu, '?');
  return shown.length > 40 ? `${shown.slice(0, 37)}...` : shown;
}

export function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}

/** Control characters as their Unicode pictures, so that none acts on a terminal. */
export function visible(text: string): string {
  return text.replace(/(?![\t\n])\p{Cc}/gu, (control) =>
    String.fromCharCode(0x2400 + Math.min(control.charCodeAt(0), 33)),
  );
}
