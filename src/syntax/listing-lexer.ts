import { catching, type SourceLine } from '../listing/listing.ts';
import { LEXICAL_FEATURES } from './features.ts';
import type { Language } from './language.ts';
import { letterTypes, withLetterTypes } from './letter-types.ts';
import { type Lexed, LineLexer } from './lexer.ts';
import { MAY_ASSIGN, namesAssignedIn, seemsAssigned } from './names.ts';
import type { Tokeniser } from './tokeniser.ts';
import type { Token } from './tokens.ts';

/** More than any of the machines could hold. Past it no more tokens are kept, since they are far bigger than text. */
const KEPT_CHARACTERS = 100_000;
/** What a tokeniser may refuse: characters that its machine lacks, and escapes. */
const REFUSABLE = /[^ -z]|[`_\\]/g;
/** Every machine holds this, and none makes a word of it. */
const STAND_IN = '@';
const LEXICAL_PARTS = ['words', 'tokeniser', 'keywords', 'synonyms', 'abbreviations', 'functions', 'commands'] as const;

type Guess = { readonly name: string; readonly isAssigned: boolean };

const lexers = new WeakMap<readonly SourceLine[], ListingLexer[]>();

function lexAlike(first: Language, second: Language): boolean {
  return (
    LEXICAL_PARTS.every((part) => first[part] === second[part]) &&
    LEXICAL_FEATURES.every((feature) => first.features.has(feature) === second.features.has(feature))
  );
}

/** The lexer of a listing. Detection, the parser and the checker all get the same one, and so share its tokens. */
export function lexerFor(language: Language, lines: readonly SourceLine[], extension?: string): ListingLexer {
  const known = lexers.get(lines) ?? [];
  const isSame = (other: ListingLexer): boolean => other.extension === extension && lexAlike(other.language, language);
  const lexer = known.find(isSame) ?? new ListingLexer(language, lines, extension);
  if (!known.includes(lexer)) lexers.set(lines, [...known, lexer]);
  return lexer;
}

/** Tokenises text in the light of a whole listing, whose names and letter case decide how words are read. */
export class ListingLexer {
  readonly tokeniser: Tokeniser | undefined;
  /** The names that the listing assigns to, where they decide how words are read. */
  readonly names = new Set<string>();
  private readonly lineLexer: LineLexer;
  private readonly suffixes: ReadonlyMap<string, string> = new Map();
  private readonly kept = new Map<string, Lexed>();
  private room = KEPT_CHARACTERS;

  constructor(
    readonly language: Language,
    private readonly lines: readonly SourceLine[],
    readonly extension?: string,
  ) {
    this.tokeniser = language.tokeniser?.(lines, extension);
    this.lineLexer = new LineLexer(language, this.tokeniser, (name) => this.names.has(name));
    if (language.words === 'spaced') this.learnNames();
    if (language.keywords.includes('DEFINT')) this.suffixes = letterTypes(this.linesMatching(/DEF[IDS]/i));
  }

  lex(text: string): Lexed {
    const lexed = this.kept.get(text) ?? this.keep(text, this.tolerantly(text));
    return this.suffixes.size === 0 ? lexed : { ...lexed, tokens: withLetterTypes(lexed.tokens, this.suffixes) };
  }

  /** The tokens of each line that may matter, so that a search of a very long listing need not tokenise it all. */
  *linesMatching(mayMatter: RegExp): Generator<readonly Token[]> {
    for (const { text } of this.lines) if (mayMatter.test(text)) yield this.lex(text).tokens;
  }

  /**
   * The lexer must know the names to tell `SCORE=1` from `IFSCORE`, yet only tokens show the names. So it guesses at
   * first, and a line's tokens stand if every guess that it made in that line proves right.
   */
  private learnNames(): void {
    const guesses = new Map<string, Guess[]>();
    let guessed: Guess[] = [];
    const guessing = new LineLexer(this.language, this.tokeniser, (name, previous) => {
      const isAssigned = seemsAssigned(name, previous);
      guessed.push({ name, isAssigned });
      return isAssigned;
    });
    for (const { text } of this.lines) {
      if (!MAY_ASSIGN.every((pattern) => pattern.test(text)) || this.kept.has(text)) continue;
      guessed = [];
      const { tokens } = this.keep(text, guessing.lex(text));
      if (this.kept.has(text)) guesses.set(text, guessed);
      for (const name of namesAssignedIn(tokens)) this.names.add(name);
    }
    for (const [text, made] of guesses) {
      if (made.some(({ name, isAssigned }) => isAssigned !== this.names.has(name))) this.kept.delete(text);
    }
  }

  private keep(text: string, lexed: Lexed): Lexed {
    this.room -= text.length + 1;
    if (this.room >= 0) this.kept.set(text, lexed);
    return lexed;
  }

  /** Reads on past characters that the machine cannot hold, of which scans have many. */
  private tolerantly(text: string): Lexed {
    return catching(
      () => this.lineLexer.lex(text),
      (refusal) => ({ ...this.lineLexer.lex(text.replace(REFUSABLE, STAND_IN)), refusal }),
    );
  }
}
