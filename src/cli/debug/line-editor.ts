import { clamp } from 'es-toolkit';
import type { KeyName } from '../../hardware/keymap.ts';
import { LIMITS } from '../../listing/listing.ts';
import { isCharacter } from '../../terminal/events.ts';

/** One line being typed, with the usual editing keys. Ctrl-P and Ctrl-N go through the earlier ones. */
export class LineEditor {
  /** The characters to the left of the cursor, and the rest. */
  private left: string[] = [];
  private right: string[] = [];
  private readonly history: string[] = [];
  private recalled = 0;

  get text(): string {
    return this.left.join('') + this.right.join('');
  }

  get cursor(): number {
    return this.left.length;
  }

  clear(): void {
    this.show('');
    this.recalled = this.history.length;
  }

  /** Gives the line once Enter is pressed. */
  handle(key: KeyName): string | undefined {
    if (key !== 'enter') return void this.edit(key);
    const { text } = this;
    if (text !== '' && text !== this.history.at(-1)) this.history.push(text);
    this.clear();
    return text;
  }

  private edit(key: KeyName): void {
    const { left, right } = this;
    if (isCharacter(key) && left.length + right.length < LIMITS.lineLength) left.push(key);
    else if (key === 'backspace') left.pop();
    else if (key === 'delete' || key === 'ctrl-d') right.shift();
    else if (key === 'left') right.unshift(...left.splice(-1));
    else if (key === 'right') left.push(...right.splice(0, 1));
    else if (key === 'home' || key === 'shift-home' || key === 'ctrl-a') right.unshift(...left.splice(0));
    else if (key === 'end' || key === 'ctrl-e') left.push(...right.splice(0));
    else if (key === 'ctrl-u') left.length = 0;
    else if (key === 'ctrl-k') right.length = 0;
    else if (key === 'up' || key === 'ctrl-p') this.recall(-1);
    else if (key === 'down' || key === 'ctrl-n') this.recall(1);
  }

  private recall(by: number): void {
    this.recalled = clamp(this.recalled + by, 0, this.history.length);
    this.show(this.history[this.recalled] ?? '');
  }

  private show(text: string): void {
    this.left = [...text];
    this.right = [];
  }
}
