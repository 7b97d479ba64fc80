import type { Dialect } from '../interpreter/dialect.ts';
import type { Conventions } from '../listing/conventions.ts';
import type { Listing } from '../listing/listing.ts';
import type { Medium } from '../listing/medium.ts';

/** What a folder of machines gives to the rest. */
export interface Family {
  readonly dialects: readonly Dialect[];
  readonly formats?: readonly Format[];
  readonly conventions?: Conventions;
  readonly checksums?: readonly Checksum[];
  readonly relatives?: readonly OtherMachine[];
}

/** A machine that is not emulated, with the words that show a listing to be for it. */
export interface OtherMachine {
  readonly name: string;
  /** Statements that stand alone. */
  readonly bare?: string;
  /** Statements with something after them. An underscore stands for any blanks, and `(` for a bracket that must follow. */
  readonly statements?: string;
  readonly functions?: string;
}

/** A magazine's way of summing each line, so that readers could check their typing. */
export interface Checksum {
  readonly name: string;
  readonly title: string;
  /** What its codes look like. */
  readonly form: RegExp;
  /** The result throws a `ListingError` for text that the machine cannot hold. */
  forListing(listing: Listing): (number: number, text: string) => string;
}

/** A kind of file, other than text, that holds programs. Its functions throw a `ListingError` for a damaged one. */
export interface Format {
  /** As in `.prg`. A binary file that no format recognises is read by its ending. */
  readonly endings: readonly string[];
  /** Whether the content alone shows a file to be of this format. */
  recognises(bytes: Uint8Array): boolean;
  /** Of a disk or tape: the named program, or else the one that the machine would start, with `medium` set. */
  read(bytes: Uint8Array, program?: string): Listing;
  /** Only for a disk or tape. */
  open?(bytes: Uint8Array): Medium;
  /** The listing, tokenised for the dialect. */
  write?(listing: Listing, dialect: Dialect): Uint8Array;
}
