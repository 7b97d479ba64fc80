import type { Size } from '../../terminal/grid.ts';
import { wantsColour } from '../../terminal/style.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { EXIT, UsageError } from '../exit.ts';
import { lineInput } from '../host/input.ts';
import { Output } from '../host/output.ts';
import type { Dialogue } from './prompt.ts';

const LONGEST_LINE = 1_000_000;

/** Talks on the standard streams: with line editing and history at a terminal, and echoing what is piped in. */
export async function withDialogue(use: (dialogue: Dialogue) => Promise<void>): Promise<void> {
  const { stdout } = process;
  const output = new Output();
  const interrupt = (): void => {
    input.close();
    stdout.write('\n');
    process.exit(EXIT.interrupted);
  };
  const input = lineInput({ capitals: () => false }, output, interrupt);
  const say = (text: string): void => output.write(`${text}\n`);
  process.on('SIGINT', interrupt);

  async function ask(prompt: string): Promise<string | undefined> {
    output.write(prompt);
    await output.flush();
    let line = input.line();
    while (line === undefined && (await input.awaitInput())) line = input.line();
    if (line === undefined && prompt !== '') say('');
    if (line && line.length >= LONGEST_LINE) throw new UsageError('a line of input has over a million bytes');
    return line;
  }

  try {
    await use({
      colour: wantsColour(stdout),
      get size(): Size | undefined {
        return hasScreen() && stdout.rows ? { width: stdout.columns, height: stdout.rows } : undefined;
      },
      say,
      ask,
    });
    await output.flush();
  } finally {
    input.close();
  }
}
