import type { Command } from 'commander';
import { bytesOf } from '../hardware/bytes.ts';
import { heldLines, type Layout, type Listing, type SourceLine } from '../listing/listing.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS, type Dialect } from '../machines/index.ts';
import { readMedium } from '../machines/read.ts';
import { relocated } from '../machines/write.ts';
import { parseProgram } from '../session/index.ts';
import { addDialectOptions, type DialectOptions } from './dialect-option.ts';
import { loadBytes, loadListing, print, saveListing } from './files.ts';
import { outputOption, programOption } from './flags.ts';

const EXAMPLES = `
Examples:
  basic list game.prg               print a Commodore program as text
  basic list game.bas --pet         print it as a PET would list it
  basic list game.bas -o game.prg   tokenise it for its machine or an emulator
  basic list games.d64              show a disk's directory`;

interface ListOptions extends DialectOptions {
  readonly output?: string;
  readonly program?: string;
}

/** The lines as the machine stores them: in capitals, with its spelling of keywords and ours of escapes. */
function asStored(listing: Listing, dialect: Dialect): readonly SourceLine[] {
  // With no text to show a habit, a tokeniser writes in the plain way.
  const plain = dialect.tokeniser?.([], listing.layout?.extension);
  // A machine with no character set of its own has no escapes either.
  if (!plain || !dialect.charset) return heldLines(listing);
  return parseProgram(listing, dialect).lines.map((line) => ({
    ...line,
    prefix: `${line.number} `,
    text: plain.text(bytesOf(line.stored ?? '')),
  }));
}

/** Where the lines alone would be taken for another machine's, a text must say its address. */
function layoutOf({ layout }: Listing, lines: readonly SourceLine[]): Layout | undefined {
  if (!layout || layout.statesAddress) return layout;
  const addresses = detectDialect({ lines, tokenised: false, notes: [] }).dialect.loadAddresses?.(lines);
  return { ...layout, statesAddress: addresses && !addresses.includes(layout.address) };
}

function listFile(path: string, options: ListOptions): void {
  const file = loadBytes(path);
  const medium = (options.program ?? options.output) === undefined && readMedium(file.bytes, file.name);
  if (medium) return print(`${medium.directory().join('\n')}\n`);
  const read = loadListing(path, options, file);
  const dialect = options.dialect ? DIALECTS[options.dialect] : detectDialect(read).dialect;
  const listing = relocated(read, dialect);
  const lines = options.dialect ? asStored(listing, dialect) : heldLines(listing);
  // Without its source, a listing is written clean.
  saveListing({ ...listing, source: undefined, layout: layoutOf(listing, lines) }, lines, dialect, options.output);
}

export function addListCommand(program: Command): void {
  addDialectOptions(program.command('list'))
    .description('print a listing or a tokenised program as clean text, or turn one into the other')
    .argument('<file>', 'a text listing, a tokenised program, a disk or a tape; - for standard input')
    .addOption(outputOption())
    .addOption(programOption())
    .addHelpText('after', EXAMPLES)
    .action(listFile);
}
