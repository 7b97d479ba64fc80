import { type Dialect, type Evidence, type Sample, WEIGHT } from '../../../interpreter/dialect.ts';
import type { SourceLine } from '../../../listing/listing.ts';
import { microsoftLimits } from '../../microsoft/rules.ts';
import type { Ranges } from '../../signs.ts';
import { usesAddresses } from '../addresses-used.ts';
import { colourDialect, loadsAt, textAddress } from '../colour/dialect.ts';
import { COLOUR_CODES } from '../control-codes.ts';
import { keysFromText } from '../petscii.ts';
import { commodoreReference } from '../reference.ts';
import { c64Addresses } from './addresses.ts';
import { C64 } from './hardware.ts';
import { C64_MODEL } from './model.ts';

const { map, layout } = C64_MODEL;

// biome-ignore format: a table
const CHIP_ADDRESSES: Ranges = [[53248, 53294], [54272, 54300], [55296, 56295], [56320, 56335], [56576, 56591]];
/**
 * The KERNAL's cells, the cassette buffer, the screen, the sprites' shapes and the free RAM. Other Commodores have a use
 * for some of these, but a listing for one of them seldom has nothing else.
 */
// biome-ignore format: a table
const LIKELY_ADDRESSES: Ranges = [
  [197, 198], [203, 204], [211, 211], [214, 214], [631, 631], [646, 646], [648, 650], [653, 653], [780, 783], [828, 828],
  [1024, 1024], [2040, 2047], [49152, 49407], [57812, 57812],
];

/** The PET has no keys for colours. */
function hasColourKey({ text }: SourceLine): boolean {
  return text.includes('{') && [...keysFromText(text)].some((key) => COLOUR_CODES.includes(key.charCodeAt(0)));
}

function recognise(sample: Sample): Evidence | undefined {
  if (textAddress(sample.listing) === map.text) return loadsAt(map.text);
  const byAddress =
    usesAddresses(sample, CHIP_ADDRESSES, WEIGHT.machine) ?? usesAddresses(sample, LIKELY_ADDRESSES, WEIGHT.family);
  return (
    byAddress ??
    (sample.lines.some(hasColourKey) ? { reason: 'it has keys for colours', weight: WEIGHT.family + 0.1 } : undefined)
  );
}

export const COMMODORE_64: Dialect = {
  ...colourDialect(layout.longestLine, 10, '  '),
  name: 'c64',
  title: 'C64 BASIC',
  recognise,
  loadAddresses: () => [map.text],
  build: (runtime) => new C64(runtime),
  reference: () => commodoreReference(c64Addresses(), 16),
  limits: microsoftLimits(map.top),
};
