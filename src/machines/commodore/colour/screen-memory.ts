import { BLANK } from '../control-codes.ts';
import { Cell, type Cells, cellsIn } from './cells.ts';

export const COLOUR_CELLS = 1024;
const STARTS_LINE = 128;

export interface ScreenLayout {
  readonly columns: number;
  readonly rows: number;
  /** How many characters a line of linked rows can hold. */
  readonly longestLine: number;
  /** The address of colour memory. */
  readonly colourAddress: number;
  /** The colour of a cleared cell, if it is not the cursor's. */
  readonly blankColour?: number;
  /** Whether the pointer into colour memory moves with the cursor, or only when something is written. */
  readonly colourFollowsCursor: boolean;
  /** How many of the colours have a control code. */
  readonly colourCodes: number;
  /** The VIC-20 reads a prompt back with the answer if the prompt ran on into a second row. */
  readonly rereadsLongPrompt: boolean;
}

/** The screen codes and colours of a VIC-20 or a C64, as its KERNAL reaches them: by a table of rows, and two pointers. */
export class ScreenMemory {
  /** It is all in RAM. Unlike the PET's, `row` is the cursor's own, which may be a later one of its line. */
  readonly state: Cells;

  constructor(
    readonly ram: Uint8Array,
    readonly colours: Uint8Array,
    readonly layout: ScreenLayout,
  ) {
    this.state = cellsIn(ram);
  }

  /** The address of a column of the cursor's line. */
  addressOf(column: number): number {
    return (this.ram[Cell.lineAddress] + (this.ram[Cell.lineAddress + 1] << 8) + (column & 255)) & 0xffff;
  }

  read(column: number): number {
    return this.ram[this.addressOf(column)];
  }

  write(column: number, code: number, colour = this.state.colour): void {
    this.followWithColour();
    this.store(column, code, colour);
  }

  copy(from: number, to: number): void {
    this.write(to, this.read(from), this.colours[this.addressOf(from) % COLOUR_CELLS]);
  }

  clearRow(row: number): void {
    const { columns, blankColour } = this.layout;
    const address = this.pointAt(row);
    const cell = address % COLOUR_CELLS;
    this.followWithColour();
    this.ram.fill(BLANK, address, address + columns);
    this.colours.fill((blankColour ?? this.state.colour) & 15, cell, cell + columns);
  }

  /** Points at the start of a row, and gives its address. */
  pointAt(row: number): number {
    const address = this.rowAddress(row);
    this.ram[Cell.lineAddress] = address;
    this.ram[Cell.lineAddress + 1] = address >> 8;
    return address;
  }

  followWithColour(): void {
    const { ram } = this;
    ram[Cell.colourAddress] = ram[Cell.lineAddress];
    ram[Cell.colourAddress + 1] = (ram[Cell.lineAddress + 1] & 3) | (this.layout.colourAddress >> 8);
  }

  /** As `write`, wherever the pointer into colour memory was left. */
  protected store(column: number, code: number, colour: number): void {
    const { ram } = this;
    ram[this.addressOf(column)] = code;
    this.colours[(ram[Cell.colourAddress] + (ram[Cell.colourAddress + 1] << 8) + column) % COLOUR_CELLS] = colour & 15;
  }

  protected copyRow(from: number, to: number): void {
    const { columns } = this.layout;
    const source = this.rowAddress(from);
    const target = this.rowAddress(to);
    this.ram.copyWithin(target, source, source + columns);
    this.colours.copyWithin(target % COLOUR_CELLS, source % COLOUR_CELLS, (source % COLOUR_CELLS) + columns);
  }

  /** Makes each row a line of its own. */
  protected resetLinks(): void {
    const { ram, state } = this;
    const { rows, columns } = this.layout;
    for (let row = 0; row <= rows; row++)
      ram[Cell.links + row] = (state.screenPage | STARTS_LINE) + ((row * columns) >> 8);
    ram[Cell.links + rows + 1] = 255;
  }

  protected startsLine(row: number): boolean {
    return this.ram[(Cell.links + row) & 255] >= STARTS_LINE;
  }

  protected setStartsLine(row: number, starts: boolean): void {
    const at = (Cell.links + row) & 255;
    this.ram[at] = starts ? this.ram[at] | STARTS_LINE : this.ram[at] & ~STARTS_LINE;
  }

  private rowAddress(row: number): number {
    const page = (this.ram[(Cell.links + row) & 255] & 3) | this.state.screenPage;
    return (page << 8) | ((row * this.layout.columns) & 255);
  }
}
