import { visible } from '../listing/listing.ts';
import { EXIT } from './exit.ts';

/** Our own words, on standard error. */
export function say(sentence: string): void {
  process.stderr.write(`basic: ${visible(sentence)}\n`);
}

/** A closed pipe is no fault, but any other failure of standard output is. Either way `then` is called. */
export function onOutputFailure(then?: () => void): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') {
      say(`cannot write the output: ${error.message}`);
      process.exitCode = EXIT.usage;
    }
    then?.();
  });
}

/** Whether the terminal shows what is typed, as even a dumb one does. */
export function terminalEchoes(): boolean {
  return process.stdout.isTTY && process.stdin.isTTY;
}
