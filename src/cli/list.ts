import type { Command } from 'commander';
import { casingOf } from '../listing/crunch.ts';
import { typedIn } from '../listing/listing.ts';
import { asPetLists } from '../listing/prg.ts';
import { emitListing, loadListing } from './files.ts';

const EXAMPLES = `
Examples:
  basic list game.prg               print a Commodore program as text
  basic list game.bas -o game.prg   tokenise a listing for a PET or an emulator`;

export function addListCommand(program: Command): void {
  program
    .command('list')
    .description('print a listing or a .prg as clean text, or turn one into the other')
    .argument('<file>', 'a text listing or a Commodore .prg; - for standard input')
    .option('-o, --output <file>', 'write to this file, tokenised if its name ends in .prg')
    .option('--pet', 'list it as a PET would store it')
    .addHelpText('after', EXAMPLES)
    .action((file: string, options: { output?: string; pet?: boolean }): void => {
      const { lines, layout } = loadListing(file);
      const kept = layout?.asListed ? lines : typedIn(lines);
      emitListing(options.pet ? asPetLists(kept, casingOf(lines), layout) : kept, options.output, layout);
    });
}
