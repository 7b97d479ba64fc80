import type { Runtime } from '../interpreter/runtime.ts';
import { NumberReader } from '../interpreter/statements/data.ts';
import { type For, type Next, type On, type Step, UNKNOWN } from '../interpreter/steps.ts';
import { growsLong, homeInText, OWN } from '../interpreter/variables.ts';
import type * as Tree from '../syntax/tree.ts';
import { ExpressionWriter } from './expressions.ts';
import { type Source, UNHANDLED } from './source.ts';

/** A step in JavaScript. It relies on the names that `compileRegion` declares. */
export interface WrittenStep {
  readonly lines: readonly string[];
  /** Whether the next step may follow it. */
  readonly runsOn: boolean;
}

/** Writes the common case of the common statements. Each changes nothing until it is sure to succeed. */
export class StepWriter {
  private readonly write: ExpressionWriter;
  private readonly stack: string;
  /** The code that counts the current step against the budget, once it has run. */
  private countStep = '';

  constructor(
    private readonly runtime: Runtime,
    private readonly source: Source,
    private readonly backs: Int32Array,
  ) {
    this.write = new ExpressionWriter(runtime, source);
    this.stack = source.constant(runtime.stack);
  }

  /** Undefined if the step is left to the interpreter. */
  step(step: Step): WrittenStep | undefined {
    const { source, write, runtime } = this;
    if (step.breakpoint) return undefined;
    write.startStatement();
    this.countStep = step.begins ? 'fuel = (fuel - 1) | 0;' : '';
    try {
      const runsOn = this.operation(step);
      if (runsOn) source.add(this.countStep);
      const lines = source.take();
      if (write.drawsRandom) lines.unshift(`undo = ${source.constant(runtime.random)}.snapshot();`);
      return runtime.dialect.limits.processorStack?.faultIn(step.operation) ? undefined : { lines, runsOn };
    } catch (signal) {
      if (signal !== UNHANDLED) throw signal;
      source.take();
      return undefined;
    }
  }

  /** Says whether the next step may follow. */
  private operation({ operation, index, line }: Step): boolean {
    const { source, stack } = this;
    switch (operation.kind) {
      case 'nothing':
        return true;
      case 'let':
        this.assign(operation, line);
        return true;
      case 'read':
        this.read(operation);
        return true;
      case 'command':
        this.command(operation);
        return true;
      case 'branch': {
        const { condition, holds } = operation.test;
        const value = this.write.number(condition);
        this.commit(`if (${value} ${holds ? '===' : '!=='} 0) ${this.go(operation.otherwise)}`);
        return true;
      }
      case 'jump':
        source.add(this.go(operation.to));
        return false;
      case 'goto':
        source.add(this.go(this.entry(operation.target)));
        return false;
      case 'gosub':
        source.add(this.subroutine(operation.target, index));
        return false;
      case 'return': {
        const opener = source.temporary(`${stack}.leaveSubroutine()`);
        source.require(`${opener} >= 0`);
        source.add(this.leave(`${source.constant(this.backs)}[${opener}]`));
        return false;
      }
      case 'on':
        this.choose(operation, index);
        return this.runtime.dialect.rules.onFallsThrough;
      case 'for':
        this.openLoop(operation, index);
        return true;
      case 'next':
        this.continueLoop(operation);
        return true;
      default:
        throw UNHANDLED;
    }
  }

  /** Adds code after which the step can no longer be taken over. */
  private commit(code: string): void {
    this.source.add(this.write.drawsRandom ? `undo = undefined; ${code}` : code);
  }

  private go(target: number): string {
    if (target === UNKNOWN) throw UNHANDLED;
    return this.leave(String(target));
  }

  private leave(target: string): string {
    return `{ ${this.countStep} pc = ${target}; continue; }`;
  }

  /** The processor's stack is left to the interpreter when it is nearly full. */
  private roomCheck(): string {
    return this.runtime.dialect.limits.processorStack ? `if (${this.stack}.pointer < roomToPush) break run;` : '';
  }

  private entry({ number }: Tree.LineReference): number {
    return this.runtime.code.entries.get(number) ?? UNKNOWN;
  }

  private subroutine(target: Tree.LineReference, index: number): string {
    const done = this.write.drawsRandom ? 'undo = undefined; ' : '';
    return `{ ${this.roomCheck()} ${this.stack}.enterSubroutine(${index}); ${done}${this.go(this.entry(target))} }`;
  }

  private choose({ selector, targets, subroutine }: On, index: number): void {
    const { source, write } = this;
    const choice = source.call(write.strict.numbers.toSelector, write.number(selector));
    if (!this.runtime.dialect.rules.onFallsThrough) source.require(`${choice} >= 1 && ${choice} <= ${targets.length}`);
    const cases = targets.map(
      (target, at) => `case ${at + 1}: ${subroutine ? this.subroutine(target, index) : this.go(this.entry(target))}`,
    );
    if (!subroutine) this.commit('');
    source.add(`switch (${choice}) { ${cases.join(' ')} }`);
    this.commit('');
  }

