import type { SourceLine } from '../listing/listing.ts';
import type { Language } from './language.ts';
import { LineLexer, type Token } from './lexer.ts';
import { slicedStrings } from './sliced-strings.ts';
import { StatementGrammar } from './statement-grammar.ts';
import type { Tokeniser } from './tokeniser.ts';
import type { Expression, Line, Statement, Unparsed } from './tree.ts';

/** Built at first use, since that takes time. */
let grammar: StatementGrammar | undefined;

/** Parses text in the light of a whole listing, whose names and letter case decide how words are read. */
export class Parser {
  readonly tokeniser: Tokeniser | undefined;
  private readonly language: Language;
  private readonly lexer: LineLexer;
  private readonly grammar: StatementGrammar;

  constructor(language: Language, listing: readonly SourceLine[], extension?: string) {
    this.tokeniser = language.tokeniser?.(listing, extension);
    this.lexer = new LineLexer(language, this.tokeniser, listing);
    const sliced = language.features.has('slices')
      ? slicedStrings(listing, (text) => this.lexer.tokenise(text))
      : undefined;
    this.language = { ...language, slicedStrings: sliced };
    grammar ??= new StatementGrammar(language);
    this.grammar = grammar;
  }

  tokens(text: string): Token[] {
    return this.lexer.tokenise(text);
  }

  statements(text: string): Statement[] {
    return this.grammar.parseLine(this.tokens(text), this.language);
  }

  line({ number, text, prefix, row, places, checksum }: SourceLine): Line {
    return {
      number,
      text,
      prefix,
      row,
      places,
      checksum,
      statements: this.statements(text),
      stored: this.lexer.stored,
    };
  }

  expression(text: string): Expression | Unparsed {
    return this.grammar.parseExpression(this.tokens(text), this.language);
  }
}
