import type { Console } from '../../hardware/console.ts';
import type { Commodore } from './commodore.ts';
import { Control, isControl } from './control-codes.ts';
import type { Editor } from './editor.ts';
import { transcript } from './glyphs.ts';

/** The cycles that a screen editor takes for any character, and what it adds to those. */
export interface EditorCycles {
  readonly character: number;
  readonly down: number;
  readonly scroll: number;
  readonly clear: number;
}

/** What the console needs of one model. */
export interface ConsoleModel {
  readonly cycles: EditorCycles;
  /** Whether a line is being typed, so that the next `readLine` goes on with it. */
  readonly state: { isEditing: boolean };
  /** Zero while the cursor shows. */
  readonly modes: { cursorOff: number };
  readonly chips: {
    readonly lowerCase: boolean;
    /** Is called before the screen changes. */
    willChange?(): void;
  };
}

/** A Commodore's keyboard and screen editor. Strings are PETSCII, one character for each byte. */
export class ScreenConsole implements Console {
  /** Goes up whenever the picture may have changed. */
  changes = 0;
  /** The cell that was POKEd last, unless the cursor has moved since. */
  latestPoke: number | undefined;
  /** Is called with each row that is about to scroll away. */
  onScroll?: (row: number) => void;

  constructor(
    private readonly computer: Commodore,
    private readonly editor: Editor,
    private readonly model: ConsoleModel,
  ) {
    editor.screen.onScroll = (row) => {
      computer.timing.spend(model.cycles.scroll);
      this.onScroll?.(row);
    };
  }

  get column(): number {
    return this.editor.state.column;
  }

  get keysWaiting(): number {
    return this.computer.keys.count;
  }

  print(text: string): void {
    if (this.model.state.isEditing) this.setEditing(false);
    this.echo(text);
  }

  newline(): void {
    this.print('\r');
  }

  skip(columns: number): void {
    if (columns > 0) this.print(String.fromCharCode(Control.right).repeat(columns));
  }

  clear(): void {
    this.print(String.fromCharCode(Control.clear));
  }

  readLine(stay = false): string | undefined {
    const { keys } = this.computer;
    if (!this.model.state.isEditing) this.setEditing(true);
    for (;;) {
      if (!keys.hasKey(false)) return undefined;
      const key = keys.take();
      if (key === Control.return) break;
      if (key === Control.run) keys.fill('LOAD\rRUN\r');
      else this.echo(String.fromCharCode(key));
    }
    this.setEditing(false);
    const line = this.editor.takeLine();
    if (!stay) this.newline();
    return line;
  }

  readKey(): string | undefined {
    const hasKey = this.computer.keys.hasKey(true);
    if (hasKey === undefined) return undefined;
    return hasKey ? String.fromCharCode(this.computer.keys.take()) : '';
  }

  /** As `readKey`, but the key stays in the buffer. False means try again later. */
  awaitKey(): boolean {
    return this.computer.keys.hasKey(true) === true;
  }

  /** The character under the cursor, or RETURN in the line's last column. */
  readScreen(): string {
    const atEnd = this.column === this.editor.state.lastColumn;
    const character = this.editor.take();
    this.changes++;
    return atEnd ? '\r' : character;
  }

  cursorMoved(): void {
    this.latestPoke = undefined;
    this.changes++;
  }

  /** The text may change the case as it goes, and so each stretch has its own transcript. */
  private echo(text: string): void {
    const { editor } = this;
    const { cycles, chips, state } = this.model;
    const { timing, runtime } = this.computer;
    let plain = '';
    let start = 0;
    let isLowerCase = chips.lowerCase;
    chips.willChange?.();
    for (let at = 0; at < text.length; at++) {
      const byte = text.charCodeAt(at);
      if (state.isEditing) editor.type(byte);
      else editor.put(byte);
      if (!isControl(byte)) continue;
      if (byte === Control.clear) timing.spend(cycles.clear);
      if (byte === Control.down) timing.spend(cycles.down);
      if (chips.lowerCase === isLowerCase) continue;
      plain += transcript(text.slice(start, at + 1), isLowerCase);
      start = at + 1;
      isLowerCase = chips.lowerCase;
    }
    timing.spend(text.length * cycles.character);
    this.cursorMoved();
    runtime.host.write(plain + transcript(text.slice(start), isLowerCase));
  }

  private setEditing(isEditing: boolean): void {
    const { state } = this.editor;
    this.model.state.isEditing = isEditing;
    this.model.modes.cursorOff = Number(!isEditing);
    if (isEditing) Object.assign(state, { inputRow: state.row, inputColumn: state.column });
    this.cursorMoved();
  }
}
