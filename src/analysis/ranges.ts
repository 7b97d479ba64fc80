import type { For } from '../interpreter/steps.ts';
import { type Binary, type Call, type Expression, isComparison } from '../syntax/tree.ts';
import { expressionsIn } from '../syntax/walk.ts';
import type { DataFlow } from './data-flow.ts';
import { constantOf, isVariable } from './nodes.ts';

export type Range = readonly [lowest: number, highest: number];

const ANY: Range = [-Infinity, Infinity];
const NOT_NEGATIVE: Range = [0, Infinity];
/** How many assignments are followed back from one variable to the next. */
const DEEPEST = 12;

function hull(values: readonly number[]): Range {
  return values.length === 0 || values.some(Number.isNaN) ? ANY : [Math.min(...values), Math.max(...values)];
}

function ofBinary({ operator }: Binary, [a, b]: Range, [c, d]: Range): Range {
  const corners = (combine: (x: number, y: number) => number): Range =>
    hull([combine(a, c), combine(a, d), combine(b, c), combine(b, d)]);
  if (isComparison(operator)) return [-1, 0];
  if (operator === '+') return hull([a + c, b + d]);
  if (operator === '-') return hull([a - d, b - c]);
  if (operator === '*') return corners((x, y) => (x && y ? x * y : 0));
  if (operator === '/' && c > 0) return corners((x, y) => (y === Infinity ? 0 : x / y));
  if (operator === 'MIN' || operator === 'MAX') return corners(operator === 'MIN' ? Math.min : Math.max);
  return operator === '^' && a >= 0 ? NOT_NEGATIVE : ANY;
}

function ofCall({ name }: Call, argument: () => Range): Range {
  if (name === 'INT') return hull(argument().map(Math.floor));
  if (name === 'RND') return [0, 1 - 2 ** -32];
  if (['SIN', 'COS', 'SGN'].includes(name)) return [-1, 1];
  return ['ABS', 'SQR', 'EXP', 'LEN', 'ASCII', 'INSTR', 'POS'].includes(name) ? NOT_NEGATIVE : ANY;
}

/** An expression as something else plus a constant. */
export function offsetOf(expression: Expression): [base: Expression, offset: number] {
  if (expression.kind !== 'binary' || !['+', '-'].includes(expression.operator)) return [expression, 0];
  const amount = constantOf(expression.right);
  return amount === undefined ? [expression, 0] : [expression.left, expression.operator === '+' ? amount : -amount];
}

/** Machines differ on whether such a limit or step sees the variable's old value or its first. */
function limitNamesCounter({ variable, to, step }: For): boolean {
  const nodes = [to, step ?? to].flatMap(expressionsIn);
  return nodes.some((node) => isVariable(node, variable.name));
}

/** Bounds on the values of expressions. Where they show that a guard is not needed, the port leaves it out. */
export class Ranges {
  private readonly known = new Map<string, Range>();
  private depth = 0;

  constructor(private readonly flow: DataFlow) {}

  /** `at` is the step that evaluates it. With none, nothing is known of any variable. */
  of(expression: Expression, at: number | undefined): Range {
    switch (expression.kind) {
      case 'number':
        return hull([Number(expression.digits)]);
      case 'group':
        return this.of(expression.inner, at);
      case 'unary':
        return expression.operator === '-' ? hull(this.of(expression.operand, at).map((x) => -x)) : ANY;
      case 'binary': {
        const range = ofBinary(expression, this.of(expression.left, at), this.of(expression.right, at));
        return expression.type === 'integer' ? hull(range.map(Math.trunc)) : range;
      }
      case 'call':
        return ofCall(expression, () => this.of(expression.args[0], at));
      case 'variable':
        return at === undefined || expression.type === 'string' ? ANY : this.ofVariable(expression.name, at);
      default:
        return ANY;
    }
  }

  private ofVariable(name: string, at: number): Range {
    const key = `${name} ${at}`;
    if (!this.known.has(key) && this.depth < DEEPEST) {
      this.known.set(key, ANY);
      this.depth++;
      const range = hull(this.valuesBefore(name, at));
      this.known.set(key, name.endsWith('%') ? [Math.floor(range[0]), Math.ceil(range[1])] : range);
      this.depth--;
    }
    return this.known.get(key) ?? ANY;
  }

  /** Walks back along every path to the last assignment, and through those that only count up or down. */
  private valuesBefore(name: string, at: number): number[] {
    const { flow } = this;
    const values = new Set<number>();
    const seen = new Set([at]);
    for (const index of seen) {
      if (index === 0) values.add(0);
      for (const source of flow.predecessors(index)) {
        const [found, goesOn] = this.effectOf(source, name, index);
        for (const value of found) values.add(value);
        if (goesOn) seen.add(source);
      }
    }
    return [...values];
  }

  /** The extremes that a step can give a variable on the way to `next`, and whether its earlier value still counts. */
  private effectOf(index: number, name: string, next: number): [values: readonly number[], goesOn: boolean] {
    const { operation } = this.flow.steps[index];
    if (this.flow.clears(index)) return [[0], false];
    if (operation.kind === 'invoke' || operation.kind === 'unparsed') return [ANY, false];
    if (operation.kind === 'next' && this.flow.counterOf(index) === name) {
      if (operation.partner === undefined) return [ANY, false];
      const loop = this.flow.steps[operation.partner].operation as For;
      const step = loop.step ? constantOf(loop.step) : 1;
      if (!step || limitNamesCounter(loop)) return [ANY, false];
      return [[next === index + 1 ? step * Infinity : this.of(loop.to, operation.partner)[step > 0 ? 1 : 0]], true];
    }
    if (!this.flow.sets(index).some((target) => isVariable(target, name))) return [[], true];
    if (operation.kind === 'for') return [this.of(operation.from, index), false];
    if (operation.kind !== 'let') return [ANY, false];
    const [base, offset] = offsetOf(operation.value);
    if (isVariable(base, name)) return [offset ? [offset * Infinity] : [], true];
    return [this.of(operation.value, index), false];
  }
}