  /** A scalar takes memory when it is first assigned to, which is the interpreter's to arrange. */
  private target(node: Tree.Target): ReturnType<ExpressionWriter['place']> {
    if (node.kind === 'slice' || Object.hasOwn(this.runtime.dialect.systemVariables, node.name)) throw UNHANDLED;
    const place = this.write.place(node);
    if (!place.variable.exists) this.source.require(`${this.source.constant(place.variable)}.exists`);
    return place;
  }

  private assign({ targets, value }: Tree.Let, line: Tree.Line | undefined): void {
    const { source, write } = this;
    if (targets.length > 1 || (value.kind === 'group' && value.type === 'string')) throw UNHANDLED;
    const place = this.target(targets[0]);
    const { variable, index } = place;
    if (variable.type !== 'string') return this.commit(`${write.cell(place)} = ${write.stored(value, variable.type)};`);
    const from =
      value.type === 'string' && (value.kind === 'variable' || value.kind === 'element')
        ? write.place(value)
        : undefined;
    const text = from ? write.cell(from) : write.string(value);
    source.require(`!${source.call(growsLong, write.cell(place), text)}`);
    const home = from
      ? `Math.min(0, ${source.constant(from.variable.homes)}[${from.index}])`
      : value.kind === 'string'
        ? homeInText(line, value.start + 1)
        : OWN;
    source.add(
      `${source.constant(this.runtime.variables)}.setString(${source.constant(variable)}, ${index}, ${text}, ${home});`,
    );
    this.commit('');
  }

  /** Only numbers, and no subscript that could depend on a number read before it. */
  private read({ targets }: Tree.Read): void {
    const { source, write, runtime } = this;
    if (targets.some(({ type, kind }, at) => type !== 'number' || (at > 0 && kind !== 'variable'))) throw UNHANDLED;
    const cells = targets.map((target) => write.cell(this.target(target)));
    const numbers = new NumberReader(runtime, targets.length);
    const reader = source.constant(numbers);
    source.require(`${reader}.look()`);
    const values = cells.map((_, at) =>
      source.call(write.strict.numbers.round, `${source.constant(numbers.values)}[${at}]`),
    );
    this.commit(`${cells.map((cell, at) => `${cell} = ${values[at]};`).join(' ')} ${reader}.take();`);
  }

  private command({ name, args }: Tree.Command): void {
    const { source, write, runtime } = this;
    const { bind, isPlain } = runtime.dialect.commands[name];
    if (!isPlain) throw UNHANDLED;
    const values = args.map((argument) => source.temporary(write.number(argument)));
    source.require(source.call(isPlain(write.strict), ...values));
    source.call(bind(write.strict), ...values);
    this.commit('');
  }

  private isPast(value: string, limit: string, step: string): string {
    // The ROM ends a loop whose step is 0 when its variable equals the limit.
    const atRest = this.runtime.dialect.rules.loops === 'stacked' ? '===' : '>';
    return `(${step} > 0 ? ${value} > ${limit} : ${step} < 0 ? ${value} < ${limit} : ${value} ${atRest} ${limit})`;
  }

  private openLoop(loop: For, index: number): void {
    const { source, write, runtime } = this;
    const { loops } = runtime.dialect.rules;
    const { numbers } = write.strict;
    const { type, name } = loop.variable;
    if (type === 'string' || (loop.exit === undefined && loops === 'paired')) throw UNHANDLED;
    const place = this.target(loop.variable);
    const first = source.temporary(write.stored(loop.from, type));
    if (loops !== 'forgiving') write.scope = new Map([[name, first]]);
    const limit = source.call(type === 'integer' ? numbers.toInteger : numbers.loopLimit, write.number(loop.to));
    const step = source.temporary(loop.step ? write.stored(loop.step, type) : '1');
    if (loops !== 'stacked') source.require(`!${this.isPast(first, limit, step)}`);
    const range = source.constant(runtime.rangeOf(index));
    source.add(this.roomCheck());
    this.commit(`${write.cell(place)} = ${first}; ${range}[0] = ${limit}; ${range}[1] = ${step};`);
    source.add(`${this.stack}.openLoop(${place.variable.tag}, ${index}, ${limit}, ${step});`);
  }

  private continueLoop({ partner = UNKNOWN }: Next): void {
    const { source, write, stack, runtime } = this;
    const loop = runtime.code.steps[partner]?.operation;
    if (loop?.kind !== 'for' || loop.variable.type === 'string') throw UNHANDLED;
    const { native, add, round } = write.strict.numbers;
    const cell = write.cell(write.place(loop.variable));
    const top = source.temporary(`${stack}.depth - 1`);
    source.require(`${top} >= 0 && ${stack}.openers[${top}] === ${partner}`);
    const step = loop.step ? source.temporary(`${stack}.steps[${top}]`) : '1';
    const value = native ? write.inRange(`${cell} + ${step}`) : source.call(round, source.call(add, cell, step));
    if (loop.variable.type === 'integer') source.require(`Math.abs(${value}) <= 32767`);
    const isPast = this.isPast(value, `${stack}.limits[${top}]`, step);
    source.add(`if (!(${isPast})) { ${cell} = ${value}; ${this.go(partner + 1)} }`);
    source.add(`${stack}.depth = ${top};${runtime.dialect.rules.loops === 'paired' ? '' : ` ${cell} = ${value};`}`);
  }
}
