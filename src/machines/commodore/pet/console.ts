import type { Host } from '../../../hardware/host.ts';
import { ScreenConsole } from '../console.ts';
import { Control } from '../control-codes.ts';
import { transcript } from '../glyphs.ts';

import type { KeyBuffer } from '../keyboard.ts';
import { put, take, takeLine } from './editor.ts';
import { CELLS, COLUMNS, cellAt, Screen } from './screen.ts';

/** The cycles that the editor takes. */
const CYCLES = { character: 250, row: 50, scroll: 19_300, clear: 7700 } as const;

interface Modes {
  /** Zero while the cursor shows. */
  cursorOff: number;
  characterSet: number;
}

/** The screen editor of the BASIC 2 ROM. */
export class PetConsole extends ScreenConsole {
  readonly screen = new Screen();
  readonly modes: Modes = { cursorOff: 1, characterSet: 12 };
  readonly state = { screen: this.screen.state, modes: this.modes, isEditing: false };
  /** Is given the screen codes of each row that scrolls off the top. */
  onScroll?: (codes: Uint8Array) => void;

  constructor(
    host: Pick<Host, 'write'>,
    keyboard: KeyBuffer,
    private readonly spend: (cycles: number) => void,
  ) {
    super(host, keyboard);
    this.screen.onScroll = (codes) => {
      spend(CYCLES.scroll);
      this.onScroll?.(codes);
    };
  }

  get column(): number {
    return this.screen.state.column;
  }

  /** The 1,000 screen codes, without the cursor. Not a copy. */
  get codes(): Readonly<Uint8Array> {
    return this.screen.state.cells.subarray(0, CELLS);
  }

  /** The cell that the cursor is on, counted from the top left. */
  get cursor(): number {
    return Math.min(cellAt(this.screen.state.lineAddress + this.column), CELLS - 1);
  }

  get cursorShows(): boolean {
    return this.modes.cursorOff === 0;
  }

  get lowerCase(): boolean {
    return (this.modes.characterSet & 2) !== 0;
  }

  /** The row where something last happened: the cursor's, or that of a later POKE. */
  get activeRow(): number {
    return Math.floor((this.latestPoke ?? this.cursor) / COLUMNS);
  }

  /** A write to the screen's memory. */
  poke(address: number, byte: number): void {
    const { cells } = this.screen.state;
    const cell = cellAt(address);
    if (cell < CELLS && cells[cell] !== byte) this.latestPoke = cell;
    cells[cell] = byte;
    this.changes++;
  }

  protected show(text: string): string {
    for (let at = 0; at < text.length; at++) {
      const byte = text.charCodeAt(at);
      put(this.screen, byte);
      this.spend(byte === Control.clear ? CYCLES.clear : CYCLES.character + (byte === Control.down ? CYCLES.row : 0));
    }
    return transcript(text, this.lowerCase);
  }

  protected startInput(): void {
    const { state } = this.screen;
    state.inputRow = state.row;
    state.inputColumn = state.column;
  }

  protected showCursor(shows: boolean): void {
    this.modes.cursorOff = Number(!shows);
  }

  protected takeLine(): string {
    return takeLine(this.screen);
  }

  protected takeCharacter(): string {
    const atEnd = this.column === this.screen.state.lastColumn;
    const character = take(this.screen);
    return atEnd ? '\r' : character;
  }
}
