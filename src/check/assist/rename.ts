import type { Program } from '../../interpreter/program.ts';
import { excerpt, type Position, type SourceLine } from '../../listing/listing.ts';
import { Parser } from '../../syntax/parse.ts';
import { Digits, Name } from '../../syntax/tokens.ts';
import { typeOfName } from '../../syntax/tree.ts';
import { type Range, rangeOf } from '../finding.ts';
import { parseDamaged } from '../parse.ts';
import {
  allMentions,
  isSameSymbol,
  isSystemVariable,
  type Mention,
  mentionAt,
  mentionsLike,
  spellingOf,
} from './symbols.ts';

/** Why something cannot be renamed, or not to that name. */
export interface Refusal {
  readonly refusal: string;
}

function nameAt(program: Program, position: Position): Mention | Refusal {
  const mention = mentionAt(program, position);
  if (!mention) return { refusal: 'Only a variable, an array or a function of the listing can be renamed.' };
  if (mention.kind === 'line') return { refusal: 'A line gets another number by renumbering.' };
  return isSystemVariable(program, mention) ? { refusal: `${mention.name} belongs to the machine.` } : mention;
}

/** The name that `rename` would change. */
export function renamable(program: Program, position: Position): Range | Refusal {
  const mention = nameAt(program, position);
  return 'refusal' in mention ? mention : rangeOf(mention.line, mention);
}

function respelled(lines: readonly SourceLine[], mentions: readonly Mention[], spelling: string): SourceLine[] {
  const texts = new Map<SourceLine, string>();
  for (const { line, start, end } of mentions.toReversed()) {
    const text = texts.get(line) ?? line.text;
    // In a lower-case listing, a capital is a shifted key.
    const cased = /[A-Z]/.test(line.text.slice(start, end)) ? spelling : spelling.toLowerCase();
    texts.set(line, text.slice(0, start) + cased + text.slice(end));
  }
  return lines.map((line) => ({ ...line, text: texts.get(line) ?? line.text }));
}

/** Why the machine would not take a word for a name, even in a statement of its own. */
function faultInName({ dialect }: Program, spelling: string): string | undefined {
  const text = `${spelling}=0`;
  const tokens = new Parser(dialect, [{ number: 1, prefix: '', row: 1, text }]).tokens(text);
  const words = tokens.filter(({ startOffset }) => startOffset < spelling.length);
  const keyword = words.find(({ tokenType }) => tokenType !== Name && tokenType !== Digits);
  if (keyword) return `${spelling} hides the keyword ${text.slice(keyword.startOffset, keyword.textOffset)}.`;
  return words.length > 1 ? `${spelling} is too long for a name in ${dialect.title}.` : undefined;
}

/** The first line whose words would change, as when `IF F OR G` comes to hold `FOR`. */
function misreadLine(before: Program, after: Program): SourceLine | undefined {
  const wordsOf = ({ parser, listing }: Program, at: number): string =>
    parser
      .tokens(listing.lines[at].text)
      .map(({ tokenType, payload }) => (tokenType === Name ? tokenType.name : payload))
      .join('\n');
  return after.listing.lines.find((_, at) => wordsOf(before, at) !== wordsOf(after, at));
}

function faultInResult(before: Program, lines: SourceLine[], old: Mention, spelling: string): string | undefined {
  const after = parseDamaged({ ...before, listing: { ...before.listing, lines } });
  const misread = misreadLine(before, after);
  if (misread) return `In line ${misread.number}, ${spelling} and its neighbours would be read as other words.`;
  const [olds, news] = [allMentions(before), allMentions(after)];
  const renamed = news[olds.findIndex((each) => isSameSymbol(each, old))];
  const type = typeOfName(old.name);
  if (typeOfName(renamed.name) !== type) return `${spellingOf(old)} is of type ${type}, and ${spelling} is not.`;
  if (isSystemVariable(after, renamed)) return `${spelling} would be the machine's own ${renamed.name}.`;
  const other = olds.find((each, at) => !isSameSymbol(each, old) && isSameSymbol(news[at], renamed));
  if (!other) return undefined;
  return spellingOf(other).toUpperCase() === spelling
    ? `Line ${other.line.number} has a ${spelling} already.`
    : `${spelling} would be the same as ${spellingOf(other)} in line ${other.line.number}: only two letters of a name count.`;
}

/** The listing's lines with a name changed throughout. A `$` or `%` may be left off the new one, and so may `FN`. */
export function rename(program: Program, position: Position, newName: string): SourceLine[] | Refusal {
  const old = nameAt(program, position);
  if ('refusal' in old) return old;
  const given = newName.trim().toUpperCase();
  const bare = old.kind === 'function' ? given.replace(/^FN */, '') : given;
  if (!/^[A-Z][A-Z0-9]*[$%]?$/.test(bare))
    return { refusal: `"${excerpt(newName)}" is no name: one starts with a letter, and has only letters and digits.` };
  const spelling = /[$%]$/.test(bare) ? bare : bare + (/[$%]$/.exec(spellingOf(old))?.[0] ?? '');
  const lines = respelled(program.listing.lines, mentionsLike(program, old), spelling);
  const refusal = faultInName(program, spelling) ?? faultInResult(program, lines, old, spelling);
  return refusal ? { refusal } : lines;
}
