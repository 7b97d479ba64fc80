import type { Runtime } from '../../interpreter/runtime.ts';
import { ALLOCATION_MASK, homeAt, OWN, placeOf, type Variable } from '../../interpreter/variables.ts';
import type { ProgramText } from './program-text.ts';

interface Element {
  readonly variable: Variable;
  readonly index: number;
}

/**
 * Gives strings their addresses. As in the ROM, each new one lies below the last until there is no room, and then all
 * are packed. A run only counts their characters; the rest is worked out when something looks.
 */
export class StringSpace {
  /** The address below which the strings were last packed, and what `allocated` was then. */
  readonly state = { top: 0, base: 0 };
  /** What `allocated` was when RAM last held them all, or -1 if they must be written afresh. */
  written = -1;

  constructor(
    private readonly runtime: Runtime,
    private readonly ram: Uint8Array,
    private readonly text: ProgramText,
  ) {}

  /** The address of the lowest string. */
  get bottom(): number {
    return this.state.top - this.depthOf(this.runtime.variables.usage.allocated);
  }

  /** Leaves the strings where they are, and makes the next below this address. */
  set bottom(address: number) {
    const { top, base } = this.state;
    this.runtime.variables.usage.allocated = (base + Math.max(0, top - address)) & ALLOCATION_MASK;
  }

  /** Packs the strings against an address, in the order in which they lie. */
  pack(top: number): void {
    const homeOf = ({ variable, index }: Element): number => variable.homes[index];
    const own = this.elements().filter((element) => homeOf(element) >= 0);
    let allocated = 0;
    for (const { variable, index } of own.sort((a, b) => this.depthOf(homeOf(a)) - this.depthOf(homeOf(b)))) {
      allocated += variable.strings[index].length;
      variable.homes[index] = allocated;
    }
    this.runtime.variables.usage.allocated = allocated;
    Object.assign(this.state, { top, base: 0 });
    this.written = -1;
  }

  addressOf(variable: Variable, index: number): number {
    const home = variable.homes[index];
    if (home >= 0) return home === OWN ? 0 : this.state.top - this.depthOf(home);
    const place = placeOf(home);
    if (typeof place === 'number') return place;
    const line = this.runtime.program.lines.find(({ number }) => number === place.line);
    let address = line ? this.text.addressIn(line, place.offset) : 0;
    // An item of DATA starts after any blanks, and its quotation mark.
    const first = variable.strings[index].charCodeAt(0);
    while (this.ram[address] !== first && ' "'.includes(String.fromCharCode(this.ram[address]))) address++;
    return address;
  }

  /** Puts the strings' characters into RAM. */
  write(): void {
    const { allocated } = this.runtime.variables.usage;
    if (allocated === this.written) return;
    this.written = allocated;
    for (const { variable, index } of this.elements()) {
      if (variable.homes[index] < 0) continue;
      const [text, address] = [variable.strings[index], this.addressOf(variable, index)];
      for (let at = 0; at < text.length; at++) this.ram[address + at] = text.charCodeAt(at);
    }
  }

  /** Makes a string of the characters that a descriptor points at. */
  point({ variable, index }: Element, text: string, address: number): void {
    const { variables } = this.runtime;
    const isOwn = address >= this.bottom && address + text.length <= this.state.top;
    variables.setString(variable, index, text, homeAt(address));
    if (!isOwn) return;
    variable.homes[index] = (this.state.base + this.state.top - address) & ALLOCATION_MASK;
    variables.usage.characters += text.length;
  }

  /** Takes a byte that has changed into the strings that hold it. */
  takeByte(address: number, isOwn: boolean): void {
    for (const { variable, index } of this.elements()) {
      if (variable.homes[index] >= 0 !== isOwn) continue;
      const [text, at] = [variable.strings[index], address - this.addressOf(variable, index)];
      if (at >= 0 && at < text.length)
        variable.strings[index] = text.slice(0, at) + String.fromCharCode(this.ram[address]) + text.slice(at + 1);
    }
  }

  private depthOf(allocated: number): number {
    return (allocated - this.state.base) & ALLOCATION_MASK;
  }

  /** Those that are not empty. */
  private elements(): Element[] {
    const { scalars, arrays } = this.runtime.variables;
    return [...scalars, ...arrays].flatMap((variable) =>
      variable.type === 'string'
        ? variable.strings.flatMap((text, index) => (text === '' ? [] : { variable, index }))
        : [],
    );
  }
}
