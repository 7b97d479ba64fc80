import { hex } from '../listing/listing.ts';

const UNPACK = 'unpack the listing first';
const AS_TEXT = 'save the listing as plain text';
const TYPE_IN = 'type the listing in, or have its text recognised';

const tokenised = (machine: string): string => `a tokenised program for ${machine}; ${AS_TEXT} on that machine`;

/** How files that are no listing begin, in hexadecimal. */
const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^89504e47/, `a PNG picture; ${TYPE_IN}`],
  [/^ffd8ff/, `a JPEG picture; ${TYPE_IN}`],
  [/^474946383[79]61/, `a GIF picture; ${TYPE_IN}`],
  [/^(49492a00|4d4d002a)/, `a TIFF picture; ${TYPE_IN}`],
  [/^424d.{8}00000000/, `a BMP picture; ${TYPE_IN}`],
  [/^(52494646.{8}57454250|.{8}66747970(6865|6176|6d69))/, `a picture; ${TYPE_IN}`],
  [/^52494646.{8}57415645/, 'a sound recording; extract the program as a .prg'],
  [/^255044462d/, `a PDF document; ${AS_TEXT}`],
  [/^7b5c727466/, `a rich text (RTF) document; ${AS_TEXT}`],
  [/^d0cf11e0/, `a word processor's document; ${AS_TEXT}`],
  [/^504b0304/, `a ZIP archive or a word processor's document; ${UNPACK}, or save it as plain text`],
  [/^(1f8b08|377abcaf|52617221|fd377a58|28b52ffd)/, `a compressed archive; ${UNPACK}`],
  [/^(7f454c46|4d5a.{2}00)/, 'an executable program'],
  [/^(5a585461706521|504c555333444f53|13000000)/, tokenised('the ZX Spectrum')],
  [/^d3d3d3/, tokenised('the TRS-80')],
  [/^00000001.{2}01/, tokenised('the Atari')],
];

/** What a file is, if its first bytes show it to be no listing. */
export function knownFormat(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => hex(byte, 2)).join('');
  return SIGNATURES.find(([signature]) => signature.test(start))?.[1];
}

/** What a binary file is, if it has the shape of another machine's program. */
export function knownShape(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0x0d && bytes[3] > 3 && bytes[bytes[3]] === 0x0d) return tokenised('the BBC Micro');
  if (bytes[0] === 0xff) return tokenised('GW-BASIC, the TRS-80 or MSX');
  if (bytes[0] === 0xfe) return tokenised('GW-BASIC, saved with protection');
  return undefined;
}
