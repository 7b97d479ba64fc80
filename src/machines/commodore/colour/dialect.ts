import { type Dialect, type Evidence, WEIGHT } from '../../../interpreter/dialect.ts';
import type { Listing, SourceLine } from '../../../listing/listing.ts';
import { LATER_FORTY_BIT, LATER_ROM_SEQUENCE } from '../../../numbers/forty-bit/system.ts';
import { microsoftInput } from '../../microsoft/input.ts';
import { tokeniserFor } from '../list-text.ts';
import { commodoreMessages } from '../messages.ts';
import { PET } from '../pet/pet.ts';
import { addressesIn } from '../signs.ts';
import { COLOUR_KEYMAP } from './keymap.ts';

/** What sets the VIC-20 and the C64 apart from the PET. */
export function colourDialect(longestLine: number, zoneWidth: number, beforeError: string): Dialect {
  return {
    ...PET,
    tokeniser(lines, extension) {
      const pet = tokeniserFor(lines, extension);
      return { ...pet, listed: (number, stored) => pet.listed(number, stored).trimStart() };
    },
    numbers: () => LATER_FORTY_BIT,
    sequence: LATER_ROM_SEQUENCE,
    screen: { longestLine, keymap: COLOUR_KEYMAP },
    rules: { ...PET.rules, input: microsoftInput('keeps'), zones: { width: zoneWidth, count: Infinity } },
    messages: commodoreMessages(beforeError, ' '),
  };
}

export type Ranges = readonly (readonly [first: number, last: number])[];

/** The address at which the first line of a `.prg` lies. */
export const textAddress = ({ layout }: Listing): number | undefined => layout && layout.address + layout.before.length;

export const loadsAt = (address: number): Evidence => ({ reason: `it loads at ${address}`, weight: WEIGHT.format });

/** The more of a machine's addresses a listing uses, the heavier the evidence. It stays below `weight + 0.4`. */
export function usesAddresses(lines: readonly SourceLine[], ranges: Ranges, weight: number): Evidence | undefined {
  const used = [...addressesIn(lines)].filter((at) => ranges.some(([first, last]) => at >= first && at <= last));
  if (used.length === 0) return undefined;
  const reason = used.length > 1 ? `it uses addresses ${used[0]} and ${used[1]}` : `it uses address ${used[0]}`;
  return { reason, weight: weight + (0.4 * used.length) / (used.length + 1) };
}
