import { type Layout, refuse, type SourceLine, storeLines } from '../../listing/listing.ts';
import { HIGHEST_LINE } from '../microsoft/stored-lines.ts';
import { PET_START, PLAIN_LAYOUT } from './layout.ts';
import { tokeniserFor } from './list-text.ts';

const LAST_ADDRESS = 0xffff;

export function writePrg(lines: readonly SourceLine[], layout: Layout = PLAIN_LAYOUT): Uint8Array {
  const { crunch } = tokeniserFor(lines, layout.extension);
  const linked = storeLines(
    { lines: layout.asListed ? lines.filter(({ text }) => text !== '') : lines, layout },
    ({ number, text }) => ({ number, stored: crunch(text).bytes }),
    layout.asListed ? 0xffff : HIGHEST_LINE,
  );
  const image = [...layout.before];
  for (const [index, { number, stored }] of linked.entries()) {
    const next = layout.address + image.length + stored.length + 5;
    const recorded = (next + (layout.linkErrors.get(index) ?? 0)) & LAST_ADDRESS;
    // After an edit a recorded error could bring a link into page 0, which would end the program.
    const link = recorded > 0xff ? recorded : PET_START;
    image.push(link & 0xff, link >> 8, number & 0xff, number >> 8);
    for (const byte of stored) image.push(byte);
    image.push(0);
  }
  const size = image.length + layout.end.length;
  if (size > LAST_ADDRESS) refuse(`the program takes ${size} bytes, and a .prg holds at most ${LAST_ADDRESS}`);
  return Uint8Array.from([layout.address & 0xff, layout.address >> 8].concat(image, layout.end));
}
