// BASIC's routines through which machine code works on the floating-point accumulator.

import { bytesOf } from '../../hardware/bytes.ts';
import * as forty from '../../numbers/forty-bit/index.ts';
import type { Computer } from './computer.ts';
import type { BasicRoutine } from './routines.ts';

/** Where a number's digits are left. */
const DIGITS_BUFFER = 0x100;

/** A routine that leaves its result in the accumulator. */
function giving(result: (computer: Computer) => number): BasicRoutine {
  return (computer) => {
    computer.accumulator = result(computer);
  };
}

/** The number whose address is in A and Y. */
const operand = ({ cpu, bus }: Computer): number => forty.unpack(bus.readBytes(cpu.a | (cpu.y << 8), 5));

function operator(operate: (left: number, right: number) => number): BasicRoutine {
  return giving((computer) => operate(operand(computer), computer.accumulator));
}

/** The built-in function of that name, on the accumulator. */
export function builtin(name: string): BasicRoutine {
  return giving(({ runtime, accumulator }) =>
    (runtime.dialect.functions[name].bind(runtime) as (x: number) => number)(accumulator),
  );
}

/** Leaves it in the accumulator's last two bytes, and in A and Y. */
export function leaveInteger({ cpu, bus, map }: Computer, value: number): void {
  [cpu.a, cpu.y] = [(value >> 8) & 255, value & 255];
  bus.ram.set([cpu.a, cpu.y], map.accumulator + 3);
}

export function takeAddress(computer: Computer): void {
  const address = computer.toAddress(computer.accumulator);
  computer.bus.setWord(computer.map.integer, address);
  leaveInteger(computer, address);
}

export const NUMBER_ROUTINES = {
  load: giving(operand),
  add: operator(forty.add),
  subtract: operator(forty.subtract),
  multiply: operator(forty.multiply),
  divide: operator(forty.divide),
  fromInteger: giving(({ cpu }) => ((cpu.a << 24) >> 16) | cpu.y),
  fromByte: giving(({ cpu }) => cpu.y),
  toAddress: takeAddress,
  toInteger: (computer) => leaveInteger(computer, computer.runtime.numbers.toInteger(computer.accumulator)),
  /** Leaves all four bytes of the whole part in the mantissa. */
  toLongInteger({ bus, map, accumulator }) {
    const bytes = [24, 16, 8, 0].map((shift) => Math.floor(accumulator) >> shift);
    bus.ram.set(bytes, map.accumulator + 1);
  },
  /** To the address in X and Y. */
  store: ({ cpu, bus, accumulator }) => bus.writeBytes(cpu.x | (cpu.y << 8), forty.pack(accumulator)),
  /** Leaves the address of the accumulator's digits in A and Y. */
  format({ cpu, bus, accumulator }) {
    bus.ram.set(bytesOf(`${forty.format(accumulator)}\0`), DIGITS_BUFFER);
    [cpu.a, cpu.y] = [DIGITS_BUFFER & 255, DIGITS_BUFFER >> 8];
  },
} satisfies Record<string, BasicRoutine>;
