import { allNodes, constantOf } from '../../analysis/nodes.ts';
import type { Dialect } from '../../interpreter/dialect.ts';
import type { Program } from '../../interpreter/program.ts';
import { type Position, visible } from '../../listing/listing.ts';
import type { Token } from '../../syntax/tokens.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark } from '../../syntax/tokens.ts';
import { type Span, typeOfName } from '../../syntax/tree.ts';
import { vocabularyOf } from '../../syntax/vocabulary.ts';
import { type Range, rangeOf } from '../finding.ts';
import { addressIn, describeAddress } from './addresses.ts';
import { type Cursor, cursorAt, spanAt } from './cursor.ts';
import { definitionsOf, isSystemVariable, type Mention, mentionAt, mentionsLike, spellingOf } from './symbols.ts';

export interface Hover extends Range {
  /** Plain text, which may quote the listing. A blank line parts its paragraphs. */
  readonly text: string;
}

type Note = Span & { readonly text: string | undefined };

const MOST_LINES_NAMED = 12;

function linesOf(mentions: readonly Mention[]): string {
  const numbers = [...new Set(mentions.map(({ line }) => line.number))];
  const more = numbers.length > MOST_LINES_NAMED ? ` and ${numbers.length - MOST_LINES_NAMED} more` : '';
  return `line${numbers.length > 1 ? 's' : ''} ${numbers.slice(0, MOST_LINES_NAMED).join(', ')}${more}`;
}

function describeSymbol(program: Program, mention: Mention): string | undefined {
  const { kind, name, role } = mention;
  const mentions = mentionsLike(program, mention);
  if (kind === 'line' && role === 'defines') {
    const jumps = mentions.filter((each) => each.role === 'uses');
    return jumps.length > 0 ? `Line ${name} is named in ${linesOf(jumps)}.` : undefined;
  }
  if (kind === 'line' || kind === 'function') {
    const line = definitionsOf(program, mention)[0]?.line;
    return line ? `${line.number} ${line.text}` : `There is no ${kind === 'line' ? 'line ' : 'DEF FN'}${name}.`;
  }
  if (isSystemVariable(program, mention)) return program.dialect.reference?.().keywords[name];
  const [dims, sets] = ['defines', 'sets'].map((wanted) => mentions.filter((each) => each.role === wanted));
  const spellings = [...new Set(mentions.map((each) => spellingOf(each).toUpperCase()))];
  return [
    `${spellings.join(' = ')}: ${typeOfName(name)} ${kind}`,
    ...(dims.length > 0 ? [`dimensioned in ${linesOf(dims)}`] : []),
    sets.length > 0 ? `set in ${linesOf(sets)}.` : 'never set.',
  ].join(', ');
}

function describeKey({ charset, reference }: Dialect, key: string): string | undefined {
  const found = reference?.().keys?.find(([spelling]) => (charset?.keysOf(spelling) ?? spelling) === key);
  return found && `${found[0]} is CHR$(${key.charCodeAt(0)}): ${found[1].replace(/\.?$/, '.')}`;
}

/** The keys that a string names in braces, and those that `CHR$` gives. */
function keyNotes({ dialect, parser }: Program, { line }: Cursor): Note[] {
  const escapes = [...line.text.matchAll(/\{[^{}"]+\}/g)].map(({ 0: written, index: start }) => {
    const keys = new Set(dialect.charset?.keysOf(written));
    return { start, end: start + written.length, key: keys.size === 1 ? [...keys][0] : '' };
  });
  const codes = allNodes(parser.statements(line.text)).flatMap((node) => {
    const code = node.kind === 'call' && node.name === 'CHR$' && node.args[0] && constantOf(node.args[0]);
    return code ? { start: node.start, end: node.end, key: String.fromCharCode(code) } : [];
  });
  return [...escapes, ...codes].map(({ start, end, key }) => ({ start, end, text: describeKey(dialect, key) }));
}

/** A token of a remark or of `DATA` holds its text too, and only its keyword has a meaning. */
function keywordNote({ dialect }: Program, token: Token): Note {
  const { tokenType: type, startOffset: start, textOffset: end, payload, image } = token;
  const written = vocabularyOf(dialect).get(image.slice(0, end - start).toUpperCase())?.meaning;
  const opensText = type === KEY.REM || type === KEY.DEFINT || type === Remark;
  const keyword = type === DataText ? 'DATA' : opensText ? (written ?? 'REM') : payload;
  const isValue = type === Name || type === Digits || type === Quoted;
  return { start, end, text: isValue ? undefined : dialect.reference?.().keywords[keyword] };
}

/** An address is named on itself, and on the keyword before it. */
function addressNote(program: Program, { line, offset }: Cursor): Note | undefined {
  for (const node of allNodes(program.parser.statements(line.text)).reverse()) {
    const address = addressIn(node);
    if (address && node.start <= offset && offset < address.end)
      return { start: address.start, end: address.end, text: describeAddress(program, address) };
  }
  return undefined;
}

/** What the word at a position means on the program's machine. */
export function hover(program: Program, position: Position): Hover | undefined {
  const cursor = cursorAt(program, position);
  if (!cursor) return undefined;
  const holds = ({ start, end }: Span): boolean => start <= cursor.offset && cursor.offset < end;
  const token = program.parser
    .tokens(cursor.line.text)
    .find(({ startOffset: start, textOffset: end }) => holds({ start, end }));
  const keyword = token && keywordNote(program, token);
  const mention = keyword?.text && token?.tokenType !== KEY.FN ? undefined : mentionAt(program, position);
  const notes = [
    mention ? { ...mention, text: describeSymbol(program, mention) } : keyword,
    spanAt(keyNotes(program, cursor), cursor.offset),
    addressNote(program, cursor),
  ].filter((note): note is Note => note?.text !== undefined);
  if (notes.length === 0) return undefined;
  return { ...rangeOf(cursor.line, notes[0]), text: visible(notes.map(({ text }) => text).join('\n\n')) };
}
