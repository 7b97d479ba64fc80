import { readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Command } from 'commander';
import { writeText } from '../machines/write.ts';
import { gamePage } from '../web/game-page.ts';
import { HIGHEST_SEED, pack } from '../web/link.ts';
import { addDialectOptions } from './dialect-option.ts';
import { loadBytes, print, replaceFile } from './files.ts';
import { programOption, wholeNumber } from './flags.ts';
import { loadProgram } from './load-program.ts';
import type { RunOptions } from './run-options.ts';
import { webBuild } from './web.ts';

const EXAMPLES = `
Examples:
  basic export game.bas -o game.html                 a page to send to a friend
  basic export minefield --pet --port -o game.html   ported to the PET first`;

async function exportFile(
  file: string,
  options: RunOptions & { readonly output: string; readonly program?: string },
): Promise<void> {
  const { listing, dialect } = await loadProgram(file, options);
  const { name, base } = parse(file);
  const packed = pack({
    name: options.program ?? name,
    text: writeText(listing.lines, listing.layout),
    dialect: dialect.name,
    seed: options.seed,
    medium: listing.medium && { name: base, bytes: loadBytes(file).bytes },
  });
  const script = readFileSync(join(webBuild(), 'gameTemplate.js'), 'utf8');
  const page = gamePage(JSON.parse(script.slice(script.indexOf('=') + 1)), packed);
  if (options.output === '-') print(page);
  else replaceFile(options.output, page);
}

export function addExportCommand(program: Command): void {
  addDialectOptions(program.command('export'))
    .description('write one web page that plays a listing, with no network')
    .argument('<file>', 'a listing, a disk or a tape, or the name of a bundled program')
    .requiredOption('-o, --output <file>', 'the page to write, such as game.html')
    .option('--seed <n>', 'the same random numbers in every run', wholeNumber(0, HIGHEST_SEED))
    .option('--port', 'port the listing first, to the PET unless --dialect names another')
    .addOption(programOption())
    .addHelpText('after', EXAMPLES)
    .action(exportFile);
}
