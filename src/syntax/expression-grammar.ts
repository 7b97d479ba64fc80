import { GrammarBase, Refusal, spanOf } from './grammar-base.ts';
import type { Parameters } from './language.ts';
import { Digits, FunctionName, KEY, Name, Operator, PRECEDENCE, Quoted } from './tokens.ts';
import type { BinaryOperator, Expression, StringLiteral, Target, ValueType, Variable } from './tree.ts';
import { isComparison, isLogical, typeOfName } from './tree.ts';

const MOST_BRACKETS = 100;
const LARGEST_INTEGER = 32767;
const OTHER_SPELLINGS: Readonly<Record<string, BinaryOperator>> = { '#': '<>', '&': '+' };

export function countOf(takes: Parameters): string {
  const counts = [...new Set(takes.map((form) => form.length))].sort();
  return `${counts.join(' or ')} argument${counts.at(-1) === 1 ? '' : 's'}`;
}

/** The first layer of the one grammar: expressions, by precedence climbing as the machines did it. */
export class ExpressionGrammar extends GrammarBase {
  /** In BASIC-PLUS a whole number is an integer once one has occurred to its left. */
  private integerSeen = false;

  protected expression = this.RULE('expression', (): Expression => {
    if (this.depth === 0) this.integerSeen = false;
    return this.SUBRULE(this.operation, { ARGS: [0] });
  });

  private operation = this.RULE('operation', (floor: number): Expression => {
    let left = this.SUBRULE(this.operand);
    this.MANY({
      GATE: () => PRECEDENCE[this.operatorAhead()] > floor,
      DEF: () => {
        const operator = this.ACTION(() => this.operatorAhead());
        this.CONSUME(Operator);
        const right = this.SUBRULE(this.operation, { ARGS: [PRECEDENCE[operator]] });
        left = this.ACTION(() => {
          const type = this.typeOf(operator, left, right);
          return this.finish({ kind: 'binary', operator, left, right, type, start: left.start, end: right.end });
        });
      },
    });
    return left;
  });

  private readonly operands = [
    { ALT: () => this.SUBRULE(this.number) },
    { ALT: () => this.SUBRULE(this.string) },
    { ALT: () => this.SUBRULE(this.variableValue) },
    { ALT: () => this.SUBRULE(this.group) },
    { ALT: () => this.SUBRULE(this.unary) },
    { ALT: () => this.SUBRULE(this.call) },
    { ALT: () => this.SUBRULE(this.userCall) },
  ];

  private operand = this.RULE('operand', (): Expression => {
    const operand = this.OR<Expression>({ DEF: this.operands, ERR_MSG: 'a value' });
    return this.ACTION(() => this.finish(operand));
  });

