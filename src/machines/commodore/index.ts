import type { Family } from '../family.ts';
import { COMMODORE_64 } from './c64/c64.ts';
import { CHECKSUMS } from './checksums.ts';
import { COMMODORE_FORMATS } from './formats.ts';
import { COMMODORE_CONVENTIONS } from './layout.ts';
import { MICROSOFT, PET } from './pet/pet.ts';
import { RELATIVES } from './relatives.ts';
import { VIC_20 } from './vic20/vic20.ts';

export const COMMODORE: Family = {
  dialects: [PET, MICROSOFT, VIC_20, COMMODORE_64],
  formats: COMMODORE_FORMATS,
  conventions: COMMODORE_CONVENTIONS,
  checksums: CHECKSUMS,
  relatives: RELATIVES,
};
