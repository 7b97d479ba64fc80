import { type Dialect, type Evidence, WEIGHT } from '../../../interpreter/dialect.ts';
import type { Listing } from '../../../listing/listing.ts';
import { LATER_FORTY_BIT, LATER_ROM_SEQUENCE } from '../../../numbers/forty-bit/system.ts';
import { microsoftInput } from '../../microsoft/input.ts';
import { commodoreMessages } from '../messages.ts';
import { PET } from '../pet/pet.ts';

import { COLOUR_KEYMAP } from './keymap.ts';

/** What sets the VIC-20 and the C64 apart from the PET. */
export function colourDialect(longestLine: number, zoneWidth: number, beforeError: string): Dialect {
  return {
    ...PET,
    resembles: undefined,
    numbers: () => LATER_FORTY_BIT,
    sequence: LATER_ROM_SEQUENCE,
    screen: { longestLine, keymap: COLOUR_KEYMAP },
    rules: { ...PET.rules, input: microsoftInput('keeps'), zones: { width: zoneWidth, count: Infinity } },
    messages: commodoreMessages(beforeError, ''),
  };
}

/** The address at which the first line of a `.prg` lies. */
export const textAddress = ({ layout }: Listing): number | undefined => layout && layout.address + layout.before.length;

export const loadsAt = (address: number): Evidence => ({ reason: `it loads at ${address}`, weight: WEIGHT.format });
