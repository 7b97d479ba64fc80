import { ScriptedKeyboard } from '../../hardware/scripted-keyboard.ts';
import type { Input } from './input.ts';

/** Standard input as a script. It is read only when the program wants more, so an endless stream is harmless. */
export class PipedInput extends ScriptedKeyboard implements Input {
  private chunks?: AsyncIterator<string>;
  private reading?: Promise<boolean>;

  /** A read outlasts a wait that was interrupted, so the next wait is for that same read. */
  async awaitInput(): Promise<boolean> {
    if (!this.isOpen) return false;
    this.reading ??= this.read();
    return this.reading;
  }

  /** A writer that keeps the pipe open must not keep us waiting. */
  close(): void {
    if (this.chunks) process.stdin.destroy();
  }

  private async read(): Promise<true> {
    this.chunks ??= process.stdin.setEncoding('utf8')[Symbol.asyncIterator]();
    const { done, value } = await this.chunks.next().catch(() => ({ done: true, value: '' }));
    this.reading = undefined;
    if (done) this.end();
    else this.add(value);
    return true;
  }
}
