import type { Dialect } from '../dialects/dialect.ts';
import { DIALECTS } from '../dialects/index.ts';
import { sourceProgram } from '../doctor/port/source.ts';
import type { Listing } from '../listing/listing.ts';
import { type Program, parseProgram } from '../machine/program.ts';
import { dialectFor } from './dialect-option.ts';
import { UsageError } from './exit.ts';
import { loadListing } from './files.ts';
import { portAloud } from './port.ts';
import type { RunOptions } from './run-options.ts';

export function portedProgram(listing: Listing, target: Dialect): Program {
  const { lines } = portAloud(sourceProgram(listing), target);
  return parseProgram(lines === listing.lines ? listing : { lines, tokenised: false, notes: [] }, target);
}

/** The program that `run`, `debug` and `repl` work on: the file, as the chosen dialect reads it, and ported if asked. */
export function loadProgram(file: string, options: RunOptions): Program {
  const target = DIALECTS[options.dialect ?? 'pet'];
  if (options.port && target.grammar.extended) {
    throw new UsageError(
      `--port rewrites a listing for pet or microsoft, and not for ${target.name}; leave out one of the two flags`,
    );
  }
  const listing = loadListing(file);
  return options.port ? portedProgram(listing, target) : parseProgram(listing, dialectFor(listing, options));
}
