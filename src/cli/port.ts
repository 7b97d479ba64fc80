import { type Command, Option } from 'commander';
import { type Listing, visible } from '../listing/listing.ts';
import { DIALECTS, type Dialect } from '../machines/index.ts';
import { type Ported, port, portTargets, sourceProgram } from '../port/index.ts';
import { type Program, parseProgram } from '../session/index.ts';
import { type DialectOptions, dialectOption } from './dialect-option.ts';
import { EXIT, UsageError } from './exit.ts';
import { loadListing, saveListing } from './files.ts';
import { outputOption, programOption } from './flags.ts';
import type { RunOptions } from './run-options.ts';

const EXAMPLES = `
Examples:
  basic port minefield --to pet     print Minefield as the PET needs it
  basic port game.bas -o game.prg   tokenise the result for a PET or an emulator`;

interface PortOptions extends DialectOptions {
  readonly to: string;
  readonly program?: string;
  readonly output?: string;
}

function targetNames(): string {
  return portTargets()
    .map(({ name }) => name)
    .join(', ');
}

function targetNamed(wanted: string): Dialect {
  const target = portTargets().find(({ name }) => name === wanted);
  if (!target) throw new UsageError(visible(`cannot port to ${wanted}: --to takes ${targetNames()}`));
  return target;
}

/** A listing in the dialect that was given, or else in the one that reads it best. */
function sourceFor(listing: Listing, { dialect }: DialectOptions): Program {
  return dialect ? parseProgram(listing, DIALECTS[dialect]) : sourceProgram(listing);
}

/** One row for each kind of change, with its lines, and then one for each problem. */
function summary({ changes, problems }: Ported): string[] {
  const linesOf = new Map<string, Set<number>>();
  for (const { line, text } of changes) linesOf.set(text, (linesOf.get(text) ?? new Set()).add(line));
  return [
    ...[...linesOf].map(([text, lines]) => `  ${[...lines].join(', ')}: ${text}`),
    ...problems.map(({ line, text }) => `basic: line ${line} is not ported: ${text}`),
  ];
}

/** Ports a program, and lists the changes on standard error. */
function portAndReport(source: Program, target: Dialect): Ported {
  const ported = port(source, target);
  const { title } = source.dialect;
  const heading =
    source.dialect.name !== target.name || ported.changes.length > 0
      ? `porting from ${title} to ${target.title}${ported.changes.length > 0 ? ':' : ' changes no line'}`
      : `the listing is ${title} already`;
  process.stderr.write(visible(`${[`basic: ${heading}`, ...summary(ported)].join('\n')}\n`));
  return ported;
}

function portFile(file: string, options: PortOptions): void {
  const target = targetNamed(options.to);
  const listing = loadListing(file, { program: options.program });
  const ported = portAndReport(sourceFor(listing, options), target);
  saveListing(ported.listing, ported.listing.lines, target, options.output);
  if (ported.problems.length > 0) process.exitCode = EXIT.error;
}

export function addPortCommand(program: Command): void {
  program
    .command('port')
    .description('rewrite a listing for the Commodore PET or a machine with its language')
    .argument('<file>', 'a text listing, or the name of a bundled program; - for standard input')
    .addOption(dialectOption('which BASIC it is now'))
    .addOption(new Option('--to <dialect>', `which BASIC it becomes: ${targetNames()}`).default(portTargets()[0].name))
    .addOption(new Option('--pet', 'short for --to pet').conflicts('to'))
    .addOption(programOption())
    .addOption(outputOption())
    .addHelpText('after', EXAMPLES)
    .action(portFile);
}

/** The listing, ported in memory. */
export function portedProgram(listing: Listing, target: Dialect): Program {
  return parseProgram(portAndReport(sourceProgram(listing), target).listing, target);
}

/** The program that `--port` runs. There `--dialect` names the target. */
export function loadPorted(file: string, options: RunOptions): Program {
  const target = options.dialect ? DIALECTS[options.dialect] : portTargets()[0];
  if (!target.portTarget) {
    throw new UsageError(
      `--port rewrites a listing for ${targetNames()}, and not for ${target.name}; leave out one of the two flags`,
    );
  }
  return portedProgram(loadListing(file, options), target);
}
