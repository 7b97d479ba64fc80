import { createInterface } from 'node:readline';
import type { Size } from '../../terminal/events.ts';
import { hasScreen } from '../../terminal/session.ts';
import { wantsColour } from '../../terminal/style.ts';
import { EXIT, UsageError } from '../exit.ts';
import type { Dialogue } from './prompt.ts';

const LONGEST_LINE = 1_000_000;

/** Talks on the standard streams: with line editing and history at a terminal, and echoing what is piped in. */
export async function withDialogue(use: (dialogue: Dialogue) => Promise<void>): Promise<void> {
  const { stdin, stdout } = process;
  const terminal = hasScreen();
  const reader = createInterface({
    input: stdin,
    output: terminal ? stdout : undefined,
    terminal,
    crlfDelay: Infinity,
  });
  const lines = reader[Symbol.asyncIterator]();
  const say = (text: string): void => void stdout.write(`${text}\n`);
  const interrupt = (): void => {
    say('');
    process.exit(EXIT.interrupted);
  };
  process.on('SIGINT', interrupt);
  reader.on('SIGINT', interrupt).on('SIGCONT', () => reader.resume());
  stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit(EXIT.ok);
    process.stderr.write(`basic: cannot write the output: ${error.message}\n`);
    process.exit(EXIT.usage);
  });
  refuseEndlessLine(stdin);

  async function ask(prompt: string): Promise<string | undefined> {
    reader.setPrompt(prompt);
    if (terminal) reader.prompt();
    else stdout.write(prompt);
    const { done, value } = await lines.next();
    if (done && prompt !== '') say('');
    if (!done && !stdin.isTTY) say(value.replace(/[\p{Cc}\p{Cf}]/gu, (char: string) => (char === '\t' ? char : '')));
    return value;
  }

  try {
    await use({
      colour: wantsColour(stdout),
      get size(): Size | undefined {
        return terminal && stdout.rows ? { width: stdout.columns, height: stdout.rows } : undefined;
      },
      say,
      ask,
    });
  } finally {
    reader.close();
    // A writer that keeps the pipe open must not keep us waiting.
    stdin.destroy();
  }
}

/** The reader would otherwise gather it until memory ran out. */
function refuseEndlessLine(input: NodeJS.ReadStream): void {
  let length = 0;
  input.on('data', (bytes: Buffer) => {
    length = bytes.includes('\n') || bytes.includes('\r') ? 0 : length + bytes.length;
    if (length > LONGEST_LINE) input.destroy(new UsageError('a line of input has over a million bytes'));
  });
}
