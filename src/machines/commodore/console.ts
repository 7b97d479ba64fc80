import type { Console } from '../../hardware/console.ts';
import type { Host } from '../../hardware/host.ts';
import { Control } from './control-codes.ts';
import type { KeyBuffer } from './keyboard.ts';

/** The cycles that a screen editor takes. */
export interface EditorCycles {
  readonly character: number;
  readonly scroll: number;
  readonly clear: number;
}

/** A Commodore's keyboard and screen editor. Strings are PETSCII, one character for each byte. */
export abstract class ScreenConsole implements Console {
  abstract readonly column: number;
  /** Goes up whenever the picture may have changed. */
  changes = 0;
  /** A line is being typed, so the next `readLine` goes on with it. */
  abstract readonly state: { isEditing: boolean };
  /** The cell that was POKEd last, unless the cursor has moved since. */
  latestPoke: number | undefined;

  constructor(
    private readonly host: Pick<Host, 'write'>,
    private readonly keyboard: KeyBuffer,
  ) {}

  /** Puts text on the screen, and gives its transcript. */
  protected abstract show(text: string): string;
  protected abstract startInput(): void;
  protected abstract showCursor(shows: boolean): void;
  protected abstract takeLine(): string;
  /** The character under the cursor, or RETURN in the line's last column. */
  protected abstract takeCharacter(): string;

  get keysWaiting(): number {
    return this.keyboard.count;
  }

  print(text: string): void {
    if (this.state.isEditing) this.setEditing(false);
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
    const { keyboard } = this;
    if (!this.state.isEditing) this.setEditing(true);
    for (;;) {
      if (!keyboard.hasKey(false)) return undefined;
      const key = keyboard.take();
      if (key === Control.return) break;
      if (key === Control.run) keyboard.fill('LOAD\rRUN\r');
      else this.echo(String.fromCharCode(key));
    }
    this.setEditing(false);
    const line = this.takeLine();
    if (!stay) this.newline();
    return line;
  }

  readKey(): string | undefined {
    const hasKey = this.keyboard.hasKey(true);
    if (hasKey === undefined) return undefined;
    return hasKey ? String.fromCharCode(this.keyboard.take()) : '';
  }

  /** As `readKey`, but the key stays in the buffer. False means try again later. */
  awaitKey(): boolean {
    return this.keyboard.hasKey(true) === true;
  }

  readScreen(): string {
    this.changes++;
    return this.takeCharacter();
  }

  cursorMoved(): void {
    this.latestPoke = undefined;
    this.changes++;
  }

  private echo(text: string): void {
    const transcript = this.show(text);
    this.cursorMoved();
    this.host.write(transcript);
  }

  private setEditing(isEditing: boolean): void {
    this.state.isEditing = isEditing;
    if (isEditing) this.startInput();
    this.showCursor(isEditing);
    this.cursorMoved();
  }
}
