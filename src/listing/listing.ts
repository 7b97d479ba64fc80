/** One numbered line, as it stands in the file. */
export interface SourceLine {
  readonly number: number;
  /** What follows the number and the blanks after it. An empty text deletes the line, as at the prompt. */
  readonly text: string;
  /** What precedes `text` in its row: indentation, the number as written, and blanks. */
  readonly prefix: string;
  /** The row of the file in which the line starts, from 1. */
  readonly row: number;
}

export interface Listing {
  /** In the order of the file, repeated numbers included. */
  readonly lines: readonly SourceLine[];
  /** Whether it came from a Commodore `.prg`. */
  readonly tokenised: boolean;
  /** Brief sentences on text that was joined, skipped or replaced. */
  readonly notes: readonly string[];
}

/** A file that is no listing. The message names the cause and the place. */
export class ListingError extends Error {}

/** The program that typing these lines in would leave: sorted, with the last of each number. */
export function typedIn(lines: readonly SourceLine[]): SourceLine[] {
  const byNumber = new Map(lines.map((line) => [line.number, line]));
  return [...byNumber.values()].filter((line) => line.text !== '').sort((a, b) => a.number - b.number);
}
