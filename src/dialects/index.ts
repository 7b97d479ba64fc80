import { BASIC_PLUS } from './basic-plus.ts';
import type { Dialect, DialectName } from './dialect.ts';
import { GENERIC } from './generic.ts';
import { MICROSOFT, PET } from './pet.ts';

export const DIALECTS: Readonly<Record<DialectName, Dialect>> = {
  generic: GENERIC,
  'basic-plus': BASIC_PLUS,
  pet: PET,
  microsoft: MICROSOFT,
};
