import type { Command } from 'commander';
import { hostOf } from '../hardware/host.ts';
import { Session } from '../session/index.ts';
import { hasScreen } from '../terminal/terminal.ts';
import { Dialogue } from './debug/dialogue.ts';
import { FullScreen } from './debug/full-screen.ts';
import type { Setting } from './debug/setting.ts';
import { UsageError } from './exit.ts';
import { listingPath } from './files.ts';
import { Captures } from './host/captures.ts';
import { openFolder, saveFiles } from './host/data-files.ts';
import { loadProgram } from './load-program.ts';
import { addRunOptions, type RunOptions, sessionOptions } from './run-options.ts';

export interface DebugOptions extends RunOptions {
  readonly plain?: boolean;
}

const EXAMPLES = `
Examples:
  basic debug minefield                   step through the bundled game
  basic debug game.bas --seed 7 --plain   a repeatable run, line by line
  printf 'break 620\\ncontinue\\nvars\\n' | basic debug game.bas`;

export async function debug(file: string, options: DebugOptions): Promise<void> {
  if (file === '-')
    throw new UsageError('the debugger takes its commands from standard input, so the listing must be a file');
  const program = await loadProgram(file, options);
  const { dialect } = program;
  const files = openFolder(listingPath(file), dialect, options);
  const captures = new Captures(options);
  const isFullScreen = hasScreen() && !options.plain;
  const setting: Setting = {
    file,
    dialect,
    start: (keyboard, { write, note, trace }) =>
      new Session(program, hostOf(keyboard, { files, write, note }), {
        ...sessionOptions(options, dialect, isFullScreen && dialect.screen !== undefined),
        history: true,
        onTrace: trace,
        onSound: captures.onSound,
      }),
    saveFiles: () => saveFiles(files),
  };
  const view = isFullScreen ? new FullScreen(setting) : new Dialogue(setting);
  captures.require(view.session);
  const status = await view.serve();
  await captures.write(view.session);
  process.exitCode ||= status;
}

export function addDebugCommand(program: Command): void {
  addRunOptions(program.command('debug'))
    .description('step through a listing, forwards and backwards')
    .argument('<file>', 'a text listing, a .prg, or the name of a bundled program')
    .option('--plain', 'a line-by-line dialogue, as on a pipe, in place of the full screen')
    .addHelpText('after', EXAMPLES)
    .action(debug);
}
