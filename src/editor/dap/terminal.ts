import { Interruption } from '../../front/waiting.ts';
import type { Keyboard } from '../../hardware/host.ts';
import { ScriptedKeyboard } from '../../hardware/scripted-keyboard.ts';
import type { Dialect } from '../../machines/index.ts';
import { type Cut, drive, type Move, type Session, type Wait } from '../../session/index.ts';

/** Where a program's output goes and its input comes from. It does all the waiting of a move. */
export interface Terminal {
  readonly keyboard: Keyboard;
  /** Takes the transcript. */
  write(text: string): void;
  /** A line from the editor's debug console. */
  typeLine(line: string): void;
  attach(session: Session): void;
  drive<Result>(move: Move<Result>): Promise<Result>;
  /** Cuts the running move short. */
  interrupt(): void;
  /** Shows what has happened since the last call. */
  refresh(): void;
  /** Shows how the run has ended. */
  close(): Promise<void>;
}

/** An editor's console takes text far more slowly than a program prints it, so after this much the program rests. */
const FULL = { characters: 4000, restMs: 20 } as const;

/** The editor's debug console. It shows the transcript that a pipe would get. */
export class ConsoleTerminal implements Terminal {
  readonly keyboard: ScriptedKeyboard;
  private session?: Session;
  private unsent = '';
  private readonly interruption = new Interruption();
  private isWaitingForInput = false;

  constructor(
    { charset }: Dialect,
    private readonly send: (text: string) => void,
  ) {
    const capitals = (): boolean => this.session?.wantsCapitals ?? false;
    this.keyboard = new ScriptedKeyboard({ charset, capitals }, (text) => this.write(text));
  }

  write(text: string): void {
    this.unsent += text;
    if (this.isFull) this.session?.pause();
  }

  typeLine(line: string): void {
    this.keyboard.add(`${line}\n`);
    if (this.isWaitingForInput) this.interruption.wake();
  }

  attach(session: Session): void {
    this.session = session;
  }

  drive<Result>(move: Move<Result>): Promise<Result> {
    this.interruption.hasCome = false;
    return drive(move, this.turn, () => this.isFull);
  }

  interrupt(): void {
    this.interruption.raise();
  }

  refresh(): void {
    if (this.unsent !== '') this.send(this.unsent);
    this.unsent = '';
  }

  async close(): Promise<void> {
    this.refresh();
  }

  private get isFull(): boolean {
    return this.unsent.length >= FULL.characters;
  }

  private readonly turn = async (wait: Wait | undefined): Promise<Cut | undefined> => {
    const milliseconds = wait ? wait.milliseconds : this.isFull ? FULL.restMs : 0;
    this.refresh();
    this.isWaitingForInput = wait?.reason === 'input';
    await this.interruption.sleep(milliseconds);
    return this.interruption.take();
  };
}

/**
 * VS Code folds equal rows of its console into one, which ruins a board. This ends every other row with a reset of
 * the style, which shows nothing.
 */
export function keepingRowsApart(): (text: string) => string {
  let rows = 0;
  return (text) => text.replaceAll('\n', () => (rows++ % 2 === 0 ? '\n' : '\x1b[0m\n'));
}
