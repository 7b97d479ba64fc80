import type { Command } from 'commander';
import { Session } from '../session/index.ts';
import type { DebugOptions } from './debug.ts';
import { listingPath } from './files.ts';
import { ProcessHost } from './host/process-host.ts';
import { loadProgram } from './load-program.ts';
import { exitStatusOf, helpFor } from './outcome.ts';
import { addRunOptions } from './run-options.ts';

const EXAMPLES = `
Examples:
  basic run minefield                   play the bundled game
  basic run game.bas --dialect pet      run a listing on the Commodore PET
  basic run minefield --pet --port      port it to the PET first
  basic run game.bas --seed 7 < moves   repeat a run, with answers from a file`;

async function run(file: string, options: DebugOptions & { readonly step?: boolean }): Promise<void> {
  if (options.step) return (await import('./debug.ts')).debug(file, { ...options, trace: true });
  const program = await loadProgram(file, options);
  const host = new ProcessHost(
    program.dialect,
    listingPath(file),
    options,
    (world, settings) => new Session(program, world, settings),
  );
  await host.complete(host.session.run(), (arrival) => {
    process.exitCode ||= exitStatusOf(arrival, host.session);
    return helpFor(arrival, host.session, file);
  });
}

export function addRunCommand(program: Command): void {
  addRunOptions(program.command('run'))
    .description('run a listing, or a program from a disk or tape')
    .argument('<file>', 'a text listing, a .prg, a disk or tape image, or the name of a bundled program')
    .option('--step', 'open the debugger, with the trace on')
    .option('--plain', 'with --step, a line-by-line dialogue in place of the full screen')
    .addHelpText('after', EXAMPLES)
    .action(run);
}
