import { Fault } from '../fault.ts';
import { effectsOf } from '../syntax/effects.ts';
import type { Def, Expression, Line, Statement, ValueType, Variable } from '../syntax/tree.ts';
import { expressionsIn, isExpression, mapExpressions, statementsOf, type TreeNode } from '../syntax/walk.ts';
import type { Dialect } from './dialect.ts';
import { assignment } from './implied.ts';
import { HIDDEN, type Operation } from './steps.ts';

/** Lifting recurses, and a long sum is a deep tree. */
const MOST_PARTS = 1000;
const MOST_CALLS = 1000;
const SUFFIXES: Readonly<Record<ValueType, string>> = { number: '', integer: '%', string: '$' };

/**
 * A function of several lines can loop, print and wait for input in the middle of an expression, `INKEY$` and
 * `USR` can wait too, and a formula that makes thousands of calls must be open to Ctrl-C. Each such call becomes a step of
 * its own, whose result a hidden variable hands on. Every other expression stays a plain recursion.
 */
export class Lifter {
  /** The functions that need steps of their own. */
  readonly longFunctions = new Set<string>();
  /** Those of them that are formulas which make very many calls. */
  readonly heavyFunctions = new Set<string>();
  /** The function whose lines are being linked. There its bare name is its result so far. */
  inside?: Def;
  private readonly waitingFunctions: string[];
  private readonly mayLift: (line: Line) => boolean;
  private temporaries: Variable[] = [];
  private lifting = false;

  constructor(
    dialect: Dialect,
    lines: readonly Line[],
    private readonly emit: (operation: Operation) => void,
  ) {
    this.waitingFunctions = Object.keys(dialect.functions).filter((name) => dialect.functions[name].effect === 'waits');
    const hint = new RegExp(['F *N', ...this.waitingFunctions].join('|').replaceAll('$', ''), 'i');
    this.mayLift = ({ text }) => hint.test(text);
    const statements = lines.filter(this.mayLift).flatMap(statementsOf);
    const definitions = statements.filter((statement) => statement.kind === 'def');
    for (const [name, calls] of callCounts(definitions)) if (calls > MOST_CALLS) this.heavyFunctions.add(name);
    for (const name of this.heavyFunctions) this.longFunctions.add(name);
    for (let known = -1; known < this.longFunctions.size; ) {
      known = this.longFunctions.size;
      for (const { name, body } of definitions) if (!body || this.holdsCall(body)) this.longFunctions.add(name);
    }
  }

  startLine(line: Line): void {
    this.lifting = this.mayLift(line);
    this.temporaries = [];
  }

  needsLifting(node: TreeNode): boolean {
    return this.lifting && this.holdsCall(node);
  }

  /** Emits the steps that a node needs first, and gives what is left of it. */
  lift<Node extends TreeNode>(node: Node): Node {
    if (!this.needsLifting(node)) return node;
    if (expressionsIn(node).length <= MOST_PARTS) return this.withLiftedParts(node);
    this.emit({ kind: 'fail', fault: new Fault('out-of-memory', 'The expression is too large') });
    return node;
  }

  private holdsCall(node: TreeNode): boolean {
    return expressionsIn(node).some((expression) => this.isLifted(expression));
  }

  private isLifted(expression: Expression): boolean {
    if (expression.kind === 'fn') return this.longFunctions.has(expression.name);
    return expression.kind === 'call' && this.waitingFunctions.includes(expression.name);
  }

  private lifted(expression: Expression): Expression {
    if (!this.holdsCall(expression)) return expression;
    if (expression.kind === 'fn' && expression.args.length === 0 && expression.name === this.inside?.name) {
      return { ...expression, kind: 'variable' };
    }
    const rest = this.withLiftedParts(expression);
    if (!this.isLifted(rest)) return rest;
    const saves = [...this.temporaries];
    const result = this.temporary(rest);
    if (rest.kind === 'fn') this.emit({ kind: 'invoke', call: rest, result, saves });
    else if (rest.kind === 'call') this.emit({ kind: 'await', call: rest, result });
    return result;
  }

  /** What stands to the left of a call is evaluated before it, since the call may change it. */
  private withLiftedParts<Node extends TreeNode>(node: Node): Node {
    let lastCall = -1;
    mapExpressions(node, (part) => {
      if (this.holdsCall(part)) lastCall = part.start;
      return part;
    });
    const isKept = (part: Expression): boolean => part.start < lastCall && !placesIn(node).includes(part);
    return mapExpressions(node, (part) => (isKept(part) ? this.kept(part) : this.lifted(part)));
  }

  private kept(expression: Expression): Expression {
    const value = this.lifted(expression);
    const target = this.temporary(value);
    this.emit(assignment(target, value, value));
    return target;
  }

  private temporary({ type, start, end }: Expression): Variable {
    const name = `${HIDDEN}${this.temporaries.length}${SUFFIXES[type]}`;
    const variable: Variable = { kind: 'variable', name, spelling: name, type, start, end };
    this.temporaries.push(variable);
    return variable;
  }
}

/** The parts of a node that must stay themselves, since they may be assigned to. */
function placesIn(node: TreeNode): readonly TreeNode[] {
  if (isExpression(node)) return node.kind === 'slice' ? [node.of] : [];
  const { sets, declares } = effectsOf(node as Statement);
  return [...sets, ...declares];
}

/** How many calls each formula makes in all. One that calls itself soon fails, and so counts for little. */
function callCounts(definitions: readonly Def[]): Map<string, number> {
  const bodies = new Map<string, string[][]>();
  for (const { name, body } of definitions) {
    const callees = body ? expressionsIn(body).flatMap((node) => (node.kind === 'fn' ? node.name : [])) : [];
    if (callees.length > 0) bodies.set(name, [...(bodies.get(name) ?? []), callees]);
  }
  const counts = new Map<string, number>();
  const count = (name: string, depth: number): number => {
    if (!counts.has(name) && depth < MOST_CALLS) {
      counts.set(name, 0);
      const totals = (bodies.get(name) ?? []).map((callees) =>
        callees.reduce((sum, callee) => sum + 1 + count(callee, depth + 1), 0),
      );
      counts.set(name, Math.max(0, ...totals));
    }
    return counts.get(name) ?? 0;
  };
  for (const name of bodies.keys()) count(name, 0);
  return counts;
}
