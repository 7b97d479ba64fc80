import { GrammarBase, spanOf } from './grammar-base.ts';
import { choices } from './lookahead.ts';
import type { Parameters } from './signature.ts';
import type { SyntaxFault } from './syntax-fault.ts';
import type { Token } from './tokens.ts';
import { Digits, FunctionName, KEY, Name, Operator, PRECEDENCE, Quoted } from './tokens.ts';
import type { BinaryOperator, Expression, StringLiteral, Target, ValueType, Variable } from './tree.ts';
import { isComparison, isLogical, significantPart, typeOfName } from './tree.ts';

const MOST_BRACKETS = 100;
const MOST_OPERATIONS = 500;
const LARGEST_INTEGER = 32767;
const UNARY_FLOORS = { '-': PRECEDENCE.negate, '+': Infinity, NOT: PRECEDENCE.NOT };
const OTHER_SPELLINGS: Readonly<Record<string, BinaryOperator>> = { '#': '<>', '&': '+' };

export function wrongCount(name: string, takes: Parameters): SyntaxFault {
  return { code: 'argument-count', name, counts: [...new Set(takes.map((form) => form.length))].sort() };
}

/** The first layer of the one grammar: expressions, by precedence climbing as the machines did it. */
export class ExpressionGrammar extends GrammarBase {
  /** In BASIC-PLUS a whole number is an integer once one has occurred to its left. */
  private integerSeen = false;

  /** Takes the operators that bind more tightly than `floor`. Without one, this is a whole expression. */
  protected expression = this.RULE('expression', (floor?: number): Expression => {
    if (floor === undefined && this.depth === 0) this.integerSeen = false;
    if (!this.RECORDING_PHASE) this.limitNesting(++this.operations, MOST_OPERATIONS);
    let left = this.OR<Expression>(this.operands);
    if (this.RECORDING_PHASE) return this.MANY(() => this.operation(left)) ?? left;
    this.finish(left);
    while (this.precedenceAhead() > (floor ?? 0)) left = this.operation(left);
    this.operations--;
    return left;
  });

  private readonly operands = choices<Expression>(
    ['value'],
    [
      { ALT: () => this.number(this.take(Digits)) },
      { ALT: () => this.SUBRULE(this.string) },
      { ALT: () => this.valueAt(this.SUBRULE(this.place)) },
      { ALT: () => this.SUBRULE(this.group) },
      { ALT: () => this.SUBRULE(this.unary) },
      { ALT: () => this.SUBRULE(this.call) },
      { ALT: () => this.SUBRULE(this.userCall) },
    ],
  );

  protected string = this.RULE('string', (): StringLiteral => {
    const token = this.take(Quoted);
    return { kind: 'string', value: token.payload, type: 'string', start: token.startOffset, end: token.endOffset };
  });

  private group = this.RULE('group', (): Expression => {
    const start = this.here();
    const inner = this.SUBRULE(this.bracketed, { ARGS: [1] })[0];
    return this.ACTION(() => ({ kind: 'group', inner, type: inner.type, start, end: this.behind() }));
  });

  private unary = this.RULE('unary', (): Expression => {
    const start = this.here();
    const operator = this.oneOf(['-', '+', 'NOT']);
    const floor = this.has('tight-unary') ? Infinity : UNARY_FLOORS[operator];
    const operand = this.SUBRULE(this.expression, { ARGS: [floor] });
    return this.ACTION(() => {
      if (operator === '+') return operand;
      const type = operator === 'NOT' || operand.type === 'integer' ? 'integer' : 'number';
      return { kind: 'unary', operator, operand, type: this.computedAs(type), start, end: operand.end };
    });
  });

  private readonly functionWords = [{ ALT: () => this.take(FunctionName) }, { ALT: () => this.take(KEY.MOD) }];

  private call = this.RULE('call', (): Expression => {
    const token = this.OR<Token>(this.functionWords);
    const signature = this.language.functions[token.payload];
    // Applesoft's `SCRN(` has its bracket in its name.
    const given = token.payload?.endsWith('(')
      ? this.SUBRULE(this.bracketed, { ARGS: [Infinity, true] })
      : this.OPTION({
          GATE: () => signature.takes.some((form) => form !== ''),
          DEF: () => this.SUBRULE(this.bracketed, { ARGS: [Infinity] }),
        });
    return this.ACTION(() => {
      const { takes, gives } = signature;
      const args = given ?? [];
      const start = token.startOffset;
      const end = this.behind();
      const fits = takes.some((form) => form.length === args.length);
      if (!fits) this.fail(wrongCount(token.payload, takes), { start, end });
      return { kind: 'call', name: token.payload, args, type: this.noting(gives), start, end };
    });
  });

  private userCall = this.RULE('userCall', (): Expression => {
    const called = this.SUBRULE(this.functionName);
    this.skipsEmptyBrackets();
    const args = this.OPTION(() => this.SUBRULE(this.bracketed, { ARGS: [this.has('full-functions') ? Infinity : 1] }));
    return this.ACTION(() => {
      if (!args && !this.has('full-functions')) this.refuse('(');
      return { ...called, kind: 'fn', args: args ?? [], type: this.noting(called.type), end: this.behind() };
    });
  });

  protected functionName = this.RULE('functionName', (): Variable => {
    const start = this.here();
    this.take(KEY.FN);
    const named = this.SUBRULE(this.variable);
    return { ...named, name: `FN${named.name}`, spelling: `FN${named.spelling}`, start };
  });

