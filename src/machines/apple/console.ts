import type { Console } from '../../hardware/console.ts';
import type { Host } from '../../hardware/host.ts';
import { CELL, HIGH_BIT } from './addresses.ts';
import type { Board } from './board.ts';
import { KEY } from './charset.ts';
import type { Keyboard } from './keyboard.ts';
import { type Editing, LineEditor } from './line-editor.ts';
import { characterOf } from './screen/picture.ts';
import { TextScreen } from './screen/text.ts';

/** What stands between the monitor and the screen and keyboard: DOS, and any routine of the program's own. */
export interface Hooks {
  /** Says whether it has dealt with a character that is printed. */
  takes(byte: number, isEcho: boolean): boolean;
  /** The next character of a file that is read in place of the keyboard. */
  nextKey(): number | undefined;
}

interface ConsoleState {
  line: Editing | undefined;
  /** The cycle since which it has waited for a key. */
  waitingSince: number | undefined;
  /** The column at which the transcript stands. */
  column: number;
}

export const LONGEST_LINE = 239;
const ZONE = 16;
/** The ROM's bug: a comma in columns 24 to 31 starts a new row, although the third zone is still ahead. */
const LAST_ZONE_FROM = 24;
const NO_PROMPT = HIGH_BIT;
const BASIC_PROMPT = 0xdd;
const CYCLES = { character: 60, keyLoop: 15 } as const;

/** The monitor's WAIT. */
export function waitCycles(count: number): number {
  const rounds = count || 256;
  return (26 + 27 * rounds + 5 * rounds * rounds) / 2;
}

/** Applesoft's printing and reading, on top of the monitor's. */
export class AppleConsole implements Console {
  readonly state: ConsoleState = { line: undefined, waitingSince: undefined, column: 0 };
  readonly screen: TextScreen;
  private readonly ram: Uint8Array;
  private readonly editor: LineEditor;

  constructor(
    private readonly board: Board,
    private readonly host: Host,
    private readonly keyboard: Keyboard,
    private readonly hooks: Hooks,
  ) {
    this.ram = board.bus.ram;
    this.screen = new TextScreen(board);
    this.editor = new LineEditor(this.ram, this.screen, (byte) => this.send(byte, true));
  }

  get column(): number {
    return this.screen.column;
  }

  print(text: string): void {
    for (let at = 0; at < text.length; at++) {
      const byte = text.charCodeAt(at) | HIGH_BIT;
      this.send(byte >= (KEY.space | HIGH_BIT) ? byte | this.ram[CELL.flash] : byte, false, byte);
      this.board.spend(CYCLES.character + waitCycles(this.ram[CELL.delay]));
    }
  }

  newline(): void {
    this.print('\r');
  }

  skip(columns: number): void {
    this.print(' '.repeat(Math.max(0, columns)));
  }

  nextZone(): void {
    if (this.column >= LAST_ZONE_FROM) this.newline();
    else this.screen.column = (this.column + ZONE) & -ZONE;
  }

  clear(): void {
    this.screen.home();
    this.state.column = 0;
  }

  /** COUT. `meant` is the character before FLASH changed it. */
  send(byte: number, isEcho = false, meant: number = byte): void {
    if (!this.hooks.takes(byte, isEcho)) this.show(byte, meant);
  }

  sendText(text: string): void {
    for (const character of text) this.send(character.charCodeAt(0) | HIGH_BIT);
  }

  /** COUT1. There are no inverse small letters, so those are shown as capitals. */
  show(byte: number, meant: number = byte): void {
    const { state, screen } = this;
    const character = meant < HIGH_BIT ? characterOf(meant) : String.fromCharCode(meant & ~HIGH_BIT);
    const isVisible = character >= ' ' && character <= '~';
    if (isVisible) this.host.write(' '.repeat(Math.max(0, screen.column - state.column)) + character);
    else if (character === '\r') this.host.write('\n');
    const isSmall = character >= 'a' && character <= 'z';
    screen.put(isSmall && this.ram[CELL.inverse] !== 0xff ? byte & ~0x20 : byte);
    if (isVisible || character === '\r') state.column = screen.column;
  }

  /** A line at the prompt. */
  readLine(): string | undefined {
    if (!this.state.line) this.newline();
    return this.readText(BASIC_PROMPT);
  }

  /** A line for INPUT, which has printed its own prompt. */
  readText(prompt: number = NO_PROMPT): string | undefined {
    if (!this.state.line) this.ram[CELL.prompt] = prompt;
    const length = this.edit();
    if (length === undefined) return undefined;
    const line = this.ram.subarray(CELL.inputBuffer, CELL.inputBuffer + Math.min(length, LONGEST_LINE));
    for (const [at, byte] of line.entries()) line[at] = byte & ~HIGH_BIT;
    this.ram[CELL.inputBuffer + line.length] = 0;
    return String.fromCharCode(...line).split('\0')[0];
  }

  /** GETLN. It gives the length of the line in the input buffer. */
  edit(): number | undefined {
    const line = this.state.line ?? this.editor.start();
    this.state.line = line;
    for (let key = this.nextKey(); key !== undefined; key = this.nextKey()) {
      if (!this.editor.press(line, key)) continue;
      this.state.line = undefined;
      return line.length;
    }
    return undefined;
  }

  /** GET waits, so this never says that there is no key. */
  readKey(): string | undefined {
    const key = this.nextKey();
    return key === undefined ? undefined : String.fromCharCode(key).replace('\0', '');
  }

  awaitKey(): boolean {
    return this.keyboard.awaitKey();
  }

  /** RDKEY. Programs seed RND from the count that it keeps while it waits. */
  nextKey(): number | undefined {
    const { state, board } = this;
    const fromFile = this.hooks.nextKey();
    if (fromFile !== undefined) return fromFile;
    const key = this.keyboard.take();
    state.waitingSince ??= board.cycles;
    if (key === undefined) return undefined;
    const rounds = 1 + Math.floor((board.cycles - state.waitingSince) / CYCLES.keyLoop);
    board.bus.setWord(CELL.keyWait, board.bus.word(CELL.keyWait) + (rounds & 0xffff));
    state.waitingSince = undefined;
    return key;
  }
}
