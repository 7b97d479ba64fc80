import type { Dialect } from '../../interpreter/dialect.ts';
import type { Program } from '../../interpreter/program.ts';
import type { Position } from '../../listing/listing.ts';
import { highlight } from '../../syntax/highlight.ts';
import { Quoted } from '../../syntax/tokens.ts';
import { isClosed } from '../facts.ts';
import type { Range } from '../finding.ts';
import { type Cursor, cursorAt } from './cursor.ts';
import { allMentions, spellingOf } from './symbols.ts';

export interface Completion {
  /** The text to insert. */
  readonly label: string;
  readonly kind: 'keyword' | 'function' | 'variable' | 'key';
  readonly meaning?: string;
}

/** The range is what an item replaces. The items are not narrowed to what has been typed: editors do that. */
export interface Completions extends Range {
  readonly items: readonly Completion[];
}

function keywordsOf({ keywords, commands, functions, synonyms, reference }: Dialect): Completion[] {
  const meanings = reference?.().keywords ?? {};
  const spellings = [...keywords, ...Object.keys(commands), ...Object.keys(functions), ...Object.keys(synonyms)];
  const items = spellings
    .filter((spelling) => /^[A-Zπ]/.test(spelling))
    .map((spelling): Completion => {
      const standard = synonyms[spelling] ?? spelling;
      // The blank in these is allowed, but unusual.
      const label = spelling.replace(/\b(GO|FN) /, '$1');
      return { label, kind: standard in functions ? 'function' : 'keyword', meaning: meanings[standard] };
    });
  return [...new Map(items.map((item) => [item.label, item])).values()];
}

/** The listing's own names, but for the one that is being typed. */
function namesIn(program: Program, { line, offset }: Cursor): Completion[] {
  const labels = allMentions(program)
    .filter((each) => each.kind !== 'line' && !(each.line === line && each.start <= offset && offset <= each.end))
    .filter(({ name }) => !Object.hasOwn(program.dialect.systemVariables, name))
    .map((each) => (each.kind === 'function' ? 'FN' : '') + spellingOf(each).toUpperCase());
  return [...new Set(labels)].map((label) => ({ label, kind: 'variable' }));
}

/** What can be typed at a position: keywords and names in code, and the names of keys after a brace in a string. */
export function completions(program: Program, position: Position): Completions | undefined {
  const cursor = cursorAt(program, position);
  if (!cursor || cursor.offset < 0) return undefined;
  const { line, offset } = cursor;
  const before = line.text.slice(0, offset).padEnd(offset);
  const around = (typed: string, items: Completion[], following = 0): Completions => {
    const { row, column } = position;
    return { row, column: Math.max(1, column - typed.length), endRow: row, endColumn: column + following, items };
  };
  const tokens = program.parser.tokens(before);
  const last = tokens.at(-1);
  const isInString = last?.tokenType === Quoted && !isClosed(last.image);
  // A keyword that opens a remark or DATA is complete.
  const isInText = last && (last.textOffset < last.endOffset || highlight([last])[0].class === 'remark');
  if (isInString || isInText) {
    const [typed] = /\{[^{}"]*$/.exec(before) ?? [];
    const keys = program.dialect.reference?.().keys;
    if (!typed || !keys) return undefined;
    const items = keys.map(([label, meaning]): Completion => ({ label, kind: 'key', meaning }));
    return around(typed, items, /^[^{}"]*\}/.exec(line.text.slice(offset))?.[0].length);
  }
  const items = [...keywordsOf(program.dialect), ...namesIn(program, cursor)];
  // In `FORI=1TOLE` only `LE` is being typed, whereas all of `RESTO` is, although it ends in a keyword.
  const tails = tokens
    .map(({ startOffset }) => before.slice(startOffset))
    .filter((tail) => /^[A-Z][\w$%#]*$/i.test(tail));
  const typed =
    tails.find((tail) => items.some(({ label }) => label.startsWith(tail.toUpperCase()))) ?? tails.at(-1) ?? '';
  const isLowerCase = /^[a-z]/.test(typed || line.text);
  return around(typed, isLowerCase ? items.map((item) => ({ ...item, label: item.label.toLowerCase() })) : items);
}
