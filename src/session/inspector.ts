import { Fault, throwFault } from '../fault.ts';
import { ADDRESS_SPACE } from '../hardware/bus.ts';
import { type Disassembly, disassemble } from '../hardware/cpu/disassemble.ts';
import { indexOf } from '../interpreter/arrays.ts';
import { Expressions } from '../interpreter/expressions.ts';
import type { Runtime } from '../interpreter/runtime.ts';
import { CALL, SUBROUTINE } from '../interpreter/stack.ts';
import { HIDDEN } from '../interpreter/steps.ts';
import { showValue } from '../interpreter/trace.ts';
import type { Variable, Variables } from '../interpreter/variables.ts';
import { catching } from '../listing/listing.ts';
import type { Parser } from '../syntax/parse.ts';
import { EITHER_QUOTED } from '../syntax/quoted.ts';
import type * as Tree from '../syntax/tree.ts';
import { mismatchesIn } from '../syntax/types.ts';
import { expressionsIn, nodesIn } from '../syntax/walk.ts';
import type { Watch } from './points.ts';
import type { Timeline } from './timeline.ts';

const QUOTED_OR_WORD = new RegExp(`(${EITHER_QUOTED})|[a-z]+`, 'gi');

/** A command that cannot be carried out. Nothing has changed. */
export class CommandError extends Error {}

export class NoSuchArray extends CommandError {
  constructor(name: string) {
    super(`The program has not made an array ${name} so far`);
  }
}

/** One of the program's variables or arrays. It follows the run. */
export interface VariableView {
  readonly name: string;
  readonly isArray: boolean;
  /** False for a function's parameter, and for a name that has only been read. */
  readonly exists: boolean;
  readonly type: Tree.ValueType;
  /** The highest subscript in each dimension. */
  readonly bounds: readonly number[];
  /** Elements are counted from 0 with the last subscript changing fastest. A plain variable is its element 0. */
  readonly size: number;
  get(index: number): Tree.Value;
  /** As a program would write it: `A` or `A(2,5)`. */
  nameOf(index: number): string;
}

/** What some text stands for: a value, and the variable or element that holds it, or else a whole array. */
export type Reading =
  | { readonly kind: 'value'; readonly value: Tree.Value; readonly variable?: VariableView; readonly index: number }
  | { readonly kind: 'array'; readonly variable: VariableView };

/** An open subroutine, function or loop, and the statement that opened it. */
export type Frame = { readonly line: Tree.Line | undefined; readonly span: Tree.Span } & (
  | { readonly kind: 'subroutine'; readonly target?: number }
  | { readonly kind: 'function'; readonly name: string }
  | { readonly kind: 'loop'; readonly variable: VariableView; readonly limit: number; readonly step: number }
);

/** A variable, a whole array, or one element. */
interface Subject {
  readonly variable: Variable;
  readonly subscripts?: readonly number[];
}

function labelOf({ variable, subscripts = [] }: Subject): string {
  return variable.isArray ? `${variable.name}(${subscripts.join(',')})` : variable.name;
}

function overriding<Base extends object>(base: Base, changes: Partial<Base>): Base {
  return Object.assign(Object.create(base), changes);
}

/** The same state, through which no array is made, no memory is spent and no warning is printed. */
function readOnly(runtime: Runtime): Runtime {
  const variables = overriding<Variables>(runtime.variables, {
    named: (name, isArray) => runtime.variables.named(name, isArray),
    makeArray: ({ name }) => {
      throw new NoSuchArray(name);
    },
    lend: (variable, value) => {
      variable.strings[0] = value;
    },
  });
  const complain = throwFault;
  return overriding(runtime, { variables, numbers: runtime.strictNumbers, raise: complain, complain });
}

/** Reads what the user types in the program's own dialect, and works it out without leaving a trace. */
export class Inspector {
  private readonly runtime: Runtime;
  private readonly expressions: Expressions;
  private readonly formulas = new WeakMap<Tree.Expression, { evaluate: () => Tree.Value; calls: boolean }>();

  constructor(private readonly timeline: Timeline) {
    this.runtime = timeline.interpreter.runtime;
    this.expressions = new Expressions(readOnly(this.runtime));
  }

  /** The program's own variables, by name, with the arrays last. */
  variables(): VariableView[] {
    const isOwn = ({ name }: Variable): boolean => !name.startsWith(HIDDEN) && !name.startsWith('FN');
    return this.runtime.variables.all
      .filter((variable) => isOwn(variable) && (variable.exists || (!variable.isArray && variable.get(0))))
      .sort((a, b) => Number(a.isArray) - Number(b.isArray) || (a.name < b.name ? -1 : 1));
  }

