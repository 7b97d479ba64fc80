import { Fault } from '../fault.ts';
import type * as Tree from '../syntax/tree.ts';
import { isComparison } from '../syntax/tree.ts';
import { type Demand, demandsOfArguments, mismatchOf, sortOf } from '../syntax/types.ts';
import { indexOf } from './arrays.ts';
import { concatenation, numberOperator, storing, stringComparison, unaryOperator } from './operators.ts';
import type { Runtime } from './runtime.ts';
import type { Definition } from './steps.ts';
import type { Variable } from './variables.ts';

export type Evaluate<Result = Tree.Value> = () => Result;

/** A variable or an element. `locate` makes it if need be, and gives its index. */
export interface Place {
  readonly variable: Variable;
  readonly locate: () => number;
}

/** Says which part of the line a fault came from, unless some smaller part has. */
function blame(error: unknown, span: Tree.Span): unknown {
  if (error instanceof Fault) error.span ??= span;
  return error;
}

/** Turns expressions into closures, once, so that running them looks nothing up. Types are known from the text. */
export class Expressions {
  private readonly formulas = new WeakMap<Definition, Evaluate>();
  private openCalls = 0;

  constructor(readonly runtime: Runtime) {}

  number(expression: Tree.Expression): Evaluate<number> {
    return this.demanded({ expression, wanted: 'number' }) as Evaluate<number>;
  }

  string(expression: Tree.Expression): Evaluate<string> {
    return this.demanded({ expression, wanted: 'string' }) as Evaluate<string>;
  }

  /** A value of the wrong type is still worked out first, as the machines did. */
  demanded(demand: Demand): Evaluate {
    const evaluate = this.value(demand.expression);
    const mismatch = mismatchOf(demand);
    if (!mismatch) return evaluate;
    return () => {
      evaluate();
      throw new Fault('type-mismatch', mismatch.message, mismatch);
    };
  }

  /** The value as a variable of that type would hold it. */
  stored(expression: Tree.Expression, type: Tree.ValueType): Evaluate {
    if (type === 'string') return this.string(expression);
    const [evaluate, convert] = [this.number(expression), storing(type, this.runtime)];
    return () => convert(evaluate());
  }

  converted(value: Tree.Value, type: Tree.ValueType): Tree.Value {
    return typeof value === 'number' ? storing(type, this.runtime)(value) : value;
  }

  value(expression: Tree.Expression): Evaluate {
    switch (expression.kind) {
      case 'number':
        return this.literal(expression);
      case 'string':
        return () => expression.value;
      case 'variable': {
        const variable = this.runtime.variables.named(expression.name, false);
        return expression.type === 'string' ? () => variable.strings[0] : () => variable.numbers[0];
      }
      case 'element': {
        const { variable, locate } = this.place(expression);
        return () => variable.get(locate());
      }
      case 'slice': {
        const [text, range] = [this.string(expression.of), this.range(expression)];
        return () => text().slice(...range());
      }
      case 'group':
        return this.value(expression.inner);
      case 'unary':
        return this.apply(unaryOperator(expression, this.runtime), [this.number(expression.operand)], expression);
      case 'binary':
        return this.chain(expression);
      case 'call': {
        const { takes, bind } = this.runtime.dialect.functions[expression.name];
        const args = demandsOfArguments(expression.args, takes).map((demand) => this.demanded(demand));
        return this.apply(bind(this.runtime), args, expression);
      }
      case 'fn':
        return this.userCall(expression);
    }
  }

  place(target: Tree.Variable | Tree.Element): Place {
    const { runtime } = this;
    const variable = runtime.variables.named(target.name, target.kind === 'element');
    if (target.kind === 'element') {
      const subscripts = this.subscripts(target.subscripts);
      return { variable, locate: this.apply(() => indexOf(runtime, variable, subscripts()), [], target) };
    }
    const locate = (): number => {
      if (!variable.exists) runtime.variables.makeScalar(variable);
      return 0;
    };
    return { variable, locate };
  }

  subscripts(expressions: readonly Tree.Expression[]): Evaluate<number[]> {
    const { toSubscript } = this.runtime.numbers;
    const subscripts = expressions.map((expression) => this.number(expression));
    return () => subscripts.map((evaluate) => toSubscript(evaluate()));
  }

  /** The offsets at which a slice starts and ends. */
  range({ from, to }: Tree.Slice): Evaluate<[number, number | undefined]> {
    const [first, last] = [this.number(from), to && this.number(to)];
    return () => [Math.max(0, Math.trunc(first()) - 1), last && Math.max(0, Math.trunc(last()))];
  }

  /** Calls a function with the values of its arguments. */
  apply<Result>(bound: (...args: never[]) => Result, args: readonly Evaluate[], span: Tree.Span): Evaluate<Result> {
    const call = bound as (...args: Tree.Value[]) => Result;
    const [first, second] = args;
    if (args.length === 2) {
      return () => {
        try {
          return call(first(), second());
        } catch (error) {
          throw blame(error, span);
        }
      };
    }
    return () => {
      try {
        return args.length === 1 ? call(first()) : call(...args.map((evaluate) => evaluate()));
      } catch (error) {
        throw blame(error, span);
      }
    };
  }

