import { catching, heldLines, type Layout, LIMITS, refuse, type SourceLine } from '../../listing/listing.ts';
import { PET_START, PLAIN_LAYOUT } from './layout.ts';
import { tokeniserFor } from './list-text.ts';

export const LAST_PET_LINE = 63999;
const LAST_ADDRESS = 0xffff;

export function writePrg(lines: readonly SourceLine[], layout: Layout = PLAIN_LAYOUT): Uint8Array {
  const { crunch } = tokeniserFor(lines, layout.extension);
  const image = [...layout.before];
  let size = 0;
  const held = heldLines({ lines, layout }).filter(({ text }) => text !== '');
  for (const [index, { number, text, row }] of held.entries()) {
    const refuseLine = (cause: string): never => refuse(`line ${number} (row ${row}): ${cause}`);
    if (number > (layout.asListed ? 0xffff : LAST_PET_LINE))
      refuseLine(`this machine's line numbers end at ${LAST_PET_LINE}`);
    const { bytes } = catching(() => crunch(text), refuseLine);
    const next = layout.address + image.length + bytes.length + 5;
    const recorded = (next + (layout.linkErrors.get(index) ?? 0)) & LAST_ADDRESS;
    // After an edit a recorded error could bring a link into page 0, which would end the program.
    const link = recorded > 0xff ? recorded : PET_START;
    image.push(link & 0xff, link >> 8, number & 0xff, number >> 8);
    for (const byte of bytes) image.push(byte);
    image.push(0);
    size += bytes.length;
    if (size > LIMITS.fileBytes) refuseLine('repeated escapes have made the program bigger than 4 MB');
  }
  const file = [layout.address & 0xff, layout.address >> 8].concat(image, layout.end);
  if (file.length - 2 > LAST_ADDRESS)
    refuse(`the program takes ${file.length - 2} bytes, and a .prg holds at most ${LAST_ADDRESS}`);
  return Uint8Array.from(file);
}
