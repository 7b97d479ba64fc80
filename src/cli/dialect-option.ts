import { type Command, Option } from 'commander';
import { detectDialect } from '../dialects/detect.ts';
import type { Dialect, DialectName } from '../dialects/dialect.ts';
import { DIALECTS } from '../dialects/index.ts';
import type { Listing } from '../listing/listing.ts';

export interface DialectOptions {
  readonly dialect?: DialectName;
}

export function addDialectOptions(command: Command): Command {
  const dialect = new Option('--dialect <name>', 'which BASIC it is; by default, what the listing shows');
  const pet = new Option('--pet', 'short for --dialect pet');
  return command.addOption(dialect.choices(Object.keys(DIALECTS))).addOption(pet.implies({ dialect: 'pet' }));
}

/** The dialect that was asked for, or else the one that the listing shows, which standard error then says. */
export function dialectFor(listing: Listing, options: DialectOptions): Dialect {
  if (options.dialect) return DIALECTS[options.dialect];
  const { dialect, reason } = detectDialect(listing);
  if (reason) process.stderr.write(`basic: using --dialect ${dialect.name}: ${reason}\n`);
  return dialect;
}
