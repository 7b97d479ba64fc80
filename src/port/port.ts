import { allNodes } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import { type Program, replacedLines } from '../interpreter/program.ts';
import { type Listing, ListingError, type SourceLine } from '../listing/listing.ts';
import { atLoadAddress } from '../machines/write.ts';
import { printStatements } from '../syntax/print.ts';
import { Digits, KEY, Quoted } from '../syntax/tokens.ts';
import type { Line } from '../syntax/tree.ts';
import { isLabel } from './build.ts';
import { Context, type LineNote, Unportable } from './context.ts';
import { portExpression } from './expressions.ts';
import { type Draft, Layout } from './layout.ts';
import { isTooLong, limitsExceeded, machineDependence, memoryOverflow } from './limits.ts';
import { faultIn, readAlike } from './reading.ts';
import { packRows } from './rows.ts';
import { Statements } from './statements.ts';
import { isPortSource, isPortTarget, type PortTarget } from './targets.ts';

/** Three times what the targets hold. Following every path takes time that grows with the square of the length. */
const MOST_CHARACTERS = 100_000;
/** Rewriting recurses, and a long sum is a deep tree. */
const MOST_NODES = 1000;
// biome-ignore format: a table
const RESPELLINGS: Readonly<Record<string, string>> = {
  '\\': '\\ becomes :', '**': '** becomes ^', '#': '# becomes <>', '[': 'square brackets become round', '&': '& becomes PRINT or +',
};

export interface Ported {
  /** With the ported lines, and at the target's load address if it has one. */
  readonly listing: Listing;
  readonly changes: readonly LineNote[];
  /** What could not be ported. Such a statement stays as it was. */
  readonly problems: readonly LineNote[];
}

/** How the signs that the target lacks are written, where no rule says so itself. */
function respellings({ text }: Line, { parser }: Program): string[] {
  return parser.tokens(text).flatMap(({ image, tokenType }) => {
    if (tokenType === Quoted) return image[0] === "'" ? 'single quotes become double' : [];
    if (tokenType === Digits) return Number.isNaN(Number(image)) ? 'a constant becomes a plain number' : [];
    return Object.hasOwn(RESPELLINGS, image) && (image !== '\\' || tokenType === KEY[':']) ? RESPELLINGS[image] : [];
  });
}

/** A line stays as it is if the target reads it just as it would read the ported text. */
function draftOf(line: Line, statements: Statements, context: Context): Draft {
  const { target, changes, problems } = context;
  const [noted, known] = [changes.length, problems.length];
  context.line = line;
  const fault =
    allNodes(line.statements).length > MOST_NODES
      ? 'The line is too complex'
      : faultIn(line.statements, context.source);
  if (fault) {
    problems.push({ line: line.number, text: fault });
    return { line, pieces: [], keptBefore: [] };
  }
  const pieces = statements.block(line.statements);
  const [first, ...others] = packRows(pieces, Infinity, context);
  const text = printStatements(first.statements);
  const hasLabels = first.labels.length > 0 || allNodes(first.statements).some(isLabel);
  const isOneLine = !hasLabels && others.every(({ statements }) => statements.length === 0);
  const isUntouched =
    problems.length > known && line.statements.length === 1 && text === printStatements(line.statements);
  const isAlike = isOneLine && (isUntouched || readAlike(line.text, text, context));
  if (isAlike && (isUntouched || !isTooLong(line, target)))
    return { line, pieces, keptBefore: others.flatMap(({ labels }) => labels) };
  if (isAlike || isTooLong({ ...line, text }, target))
    context.note(`a line of more than ${target.screen?.longestLine} characters is shortened`);
  for (const respelling of isAlike ? [] : respellings(line, context.program)) context.note(respelling);
  if (changes.length === noted)
    context.note(
      isOneLine ? "it takes the machine's spelling and spacing" : 'it is split where a skipped loop goes on',
    );
  return { line, pieces };
}

function rewritten(program: Program, target: PortTarget): Ported {
  const context: Context = new Context(program, target, (expression) => portExpression(expression, context));
  const statements = new Statements(context);
  const drafts = program.lines.map((line) => draftOf(line, statements, context));
  const kept = new Set(drafts.flatMap(({ line, keptBefore }) => (keptBefore ? line.number : [])));
  const arranged = new Layout(context).arrange(drafts);
  // Keywords in lower case would make every capital a shifted key.
  const mixesCase = target.tokeniser?.(arranged).isLowerCase;
  const lines = mixesCase ? arranged.map((line) => ({ ...line, text: line.text.toUpperCase() })) : arranged;
  const noting = (text: string, all: readonly SourceLine[]): LineNote[] =>
    all.map(({ number }) => ({ line: number, text }));
  const recased = lines.filter(({ text }, at) => text !== arranged[at].text);
  const changes = [
    ...context.changes.filter(({ line }) => !kept.has(line)),
    ...noting('a later line replaces one of the same number', replacedLines(program)),
    ...noting('lower case becomes capitals', recased),
  ];
  return {
    listing: { ...program.listing, lines },
    changes,
    problems: [...context.problems, ...limitsExceeded(lines, statements.arrays, context)],
  };
}

function portWhole(program: Program, target: PortTarget): Ported {
  const { dialect, lines } = program;
  // A tokenised program runs only from the address at which the target keeps its own.
  const listing = atLoadAddress(program.listing, target);
  const text = `the program moves to address ${listing.layout?.address}`;
  const changes = listing === program.listing ? [] : [{ line: lines[0].number, text }];
  if (dialect.name === target.name && listing === program.listing) return { listing, changes, problems: [] };
  const foreign = dialect.hasPortRules ? [] : machineDependence(program, target);
  // In the target's own language, the text must change only to get from a teletype to a screen editor.
  if (!dialect.hasPortRules && (dialect.screen || !target.screen)) {
    return { listing, changes, problems: [...foreign, ...memoryOverflow(lines, target)] };
  }
  if (lines.reduce((total, { text }) => total + text.length, 0) > MOST_CHARACTERS) {
    throw new Unportable(`a listing of more than ${MOST_CHARACTERS} characters is too long to port`);
  }
  const ported = rewritten({ ...program, listing }, target);
  return { ...ported, changes: [...changes, ...ported.changes], problems: [...ported.problems, ...foreign] };
}

/** Rewrites a program so that it does on the target what it did. Throws a `ListingError` if it cannot even try. */
export function port(program: Program, target: Dialect): Ported {
  if (!isPortTarget(target)) throw new ListingError(`cannot port to ${target.title}`);
  if (!isPortSource(program.dialect)) throw new ListingError(`cannot port from ${program.dialect.title}`);
  if (program.lines.length === 0) return { listing: program.listing, changes: [], problems: [] };
  const { listing, changes, problems } = portWhole(program, target);
  const byLine = (notes: readonly LineNote[]): LineNote[] => notes.toSorted((a, b) => a.line - b.line);
  return { listing, changes: byLine(changes), problems: byLine(problems) };
}
