import type { Console } from './console.ts';
import type { Host } from './host.ts';

const CONTROL = /\p{Cc}/u;
const TAB_STOP = 8;

/** Most of what is printed is a character or two, for which this is quicker than a pattern. */
function isPlain(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code < 32 || code > 126) return false;
  }
  return true;
}

/** Where a return, a backspace or a tab takes the carriage. Any other character leaves it where it is. */
export function carriageAfter(character: string, column: number): number {
  if (character === '\r') return 0;
  if (character === '\b') return Math.max(0, column - 1);
  return character === '\t' ? column + TAB_STOP - (column % TAB_STOP) : column;
}

/** A printing terminal. With a `width`, it starts a new line after that many characters. */
export class Teletype implements Console {
  readonly state = {
    column: 0,
    /** A return is held back, so that one with a line feed after it is a plain line end in the transcript. */
    returning: false,
    waitingKey: '',
  };

  constructor(
    private readonly host: Host,
    private readonly width: number = Infinity,
  ) {}

  get column(): number {
    return this.state.column;
  }

  print(text: string): void {
    const { state } = this;
    if (state.column + text.length <= this.width && !state.returning && isPlain(text)) {
      state.column += text.length;
      this.host.write(text);
    } else this.host.write(this.struck(text));
  }

  newline(): void {
    this.state.column = 0;
    this.state.returning = false;
    this.host.write('\n');
  }

  skip(columns: number): void {
    if (columns > 0) this.print(' '.repeat(columns));
  }

  readLine(): string | undefined {
    const line = this.host.line((typed) => this.struck(typed));
    if (line !== undefined) this.state.column = 0;
    return line;
  }

  readKey(): string | undefined {
    const key = this.state.waitingKey || this.host.key(true);
    this.state.waitingKey = '';
    return key;
  }

  awaitKey(): boolean {
    this.state.waitingKey = this.readKey() ?? '';
    return this.state.waitingKey !== '';
  }

  clear(): void {
    if (this.column > 0) this.newline();
    this.host.clear();
  }

  private struck(text: string): string {
    return Array.from(text, (character) => this.strike(character)).join('');
  }

  /** Moves the carriage for one character, and gives what the transcript shows of it. */
  private strike(character: string): string {
    const { state } = this;
    const heldReturn = state.returning && character !== '\n' && character !== '\r' ? '\r' : '';
    state.returning = character === '\r';
    state.column = carriageAfter(character, state.column);
    if (CONTROL.test(character)) return heldReturn + ('\x07\b\t\n\f'.includes(character) ? character : '');
    const wraps = state.column >= this.width;
    state.column = wraps ? 1 : state.column + 1;
    return heldReturn + (wraps ? '\n' : '') + character;
  }
}
