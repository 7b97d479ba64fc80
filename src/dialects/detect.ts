import type { Listing } from '../listing/listing.ts';
import type { Dialect } from './dialect.ts';
import { GENERIC } from './generic.ts';
import { PET } from './pet.ts';

export interface Detection {
  readonly dialect: Dialect;
  /** The evidence, unless the dialect is the default. */
  readonly reason?: string;
}

export function detectDialect(listing: Listing): Detection {
  return listing.tokenised ? { dialect: PET, reason: 'it is a Commodore .prg' } : { dialect: GENERIC };
}
