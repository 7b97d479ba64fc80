import type { TokenType } from 'chevrotain';
import { EmbeddedActionsParser, EOF, tokenMatcher } from 'chevrotain';
import type { Feature } from './features.ts';
import type { Language } from './language.ts';
import { NextTokenLookahead, type TokenSource } from './lookahead.ts';
import { type Expected, messageOf, type SyntaxFault } from './syntax-fault.ts';
import type { Token } from './tokens.ts';
import { KEY, type Keyword, Remark, TOKEN_TYPES, tokenOf } from './tokens.ts';
import type { Expression, Span, Unparsed } from './tree.ts';

const STATEMENT_ENDS = new Set([EOF, KEY[':'], KEY.ELSE, Remark]);
const MODIFIERS = new Set([KEY.IF, KEY.UNLESS, KEY.FOR, KEY.WHILE, KEY.UNTIL]);

export function spanOf({ startOffset, endOffset }: Token): Span {
  return { start: startOffset, end: endOffset };
}

/** What the rules see and take once there is a fault. */
const NOTHING = tokenOf(EOF, '', 0, 0);

/**
 * What the layers of the grammar share. Chevrotain chooses between rules by their first token. Where the choice
 * depends on the dialect instead, a rule asks `language` and uses `skips`.
 *
 * A fault is noted and not thrown, because Chevrotain would throw it again three times for each open rule. From then on
 * the line seems to have ended, so the open rules finish at once, and `orUnparsed` drops what they return.
 */
export class GrammarBase extends EmbeddedActionsParser implements TokenSource {
  /** The finished operands of the current statement that no operator has taken yet. */
  protected evaluated: Expression[] = [];
  /** Brackets that are open. */
  protected depth = 0;
  /** Operations that wait for their right side. */
  protected operations = 0;
  protected failure: Pick<Unparsed, 'fault' | 'evaluated' | 'start' | 'end'> | undefined;

  constructor(
    protected language: Language,
    validate: boolean,
  ) {
    super(TOKEN_TYPES, { lookaheadStrategy: new NextTokenLookahead({ maxLookahead: 1 }), skipValidations: !validate });
  }

  ahead(distance = 1): Token {
    return this.failure ? NOTHING : (this.LA(distance) as Token);
  }

  refuse(...expected: Expected[]): void {
    if (this.RECORDING_PHASE || this.failure) return;
    const found = this.sees(EOF) ? undefined : this.ahead().image.trim();
    this.fail({ code: 'expected', expected, found }, this.spanAhead());
  }

  protected fail(fault: SyntaxFault, { start, end }: Span): void {
    // A copy has no spare room, which counts in a listing of many faults.
    if (!this.RECORDING_PHASE) this.failure ??= { fault, evaluated: this.evaluated.slice(), start, end };
  }

  protected take(type: TokenType, occurrence = 0): Token {
    if (this.RECORDING_PHASE || tokenMatcher(this.ahead(), type)) return this.consume(occurrence, type) as Token;
    this.refuse(type.LABEL ?? '');
    return NOTHING;
  }

  protected oneOf<Word extends Keyword>(keywords: readonly Word[], occurrence = 0): Word {
    if (this.RECORDING_PHASE) {
      const alternatives = keywords.map((word) => ({ ALT: () => this.take(KEY[word], occurrence) }));
      this.or(occurrence, alternatives);
      return keywords[0];
    }
    const label = this.ahead().tokenType.LABEL as Word;
    if (keywords.includes(label)) this.take(KEY[label], occurrence);
    else this.refuse(...keywords);
    return this.failure ? keywords[0] : label;
  }

  /** Takes the keyword if it comes next. */
  protected skips(keyword: Keyword): boolean {
    return this.sees(KEY[keyword]) && Boolean(this.take(KEY[keyword]));
  }

  /** BASIC-PLUS lets a function with no parameters have brackets all the same. */
  protected skipsEmptyBrackets(): boolean {
    return this.has('full-functions') && this.sees(KEY[')'], 2) && this.skips('(') && this.skips(')');
  }

  protected has(feature: Feature): boolean {
    return this.language.features.has(feature);
  }

  protected sees(type: TokenType, distance = 1): boolean {
    return this.ahead(distance).tokenType === type;
  }

  /** Where the next token starts. */
  protected here(): number {
    return this.sees(EOF) ? this.behind() : this.LA(1).startOffset;
  }

  /** Where the last token ended. */
  protected behind(): number {
    return this.LA(0).endOffset || 0;
  }

  protected seesModifier(): boolean {
    return this.has('modifiers') && MODIFIERS.has(this.ahead().tokenType);
  }

  protected atEnd(): boolean {
    return STATEMENT_ENDS.has(this.ahead().tokenType) || this.seesModifier();
  }

  /** For statements that do nothing, or not all of their work, if more text follows. */
  protected requireEnd(): void {
    if (!this.atEnd()) this.refuse('end');
  }

  /** A tree of limited depth can be walked by recursion. */
  protected limitNesting(depth: number, most: number): void {
    if (depth > most) this.fail({ code: 'limit', limit: 'nesting', most }, this.spanAhead());
  }

  /** Parses, or else skips to the next statement and gives a node that stands for the fault. */
  protected orUnparsed<Result>(trailing: boolean, parse: () => Result): Result | Unparsed {
    const from = this.here();
    const outer = this.failure;
    this.evaluated = [];
    this.depth = 0;
    this.operations = 0;
    const parsed = parse();
    if (!this.failure || outer) return parsed;
    const { fault, evaluated, start, end } = this.failure;
    this.failure = undefined;
    while (!this.sees(EOF) && !this.sees(KEY[':'])) this.SKIP_TOKEN();
    return { kind: 'unparsed', fault, message: messageOf(fault), from, evaluated, trailing, start, end };
  }

  private spanAhead(): Span {
    return this.sees(EOF) ? { start: this.behind(), end: this.behind() + 1 } : spanOf(this.ahead());
  }
}