  private number = this.RULE('number', (): Expression => {
    const token = this.take(Digits);
    return this.ACTION(() => {
      const digits = token.payload.replace('%', '');
      const whole = /^\d+$/.test(digits) && Number(digits) <= LARGEST_INTEGER;
      const marked = digits !== token.payload;
      if (marked && !whole) throw new Refusal(`An integer cannot exceed ${LARGEST_INTEGER}`, spanOf(token));
      const type = this.noting(marked || (whole && this.integerSeen) ? 'integer' : 'number');
      return { kind: 'number', digits, type, start: token.startOffset, end: token.endOffset };
    });
  });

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
    const floor = { '-': PRECEDENCE.negate, '+': Infinity, NOT: PRECEDENCE.NOT }[operator];
    const operand = this.SUBRULE(this.operation, { ARGS: [floor] });
    return this.ACTION(() => {
      if (operator === '+') return operand;
      const type = operator === 'NOT' || operand.type === 'integer' ? 'integer' : 'number';
      return { kind: 'unary', operator, operand, type: this.computedAs(type), start, end: operand.end };
    });
  });

  private call = this.RULE('call', (): Expression => {
    const token = this.take(FunctionName);
    const signature = this.language.functions[token.payload];
    const given = this.OPTION({
      GATE: () => signature.takes.some((form) => form !== ''),
      DEF: () => this.SUBRULE(this.bracketed, { ARGS: [Infinity] }),
    });
    return this.ACTION(() => {
      const [{ takes, gives }, args] = [signature, given ?? []];
      const span = { start: token.startOffset, end: this.behind() };
      const fits = takes.some((form) => form.length === args.length);
      if (!fits) throw new Refusal(`${token.payload} takes ${countOf(takes)}, in brackets`, span);
      return { kind: 'call', name: token.payload, args, type: this.noting(gives), ...span };
    });
  });

  private userCall = this.RULE('userCall', (): Expression => {
    const called = this.SUBRULE(this.functionName);
    const args = this.OPTION(() =>
      this.SUBRULE(this.bracketed, { ARGS: [this.language.grammar.extended ? Infinity : 1] }),
    );
    return this.ACTION(() => {
      if (!args && !this.language.grammar.extended) this.refuse('(');
      return { ...called, kind: 'fn', args: args ?? [], type: this.noting(called.type), end: this.behind() };
    });
  });

  protected functionName = this.RULE('functionName', (): Variable => {
    const start = this.here();
    this.CONSUME(KEY.FN);
    const named = this.SUBRULE(this.variable);
    return { ...named, name: `FN${named.name}`, spelling: `FN${named.spelling}`, start };
  });

  private variableValue = this.RULE('variableValue', (): Expression => {
    const target = this.SUBRULE(this.place);
    return this.ACTION(() => {
      if (target.kind !== 'variable' || !Object.hasOwn(this.language.systemVariables, target.name)) return target;
      const { name, type, start, end } = target;
      return { kind: 'call', name, args: [], type, start, end };
    });
  });

  /** Something that can be assigned to. */
  protected target = this.RULE('target', (): Target => {
    if (this.depth === 0) this.integerSeen = false;
    const target = this.OR<Target>({
      DEF: [
        { ALT: () => this.SUBRULE(this.place) },
        { GATE: () => this.language.grammar.extended, ALT: () => this.SUBRULE(this.functionName) },
      ],
      ERR_MSG: 'a variable',
    });
    if (target.kind === 'variable' && this.language.systemVariables[target.name] === 'read') {
      throw new Refusal(`${target.name} belongs to the machine, and cannot be set`, target);
    }
    return target;
  });

  private place = this.RULE('place', (): Target => {
    const variable = this.SUBRULE(this.variable);
    const sliced = this.ACTION(
      () => variable.type === 'string' && this.sees(KEY['[']) && this.language.grammar.hospitable,
    );
    const subscripts = this.OPTION(() => this.SUBRULE(this.bracketed, { ARGS: [sliced ? 2 : Infinity] }));
    return this.ACTION(() => {
      this.noting(variable.type);
      if (!subscripts) return variable;
      const { name, spelling, type, start } = variable;
      const end = this.behind();
      if (sliced)
        return { kind: 'slice', of: variable, from: subscripts[0], to: subscripts[1], type: 'string', start, end };
      return { kind: 'element', name, spelling, type, subscripts, start, end };
    });
  });

  protected variable = this.RULE('variable', (): Variable => {
    const { payload: spelling, startOffset: start, endOffset: end } = this.take(Name);
    return this.ACTION(() => {
      const name = this.language.words === 'crunched' ? spelling.replace(/(?<=^..)[A-Z0-9]+/, '') : spelling;
      return { kind: 'variable', name, spelling, type: typeOfName(name), start, end };
    });
  });

  protected bracketed = this.RULE('bracketed', (most: number): Expression[] => {
    const start = this.here();
    const close = this.oneOf(['(', '[']) === '[' ? ']' : ')';
    this.ACTION(() => {
      if (++this.depth > MOST_BRACKETS)
        throw new Refusal(`Brackets nest more than ${MOST_BRACKETS} deep`, { start, end: start + 1 });
    });
    const list = [this.SUBRULE(this.expression)];
    this.MANY({
      GATE: () => list.length < most,
      DEF: () => {
        this.CONSUME(KEY[',']);
        list.push(this.SUBRULE2(this.expression));
      },
    });
    this.CONSUME(KEY[close]);
    this.ACTION(() => this.depth--);
    return list;
  });

  private operatorAhead(): BinaryOperator {
    const { payload } = this.ahead();
    return (this.language.grammar.hospitable && OTHER_SPELLINGS[payload]) || (payload as BinaryOperator);
  }

  private computedAs(type: ValueType): ValueType {
    return type === 'integer' && !this.language.grammar.integerArithmetic ? 'number' : type;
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
    while ((this.evaluated.at(-1)?.start ?? -1) >= expression.start) this.evaluated.pop();
    this.evaluated.push(expression);
    return expression;
  }
}
