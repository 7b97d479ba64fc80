import type { Cell, Display } from '../../../hardware/display.ts';
import type { Picture } from '../../../hardware/picture.ts';
import { characterSet } from '../characters.ts';
import { REVERSED } from '../control-codes.ts';
import { glyph } from '../glyphs.ts';
import type { Pet } from './hardware.ts';
import { CELLS, COLUMNS, cellAt, ROWS } from './screen.ts';

const BORDER = 8;
const [WIDTH, HEIGHT] = [8 * COLUMNS + 2 * BORDER, 8 * ROWS + 2 * BORDER];
/** The 2001's tube was white, with a little blue in it. */
const PALETTE = [0x0b0e12, 0xdcebff];
const LOWER_CASE_SET = 2048;

export class PetDisplay implements Display {
  readonly columns = COLUMNS;
  readonly rows = ROWS;

  constructor(private readonly pet: Pet) {}

  get cursor(): number | undefined {
    return this.pet.modes.cursorOff === 0 ? this.cursorCell : undefined;
  }

  get activeRow(): number {
    return Math.floor((this.pet.console.latestPoke ?? this.cursorCell) / COLUMNS);
  }

  get changes(): number {
    return this.pet.console.changes;
  }

  set onScroll(listener: Display['onScroll']) {
    this.pet.console.onScroll = listener && ((row) => listener(this.cells(row)));
  }

  codes(): Uint8Array {
    return this.pet.screen.state.cells.slice(0, CELLS);
  }

  cells(row: number): Cell[] {
    const { screen, chips } = this.pet;
    const codes = screen.state.cells.subarray(row * COLUMNS, (row + 1) * COLUMNS);
    return Array.from(codes, (code) => ({ char: glyph(code, chips.lowerCase), reverse: code >= REVERSED }));
  }

  picture(blink: boolean): Picture {
    const codes = this.codes();
    const shapes = characterSet('pet').subarray(this.pet.chips.lowerCase ? LOWER_CASE_SET : 0);
    const lit = blink ? this.cursor : undefined;
    const pixels = new Uint8Array(WIDTH * HEIGHT);
    for (let cell = 0; cell < CELLS; cell++) {
      const code = codes[cell] ^ (cell === lit ? REVERSED : 0);
      const corner = (BORDER + 8 * Math.floor(cell / COLUMNS)) * WIDTH + BORDER + 8 * (cell % COLUMNS);
      for (let y = 0; y < 8; y++) {
        for (let x = 7, bits = shapes[8 * code + y]; bits !== 0; x--, bits >>= 1)
          pixels[corner + y * WIDTH + x] = bits & 1;
      }
    }
    return { width: WIDTH, height: HEIGHT, pixels, palette: PALETTE, pixelAspect: 1 };
  }

  private get cursorCell(): number {
    const { lineAddress, column } = this.pet.screen.state;
    return Math.min(cellAt(lineAddress + column), CELLS - 1);
  }
}
