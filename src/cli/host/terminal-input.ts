import { createInterface, type Interface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { Keyboard } from '../../hardware/host.ts';
import { type Typing, typed } from '../../hardware/scripted-keyboard.ts';
import { canSuspend, onTermination } from '../../terminal/signals.ts';
import type { Input } from './input.ts';
import type { Output } from './output.ts';

const [CTRL_C, CTRL_Z] = ['\x03', '\x1a'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: an editing key is an escape sequence
const SEQUENCE_OR_TEXT = /(\x1b(?:\[[\d;]*[@-~]|O?.)?)|[^\x1b]+/g;

/** A person at a teletype, who has line editing and history for `INPUT`, and single keys for `INKEY$`. */
export class TerminalInput implements Keyboard, Input {
  private pending = '';
  private answer?: string;
  private wanted: 'line' | 'key' = 'line';
  private onKeys?: () => void;
  private editor?: Interface;
  private isListening = false;
  private stopWatchingSignals?: () => void;
  private history: string[] = [];

  constructor(
    private readonly typing: Typing,
    private readonly output: Output,
    private readonly interrupt: () => void,
  ) {}

  line(): string | undefined {
    const { answer } = this;
    this.answer = undefined;
    this.wanted = 'line';
    return answer;
  }

  key(polling: boolean): string | undefined {
    this.listen();
    this.wanted = 'key';
    this.pending = this.pending.replace(SEQUENCE_OR_TEXT, (text, sequence) => (sequence?.length > 1 ? '' : text));
    const key = this.take(1);
    if (key === '') return polling ? '' : undefined;
    return this.typing.charset?.keysOf(key.replace('\r', '\n').replace('\x7f', '{del}')) ?? key;
  }

  awaitInput(): Promise<boolean> {
    this.listen();
    if (this.wanted === 'line') return this.editLine();
    return new Promise((resolve) => {
      this.onKeys = () => resolve(true);
    });
  }

  close(): void {
    this.editor?.close();
    if (!this.isListening) return;
    this.isListening = false;
    this.stopWatchingSignals?.();
    process.stdin.off('data', this.receive).setRawMode(false).pause();
  }

  /** The editor redraws its row, so what the program has printed there is its prompt. */
  private editLine(): Promise<boolean> {
    const input = new PassThrough();
    const row = typed(this.output.openRow.replace(/^.*\r/, ''), { capitals: () => false });
    const prompt = row.slice(row.length - (row.length % (process.stdout.columns || Infinity)));
    const editor = createInterface({ input, output: process.stdout, terminal: true, prompt, history: this.history });
    this.editor = editor;
    this.onKeys = () => {
      const length = this.pending.search(/(?<=\r\n|\r(?!\n)|\n)|$/);
      if (/[\r\n]/.test(this.pending)) this.onKeys = undefined;
      input.write(this.take(length));
    };
    return new Promise((resolve) => {
      editor.on('line', (line) => {
        this.answer = typed(line, this.typing);
        this.output.rowEnded();
        editor.close();
      });
      editor.on('close', () => {
        [this.editor, this.onKeys] = [undefined, undefined];
        resolve(this.answer !== undefined);
      });
      editor.prompt();
      this.onKeys?.();
    });
  }

  private take(length: number): string {
    const keys = this.pending.slice(0, length);
    this.pending = this.pending.slice(length);
    if (!this.typing.capitals()) return keys;
    return keys.replace(SEQUENCE_OR_TEXT, (text, sequence) => (sequence ? text : text.toUpperCase()));
  }

  private listen(): void {
    if (this.isListening) return;
    this.isListening = true;
    this.stopWatchingSignals = onTermination(() => this.close());
    process.stdin.setRawMode(true).setEncoding('utf8').on('data', this.receive).resume();
  }

  private readonly receive = (keys: string): void => {
    if (keys.includes(CTRL_C)) {
      this.pending = '';
      this.interrupt();
      this.editor?.close();
    } else if (keys.includes(CTRL_Z)) this.suspend();
    else {
      this.pending += keys;
      this.onKeys?.();
    }
  };

  private suspend(): void {
    if (!canSuspend()) return;
    process.stdin.setRawMode(false);
    process.once('SIGCONT', () => {
      process.stdin.setRawMode(true);
      this.editor?.prompt(true);
    });
    process.kill(0, 'SIGTSTP');
  }
}
