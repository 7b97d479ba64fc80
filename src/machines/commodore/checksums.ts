import type { Checksum } from '../family.ts';
import { tokeniserFor } from './list-text.ts';

// The codes that magazines printed beside each line, for a program of theirs to confirm as the reader typed.

const SPACE = 32;
const QUOTE = 34;
const AHOY_LETTERS = 'ABCDEFGHIJKLMNOP';
/** Those that are not easily taken for one another. */
const COMPUTE_LETTERS = 'ABCDEFGHJKMPQRSX';

/** A line as the machine stores it, and as the keys that were typed, its number included. */
interface TypedLine {
  readonly number: number;
  readonly bytes: readonly number[];
  readonly keys: readonly number[];
}

/** The bytes but for spaces outside strings, each with whether a string is open after it. */
function withoutSpacing(bytes: readonly number[]): { byte: number; isQuoted: boolean }[] {
  let isQuoted = false;
  return bytes.flatMap((byte) => {
    if (byte === QUOTE) isQuoted = !isQuoted;
    return byte === SPACE && !isQuoted ? [] : { byte, isQuoted };
  });
}

function ahoyLetters(sum: number): string {
  return AHOY_LETTERS[(sum >> 4) & 15] + AHOY_LETTERS[sum & 15];
}

function checksum(name: string, title: string, form: RegExp, of: (line: TypedLine) => string): Checksum {
  return {
    name,
    title,
    form,
    forListing({ lines, layout }) {
      const tokeniser = tokeniserFor(lines, layout?.extension);
      return (number, text) => {
        const { bytes } = tokeniser.crunch(text);
        const listed = ` ${number} ${tokeniser.listed(bytes.map((byte) => String.fromCharCode(byte)).join(''))}`;
        return of({ number, bytes, keys: Array.from(listed, (key) => key.charCodeAt(0)) });
      };
    },
  };
}

export const CHECKSUMS: readonly Checksum[] = [
  checksum('compute-1983', "Compute!'s Automatic Proofreader of 1983", /^\d+$/, ({ keys }) =>
    String(keys.reduce((sum, key) => (key === SPACE ? sum : sum + key), 0) & 255),
  ),
  checksum('compute-1986', "Compute!'s Automatic Proofreader of 1986", /^[A-Z]{2}$/, ({ number, keys }) => {
    const total = withoutSpacing(keys).reduce((sum, { byte }, at) => sum + byte * (at + 1), number);
    const folded = total ^ (total >> 8);
    return COMPUTE_LETTERS[folded & 15] + COMPUTE_LETTERS[(folded >> 4) & 15];
  }),
  checksum('ahoy-1984-april', "Ahoy!'s Bug Repellent of April 1984", /^[A-Z]{2}$/, ({ bytes }) =>
    ahoyLetters([...bytes, 0].reduce((sum, byte) => (byte === SPACE ? sum : ((sum + byte) << 1) & 255), 0)),
  ),
  checksum('ahoy-1984', "Ahoy!'s Bug Repellent of June 1984", /^[A-Z]{2}$/, ({ bytes }) =>
    ahoyLetters(
      withoutSpacing([...bytes, 0]).reduce((sum, { byte, isQuoted }, at) => {
        // The program adds in the carry that its last comparison left.
        const carry = byte >= (isQuoted ? QUOTE : SPACE) ? 1 : 0;
        return ((sum + byte + carry) ^ (at + 1)) & 255;
      }, 0),
    ),
  ),
  checksum('ahoy-1987', "Ahoy!'s Bug Repellent of May 1987", /^[A-Z]{2}$/, ({ number, bytes }) => {
    const all = [number & 255, number >> 8, ...withoutSpacing(bytes).map(({ byte }) => byte), 0];
    return ahoyLetters(all.reduce((sum, byte, at) => ((sum + byte) ^ at) & 255, 0));
  }),
];