  /** Something that can be assigned to. */
  protected target = this.RULE('target', (): Target => {
    if (this.depth === 0) this.integerSeen = false;
    const target = this.OR<Target>(this.targets);
    if (target.kind === 'variable' && this.language.systemVariables[target.name] === 'read') {
      this.fail({ code: 'read-only', name: target.name }, target);
    }
    return target;
  });

  private readonly targets = choices<Target>(
    ['variable'],
    [
      { ALT: () => this.SUBRULE(this.place) },
      { GATE: () => this.has('full-functions'), ALT: () => this.SUBRULE(this.functionName) },
    ],
  );

  private place = this.RULE('place', (): Target => {
    const variable = this.named(this.take(Name));
    const { name, spelling, type, start } = variable;
    if (!this.RECORDING_PHASE && !this.sees(KEY['(']) && !this.sees(KEY['['])) {
      this.noting(type);
      return variable;
    }
    const { slicedStrings } = this.language;
    const mustSlice = type === 'string' && this.sees(KEY['[']) && this.has('slices');
    const subscripts = this.OPTION(() => this.SUBRULE(this.bracketed, { ARGS: [mustSlice ? 2 : Infinity] })) ?? [];
    const end = this.behind();
    this.noting(type);
    const fewest = mustSlice ? 1 : slicedStrings?.get(name);
    const isSlice = type === 'string' && fewest !== undefined && subscripts.length >= fewest && subscripts.length <= 2;
    if (isSlice) return { kind: 'slice', of: variable, from: subscripts[0], to: subscripts[1], type, start, end };
    return { kind: 'element', name, spelling, type, subscripts, start, end };
  });

  protected variable = this.RULE('variable', (): Variable => this.named(this.take(Name)));

  protected bracketed = this.RULE('bracketed', (most: number, isOpen = false): Expression[] => {
    const start = this.here();
    const close = !isOpen && this.oneOf(['(', '[']) === '[' ? ']' : ')';
    if (!this.RECORDING_PHASE && ++this.depth > MOST_BRACKETS) {
      this.fail({ code: 'limit', limit: 'brackets', most: MOST_BRACKETS }, { start, end: start + 1 });
    }
    const list = [this.SUBRULE(this.expression)];
    while (list.length < most && this.skips(',')) list.push(this.SUBRULE(this.expression));
    this.take(KEY[close]);
    this.depth--;
    return list.length > 1 ? list.slice() : list;
  });

  private operation(left: Expression): Expression {
    const operator = this.operatorOf(this.take(Operator));
    const right = this.SUBRULE(this.expression, { ARGS: [PRECEDENCE[operator]] });
    if (this.RECORDING_PHASE) return left;
    const { start } = left;
    const { end } = right;
    return this.finish({ kind: 'binary', operator, left, right, type: this.typeOf(operator, left, right), start, end });
  }

  private number(token: Token): Expression {
    const { payload = '', startOffset: start, endOffset: end } = token;
    const marked = payload.endsWith('%');
    const digits = marked ? payload.slice(0, -1) : payload;
    const integer = (marked || this.integerSeen) && /^\d+$/.test(digits) && Number(digits) <= LARGEST_INTEGER;
    if (marked && !integer) this.fail({ code: 'limit', limit: 'integer', most: LARGEST_INTEGER }, spanOf(token));
    return { kind: 'number', digits, type: this.noting(integer ? 'integer' : 'number'), start, end };
  }

  private named({ payload: spelling = '', startOffset: start, endOffset: end }: Token): Variable {
    const name = this.has('two-letter-names') ? significantPart(spelling) : spelling;
    return { kind: 'variable', name, spelling, type: typeOfName(name), start, end };
  }

  private valueAt(target: Target): Expression {
    if (target.kind !== 'variable' || !this.language.systemVariables[target.name]) return target;
    const { name, type, start, end } = target;
    return { kind: 'call', name, args: [], type, start, end };
  }

  private operatorOf({ payload }: Token): BinaryOperator {
    const other = payload === '#' || payload === '&';
    return other && this.has('other-operators') ? OTHER_SPELLINGS[payload] : (payload as BinaryOperator);
  }

  private precedenceAhead(): number {
    const token = this.ahead();
    return token.tokenType.CATEGORIES?.[0] === Operator ? (PRECEDENCE[this.operatorOf(token)] ?? 0) : 0;
  }

  private computedAs(type: ValueType): ValueType {
    return type === 'integer' && !this.has('integer-arithmetic') ? 'number' : type;
  }

  private noting(type: ValueType): ValueType {
    this.integerSeen ||= this.computedAs(type) === 'integer';
    return this.computedAs(type);
  }

  private typeOf(operator: BinaryOperator, left: Expression, right: Expression): ValueType {
    if (isComparison(operator) || isLogical(operator)) return this.computedAs('integer');
    if (operator === '+' && left.type === 'string') return 'string';
    return this.computedAs(left.type === 'integer' && right.type === 'integer' ? 'integer' : 'number');
  }

  private finish(expression: Expression): Expression {
    const { evaluated } = this;
    const { start } = expression;
    while (evaluated.length > 0 && evaluated[evaluated.length - 1].start >= start) evaluated.pop();
    evaluated.push(expression);
    return expression;
  }
}
