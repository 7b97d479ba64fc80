import type { TokenType } from 'chevrotain';
import { type Casing, crunch, KEYWORDS } from '../listing/crunch.ts';
import type { Language } from './language.ts';
import { FunctionName, Name, Stray } from './tokens.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

/** A line as the machine sees it. */
export interface Prepared {
  /** In capitals outside strings. */
  readonly code: string;
  /** The same characters in their own case, from which strings, remarks and data are cut. */
  readonly verbatim: string;
  /** For each character, where it starts and ends in the line's text, if that is not just its index. */
  readonly starts?: readonly number[];
  readonly ends?: readonly number[];
}

export interface Found {
  readonly type: TokenType;
  readonly meaning: string;
  readonly end: number;
}

/** One of the ways in which text falls into keywords, symbols and names. */
export interface Words {
  prepare(text: string): Prepared;
  at(code: string, offset: number): Found;
}

const FIRST_TOKEN = 128;
const PI = 255;

function matchAt(pattern: RegExp, text: string, offset: number): string {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0] ?? '';
}

function nameOrStray(name: string, code: string, offset: number): Found {
  if (name) return { type: Name, meaning: name, end: offset + name.length };
  return { type: Stray, meaning: code.charAt(offset), end: offset + 1 };
}

function keywordAt(vocabulary: Vocabulary, code: string, offset: number): Found | undefined {
  const found = vocabulary.wordAt(code, offset);
  return found && { type: found.word.type, meaning: found.word.meaning, end: found.end };
}

/** Only ASCII letters change, so that every character keeps its place. */
function capitals(text: string): string {
  return text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
}

/** Leaves out every blank that is not inside a match of `kept`. */
function dropBlanks(text: string, kept: RegExp, offsetOf: (index: number) => number): Omit<Prepared, 'code'> {
  const starts: number[] = [];
  const ends: number[] = [];
  let verbatim = '';
  for (const { 0: piece, index } of text.matchAll(kept)) {
    verbatim += piece;
    for (let at = index; at < index + piece.length; at++) {
      starts.push(offsetOf(at));
      ends.push(offsetOf(at + 1));
    }
  }
  return { verbatim, starts, ends };
}

function crunchedWords(vocabulary: Vocabulary, casing: Casing): Words {
  const spellingOf = (byte: number): string => (byte === PI ? 'π' : (KEYWORDS[byte - FIRST_TOKEN] ?? ''));
  const tokenFor = (spelling: string): string => String.fromCharCode(FIRST_TOKEN + KEYWORDS.indexOf(spelling));
  const kept = new RegExp(`"[^"]*"?|${tokenFor('REM')}[^]*|${tokenFor('DATA')}(?:"[^"]*"?|[^:])*|[^ ]`, 'g');
  const [plus, minus] = ['+', '-'].map(tokenFor);
  const relations = new RegExp(`[${['<', '=', '>'].map(tokenFor).join('')}]+`, 'y');
  const name = /[A-Z][A-Z0-9]*[$%]?/y;
  return {
    prepare(text) {
      const { bytes, offsets } = crunch(text, casing);
      const prepared = dropBlanks(String.fromCharCode(...bytes), kept, (at) => offsets[at] ?? text.length);
      // The sign of an exponent has become a token too, and the ROM reads it back.
      return { ...prepared, code: prepared.verbatim.replaceAll(plus, '+').replaceAll(minus, '-') };
    },
    at(code, offset) {
      const byte = code.charCodeAt(offset);
      // The ROM takes <, = and > in any order, and in ASCII they sort as we spell them.
      const signs = [...matchAt(relations, code, offset)].map((sign) => spellingOf(sign.charCodeAt(0)));
      const spelling = signs.sort().join('') || (byte < FIRST_TOKEN ? code.charAt(offset) : spellingOf(byte));
      const word = vocabulary.get(spelling);
      if (word) return { type: word.type, meaning: word.meaning, end: offset + Math.max(1, signs.length) };
      return nameOrStray(matchAt(name, code, offset), code, offset);
    },
  };
}

function blanklessWords(vocabulary: Vocabulary): Words {
  const name = /[A-Z]\d?[$%]?/y;
  return {
    prepare(text) {
      const prepared = dropBlanks(text, /"[^"]*"?|'[^']*'?|[^ \t]/g, (at) => at);
      const code = prepared.verbatim.replace(/"[^"]*"?|'[^']*'?|([a-z]+)/g, (all, lower) =>
        lower ? capitals(all) : all,
      );
      return { ...prepared, code, verbatim: code };
    },
    at: (code, offset) => keywordAt(vocabulary, code, offset) ?? nameOrStray(matchAt(name, code, offset), code, offset),
  };
}

/** Words that are never names, even if the listing seems to assign to them. */
const RESERVED = /^(?:IF|THEN|ELSE|TO|STEP|AND|OR|NOT|FOR|NEXT|LET|PRINT|INPUT|GOTO|GOSUB|ON|DEF|DIM|REM|DATA|FN.*)$/;
const LONGEST_NAME = 64;

function spacedWords(vocabulary: Vocabulary, names: ReadonlySet<string>): Words {
  const wordPattern = /[A-Z][A-Z0-9]*[$%]?/y;
  const bracket = / *[([]/y;

  /** The longest of the listing's names with which `word` begins. */
  function assignedName(word: string, code: string, offset: number, prefix: string): string {
    for (let length = Math.min(word.length, LONGEST_NAME); length > 1; length--) {
      const name = word.slice(0, length);
      const rest = offset + length;
      const assigned = names.has(prefix + name) || names.has(`${name}(`);
      if (!assigned || RESERVED.test(name) || (length < word.length && !vocabulary.wordAt(code, rest))) continue;
      // A variable called LEN does not hide the function.
      const isCall = vocabulary.get(name)?.type === FunctionName && matchAt(bracket, code, rest);
      if (!isCall || names.has(`${name}(`)) return name;
    }
    return '';
  }

  function upToKeyword(word: string, code: string, offset: number): string {
    for (let length = 1; length < word.length; length++) {
      const inside = vocabulary.wordAt(code, offset + length)?.word;
      if (inside && (!inside.before || inside.type === FunctionName)) return word.slice(0, length);
    }
    return word;
  }

  return {
    prepare: (text) => ({ code: capitals(text), verbatim: text }),
    at(code, offset) {
      const word = matchAt(wordPattern, code, offset);
      const keyword = keywordAt(vocabulary, code, offset);
      const afterFn = offset > 1 && code.startsWith('FN', offset - 2);
      const name = assignedName(word, code, offset, afterFn ? 'FN' : '');
      if (keyword && keyword.end > offset + name.length) return keyword;
      return nameOrStray(name || upToKeyword(word, code, offset), code, offset);
    },
  };
}

export function wordsOf(language: Language, casing: Casing, names: ReadonlySet<string>): Words {
  const vocabulary = vocabularyOf(language);
  if (language.words === 'crunched') return crunchedWords(vocabulary, casing);
  return language.words === 'blankless' ? blanklessWords(vocabulary) : spacedWords(vocabulary, names);
}
