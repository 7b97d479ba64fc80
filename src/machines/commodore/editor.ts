import { BLANK, Control, isControl, PI, REVERSED, SHIFTED, screenCode } from './control-codes.ts';

const QUOTE = 34;
const SHIFTED_ARROW = 222;

/** Bytes that a program can POKE one by one, so they need not agree with each other, and a column wraps at 256. */
export interface EditorState {
  row: number;
  /** The cursor's place in its line. */
  column: number;
  lastColumn: number;
  /** Where line input began. Going on to another line halves the row, so that it no longer matches. */
  inputRow: number;
  inputColumn: number;
  reverse: number;
  quote: number;
  /** How many inserted blanks are still to be filled. */
  inserts: number;
}

/** A screen of lines that are each one row or several linked ones. The ROMs move over them in different ways. */
export interface LinkedScreen {
  readonly state: EditorState;
  /** Is called with each row that is about to scroll away. */
  onScroll?: (row: number) => void;
  /** These take columns of the cursor's line, and screen codes. */
  read(column: number): number;
  write(column: number, code: number): void;
  copy(from: number, to: number): void;
  clear(): void;
  home(): void;
  /** Moves past a character just written. A full line takes over the row below, if it can. */
  advance(): void;
  right(): void;
  down(): void;
  up(): void;
  nextLine(): void;
  isAtLineStart(): boolean;
  /** Moves left within the line. */
  stepBack(): void;
  /** Goes to the last cell of the line above, if there is one, and puts any code that is given there. */
  toPreviousLine(code?: number): void;
  isLongest(): boolean;
  /** Gives the cursor's line another row, by pushing the lines below it down. */
  growLine(): void;
  isOnInputLine(): boolean;
}

/** What the screen editors of all the Commodores do alike. The PET's does no more. */
export class Editor<Screen extends LinkedScreen = LinkedScreen> {
  readonly state: Screen['state'];

  constructor(readonly screen: Screen) {
    this.state = screen.state;
  }

  /** Prints one PETSCII byte. */
  put(byte: number): void {
    const { state } = this;
    const code = this.codeOf(byte);
    if (!isControl(byte)) {
      if (code === QUOTE) state.quote ^= 1;
      this.show(state.reverse ? code | REVERSED : code);
    } else if (byte === Control.return || byte === Control.shiftedReturn) {
      state.inserts = state.reverse = state.quote = state.column = 0;
      this.screen.nextLine();
    } else if ((state.quote && byte !== Control.delete) || (state.inserts && byte !== Control.insert)) {
      this.show(code | REVERSED);
    } else {
      this.obey(byte);
    }
    if (state.inserts) state.quote >>= 1;
  }

  /** Echoes a key of an answer. */
  type(byte: number): void {
    this.put(byte);
  }

  /** What RETURN enters: the cursor's line less trailing blanks, and less the prompt if the cursor kept to that line. */
  takeLine(): string {
    const { state } = this;
    const end = this.lineEnd();
    state.quote = 0;
    state.column = this.screen.isOnInputLine() ? state.inputColumn : 0;
    if (state.column >= end) return '';
    let line = '';
    for (let left = end - state.column; left > 0; left--) {
      const character = this.take();
      // A reversed M inside quotes reads as RETURN, and ends the line for BASIC.
      if (character === '\r') return line;
      line += character;
    }
    this.take();
    return line;
  }

  /** Reads the character under the cursor as PETSCII, and steps past it without leaving the line. */
  take(): string {
    const { state } = this;
    const { column } = state;
    state.column = (column + 1) & 255;
    const code = this.screen.read(column);
    let byte = code & 63;
    if (code & 64) byte |= SHIFTED;
    if (!(code & 32) && !(code & REVERSED && state.quote)) byte |= 64;
    if (byte === QUOTE) state.quote ^= 1;
    return String.fromCharCode(byte === SHIFTED_ARROW ? PI : byte);
  }

  protected codeOf(byte: number): number {
    return screenCode(byte);
  }

  /** The column after the line's last character. */
  protected lineEnd(): number {
    let end = this.state.lastColumn + 1;
    while (end > 1 && this.screen.read(end - 1) === BLANK) end--;
    return end;
  }

  protected obey(control: number): void {
    const { screen, state } = this;
    if (control === Control.right) screen.right();
    else if (control === Control.down) screen.down();
    else if (control === Control.left) this.left();
    else if (control === Control.up) screen.up();
    else if (control === Control.home) screen.home();
    else if (control === Control.reverseOn) state.reverse = control;
    else if (control === Control.reverseOff) state.reverse = 0;
    else if (control === Control.clear) screen.clear();
    else if (control === Control.delete) this.delete();
    else if (control === Control.insert) this.insert();
  }

  private show(code: number): void {
    const { screen, state } = this;
    if (state.inserts) state.inserts--;
    screen.write(state.column, code);
    screen.advance();
  }

  private left(): void {
    if (this.screen.isAtLineStart()) this.screen.toPreviousLine();
    else this.screen.stepBack();
  }

  /** Removes the character before the cursor. */
  private delete(): void {
    const { screen, state } = this;
    if (screen.isAtLineStart()) return screen.toPreviousLine(BLANK);
    screen.stepBack();
    this.moveGap(state.column, state.lastColumn, 1);
  }

  /** Opens a blank at the cursor, if the line has room or can grow. */
  private insert(): void {
    const { screen, state } = this;
    if (screen.read(state.lastColumn) !== BLANK || state.column === state.lastColumn) {
      if (screen.isLongest()) return;
      screen.growLine();
    }
    this.moveGap(state.lastColumn, state.column, -1);
    state.inserts = (state.inserts + 1) & 255;
  }

  /** Shifts the characters between two columns over the first, which leaves a blank in the last. */
  private moveGap(first: number, last: number, step: 1 | -1): void {
    let column = first;
    do {
      const next = (column + step) & 255;
      this.screen.copy(next, column);
      column = next;
    } while (column !== last);
    this.screen.write(last, BLANK);
  }
}
