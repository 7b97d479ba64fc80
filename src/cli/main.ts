import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ListingError } from '../listing/listing.ts';
import { addCheckCommand } from './check.ts';
import { addDebugCommand } from './debug.ts';
import { EXIT, UsageError } from './exit.ts';
import { addListCommand } from './list.ts';
import { addMinesweeperCommand } from './minesweeper/command.ts';
import { addPortCommand } from './port.ts';
import { addRenumberCommand } from './renumber.ts';
import { addReplCommand, withDefaultCommand } from './repl.ts';
import { addRunCommand } from './run.ts';

const program = new Command('basic')
  .description('Runs, steps through and checks BASIC listings of the magazine type-in era.')
  .version(manifest.version)
  .exitOverride();

addRunCommand(program);
addDebugCommand(program);
addReplCommand(program);
addCheckCommand(program);
addPortCommand(program);
addListCommand(program);
addRenumberCommand(program);
addMinesweeperCommand(program);

function exitStatusFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  const expected = error instanceof UsageError || error instanceof ListingError;
  const message = error instanceof Error ? error.message : String(error);
  process.stderr.write(`basic: ${expected ? '' : 'internal error: '}${message}\n`);
  return EXIT.usage;
}

program.parseAsync(withDefaultCommand(process.argv)).catch((error: unknown) => {
  process.exitCode = exitStatusFor(error);
});
