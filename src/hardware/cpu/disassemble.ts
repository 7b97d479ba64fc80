import { branchTarget, NOTATIONS } from './addressing.ts';
import { opcodes } from './opcodes.ts';

export interface Disassembly {
  readonly address: number;
  readonly bytes: readonly number[];
  /** As an assembler would have it: `LDA ($FB),Y`. */
  readonly text: string;
}

/** The instruction at an address. */
export function disassemble(read: (address: number) => number, address: number): Disassembly {
  const { mnemonic, mode } = opcodes()[read(address)];
  const notation = NOTATIONS[mode];
  const operandBytes = notation.split('$').length - 1;
  const bytes = Array.from({ length: 1 + operandBytes }, (_, offset) => read((address + offset) & 0xffff));
  const [, low = 0, high = 0] = bytes;
  const operand = mode === 'rel' ? hex(branchTarget(low, address + 2), 4) : hex(low | (high << 8), 2 * operandBytes);
  return { address, bytes, text: `${mnemonic} ${notation.replace(/\$+/, () => operand)}`.trimEnd() };
}

export const hexDigits = (value: number, digits: number): string =>
  value.toString(16).toUpperCase().padStart(digits, '0');

/** A number as 6502 programmers write it: `$FFD2`. */
export const hex = (value: number, digits: number): string => `$${hexDigits(value, digits)}`;
