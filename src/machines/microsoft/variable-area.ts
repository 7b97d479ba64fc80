import type { Bus } from '../../hardware/bus.ts';
import { stringOf } from '../../hardware/bytes.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { sizeOf, type Variable } from '../../interpreter/variables.ts';
import { pack, unpack } from '../../numbers/forty-bit/index.ts';
import type { MemoryState } from './memory.ts';
import type { StringSpace } from './string-space.ts';

export const SIZES = { scalar: 7, array: 5, dimension: 2, number: 5, integer: 2, string: 3 } as const;
const NAME = 2;
const HIGH_BIT = 128;

/** A variable's name and the like, or one of its values, and where that starts. */
interface Part {
  readonly variable: Variable;
  readonly address: number;
  readonly index?: number;
}

/** The high bits of the two letters tell a string, an integer and a function from a number. */
function nameBytes({ name, type }: Variable): number[] {
  const isFunction = name.length > 2 && name.startsWith('FN') && /[A-Z]/.test(name[2]);
  const [first, second = '\0'] = name.slice(isFunction ? 2 : 0).replace(/[$%]$/, '');
  return [
    first.charCodeAt(0) | (isFunction || type === 'integer' ? HIGH_BIT : 0),
    second.charCodeAt(0) | (type === 'number' ? 0 : HIGH_BIT),
  ];
}

/** The ROM's first subscript changes fastest, and our last. Reversing the bounds gives the way back. */
function transposed(index: number, bounds: readonly number[]): number {
  let [rest, result] = [index, 0];
  for (const bound of bounds) {
    result = result * (bound + 1) + (rest % (bound + 1));
    rest = Math.floor(rest / (bound + 1));
  }
  return result;
}

/**
 * The variables and arrays as bytes. They live where the compiler is fast, and a value is written to RAM when it is
 * looked at. RAM that already means the value is left alone, so that it can be changed a byte at a time.
 */
export class VariableArea {
  constructor(
    private readonly runtime: Runtime,
    private readonly bus: Bus,
    private readonly strings: StringSpace,
    private readonly state: Pick<MemoryState, 'scalars' | 'changing'>,
  ) {}

  read(address: number): number {
    this.show(this.partAt(address));
    return this.bus.ram[address];
  }

  write(address: number, byte: number): void {
    const part = this.partAt(address);
    const { variable, index } = part;
    this.show(part);
    // The old characters stay where they were, for another descriptor to take.
    if (variable.type === 'string') this.strings.write();
    this.bus.ram[address] = byte;
    if (index !== undefined) this.take(variable, index, part.address);
    else if (!variable.isArray) this.rename(variable, part.address);
  }

  /** Where an element's value lies. */
  addressOf(variable: Variable, index: number): number {
    const { scalars, usage, arrays } = this.runtime.variables;
    const start = this.state.scalars;
    if (!variable.isArray) return start + scalars.indexOf(variable) * SIZES.scalar + NAME;
    const before = arrays.slice(0, arrays.indexOf(variable)).reduce((total, other) => total + this.bytesOf(other), 0);
    const place = transposed(index, variable.bounds.toReversed());
    return start + usage.scalarBytes + before + this.headerOf(variable) + place * SIZES[variable.type];
  }

  /** Forgets the variables and arrays that lie at or after an offset, if one starts there. It says whether one does. */
  cutAt(offset: number, made: readonly Variable[]): boolean {
    const { variables } = this.runtime;
    let start = 0;
    for (const [at, variable] of made.entries()) {
      if (start === offset) {
        for (const later of made.slice(at).reverse()) variables.forget(later);
        return true;
      }
      start += this.bytesOf(variable);
    }
    return start === offset;
  }

  private bytesOf(variable: Variable): number {
    return variable.isArray ? this.headerOf(variable) + sizeOf(variable.bounds) * SIZES[variable.type] : SIZES.scalar;
  }

  private headerOf({ isArray, bounds }: Variable): number {
    return isArray ? SIZES.array + SIZES.dimension * bounds.length : NAME;
  }

  private partAt(address: number): Part {
    const { scalars, arrays, usage } = this.runtime.variables;
    const start = this.state.scalars;
    const place = Math.floor((address - start) / SIZES.scalar);
    let [variable, first] = [scalars[place], start + place * SIZES.scalar];
    if (!variable) {
      first = start + usage.scalarBytes;
      for (variable of arrays) {
        if (address < first + this.bytesOf(variable)) break;
        first += this.bytesOf(variable);
      }
    }
    const values = first + this.headerOf(variable);
    if (address < values) return { variable, address: first };
    if (!variable.isArray) return { variable, address: values, index: 0 };
    const element = Math.floor((address - values) / SIZES[variable.type]);
    return { variable, address: values + element * SIZES[variable.type], index: transposed(element, variable.bounds) };
  }

  private show({ variable, address, index }: Part): void {
    const { ram } = this.bus;
    if (index !== undefined && variable.type === 'number' && unpack(ram, address) === variable.numbers[index]) {
      // Any mantissa means zero, but what the memory test has left there would be a surprise.
      if (variable.numbers[index] !== 0 || address === this.state.changing) return;
    }
    const bytes = index === undefined ? this.header(variable) : this.valueBytes(variable, index);
    for (const [at, byte] of bytes.entries()) ram[address + at] = byte;
    if (index !== undefined && !variable.isArray) ram.fill(0, address + bytes.length, address + SIZES.number);
  }

  private header(variable: Variable): number[] {
    if (!variable.isArray) return nameBytes(variable);
    const size = this.bytesOf(variable);
    const counts = variable.bounds.toReversed().flatMap((bound) => [(bound + 1) >> 8, bound + 1]);
    return [...nameBytes(variable), size, size >> 8, variable.bounds.length, ...counts];
  }

  private valueBytes(variable: Variable, index: number): number[] {
    const value = variable.get(index);
    if (typeof value === 'number') return variable.type === 'integer' ? [value >> 8, value] : pack(value);
    const address = this.strings.addressOf(variable, index);
    return [value.length, address, address >> 8];
  }

  private take(variable: Variable, index: number, address: number): void {
    const { ram } = this.bus;
    const { variables } = this.runtime;
    this.state.changing = address;
    if (variable.type === 'number') return variables.setNumber(variable, index, unpack(ram, address));
    if (variable.type === 'integer')
      return variables.setNumber(variable, index, ((ram[address] << 24) >> 16) | ram[address + 1]);
    const first = this.bus.word(address + 1);
    this.strings.point({ variable, index }, stringOf(this.bus.inspectBytes(first, ram[address])), first);
  }

  private rename(variable: Variable, address: number): void {
    const { variables } = this.runtime;
    const letters = [...this.bus.ram.subarray(address, address + NAME)].map((byte) => byte % HIGH_BIT).filter(Boolean);
    const renamed = variables.named(String.fromCharCode(...letters) + variable.name.replace(/[^$%]/g, ''), false);
    if (renamed.exists || !/^[A-Z][A-Z\d]?[$%]?$/.test(renamed.name)) return;
    const [place, value, home] = [variables.scalars.indexOf(variable), variable.get(0), variable.homes[0]];
    variables.forget(variable);
    variables.makeScalar(renamed);
    variables.set(renamed, 0, value, Math.min(0, home));
    variables.scalars.splice(place, 0, ...variables.scalars.splice(-1));
  }
}
