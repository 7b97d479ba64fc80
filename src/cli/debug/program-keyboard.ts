import { type Keyboard, PADDLE_AT_REST } from '../../hardware/host.ts';
import type { Keymap, KeyName } from '../../hardware/keymap.ts';
import { LiveKeyboard } from '../../session/live-keyboard.ts';
import { isCharacter } from '../../terminal/events.ts';
import { LineEditor } from './line-editor.ts';

const TELETYPE_KEYS: Partial<Record<KeyName, string>> = { enter: '\r', tab: '\t', backspace: '\x7f' };

/** The program's keyboard on the full screen. Keys that it has not asked for when it stops go to the debugger. */
export class ProgramKeyboard implements Keyboard {
  readonly waiting: KeyName[] = [];
  /** A teletype's answer, while it is typed. */
  readonly answer = new LineEditor();
  private live?: LiveKeyboard;

  constructor(
    private readonly wantsCapitals: () => boolean,
    private readonly keymap?: Keymap,
  ) {
    this.forget();
  }

  line(): string | undefined {
    for (let key = this.next(); key; key = this.next()) {
      const line = this.answer.handle(key);
      if (line !== undefined) return this.cased(line);
    }
    return undefined;
  }

  key(polling: boolean): string | undefined {
    const key = this.liveKeyboard()?.key(true) ?? this.teletypeKey();
    return key || (polling ? '' : undefined);
  }

  typedAhead(): string {
    return this.liveKeyboard()?.typedAhead() ?? '';
  }

  heldKeys(): string {
    return this.liveKeyboard()?.heldKeys() ?? '';
  }

  joystick(): number {
    return this.liveKeyboard()?.joystick() ?? 0;
  }

  paddle(number: number): number {
    return this.liveKeyboard()?.paddle(number) ?? PADDLE_AT_REST;
  }

  forget(): void {
    this.waiting.length = 0;
    this.answer.clear();
    this.live = this.keymap && new LiveKeyboard(this.keymap);
  }

  private cased(text: string): string {
    return this.wantsCapitals() ? text.toUpperCase() : text;
  }

  /** Gives the empty string if no key is waiting. */
  private next(): KeyName {
    const key = this.waiting.shift() ?? '';
    return isCharacter(key) ? this.cased(key) : key;
  }

  private teletypeKey(): string {
    const key = this.next();
    return isCharacter(key) ? key : (TELETYPE_KEYS[key] ?? '');
  }

  /** A line at a time, since what follows an answer may be meant for the debugger. */
  private liveKeyboard(): LiveKeyboard | undefined {
    for (let name = ''; this.live && name !== 'enter' && this.waiting.length > 0; ) {
      name = this.waiting.shift() ?? '';
      this.live.tap(name);
    }
    return this.live;
  }
}