  /** Innermost first. */
  stack(): Frame[] {
    const { stack, code, variables } = this.runtime;
    return stack
      .frames()
      .reverse()
      .map(({ tag, opener, limit, step }): Frame => {
        const { line, span, operation } = code.steps[opener];
        if (tag === CALL)
          return { kind: 'function', line, span, name: operation.kind === 'invoke' ? operation.call.spelling : 'FN' };
        if (tag === SUBROUTINE)
          return {
            kind: 'subroutine',
            line,
            span,
            target: operation.kind === 'gosub' ? operation.target.number : undefined,
          };
        return { kind: 'loop', line, span, variable: variables.tagged(tag), limit, step };
      });
  }

  /** A value as the program would write it, cut short and safe to show. */
  show(value: Tree.Value): string {
    return showValue(value, this.runtime);
  }

  evaluate(text: string): Tree.Value {
    return this.valueOf(this.parse(text));
  }

  read(text: string): Reading {
    const subject = this.subject(text);
    if (!subject) return { kind: 'value', value: this.evaluate(text), index: 0 };
    const { variable, subscripts } = subject;
    if (variable.isArray && !variable.exists) throw new NoSuchArray(variable.name);
    if (variable.isArray && !subscripts) return { kind: 'array', variable };
    const index = this.indexOf(subject);
    return { kind: 'value', value: variable.get(index), variable, index };
  }

  get hasMemory(): boolean {
    return this.runtime.hardware.bus !== undefined;
  }

  /** The bytes from an address on, as `PEEK` would give them. */
  memory(address: number, count: number): Uint8Array {
    const { bus } = this.runtime.hardware;
    if (!bus) throw new CommandError(`${this.runtime.dialect.title} has no memory that can be looked at`);
    const read = (): Uint8Array =>
      Uint8Array.from({ length: count }, (_, at) => bus.inspect((address + at) % ADDRESS_SPACE));
    return this.withoutTrace(read, false);
  }

  disassemble(address: number, count: number): Disassembly[] {
    const bytes = this.memory(address, 3 * count);
    const rows: Disassembly[] = [];
    for (let at = 0; rows.length < count; at += rows[rows.length - 1].bytes.length) {
      rows.push(
        disassemble(
          (place) => bytes[(place - address + ADDRESS_SPACE) % ADDRESS_SPACE],
          (address + at) % ADDRESS_SPACE,
        ),
      );
    }
    return rows;
  }

  /** An address in decimal, as `$033C`, or as an expression. */
  address(text: string): number {
    const value = /^\$[\da-f]{1,4}$/i.test(text) ? Number.parseInt(text.slice(1), 16) : this.evaluate(text);
    if (typeof value === 'number' && Math.abs(value) < ADDRESS_SPACE)
      return (Math.floor(value) + ADDRESS_SPACE) % ADDRESS_SPACE;
    throw new CommandError(`An address goes from 0 to ${ADDRESS_SPACE - 1}, or from $0 to $FFFF`);
  }

  /** What to watch for `K`, `A(1,2)`, `A()`, `PEEK(828)`, `828` or `$033C`. */
  watchable(text: string): Omit<Watch, 'id'> {
    const place = /^(?:PEEK *\((.*)\)|(\d+|\$\w+))$/i.exec(text);
    if (place && this.hasMemory) {
      const address = this.address(place[1] ?? place[2]);
      return { name: '', isArray: false, label: `PEEK(${address})`, address };
    }
    const subject = this.subject(text);
    if (!subject)
      throw new CommandError('Watch a variable, an element or an array, as in: watch K, watch A(1,2), watch A()');
    const { name, isArray } = subject.variable;
    if (!this.isUsed(subject.variable))
      throw new CommandError(`The program has no ${isArray ? 'array' : 'variable'} ${name}`);
    return { name, isArray, label: labelOf(subject) };
  }

  private parse(text: string): Tree.Expression {
    const expression = this.parsed(text, (parser, cased) => parser.expression(cased));
    if (expression.kind === 'unparsed') throw new CommandError(expression.message);
    return expression;
  }

  condition(text: string): Tree.Expression {
    const condition = this.parse(text);
    const test: Tree.If = { ...condition, kind: 'if', condition, yes: [] };
    const [mismatch] = mismatchesIn(test, this.runtime.dialect);
    if (mismatch) throw new CommandError(mismatch.message);
    if (condition.type === 'string')
      throw new CommandError('A condition is a comparison or a number, and not a string');
    return condition;
  }

