import type { Cell, Display } from '../../../hardware/display.ts';
import { commonest, histogram, mosaic } from '../../../hardware/mosaic.ts';
import type { Picture } from '../../../hardware/picture.ts';
import { BLANK, REVERSED } from '../control-codes.ts';
import { glyph } from '../glyphs.ts';
import type { ColourComputer } from './computer.ts';
import { COLOUR_CELLS } from './screen-memory.ts';

/** What a video chip shows, cell by cell. */
export interface TextVideo {
  readonly columns: number;
  readonly rows: number;
  readonly cellHeight: number;
  /** The place of the first cell in the picture. */
  readonly origin: { readonly x: number; readonly y: number };
  /** The address of the screen codes. */
  readonly screen: number;
  readonly palette: readonly number[];
  readonly border: number;
  /** False if there may be sprites, a bitmap, a split or a blanked screen. */
  readonly hasOnlyText: boolean;
  /** The number of a cell's shape, or -1 in a bitmap. */
  code(cell: number): number;
  /** The eight bits of one of a cell's rows. */
  pattern(cell: number, row: number): number;
  isMulticolour(cell: number): boolean;
  /** A cell's four colours, a byte each, with that of the bits 00 lowest. Without multicolour a set bit counts as 11. */
  inks(cell: number): number;
  picture(): Picture;
}

const LOWER_CASE = 256;
const POUND = 28;
const LETTERS = 26;
/** A screen with this many of its letters in shapes of the program's own has a new typeface, and is still text. */
const TYPEFACE_LETTERS = 12;

/** What has been worked out since the screen last changed. */
interface View {
  readonly changes: number;
  /** For each cell, its place among the 512 built-in characters, or -1. */
  readonly characters: readonly number[];
  picture?: Picture;
}

/** The screen of a VIC-20 or a C64. In cells, whatever is no built-in character is a mosaic of the picture. */
export class ColourDisplay implements Display {
  private view?: View;
  private cyclesSeen = 0;

  constructor(
    private readonly computer: ColourComputer,
    private readonly video: TextVideo,
  ) {}

  get columns(): number {
    return Math.max(this.video.columns, 1);
  }

  get rows(): number {
    return Math.max(this.video.rows, 1);
  }

  get border(): number {
    return this.video.palette[this.video.border];
  }

  get cursor(): number | undefined {
    return this.computer.screen.state.cursorOff === 0 ? this.cursorCell : undefined;
  }

  get activeRow(): number {
    return Math.floor((this.computer.console.latestPoke ?? this.cursorCell ?? 0) / this.columns);
  }

  /** Machine code writes to the screen unseen, but takes time. */
  get changes(): number {
    if (this.cyclesSeen !== this.computer.timing.cycles) this.computer.console.changes++;
    this.cyclesSeen = this.computer.timing.cycles;
    return this.computer.console.changes;
  }

  get isGraphic(): boolean {
    return !this.video.hasOnlyText || this.look().characters.includes(-1);
  }

  set onScroll(listener: Display['onScroll']) {
    this.computer.console.onScroll =
      listener &&
      (() => listener(Array.from({ length: this.columns }, (_, cell) => this.textCell(cell, this.characterIn(cell)))));
  }

  /** BASIC's variables show on a screen that has been moved over them. */
  codes(): Uint8Array {
    const { state, layout } = this.computer.screen;
    const start = state.screenPage << 8;
    return new Uint8Array(layout.columns * layout.rows).map((_, cell) => this.computer.memory.read(start + cell));
  }

  cells(row: number): Cell[] {
    const { video, columns } = this;
    const view = this.look();
    return Array.from({ length: columns }, (_, column) => {
      const cell = row * columns + column;
      const character = view.characters[cell];
      if (character >= 0 && video.hasOnlyText) return this.textCell(cell, character);
      view.picture ??= video.picture();
      const { origin, cellHeight: height } = video;
      const area = { x: origin.x + 8 * column, y: origin.y + height * row, width: 8, height };
      const inks = video.inks(cell);
      const [paper, ink] = character >= 0 && character & REVERSED ? [inks >> 24, inks & 15] : [inks & 15, inks >> 24];
      const counts = histogram(view.picture, area);
      if (character < 0 || (character & 127) === BLANK || counts[ink] === 0) return mosaic(view.picture, area, paper);
      // A sprite shows behind text, which stays readable.
      const [colour, background] = [ink, commonest(counts, ink)].map((at) => video.palette[at]);
      return { ...this.textCell(cell, character), reverse: false, colour, background };
    });
  }

  picture(blink: boolean): Picture {
    const { screen } = this.computer;
    const { ram, colours } = screen;
    if (this.view) this.view.picture = undefined;
    if (!blink || this.cursor === undefined) return this.video.picture();
    const address = screen.addressOf(screen.state.column);
    const colour = colours[address % COLOUR_CELLS];
    ram[address] ^= REVERSED;
    colours[address % COLOUR_CELLS] = screen.state.colour & 15;
    const picture = this.video.picture();
    ram[address] ^= REVERSED;
    colours[address % COLOUR_CELLS] = colour;
    return picture;
  }

  /** The editor may be writing on a screen that the chip does not show. */
  private get cursorCell(): number | undefined {
    const { screen } = this.computer;
    const cell = screen.addressOf(screen.state.column) - this.video.screen;
    return cell >= 0 && cell < this.columns * this.rows ? cell : undefined;
  }

  private look(): View {
    const { video, changes } = this;
    if (this.view?.changes === changes) return this.view;
    const characters = Array.from({ length: this.columns * this.rows }, (_, cell) => this.characterIn(cell));
    const isOwnLetter = (cell: number): boolean =>
      characters[cell] < 0 && video.code(cell) >= 1 && video.code(cell) <= LETTERS;
    const letters = new Set([...characters.keys()].filter(isOwnLetter).map((cell) => video.code(cell)));
    const asText = (character: number, cell: number): number => (isOwnLetter(cell) ? video.code(cell) : character);
    this.view = { changes, characters: letters.size >= TYPEFACE_LETTERS ? characters.map(asText) : characters };
    return this.view;
  }

  /** A program's own set is most often a copy with a few changes. On the VIC-20 its upper half is the built-in one. */
  private characterIn(cell: number): number {
    const { video } = this;
    const code = video.code(cell);
    if (code < 0 || video.cellHeight !== 8 || video.isMulticolour(cell)) return -1;
    const shapes = this.computer.characters();
    for (const change of [0, LOWER_CASE, REVERSED]) {
      let row = 0;
      while (row < 8 && video.pattern(cell, row) === shapes[(code ^ change) * 8 + row]) row++;
      if (row === 8) return code ^ change;
    }
    return -1;
  }

  private textCell(cell: number, character: number): Cell {
    const { palette } = this.video;
    const inks = this.video.inks(cell);
    return {
      char: character < 0 ? '▒' : (character & 127) === POUND ? '£' : glyph(character, character >= LOWER_CASE),
      reverse: character >= 0 && (character & REVERSED) !== 0,
      colour: palette[inks >> 24],
      background: palette[inks & 15],
    };
  }
}
