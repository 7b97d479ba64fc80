import { type Program, parseProgram } from '../session/index.ts';
import { hasScreen } from '../terminal/terminal.ts';
import { dialectFor } from './dialect-option.ts';
import { EXIT } from './exit.ts';
import { loadListing } from './files.ts';
import type { RunOptions } from './run-options.ts';

/** The program that `run`, `debug` and `repl` work on: the file, as the chosen dialect reads it, and ported if asked. */
export async function loadProgram(file: string, options: RunOptions, offersPort = true): Promise<Program> {
  if (options.port) return (await import('./port.ts')).loadPorted(file, options);
  const listing = loadListing(file, options);
  const program = parseProgram(listing, dialectFor(listing, options));
  if (!offersPort || !program.dialect.portTarget || !hasScreen() || !process.stderr.isTTY) return program;
  return (await (await import('./offer-port.ts')).offerPort(program)) ?? process.exit(EXIT.interrupted);
}
