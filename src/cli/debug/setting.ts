import type { Host, Keyboard } from '../../hardware/host.ts';
import type { Dialect } from '../../machines/index.ts';
import type { Session } from '../../session/index.ts';

/** What takes the program's transcript, our notes on the run, and the trace. */
export interface Listener extends Pick<Host, 'write' | 'note'> {
  trace(line: string): void;
}

/** What the command gives to either view of the debugger. */
export interface Setting {
  readonly file: string;
  readonly dialect: Dialect;
  start(keyboard: Keyboard, listener: Listener): Session;
  /** Saves the files that the program has left open. */
  saveFiles(): void;
}

export const PROMPT = '(debug) ';
