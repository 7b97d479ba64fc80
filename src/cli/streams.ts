import { fstatSync } from 'node:fs';
import { visible } from '../listing/listing.ts';
import { EXIT } from './exit.ts';

/** A sentence of ours, marked off from what the machine says. */
export function ownWords(sentence: string): string {
  return `basic: ${visible(sentence)}\n`;
}

export function say(sentence: string): void {
  process.stderr.write(ownWords(sentence));
}

/**
 * A closed pipe is no fault, but any other failure of standard output is. A failure of standard error has nowhere
 * to be reported, and leaves the exit status as it is.
 */
export function handleStreamFailures(): void {
  const ignore = (): void => {};
  process.stderr.on('error', ignore);
  process.stdout.on('error', ignore).once('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    say(`cannot write the output: ${error.message}`);
    process.exitCode = EXIT.usage;
  });
}

/** Resolves once the stream has taken the text, to whether it could. */
export function written(stream: NodeJS.WriteStream, text: string): Promise<boolean> {
  return new Promise((resolve) => stream.write(text, (error) => resolve(!error)));
}

/** Whether standard output and standard error are one pipe, as after `2>&1 |`. */
export function streamsSharePipe(): boolean {
  const [output, errors] = [fstatSync(1), fstatSync(2)];
  return (output.isFIFO() || output.isSocket()) && output.ino === errors.ino;
}

/** Whether the terminal shows what is typed, as even a dumb one does. */
export function terminalEchoes(): boolean {
  return process.stdout.isTTY && process.stdin.isTTY;
}
