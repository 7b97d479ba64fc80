import { type Limits, ROOMY, type Rules } from '../../interpreter/dialect.ts';
import type { Feature } from '../../syntax/features.ts';
import { microsoftInput } from './input.ts';
import { PROCESSOR_STACK } from './processor-stack.ts';
import { SIZES } from './variable-area.ts';

// biome-ignore format: a table
export const MICROSOFT_FEATURES: readonly Feature[] = [
  'empty-statements', 'next-lists', 'string-conditions', 'loose-numbers', 'two-letter-names', 'data-ends-at-colon',
];

export const MICROSOFT_RULES: Rules = {
  declarations: false,
  loops: 'stacked',
  onFallsThrough: true,
  returnSkipsText: true,
  flatSubscripts: false,
  padsStrings: false,
  input: microsoftInput('ends'),
  lenientInput: false,
  lenientMatrices: false,
  channel: (number) => number,
  evaluatesBeforeFault: true,
  zones: { width: 10, count: Infinity },
  startsRandomized: () => true,
};

/** For a machine whose BASIC has the memory up to that address. */
export function microsoftLimits(bytes: number): Limits {
  return { ...ROOMY, bytes, lineNumber: 63_999, stringLength: 255, sizes: SIZES, processorStack: PROCESSOR_STACK };
}
