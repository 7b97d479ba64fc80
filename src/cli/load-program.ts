import { type Program, parseProgram } from '../machine/program.ts';
import { dialectFor } from './dialect-option.ts';
import { loadListing } from './files.ts';
import type { RunOptions } from './run-options.ts';

/** The program that `run`, `debug` and `repl` work on: the file, as the chosen dialect reads it. */
export function loadProgram(file: string, options: RunOptions): Program {
  const listing = loadListing(file);
  return parseProgram(listing, dialectFor(listing, options));
}
