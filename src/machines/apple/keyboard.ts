import type { Host } from '../../hardware/host.ts';
import { capsOf, type Keymap, type KeyName } from '../../hardware/keymap.ts';
import { HIGH_BIT } from './addresses.ts';
import { capital, KEY } from './charset.ts';

export class Keyboard {
  readonly state = {
    /** The last key. Its high bit is the strobe, which says that nobody has taken it. */
    latch: 0,
    /** Keys that came faster than the program looked. The machine would lose them, and with them any pasted text. */
    queue: '',
  };

  /** `runOut` is called when a pipe has no more keys, and there is no point in looking again. */
  constructor(
    private readonly host: Host,
    private readonly runOut: () => void,
  ) {}

  /** A program's look at the latch. A key that a person presses replaces the last, whether or not that was taken. */
  poll(): number {
    const { state } = this;
    const key = this.dequeue() || (state.latch < HIGH_BIT ? this.host.key(true) : '');
    if (key === undefined) this.runOut();
    this.press(key);
    return state.latch;
  }

  /** With no key in the latch, a program does this to forget what was pressed while it was busy. */
  clearStrobe(): void {
    const { state } = this;
    if (state.latch < HIGH_BIT && this.host.typedAhead() + state.queue) state.queue = '';
    state.latch &= ~HIGH_BIT;
  }

  /** Says whether there is a key to take, and leaves it there. */
  awaitKey(): boolean {
    if (this.state.latch < HIGH_BIT) this.press(this.dequeue() || this.host.key(false));
    return this.state.latch >= HIGH_BIT;
  }

  take(): number | undefined {
    if (!this.awaitKey()) return undefined;
    this.state.latch &= ~HIGH_BIT;
    return this.state.latch;
  }

  private dequeue(): string {
    const keys = this.state.queue + this.host.typedAhead();
    this.state.queue = keys.slice(1);
    return keys.charAt(0);
  }

  private press(key: string | undefined): void {
    if (key) this.state.latch = key.charCodeAt(0) | HIGH_BIT;
  }
}

const { left, right, up, down, esc } = KEY;
const NAMED_KEYS: ReadonlyMap<KeyName, number> = new Map(
  Object.entries({
    left,
    right,
    up,
    down,
    enter: KEY.return,
    backspace: left,
    delete: left,
    tab: 9,
    escape: esc,
    home: esc,
  }),
);

function codeFor(name: KeyName): number | undefined {
  if (/^ctrl-[a-z[]$/.test(name)) return name.charCodeAt(name.length - 1) & 0x1f;
  return /^[ -~]$/.test(name) ? capital(name.charCodeAt(0)) : NAMED_KEYS.get(name);
}

/** A II Plus, with the IIe's up and down arrows. The Home key also stands for Esc. */
export const APPLE_KEYMAP: Keymap = {
  keyFor(name) {
    const code = codeFor(name);
    return code === undefined ? undefined : String.fromCharCode(code);
  },
  modifiers: '',
  rows: () => [
    capsOf('!"#$%&\'()*=+<>?@^'),
    capsOf('1234567890:-'),
    [{ label: 'ESC', key: 'home' }, ...capsOf('QWERTYUIOP'), { label: 'RETURN', key: 'enter', width: 2 }],
    [...capsOf('ASDFGHJKL;'), { label: '←', key: 'left' }, { label: '→', key: 'right' }],
    [...capsOf('ZXCVBNM,./'), { label: '↑', key: 'up' }, { label: '↓', key: 'down' }],
    [{ label: 'SPACE', key: ' ', width: 8 }],
  ],
};
