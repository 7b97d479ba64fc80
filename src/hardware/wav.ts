// The WAV format, for 16-bit mono. A file is a header followed by the bytes of its samples.

import { bytesOf } from './bytes.ts';

const HEADER_BYTES = 44;
/** The header counts bytes in 32 bits: about 13 hours at 44,100 samples a second. */
const MAX_WAV_SAMPLES = Math.floor((2 ** 32 - HEADER_BYTES) / 2);

/** Its length never varies, so a file that grows can have its header written again in place. */
export function wavHeader(sampleCount: number, sampleRate: number): Uint8Array {
  const header = new Uint8Array(HEADER_BYTES);
  const view = new DataView(header.buffer);
  const dataBytes = 2 * Math.min(sampleCount, MAX_WAV_SAMPLES);
  header.set(bytesOf('RIFF'), 0);
  view.setUint32(4, HEADER_BYTES - 8 + dataBytes, true);
  header.set(bytesOf('WAVEfmt '), 8);
  view.setUint32(16, 16, true); // The length of the format's description.
  view.setUint16(20, 1, true); // Uncompressed.
  view.setUint16(22, 1, true); // Channels.
  view.setUint32(24, sampleRate, true);
  view.setUint32(28, 2 * sampleRate, true); // Bytes a second.
  view.setUint16(32, 2, true); // Bytes a sample.
  view.setUint16(34, 16, true); // Bits a sample.
  header.set(bytesOf('data'), 36);
  view.setUint32(40, dataBytes, true);
  return header;
}

export function wavBytes(samples: Int16Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(2 * samples.length));
  for (let at = 0; at < samples.length; at++) view.setInt16(2 * at, samples[at], true);
  return new Uint8Array(view.buffer);
}
