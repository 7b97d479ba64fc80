import { type EditorCycles, ScreenConsole } from '../console.ts';
import { Control } from '../control-codes.ts';
import { transcript } from '../glyphs.ts';
import type { KeyBuffer } from '../keyboard.ts';
import { Cell } from './cells.ts';
import { Editor, type EditorModel } from './editor.ts';
import type { Screen } from './screen.ts';

/** What the console needs of its machine. */
export interface ConsoleModel extends EditorModel {
  readonly cycles: EditorCycles;
  isLowerCase(): boolean;
  /** Is called before the screen changes. */
  willChange(): void;
  spend(cycles: number): void;
  write(transcript: string): void;
}

export class ColourConsole extends ScreenConsole {
  /** Is called before the top row scrolls away. */
  onScroll?: () => void;
  private readonly editor: Editor;

  constructor(
    readonly screen: Screen,
    readonly state: { isEditing: boolean },
    keyboard: KeyBuffer,
    private readonly model: ConsoleModel,
  ) {
    super(model, keyboard);
    this.editor = new Editor(screen, model);
    screen.onScroll = () => {
      model.spend(model.cycles.scroll);
      this.onScroll?.();
    };
  }

  get column(): number {
    return this.screen.column;
  }

  protected show(text: string): string {
    const { editor, model } = this;
    let [plain, start, isLowerCase] = ['', 0, model.isLowerCase()];
    model.willChange();
    for (let at = 0; at < text.length; at++) {
      const byte = text.charCodeAt(at);
      if (this.state.isEditing) editor.type(byte);
      else editor.put(byte);
      if (byte === Control.clear) model.spend(model.cycles.clear);
      if (at < text.length - 1 && model.isLowerCase() === isLowerCase) continue;
      plain += transcript(text.slice(start, at + 1), isLowerCase);
      [start, isLowerCase] = [at + 1, model.isLowerCase()];
    }
    model.spend(text.length * model.cycles.character);
    return plain;
  }

  protected startInput(): void {
    this.editor.startInput();
  }

  protected showCursor(shows: boolean): void {
    this.screen.ram[Cell.cursorOff] = Number(!shows);
  }

  protected takeLine(): string {
    return this.editor.takeLine();
  }

  protected takeCharacter(): string {
    const atEnd = this.column === this.screen.lastColumn;
    const character = this.editor.take();
    return atEnd ? '\r' : character;
  }
}
