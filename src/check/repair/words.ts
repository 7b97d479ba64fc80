import type { TokenType } from 'chevrotain';
import type { Dialect } from '../../interpreter/dialect.ts';
import type { Program } from '../../interpreter/program.ts';
import {
  CommandName,
  DataText,
  Digits,
  FunctionName,
  KEY,
  Name,
  Quoted,
  Remark,
  Stray,
  type Token,
} from '../../syntax/tokens.ts';
import type { Span } from '../../syntax/tree.ts';
import { capitals } from '../../syntax/words.ts';
import type { Edit } from '../edit.ts';
import { type Facts, isClosed } from '../facts.ts';

/** A token, as the model of lines sees it. */
export interface Word {
  /** Words of a kind can stand in the same places. It is in lower case, or else is a keyword or a symbol. */
  readonly kind: string;
  /** In capitals, with no blanks. Of a string, a remark or `DATA` it is only what opens it. */
  readonly text: string;
  /** The cost of the free text that follows the opening. */
  readonly content?: number;
}

export type PlacedWord = Word & Span;

/** A line as it stands, or as it would be after some edits. */
export interface Reading extends Facts {
  readonly words: readonly PlacedWord[];
  readonly edits: readonly Edit[];
}

// biome-ignore format: a table
const GROUPS: Readonly<Record<string, string>> = {
  '<': 'compare', '>': 'compare', '<>': 'compare', '<=': 'compare', '>=': 'compare', '<=>': 'compare', '==': 'compare',
  '#': 'compare', '*': 'times', '/': 'times', '^': 'times', MOD: 'times', MIN: 'times', MAX: 'times', '&': '+',
  AND: 'logic', OR: 'logic', XOR: 'logic', EQV: 'logic', IMP: 'logic', '[': '(', ']': ')', 'TAB(': 'tab', 'SPC(': 'tab',
  '!': 'remark', REM: 'remark', 'GO SUB': 'GO TO',
};

export const TEXT_KINDS = new Set(['string', 'remark', 'DATA']);
export const NAME_KINDS = new Set(['name', 'name$', 'array', 'array$']);

/** The kind of a keyword, symbol, function or command. */
export function kindOf(type: TokenType, meaning: string, { functions, commands }: Dialect): string {
  if (type === CommandName) return commands[meaning].forms.some(({ types }) => types === '') ? 'command' : 'command+';
  if (type !== FunctionName) return GROUPS[meaning] ?? meaning;
  const { takes, gives } = functions[meaning];
  return (takes.every((form) => form === '') ? 'constant' : 'function') + (gives === 'string' ? '$' : '');
}

export function nameWord(text: string, isArray: boolean): Word {
  return { kind: (isArray ? 'array' : 'name') + (text.endsWith('$') ? '$' : ''), text };
}

/** The cost of one character of prose. */
export function proseCost(text: string, at: number): number {
  const character = text[at];
  if (character === text[at - 1]) return 1.5;
  if (character === ' ' || (character >= 'A' && character <= 'Z') || (character >= 'a' && character <= 'z')) return 2.8;
  if ('0123456789.,'.includes(character)) return 3.8;
  return character === ';' || character === '$' || character > '~' ? 7 : 5;
}

/** The cost of a remark's text, of `DATA` items, or of what a string holds. */
export function contentCost(kind: string, text: string, start: number, end: number): number {
  let cost = kind === 'remark' && /^[^ *]/.test(text.charAt(start)) ? 5 : 2;
  for (let at = start; at < end; at++) cost += kind === 'DATA' && /[\d,]/.test(text[at]) ? 2.2 : proseCost(text, at);
  return cost;
}

export function openStringCost({ leavesStringsOpen }: Dialect): number {
  return leavesStringsOpen ? 3 : 9;
}

function wordOf(token: Token, next: Token | undefined, text: string, dialect: Dialect): Word {
  const { tokenType: type, payload, image, startOffset, textOffset, endOffset } = token;
  const written = capitals(image).replaceAll(' ', '');
  if (type === Name) return nameWord(written, next?.tokenType === KEY['('] || next?.tokenType === KEY['[']);
  if (type === Digits) return { kind: 'number', text: written };
  if (type === Stray) return { kind: 'stray', text: written };
  if (type === Quoted) {
    const content = contentCost('string', text, startOffset + 1, endOffset - Number(isClosed(image)));
    return { kind: 'string', text: image[0], content: content + (isClosed(image) ? 0 : openStringCost(dialect)) };
  }
  if (type !== DataText && type !== Remark && type !== KEY.REM)
    return { kind: kindOf(type, payload, dialect), text: written };
  const kind = type === DataText ? 'DATA' : 'remark';
  const opening = capitals(text.slice(startOffset, textOffset)).trim();
  return { kind, text: opening, content: contentCost(kind, text, textOffset, endOffset) };
}

export function readingOf(facts: Facts, { parser, dialect }: Program, edits: readonly Edit[] = []): Reading {
  const { line, nodes } = facts;
  const references = nodes.flatMap(({ kind, start }) => (kind === 'line' ? start : []));
  const words = parser.tokens(line.text).map((token, at, tokens) => {
    const { kind, text, content } = wordOf(token, tokens[at + 1], line.text, dialect);
    const isLine = kind === 'number' && references.includes(token.startOffset);
    return { kind: isLine ? 'line' : kind, text, content, start: token.startOffset, end: token.endOffset };
  });
  return { ...facts, words, edits };
}
