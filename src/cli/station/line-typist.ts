import type { Typing } from '../../devices/script.ts';
import { hasScreen } from '../../terminal/session.ts';
import { terminalEchoes } from '../streams.ts';
import type { Output } from './output.ts';
import { PipedTypist } from './piped-typist.ts';
import { TerminalTypist } from './terminal-typist.ts';
import type { Typist } from './typist.ts';

/** Standard input as a teletype's keyboard: with line editing at a terminal, and otherwise echoed. */
export function lineTypist(typing: Typing, output: Output, interrupt: () => void): Typist {
  if (hasScreen()) return new TerminalTypist(typing, output, interrupt);
  return new PipedTypist(typing, terminalEchoes() ? (): void => output.rowEnded() : output.write);
}
