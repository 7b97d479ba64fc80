import { allNodes, isStatement } from '../../analysis/nodes.ts';
import type { Program } from '../../interpreter/program.ts';
import type { Position, SourceLine } from '../../listing/listing.ts';
import { numberSpan } from '../../listing/written-number.ts';
import { effectsOf } from '../../syntax/effects.ts';
import { highlight } from '../../syntax/highlight.ts';
import type { Token } from '../../syntax/tokens.ts';
import { KEY, Name } from '../../syntax/tokens.ts';
import { type Span, significantPart } from '../../syntax/tree.ts';
import { type Range, rangeOf } from '../finding.ts';
import { cursorAt, spanAt } from './cursor.ts';

/** One place at which a listing names a line, a variable, an array or a function of its own. */
export interface Mention extends Span {
  readonly line: SourceLine;
  readonly kind: 'line' | 'variable' | 'array' | 'function';
  /** What the machine tells it from others of its kind by. A function's has no `FN`. */
  readonly name: string;
  /** A line's own number, a `DEF` and a `DIM` define. */
  readonly role: 'defines' | 'sets' | 'uses';
}

export interface Occurrence extends Range {
  readonly role: Mention['role'];
}

export function isSameSymbol(a: Mention, b: Mention): boolean {
  return a.kind === b.kind && a.name === b.name;
}

function kindByNeighbours(before?: Token, after?: Token): Mention['kind'] {
  if (before?.tokenType === KEY.FN) return 'function';
  return after?.tokenType === KEY['('] || after?.tokenType === KEY['['] ? 'array' : 'variable';
}

/** Names are found among the tokens, since a broken statement has no tree. Where there is one, it knows better. */
function mentionsIn({ parser, dialect }: Program, line: SourceLine): Mention[] {
  const kinds = new Map<number, Mention['kind']>();
  const roles = new Map<number, Mention['role']>();
  for (const node of allNodes(parser.statements(line.text))) {
    if (node.kind === 'variable' || node.kind === 'array') kinds.set(node.start, node.kind);
    if (!isStatement(node)) continue;
    const { sets, declares } = effectsOf(node);
    for (const { start } of sets) roles.set(start, 'sets');
    for (const { start } of declares) roles.set(start, node.kind === 'dim' ? 'defines' : 'sets');
  }
  const tokens = parser.tokens(line.text);
  const lineStarts = new Set(highlight(tokens).flatMap((span) => (span.class === 'line' ? span.start : [])));
  const inText = tokens.flatMap(({ tokenType, payload, image, startOffset: start }, at): Mention | [] => {
    // A machine that skips blanks counts those after a word as part of it.
    const end = start + image.trimEnd().length;
    if (lineStarts.has(start)) return { line, start, end, kind: 'line', name: String(Number(payload)), role: 'uses' };
    if (tokenType !== Name) return [];
    const guess = kindByNeighbours(tokens[at - 1], tokens[at + 1]);
    const kind = guess === 'function' ? guess : (kinds.get(start) ?? guess);
    const name = dialect.features.has('two-letter-names') ? significantPart(payload) : payload;
    const isDefined = kind === 'function' && tokens[at - 2]?.tokenType === KEY.DEF;
    return { line, start, end, kind, name, role: isDefined ? 'defines' : (roles.get(start) ?? 'uses') };
  });
  return [{ line, ...numberSpan(line), kind: 'line', name: String(line.number), role: 'defines' }, ...inText];
}

const known = new WeakMap<Program, Mention[]>();

/** In the order of the file. */
export function allMentions(program: Program): Mention[] {
  const mentions = known.get(program) ?? program.listing.lines.flatMap((line) => mentionsIn(program, line));
  known.set(program, mentions);
  return mentions;
}

/** On the `FN` of a function, it is the function. */
export function mentionAt(program: Program, position: Position): Mention | undefined {
  const cursor = cursorAt(program, position);
  if (!cursor) return undefined;
  const { line, offset } = cursor;
  const token = program.parser.tokens(line.text).find(({ endOffset }) => offset < endOffset);
  const mentions = mentionsIn(program, line);
  if (token?.tokenType !== KEY.FN || offset < token.startOffset) return spanAt(mentions, offset);
  return mentions.find(({ kind, start }) => kind === 'function' && start > offset);
}

export function mentionsLike(program: Program, mention: Mention): Mention[] {
  return allMentions(program).filter((other) => isSameSymbol(other, mention));
}

/** Of two lines with one number, the machine keeps the later. A variable starts where it is first set. */
export function definitionsOf(program: Program, mention: Mention): Mention[] {
  const mentions = mentionsLike(program, mention);
  const defining = mentions.filter(({ role }) => role === 'defines');
  if (mention.kind === 'line') return defining.slice(-1);
  return defining.length > 0 ? defining : mentions.filter(({ role }) => role === 'sets').slice(0, 1);
}

function placeOf(mention: Mention): Occurrence {
  return { ...rangeOf(mention.line, mention), role: mention.role };
}

/** The line that a jump goes to, a function's `DEF`, an array's `DIM`, or where a variable is first set. */
export function definitions(program: Program, position: Position): Range[] {
  const mention = mentionAt(program, position);
  return mention ? definitionsOf(program, mention).map(placeOf) : [];
}

/** Every place that names the same line, variable, array or function. */
export function occurrences(program: Program, position: Position): Occurrence[] {
  const mention = mentionAt(program, position);
  return mention ? mentionsLike(program, mention).map(placeOf) : [];
}

export function isSystemVariable({ dialect }: Program, { kind, name }: Mention): boolean {
  return kind === 'variable' && Object.hasOwn(dialect.systemVariables, name);
}

export function spellingOf({ line, start, end }: Mention): string {
  return line.text.slice(start, end);
}
