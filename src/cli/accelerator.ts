import { accelerate, accelerateAtOnce } from '../compiler/tier.ts';
import type { MachineOptions } from '../machine/machine.ts';

/** `BASIC_COMPILER=off` or `always` lets the two tiers be compared. */
export function chosenAccelerator(): MachineOptions['accelerator'] {
  const choice = process.env.BASIC_COMPILER;
  if (choice === 'off') return undefined;
  return choice === 'always' ? accelerateAtOnce : accelerate;
}
