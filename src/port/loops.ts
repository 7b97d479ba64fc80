import { constantOf } from '../analysis/nodes.ts';
import { offsetOf } from '../analysis/ranges.ts';
import { assignment, nextValue } from '../interpreter/implied.ts';
import type { Expression, For, StatementOf, Test, Variable, While } from '../syntax/tree.ts';
import { portLet } from './assignments.ts';
import { binary, code, expr, jump, type Label, negated, number, plus, when } from './build.ts';
import { type Context, hasSideEffects, Unportable } from './context.ts';
import { usesVariable } from './definitions.ts';
import { keepBeforeCalls } from './expressions.ts';
import { type LoopFaults, loopFaults } from './loop-stack.ts';
import { stored } from './routines.ts';

/** Emits the end of a loop. `named`: a `NEXT` must name its variable. `at` is its step, which a modifier lacks. */
type Closer = (named: boolean, at?: number) => void;

export function conditionOf({ condition, holds }: Test, context: Context): Expression {
  return holds ? context.port(condition) : negated(context.port(condition));
}

/** Of several statements that may end a loop, only the last has the loop's exit after it. */
function isLastEnd(at: number | undefined, after: number | undefined): boolean {
  return at === undefined || at + 1 === after;
}

function isPast(value: Expression, limit: Expression, step: Expression): Expression {
  const amount = constantOf(step);
  if (amount === undefined) return expr`(${value}-${limit})*${step}>0`;
  return constantOf(value) === undefined
    ? binary(value, amount >= 0 ? '>' : '<', limit)
    : binary(limit, amount >= 0 ? '<' : '>', value);
}

/** The target runs every `FOR` at least once, and counts only while the loop is on its stack. */
export class Loops {
  /** By the step that the end of the loop leads back to. */
  private readonly closers = new Map<number | undefined, Closer>();
  private readonly faults: LoopFaults;
  /** The step of each `FOR`, a modifier included, and the step after its `NEXT`. */
  private readonly steps = new Map<Variable, { readonly index: number; readonly after?: number }>();
  /** Whether the source leaves the variable at its last value, and sets it before it works out the limit. */
  private readonly keepsLast: boolean;

  constructor(private readonly context: Context) {
    this.keepsLast = context.source.rules.loops === 'paired';
    this.faults = loopFaults(context.flow, context.target.portTarget.mostLoops, !this.keepsLast);
    for (const { operation, index } of context.flow.steps) {
      if (operation.kind === 'for') this.steps.set(operation.variable, { index, after: operation.exit });
    }
  }

  /** Emits the start of a loop, and gives the means to end it. */
  open(loop: For | While): Closer {
    const close = loop.kind === 'for' ? this.counted(loop) : this.conditional(loop);
    const steps = loop.kind === 'for' ? [this.steps.get(loop.variable)] : this.context.flow.stepsOf(loop);
    for (const step of steps) if (step) this.closers.set(step.index, close);
    return close;
  }

  close(statement: StatementOf<'next' | 'wend'>): void {
    const { context } = this;
    const named = statement.kind === 'next' && statement.variables.length > 0;
    const [pieces] = context.collect(() => {
      for (const { operation, index } of context.flow.stepsOf(statement)) {
        if (operation.kind !== 'next' && operation.kind !== 'jump') continue;
        const close = this.closers.get(operation.kind === 'next' ? operation.partner : operation.to);
        if (close) close(named || this.faults.buried.has(index), index);
        else if (statement.kind === 'wend') throw new Unportable('This WEND has no WHILE');
        else if (operation.kind === 'next')
          context.emit(operation.variable ? code`NEXT ${context.port(operation.variable)}` : code`NEXT`);
      }
    });
    const nexts = pieces.filter((piece) => piece.kind === 'next');
    const isPlain = named && nexts.length === pieces.length;
    context.emit(isPlain ? { ...statement, variables: nexts.flatMap(({ variables }) => variables) } : pieces);
  }

  private conditional(loop: While): Closer {
    const { context } = this;
    const { range } = loop;
    const after = context.flow
      .stepsOf(loop)
      .flatMap(({ operation }) => (operation.kind === 'branch' ? operation.otherwise : []))[0];
    if (after < 0) throw new Unportable('No NEXT or WEND ends this loop');
    context.note(`${loop.holds ? 'WHILE' : 'UNTIL'} becomes IF and GOTO`);
    const [top, exit] = [context.label(), context.label()];
    if (range) portLet(assignment(range.variable, range.from, loop), context);
    context.step = undefined;
    context.emit(top);
    context.emit(when(conditionOf({ ...loop, holds: !loop.holds }, context), jump(exit)));
    return (_, at) => {
      context.step = undefined;
      context.note('the end of a conditional loop becomes GOTO');
      if (range) portLet(assignment(range.variable, nextValue(range), loop), context);
      context.emit(jump(top), isLastEnd(at, after) ? exit : []);
    };
  }

