import { foreignLine } from '../port/source.ts';
import type { Program } from '../session/index.ts';
import { onTermination } from '../terminal/signals.ts';
import { EXIT } from './exit.ts';
import { portedProgram } from './port.ts';

const ANSWERS: Readonly<Record<string, 'yes' | 'no' | 'quit'>> = {
  '\r': 'yes',
  '\n': 'yes',
  y: 'yes',
  n: 'no',
  '\x1b': 'no',
  '\x03': 'quit',
  '\x04': 'quit',
};

/** Waits for one of the keys that answer. */
function answer(): Promise<string> {
  const { stdin } = process;
  return new Promise((resolve) => {
    const cancel = onTermination(() => stdin.setRawMode(false));
    const finish = (choice = 'quit'): void => {
      cancel();
      stdin.off('data', listen).off('end', finish).off('error', fail).setRawMode(false).pause();
      resolve(choice);
    };
    const fail = (): void => process.exit(EXIT.noInput);
    const listen = (bytes: Buffer): void => {
      // An arrow key begins as Esc does.
      const key = String(bytes)
        .toLowerCase()
        .replace(/(?<=^[\ryn]).+/s, '');
      if (Object.hasOwn(ANSWERS, key)) finish(ANSWERS[key]);
    };
    stdin.setRawMode(true).on('data', listen).on('end', finish).on('error', fail).resume();
  });
}

/** Offers to port a listing that was written for another BASIC. Gives undefined after Ctrl-C. */
export async function offerPort(program: Program): Promise<Program | undefined> {
  const { dialect, listing } = program;
  const line = foreignLine(program);
  if (line === undefined) return program;
  const answered = answer();
  process.stderr.write(
    `basic: line ${line} is not ${dialect.title}.\nPress Enter to port the listing in memory, or N to run it as it is. `,
  );
  const choice = await answered;
  process.stderr.write('\n');
  if (choice === 'quit') return undefined;
  return choice === 'yes' ? portedProgram(listing, dialect) : program;
}
