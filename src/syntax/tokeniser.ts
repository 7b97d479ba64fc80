export const FIRST_TOKEN = 128;

export interface Crunched {
  readonly bytes: number[];
  /** The index in the text at which each byte starts, and then the text's length. */
  readonly offsets: number[];
}

/** How a machine that keeps each keyword as one byte stores the lines of one listing. */
export interface Tokeniser {
  /** The spelling of each token, from `FIRST_TOKEN` up. */
  readonly keywords: readonly string[];
  /** Whether the listing must write its keywords in lower case, because a capital is a shifted key. */
  readonly isLowerCase: boolean;
  /** Throws a `ListingError` for text that the machine cannot hold. */
  crunch(text: string): Crunched;
  /** The text that crunches to these bytes. */
  text(bytes: ArrayLike<number>): string;
  /** The text for what was typed at the prompt, which has one character for each key. */
  typed(keys: string): string;
  /** The stored text of a line as the machine's `LIST` prints it. */
  listed(stored: string): string;
}