  valueOf(expression: Tree.Expression): Tree.Value {
    const known = this.formulas.get(expression) ?? {
      evaluate: this.expressions.value(expression),
      calls: expressionsIn(expression).some(({ kind }) => kind === 'call' || kind === 'fn'),
    };
    this.formulas.set(expression, known);
    return this.withoutTrace(known.evaluate, known.calls);
  }

  /** What `A`, `A()` or `A(1,2)` names. A bare name is the array if the program has no plain variable of that name. */
  private subject(text: string): Subject | undefined {
    const bare = text.replace(/\( *\)$|\[ *\]$/, '');
    const node = this.parse(bare);
    if (node.kind !== 'variable' && node.kind !== 'element') return undefined;
    const named = (isArray: boolean): Variable => this.runtime.variables.named(node.name, isArray);
    if (node.kind === 'variable') {
      return { variable: named(bare !== text || (!this.isUsed(named(false)) && this.isUsed(named(true)))) };
    }
    const subscripts = this.withoutTrace(() => this.expressions.subscripts(node.subscripts)());
    if (named(true).exists) this.indexOf({ variable: named(true), subscripts });
    return { variable: named(true), subscripts };
  }

  /** Whether the listing mentions it anywhere. */
  private isUsed({ name, isArray, exists }: Variable): boolean {
    const kinds = isArray ? ['element', 'array'] : ['variable'];
    const mentions = (statement: Tree.Statement): boolean =>
      nodesIn(statement).some((node) => kinds.includes(node.kind) && 'name' in node && node.name === name);
    return exists || this.runtime.program.lines.some(({ statements }) => statements.some(mentions));
  }

  private indexOf({ variable, subscripts }: Subject): number {
    return subscripts ? this.withoutTrace(() => indexOf(this.expressions.runtime, variable, subscripts)) : 0;
  }

  /** Works out an assignment, without making it. */
  assignment(text: string): { variable: Variable; index: number; value: Tree.Value } {
    const [statement, rest] = this.parsed(`LET ${text}`, (parser, cased) => parser.statements(cased));
    if (statement.kind === 'unparsed') throw new CommandError(statement.message);
    if (rest?.kind === 'unparsed') throw new CommandError(rest.message);
    const [target, other] = statement.kind === 'let' && !rest ? statement.targets : [];
    if (statement.kind !== 'let' || !target || other || target.kind === 'slice') {
      throw new CommandError('Set one variable or element at a time, as in: set A(1,2)=5');
    }
    const isArray = target.kind === 'element';
    if (!isArray && Object.hasOwn(this.runtime.dialect.systemVariables, target.name)) {
      throw new CommandError(`${target.name} is the machine's own, and only the program can set it`);
    }
    const variable = this.runtime.variables.named(target.name, isArray);
    const index = isArray ? this.withoutTrace(() => this.expressions.place(target).locate()) : 0;
    return { variable, index, value: this.withoutTrace(() => this.expressions.stored(statement.value, target.type)()) };
  }

  /** Outside strings either case will do, even in a listing whose capitals are shifted keys. */
  private parsed<Result>(text: string, parse: (parser: Parser, text: string) => Result): Result {
    const { parser } = this.runtime.program;
    const inCase = (word: string): string => (parser.tokeniser?.isLowerCase ? word.toLowerCase() : word.toUpperCase());
    const cased = text.replace(QUOTED_OR_WORD, (word, quoted) => quoted ?? inCase(word));
    return catching(
      () => parse(parser, cased),
      (cause) => {
        throw new CommandError(cause);
      },
    );
  }

  /** Only what calls a built-in function can touch the machine, and putting that back takes time. */
  private withoutTrace<Result>(work: () => Result, touchesMachine = true): Result {
    const { random, clock, hardware, dialect } = this.runtime;
    const { recorder } = this.timeline;
    const before = {
      random: random.snapshot(),
      clock: { ...clock.state },
      hardware: touchesMachine && hardware.snapshot(),
    };

    recorder.isInspected = this.runtime.isInspected = true;
    try {
      return work();
    } catch (error) {
      if (error instanceof RangeError) throw new CommandError('The expression is too large or too deeply nested');

      if (!(error instanceof Fault)) throw error;
      throw new CommandError(error.detail ?? dialect.messages.fault(error.code, undefined));
    } finally {
      recorder.isInspected = this.runtime.isInspected = false;
      random.restore(before.random);
      clock.state = before.clock;
      if (before.hardware) hardware.restore(before.hardware);
    }
  }
}