  private mayBeEmpty({ from, to, step }: For): boolean {
    const { context } = this;
    const [[first, low], [last, high]] = [offsetOf(from), offsetOf(to)];
    const isSameBase = first.kind === 'variable' && last.kind === 'variable' && first.name === last.name;
    if (!step || context.lowest(step) >= 0) return isSameBase ? low > high : context.highest(from) > context.lowest(to);
    if (context.highest(step) >= 0) return true;
    return isSameBase ? low < high : context.lowest(from) < context.highest(to);
  }

  private limitUsesCounter({ variable, to, step = to }: For): boolean {
    return [to, step].some((part) => usesVariable(part, variable.name, this.context));
  }

  private counted(loop: For): Closer {
    const { context, keepsLast } = this;
    const { variable, step } = loop;
    const { index = -1, after } = this.steps.get(variable) ?? {};
    const setsFirst = keepsLast && this.limitUsesCounter(loop);
    const exit = after !== undefined && (setsFirst || this.mayBeEmpty(loop)) ? context.label() : undefined;
    const isLive = (start = after): boolean => start !== undefined && context.flow.isLive(variable.name, start);
    const isLost = this.faults.lost.has(index);
    const hasOddStep = step && (constantOf(step) === 0 || (constantOf(step) === undefined && keepsLast && isLive()));
    const needsJumps = isLost || hasOddStep || (setsFirst && exit);
    if (needsJumps)
      context.note(`a loop ${isLost ? 'that the machine would lose after a jump ' : ''}counts with IF and GOTO`);
    if (!needsJumps || !keepsLast) keepBeforeCalls([loop.from, loop.to, ...(step ? [step] : [])], context);
    const close = needsJumps ? this.withJumps(loop, exit) : this.withFor(loop, exit, isLive);
    return (named, at) => {
      close(named, at);
      if (exit && isLastEnd(at, after)) context.emit(exit);
    };
  }

  /** `isLive` says whether the variable is still read from a step on, or else after the loop. */
  private withFor(loop: For, exit: Label | undefined, isLive: (start?: number) => boolean): Closer {
    const { context, keepsLast } = this;
    const { variable, from, to, step } = loop;
    const seesOldValue = !keepsLast && this.limitUsesCounter(loop);
    const bound = (part: Expression): Expression => {
      const ported = stored(part, variable.type, context);
      const mustKeep = (seesOldValue && constantOf(part) === undefined) || (exit && hasSideEffects(ported));
      return mustKeep ? context.keep(ported) : ported;
    };
    if (seesOldValue) context.note('the limit of a loop is worked out before its variable is set');
    const counter = context.port(variable) as Variable;
    const [first, limit, by] = [bound(from), bound(to), step ? bound(step) : number(1)];
    if (exit) context.note('a loop that may be empty is skipped, where the machine would run it once');
    if (exit) context.emit(when(isPast(first, limit, by), isLive() ? code`${counter}=${first}` : [], jump(exit)));
    context.emit({ ...loop, variable: counter, from: first, to: limit, step: step && by });
    return (named, at) => {
      context.emit(named ? code`NEXT ${context.port(variable)}` : code`NEXT`);
      if (keepsLast && isLive(at === undefined ? undefined : at + 1)) {
        context.note(`${counter.name} is set back to its last value after its loop`);
        context.emit(code`${counter}=${plus(counter, by, -1)}`);
      }
    };
  }

  private withJumps({ variable, from, to, step }: For, exit: Label | undefined): Closer {
    const { context, keepsLast } = this;
    const [counter, top] = [context.port(variable), context.label()];
    const start = code`${counter}=${stored(from, variable.type, context, counter)}`;
    const held = (part: Expression, purpose: string): Expression => {
      const ported = stored(part, variable.type, context);
      if (constantOf(ported) !== undefined) return ported;
      const spare = context.names.spare(`${purpose} ${top.number}`);
      context.emit(code`${spare}=${ported}`);
      return spare;
    };
    if (keepsLast) context.emit(start);
    const [limit, by] = [held(to, 'limit'), step ? held(step, 'step') : number(1)];
    context.emit(keepsLast ? [] : start, exit ? when(isPast(counter, limit, by), jump(exit)) : [], top);
    return () => {
      context.note('NEXT becomes IF and GOTO, as its FOR did');
      const advance = code`${counter}=${plus(counter, by)}`;
      if (keepsLast) context.emit(when(negated(isPast(plus(counter, by), limit, by)), advance, jump(top)));
      else context.emit(advance, when(negated(isPast(counter, limit, by)), jump(top)));
    };
  }
}
