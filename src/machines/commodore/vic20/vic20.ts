import { type Dialect, type Evidence, type Sample, WEIGHT } from '../../../interpreter/dialect.ts';
import { type SourceLine, typedIn } from '../../../listing/listing.ts';
import { lexerFor } from '../../../syntax/listing-lexer.ts';
import { microsoftLimits } from '../../microsoft/rules.ts';
import type { Ranges } from '../../signs.ts';
import { usesAddresses } from '../addresses-used.ts';
import { colourDialect, loadsAt, textAddress } from '../colour/dialect.ts';
import { commodoreReference } from '../reference.ts';
import { vic20Addresses } from './addresses.ts';
import { Vic20 } from './hardware.ts';
import { EXPANSIONS, LAYOUT, leastExpansion } from './model.ts';

// biome-ignore format: a table
const CHIP_ADDRESSES: Ranges = [[36864, 36879], [37136, 37167], [37888, 37888], [38400, 38905]];
/** The screen, where the PET has RAM. */
const LIKELY_ADDRESSES: Ranges = [[7680, 8185]];

const LOAD_ADDRESSES = [...new Set(EXPANSIONS.map(({ text }) => text))];
const [UNEXPANDED, WITH_3K, WITH_8K] = LOAD_ADDRESSES;

function recognise(sample: Sample): Evidence | undefined {
  const address = textAddress(sample.listing);
  if (address === UNEXPANDED || address === WITH_8K) return loadsAt(address);
  // With 3 KB more it loads where the PET does.
  const weight = address === WITH_3K ? WEIGHT.format : WEIGHT.machine;
  return usesAddresses(sample, CHIP_ADDRESSES, weight) ?? usesAddresses(sample, LIKELY_ADDRESSES, WEIGHT.family + 0.1);
}

/** A listing is saved at the address of the least memory that holds it. */
function loadAddresses(lines: readonly SourceLine[]): number[] {
  const lexer = lexerFor(VIC_20, lines);
  const { text } = leastExpansion(typedIn(lines).map((line) => lexer.lex(line.text)));
  return [...new Set([text, ...LOAD_ADDRESSES])];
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