  /** The function that a call names, and its arguments as its parameters will hold them. */
  callee(call: Tree.UserCall): Evaluate<{ definition: Definition; values: Tree.Value[] }> {
    const args = call.args.map((argument) => this.value(argument));
    return () => {
      const given = args.map((evaluate) => evaluate());
      const definition = this.runtime.definition(call.name);
      if (!definition) throw new Fault('undefined-function', `No DEF has defined ${call.spelling}`, call);
      const { parameters } = definition.def;
      if (parameters.length !== given.length) {
        throw new Fault(
          'syntax',
          `${call.spelling} is defined with ${parameters.length} parameters, and is given ${given.length}`,
          call,
        );
      }
      const values = parameters.map(({ type }, at) => {
        const mismatch = mismatchOf({ expression: call.args[at], wanted: sortOf(type) });
        if (mismatch) throw new Fault('type-mismatch', mismatch.message, mismatch);
        return this.converted(given[at], type);
      });
      return { definition, values };
    };
  }

  /** Puts values into variables unseen, and gives what they held. A parameter hides its namesake during a call. */
  exchange(names: readonly { readonly name: string }[], values: readonly Tree.Value[]): Tree.Value[] {
    const { variables } = this.runtime;
    return names.map(({ name }, at) => {
      const variable = variables.named(name, false);
      const [before, value] = [variable.get(0), values[at]];
      if (typeof value === 'number') variable.numbers[0] = value;
      else variables.lend(variable, value);
      return before;
    });
  }

  /** The fault of text that does not parse, after what the machine would have evaluated before meeting it. */
  unparsed(node: Tree.Unparsed): Evaluate<never> {
    const evaluated = node.evaluated.map((expression) => this.value(expression));
    return () => {
      if (!this.runtime.dialect.grammar.extended) for (const evaluate of evaluated) evaluate();
      throw new Fault('syntax', node.message, node);
    };
  }

  /** A literal that is out of range complains each time it is reached. */
  private literal(literal: Tree.NumberLiteral): Evaluate<number> {
    const value = constantOf(literal, this.runtime);
    if (value !== undefined) return () => value;
    return this.apply(() => this.runtime.numbers.parse(literal.digits), [], literal);
  }

  /** A long sum leans far to the left, so that side is followed by a loop. */
  private chain(last: Tree.Binary): Evaluate {
    const links = [last];
    for (let left = last.left; left.kind === 'binary'; left = left.left) links.push(left);
    return links.reduceRight((left, link) => this.binary(link, left), this.value(links[links.length - 1].left));
  }

  private binary(node: Tree.Binary, left: Evaluate): Evaluate {
    const { operator } = node;
    const { dialect } = this.runtime;
    if (node.left.type !== 'string') {
      return this.apply(numberOperator(node, this.runtime), [left, this.number(node.right)], node);
    }
    if (operator !== '+' && !isComparison(operator)) return this.number(node.left);
    const operate = operator === '+' ? concatenation(dialect) : stringComparison(operator, dialect);
    return this.apply<Tree.Value>(operate, [left, this.string(node.right)], node);
  }

  private userCall(call: Tree.UserCall): Evaluate {
    const { runtime } = this;
    const callee = this.callee(call);
    return () => {
      const { definition, values } = callee();
      const { def, line } = definition;
      if (this.openCalls >= runtime.dialect.limits.calls) {
        throw new Fault('out-of-memory', `${this.openCalls} calls of ${call.spelling} are open`, call);
      }
      const [saved, outerLine] = [this.exchange(def.parameters, values), runtime.insideLine];
      this.openCalls++;
      if (runtime.dialect.rules.declarations) runtime.insideLine = line;
      try {
        return this.formula(definition)();
      } catch (error) {
        throw error instanceof Fault ? this.fromFormula(error, call) : error;
      } finally {
        this.openCalls--;
        runtime.insideLine = outerLine;
        this.exchange(def.parameters, saved);
      }
    };
  }

  /** BASIC-PLUS blames the `DEF`'s line, and the ROM the call. */
  private fromFormula(fault: Fault, call: Tree.UserCall): Fault {
    const { insideLine } = this.runtime;
    if (insideLine) fault.line ??= insideLine.number;
    else fault.span = call;
    return fault;
  }

  private formula(definition: Definition): Evaluate {
    const known = this.formulas.get(definition);
    if (known) return known;
    const { body, type, spelling } = definition.def;
    if (!body)
      throw new Fault('illegal-direct', `${spelling} has several lines, and can only be called by the program`);
    if (body.kind === 'unparsed') return this.unparsed(body);
    // The ROM does not round a function's result.
    const evaluate = type === 'number' ? this.number(body) : this.stored(body, type);
    this.formulas.set(definition, evaluate);
    return evaluate;
  }
}

/** A literal's value, unless reading it is a fault. */
export function constantOf({ digits }: Tree.NumberLiteral, { strictNumbers }: Runtime): number | undefined {
  try {
    return strictNumbers.parse(digits);
  } catch {
    return undefined;
  }
}
