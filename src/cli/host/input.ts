import type { Interruption } from '../../front/waiting.ts';
import type { Typing } from '../../hardware/scripted-keyboard.ts';
import type { Cut, Wait } from '../../session/index.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { terminalEchoes } from '../streams.ts';
import type { Output } from './output.ts';
import { PipedInput } from './piped-input.ts';
import { TerminalInput } from './terminal-input.ts';

/** Whoever works the keyboard: a pipe, or a person at a terminal. */
export interface Input {
  /** Resolves when what the machine last asked for may have come, or with false if it never will. */
  awaitInput(milliseconds?: number): Promise<boolean>;
  close(): void;
}

/** Standard input as a teletype's keyboard: with line editing at a terminal, and otherwise echoed. */
export function lineInput(
  typing: Typing,
  output: Output,
  interrupt: () => void,
  echo = output.write,
): TerminalInput | PipedInput {
  if (hasScreen()) return new TerminalInput(typing, output, interrupt);
  return new PipedInput(typing, terminalEchoes() ? (): void => output.rowEnded() : echo);
}

/** Waits as a move has asked, and says why it cannot go on, if it cannot. */
export async function waitFor(
  wait: Wait | undefined,
  input: Input,
  interruption: Interruption,
): Promise<Cut | undefined> {
  let hasInput: boolean | undefined = true;
  if (wait?.reason === 'input') hasInput = await interruption.race(input.awaitInput(wait.milliseconds));
  else await interruption.sleep(wait?.milliseconds ?? 0);
  if (interruption.hasCome) return 'interrupted';
  return hasInput ? undefined : 'no-input';
}
