import { type Dialect, type Evidence, WEIGHT } from '../../../interpreter/dialect.ts';
import { catching, type Listing, type SourceLine } from '../../../listing/listing.ts';
import { microsoftLimits } from '../../microsoft/rules.ts';
import { colourDialect, loadsAt, type Ranges, textAddress, usesAddresses } from '../colour/dialect.ts';
import { writePrg } from '../prg.ts';
import { commodoreReference } from '../reference.ts';
import { vic20Addresses } from './addresses.ts';
import { Vic20 } from './hardware.ts';
import { EXPANSIONS, LAYOUT, leastExpansion } from './model.ts';

// biome-ignore format: a table
const CHIP_ADDRESSES: Ranges = [[36864, 36879], [37136, 37167], [37888, 37888], [38400, 38905]];
/** The screen, where the PET has RAM. */
const LIKELY_ADDRESSES: Ranges = [[7680, 8185]];
const ADDRESS_BYTES = 2;
const LOAD_ADDRESSES = [...new Set(EXPANSIONS.map(({ text }) => text))];
const [UNEXPANDED, WITH_3K, WITH_8K] = LOAD_ADDRESSES;

function recognise(listing: Listing, lines: readonly SourceLine[]): Evidence | undefined {
  const address = textAddress(listing);
  if (address === UNEXPANDED || address === WITH_8K) return loadsAt(address);
  // With 3 KB more it loads where the PET does.
  const weight = address === WITH_3K ? WEIGHT.format : WEIGHT.machine;
  return usesAddresses(lines, CHIP_ADDRESSES, weight) ?? usesAddresses(lines, LIKELY_ADDRESSES, WEIGHT.family + 0.1);
}

/** A listing is saved at the address of the least memory that holds it. */
function loadAddresses(lines: readonly SourceLine[]): number[] {
  const size = catching(
    () => writePrg(lines).length - ADDRESS_BYTES,
    () => 0,
  );
  return [...new Set([leastExpansion(size).text, ...LOAD_ADDRESSES])];
}

export const VIC_20: Dialect = {
  ...colourDialect(LAYOUT.longestLine, 11, '\r '),
  name: 'vic20',
  title: 'VIC-20 BASIC',
  recognise,
  expansions: EXPANSIONS.map(({ size }) => size),
  loadAddresses,
  build: (runtime) => new Vic20(runtime),
  reference: () => commodoreReference(vic20Addresses(), 8),
  limits: microsoftLimits(EXPANSIONS[EXPANSIONS.length - 1].top),
};
