import { excerpt, type SourceLine } from '../../listing/listing.ts';
import type { Rewritten } from '../../listing/rewrite.ts';
import { detectDialect } from '../../machines/detect.ts';
import { readListing } from '../../machines/read.ts';
import { rewrite } from '../../machines/write.ts';
import { port, portTargets, sourceProgram } from '../../port/index.ts';
import { renumber } from '../../port/renumber.ts';
import { parseProgram } from '../../session/index.ts';
import type { ListingDocument } from './document.ts';
import { refusal } from './workspace.ts';

/** The new text, with sentences on what the user should look at. */
type Command = (document: ListingDocument, argument: unknown) => Rewritten;

function rewritten({ listing }: ListingDocument, lines: readonly SourceLine[], notes: readonly string[]): Rewritten {
  const result = rewrite(listing, lines);
  return { ...result, notes: [...notes, ...result.notes] };
}

function sentenceOf({ line, message }: { line?: SourceLine; message: string }): string {
  return `${line ? `Line ${line.number}: ` : ''}${message}.`;
}

const renumberLines: Command = (document, argument) => {
  const { start, step, range } = (argument ?? {}) as NonNullable<Parameters<typeof renumber>[1]>;
  const isWhole = (number: number, least = 0): boolean => Number.isInteger(number) && number >= least;
  const isRange = range === undefined || (Array.isArray(range) && isWhole(range[0]) && isWhole(range[1]));
  if (!isWhole(start ?? 0) || !isWhole(step ?? 1, 1) || !isRange)
    throw refusal('Renumbering takes whole numbers: a start from 0, a step from 1, and a range of two.');
  const { lines, obstacles, warnings } = renumber(parseProgram(document.listing, document.dialect), {
    start,
    step,
    range,
  });
  if (obstacles.length > 0) throw refusal(`Nothing was renumbered. ${obstacles.slice(0, 3).map(sentenceOf).join(' ')}`);
  return rewritten(document, lines, warnings.map(sentenceOf));
};

const portLines: Command = (document, name) => {
  const { listing, setDialect } = document;
  const target = portTargets().find((each) => each.name === name);
  if (!target) throw refusal(`A listing cannot be ported to "${excerpt(String(name))}".`);
  const ported = port(setDialect ? parseProgram(listing, setDialect) : sourceProgram(listing), target);
  const problems = ported.problems.map(({ line, text }) => `Line ${line} is not ported: ${text}.`);
  const result = rewritten(document, ported.listing.lines, problems);
  const reader = setDialect ?? detectDialect(readListing(result.text)).dialect;
  if (reader.name === target.name) return result;
  return {
    ...result,
    notes: [...result.notes, `The file is still read as ${reader.name}: set its dialect to ${name}.`],
  };
};

/** Each takes the address of a file, and then its own argument. */
export const COMMANDS: ReadonlyMap<string, Command> = new Map([
  ['basic.renumber', renumberLines],
  ['basic.port', portLines],
]);
