import { ListingError, type SourceLine } from '../listing/listing.ts';
import type { Language } from './language.ts';
import type { Lexed } from './lexer.ts';
import { type ListingLexer, lexerFor } from './listing-lexer.ts';
import { slicedStrings } from './sliced-strings.ts';
import { StatementGrammar } from './statement-grammar.ts';
import type { Tokeniser } from './tokeniser.ts';
import type { Token } from './tokens.ts';
import type { Expression, Line, Statement, Unparsed } from './tree.ts';

/** Built at first use, since that takes time. */
let grammar: StatementGrammar | undefined;

/** Parses text in the light of a whole listing. Text that the machine cannot hold throws a `ListingError`. */
export class Parser {
  readonly tokeniser: Tokeniser | undefined;
  private readonly language: Language;
  private readonly lexer: ListingLexer;
  private readonly grammar: StatementGrammar;

  constructor(language: Language, listing: readonly SourceLine[], extension?: string) {
    this.lexer = lexerFor(language, listing, extension);
    this.tokeniser = this.lexer.tokeniser;
    const sliced = language.features.has('slices') ? slicedStrings(this.lexer) : undefined;
    this.language = { ...language, slicedStrings: sliced };
    grammar ??= new StatementGrammar(language);
    this.grammar = grammar;
  }

  tokens(text: string): readonly Token[] {
    return this.lex(text).tokens;
  }

  statements(text: string): Statement[] {
    return this.grammar.parseLine(this.tokens(text), this.language);
  }

  line({ number, text, prefix, row, places, checksum }: SourceLine): Line {
    const { tokens, stored } = this.lex(text);
    const statements = this.grammar.parseLine(tokens, this.language);
    return { number, text, prefix, row, places, checksum, statements, stored };
  }

  expression(text: string): Expression | Unparsed {
    return this.grammar.parseExpression(this.tokens(text), this.language);
  }

  protected refuse(_text: string, reason: string): void {
    throw new ListingError(reason);
  }

  private lex(text: string): Lexed {
    const lexed = this.lexer.lex(text);
    if (lexed.refusal) this.refuse(text, lexed.refusal);
    return lexed;
  }
}
