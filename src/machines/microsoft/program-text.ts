import { ADDRESS_SPACE, type Bus } from '../../hardware/bus.ts';
import type { Program } from '../../interpreter/program.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { DataLine } from '../../interpreter/steps.ts';
import { ListingError } from '../../listing/listing.ts';
import type { Line } from '../../syntax/tree.ts';

/** A line's link and number. */
const HEADER = 4;
const LONGEST_LINE = 256;

/** The program as linked lines in RAM, and the way between their addresses and the tree. */
export class ProgramText {
  private readonly addresses = new WeakMap<Line, number>();
  /** Where in a line's text each of its bytes starts. Its tokens cannot say, for blanks and within strings and `DATA`. */
  private readonly offsets = new WeakMap<Line, readonly number[]>();

  constructor(
    private readonly runtime: Runtime,
    private readonly bus: Bus,
    private readonly inputBuffer: number,
  ) {}

  /** Notes where the lines lie if they start at that address, and gives the address after the last. */
  locate(start: number): number {
    let address = start;
    for (const line of this.runtime.program.lines) {
      this.addresses.set(line, address);
      address += HEADER + (line.stored?.length ?? 0) + 1;
    }
    return address;
  }

  /** Writes the lines, and what followed them in their file, as far as there is room. It gives their end. */
  write(start: number, limit: number): number {
    const { lines, listing } = this.runtime.program;
    const { ram } = this.bus;
    const end = this.locate(start);
    for (const line of lines) {
      const { number, stored = '' } = line;
      const address = this.addressOf(line);
      const next = address + HEADER + stored.length + 1;
      if (next > limit) break;
      this.bus.setWord(address, next);
      this.bus.setWord(address + 2, number);
      for (let at = 0; at < stored.length; at++) ram[address + HEADER + at] = Math.min(stored.charCodeAt(at), 255);
      ram[next - 1] = 0;
    }
    const rest = listing.layout && listing.layout.end.length >= 2 ? listing.layout.end : [0, 0];
    if (end < limit) ram.set(rest.slice(0, limit - end), end);
    return end + rest.length;
  }

  /** The program that RAM holds, if it differs. Its end is the address after its last line. */
  read(start: number): { program?: Program; end: number } {
    const { program } = this.runtime;
    const { ram } = this.bus;
    const known = new Map(program.lines.map((line) => [line.number, line]));
    const lines: Line[] = [];
    let address = start;
    while (address + HEADER < ADDRESS_SPACE && ram[address + 1] !== 0) {
      const bytes = ram.subarray(address + HEADER, address + HEADER + LONGEST_LINE);
      const length = bytes.includes(0) ? bytes.indexOf(0) : bytes.length;
      const number = this.bus.word(address + 2);
      const line = this.lineOf(number, bytes.subarray(0, length), known.get(number));
      this.addresses.set(line, address);
      lines.push(line);
      // A jump follows the links, so a zero in a remark hides none of the lines after it.
      address = Math.max(this.bus.word(address), address + HEADER + length + 1);
    }
    if (lines.length === program.lines.length && lines.every((line, at) => line === program.lines[at]))
      return { end: address };
    const sources = lines.map(({ statements: _, stored: __, ...source }) => source);
    return { program: { ...program, lines, listing: { ...program.listing, lines: sources } }, end: address };
  }

  addressOf(line: Line): number {
    return this.addresses.get(line) ?? 0;
  }

  /** The address of the first byte that comes from that offset of the line's text, or from a later one. */
  addressIn(line: Line | undefined, offset: number): number {
    const offsets = this.offsetsOf(line ?? this.runtime.code.entered);
    const index = offsets.findIndex((start) => start >= offset);
    return (line ? this.addressOf(line) + HEADER : this.inputBuffer) + (index < 0 ? offsets.length - 1 : index);
  }

  /** The first step that begins at or after an address. */
  stepFrom(address: number): number {
    const { code, program, step } = this.runtime;
    const isTyped = !step.line && address >> 8 === this.inputBuffer >> 8;
    const line = isTyped ? undefined : program.lines.findLast((other) => this.addressOf(other) <= address);
    let index = isTyped ? code.end + 1 : (code.entries.get(line?.number ?? -1) ?? 0);
    for (; index < code.steps.length - 1 && code.steps[index].line === line; index++) {
      const { begins, span } = code.steps[index];
      if (begins && this.addressIn(line, span.start) >= address) break;
    }
    return index;
  }

  /** Where `READ` has got to: the comma or the end after the last item that it took. */
  dataPointer(start: number): number {
    const { dataIndex, dataOffset } = this.runtime.progress;
    const data = this.runtime.code.data[dataOffset > 0 ? dataIndex : dataIndex - 1];
    if (!data) return start - 1;
    return this.endOf(data) - (dataOffset > 0 ? data.statement.text.length - dataOffset + 1 : 0);
  }

  /** The next item for a `READ` that goes on from an address. */
  dataFrom(address: number): { dataIndex: number; dataOffset: number } {
    const { data } = this.runtime.code;
    const liesBeyond = (item: DataLine): boolean =>
      this.addressOf(item.line) > address ||
      (address < this.addressOf(item.line) + LONGEST_LINE && this.endOf(item) > address);
    const dataIndex = data.findIndex(liesBeyond);
    if (dataIndex < 0) return { dataIndex: data.length, dataOffset: 0 };
    const first = this.endOf(data[dataIndex]) - data[dataIndex].statement.text.length;
    return { dataIndex, dataOffset: Math.max(0, address - first + 1) };
  }

  private offsetsOf(line: Line | undefined): readonly number[] {
    if (!line) return [0];
    const offsets = this.offsets.get(line) ?? this.runtime.program.parser.tokeniser?.crunch(line.text).offsets ?? [];
    this.offsets.set(line, offsets);
    return offsets;
  }

  private endOf({ line, statement }: DataLine): number {
    return this.addressIn(line, statement.end);
  }

  private lineOf(number: number, bytes: Uint8Array, old: Line | undefined): Line {
    const { parser } = this.runtime.program;
    const stored = String.fromCharCode(...bytes);
    if (old?.stored === stored) return old;
    const source = { number, text: parser.tokeniser?.text(bytes) ?? '', prefix: `${number} `, row: old?.row ?? 0 };
    try {
      return { ...parser.line(source), stored };
    } catch (error) {
      if (!(error instanceof ListingError)) throw error;
      return { ...source, statements: [], stored };
    }
  }
}
