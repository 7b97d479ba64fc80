import type { KeyName } from '../hardware/keymap.ts';
import type { Click, TerminalEvent } from './events.ts';

const ESC = '\x1b';

// These match what follows an ESC. The Linux console sends `[[A` to `[[E` for F1 to F5.
const SEQUENCE = /^(?:\[\[|\[|O)([0-?]*)[ -/]*([@-~])/;
const UNFINISHED_SEQUENCE = /^(?:\[\[|[[O][ -?]*)?$/;
const LONGEST_SEQUENCE = 64;

const CONTROL_KEYS: Partial<Record<string, KeyName>> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  [ESC]: 'escape',
};

// biome-ignore format: a table
const LETTERED_KEYS: Partial<Record<string, KeyName>> = {
  A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end', P: 'f1', Q: 'f2', R: 'f3', S: 'f4', Z: 'tab',
};

// biome-ignore format: a table
const NUMBERED_KEYS: Partial<Record<number, KeyName>> = {
  1: 'home', 2: 'insert', 3: 'delete', 4: 'end', 5: 'page-up', 6: 'page-down', 7: 'home', 8: 'end',
  11: 'f1', 12: 'f2', 13: 'f3', 14: 'f4', 15: 'f5', 17: 'f6', 18: 'f7', 19: 'f8', 20: 'f9', 21: 'f10',
  23: 'f11', 24: 'f12',
};

// biome-ignore format: a table
const BUTTONS: Partial<Record<number, Click['button']>> = {
  0: 'left', 1: 'middle', 2: 'right', 64: 'wheel-up', 65: 'wheel-down',
};
const MOUSE_MODIFIERS = 0b11100;

/** Turns a terminal's bytes into events, wherever the chunks are cut. Unknown sequences are dropped. */
export class InputDecoder {
  private readonly utf8 = new TextDecoder();
  private text = '';
  private afterReturn = false;

  /** Whether the input ends in what may be the start of a sequence. If no more comes soon, call `flush`. */
  get waiting(): boolean {
    return this.text !== '';
  }

  decode(bytes: Uint8Array): TerminalEvent[] {
    this.text += this.utf8.decode(bytes, { stream: true });
    const events: TerminalEvent[] = [];
    while (this.text !== '' && !this.atUnfinishedSequence()) {
      const event = this.next();
      if (event) events.push(event);
    }
    return events;
  }

  /** Stops waiting: a lone ESC was the Esc key. */
  flush(): TerminalEvent[] {
    const text = this.text;
    this.text = '';
    if (text === ESC) return ['escape'];
    return text.length === 2 ? [`alt-${text[1]}`] : [];
  }

  private atUnfinishedSequence(): boolean {
    return this.text[0] === ESC && this.text.length < LONGEST_SEQUENCE && UNFINISHED_SEQUENCE.test(this.text.slice(1));
  }

  private next(): TerminalEvent | undefined {
    const char = this.takeChar();
    const endsPastedLine = this.afterReturn && char === '\n';
    this.afterReturn = char === '\r';
    if (endsPastedLine) return undefined;
    if (char !== ESC || isControl(this.text[0])) return keyOf(char);

    const sequence = SEQUENCE.exec(this.text.slice(0, LONGEST_SEQUENCE));
    if (!sequence) return `alt-${this.takeChar()}`;
    const [whole, parameters, final] = sequence;
    this.text = this.text.slice(whole.length);
    if (whole.startsWith('[[')) return `f${final.charCodeAt(0) - 64}`;
    return parameters.startsWith('<') ? clickOf(parameters.slice(1), final) : sequenceKey(parameters, final);
  }

  private takeChar(): string {
    const [char] = this.text;
    this.text = this.text.slice(char.length);
    return char;
  }
}

function isControl(char: string): boolean {
  return /\p{Cc}/u.test(char);
}

function keyOf(char: string): KeyName | undefined {
  if (!isControl(char)) return char;
  const code = char.charCodeAt(0);
  return CONTROL_KEYS[char] ?? (code < 32 ? `ctrl-${String.fromCharCode(code + 64).toLowerCase()}` : undefined);
}

/** Shift matters only with Home, where it clears a machine's screen. */
function sequenceKey(parameters: string, final: string): KeyName | undefined {
  const [number, modifiers = 1] = parameters.split(';').map(Number);
  const key = final === '~' ? NUMBERED_KEYS[number] : LETTERED_KEYS[final];
  return key === 'home' && modifiers % 2 === 0 ? 'shift-home' : key;
}

/** A press ends in `M`. Releases are dropped. */
function clickOf(parameters: string, final: string): Click | undefined {
  const [code, column, row] = parameters.split(';').map(Number);
  const button = BUTTONS[code & ~MOUSE_MODIFIERS];
  return button && final === 'M' && column > 0 && row > 0 ? { button, x: column - 1, y: row - 1 } : undefined;
}
