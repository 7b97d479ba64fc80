import { constantOf } from '../analysis/nodes.ts';
import { Parser } from '../syntax/parse.ts';
import type * as Tree from '../syntax/tree.ts';
import type { AnyNode } from '../syntax/tree.ts';
import { type Expression, type Statement, typeOfName } from '../syntax/tree.ts';
import { substitute } from '../syntax/walk.ts';
import { portTargets } from './targets.ts';

// Ways to make the trees of ported code.

/** A line that has no number yet. It has a negative one until the lines are laid out. */
export type Label = Tree.LineReference;
export type Branch = Omit<Tree.If, 'yes' | 'no'> & { readonly yes: readonly Piece[]; readonly no?: readonly Piece[] };
/** Ported code before it is packed into lines. A label marks the place that it stands for. */
export type Piece = Exclude<Statement, Tree.If> | Branch | Label;
type Hole = Expression | Label | number;

export const NOWHERE: Tree.Span = { start: 0, end: 0 };
// biome-ignore format: a table
const OPPOSITES: Readonly<Record<string, Tree.Comparison>> = { '=': '<>', '<>': '=', '<': '>=', '>=': '<', '>': '<=', '<=': '>' };

export function isLabel(node: AnyNode): node is Label {
  return node.kind === 'line' && node.number < 0;
}

let parser: Parser | undefined;
const templates = new Map<string, readonly Statement[]>();

/** Parses a fixed piece of BASIC, once. */
export function parsed(text: string): readonly Statement[] {
  parser ??= new Parser(portTargets()[0], []);
  if (!templates.has(text)) templates.set(text, parser.statements(text));
  return templates.get(text) ?? [];
}

/** A template of statements. It is parsed with a placeholder in each hole, and the holes' trees then replace those. */
export function code(parts: readonly string[], ...holes: Hole[]): readonly Statement[] {
  const nodes = holes.map((hole) => (typeof hole === 'number' ? number(hole) : hole));
  const names = nodes.map((node, at) =>
    node.kind === 'line' ? `${at}` : `Q${at}${node.type === 'string' ? '$' : ''}`,
  );
  const template = parsed(parts.map((part, at) => part + (names[at] ?? '')).join(''));
  return substitute(template, (node) =>
    node.kind === 'line' ? nodes[node.number] : node.kind === 'variable' && nodes[names.indexOf(node.name)],
  );
}

/** A template of an expression. */
export function expr([first, ...parts]: readonly string[], ...holes: Hole[]): Expression {
  return (code([`X=${first}`, ...parts], ...holes)[0] as Tree.Let).value;
}

export function number(value: number): Expression {
  return value < 0
    ? expr`-${-value}`
    : { kind: 'number', digits: String(value).toUpperCase(), type: 'number', ...NOWHERE };
}

export function string(value: string): Expression {
  return { kind: 'string', value, type: 'string', ...NOWHERE };
}

/** Characters that a string cannot show, as a sum of `CHR$`. */
export function characters(text: string): Expression {
  return [...text].map((it) => expr`CHR$(${it.charCodeAt(0)})`).reduce((sum, term) => binary(sum, '+', term));
}

export function variable(name: string): Tree.Variable {
  return { kind: 'variable', name, spelling: name, type: typeOfName(name), ...NOWHERE };
}

export function element(array: Tree.Variable, subscripts: readonly Expression[]): Tree.Element {
  return { ...array, kind: 'element', subscripts };
}

export function binary(left: Expression, operator: Tree.BinaryOperator, right: Expression): Expression {
  return { kind: 'binary', operator, left, right, type: operator === '+' ? left.type : 'number', ...NOWHERE };
}

/** A sum or a difference, worked out if it can be. */
export function plus(left: Expression, right: Expression, sign = 1): Expression {
  const [known, amount] = [constantOf(left), constantOf(right)];
  if (amount === undefined) return binary(left, sign > 0 ? '+' : '-', right);
  if (known !== undefined) return number(known + sign * amount);
  return amount === 0 ? left : binary(left, sign * amount > 0 ? '+' : '-', number(Math.abs(amount)));
}

export function negated(condition: Expression): Expression {
  const operator = condition.kind === 'binary' && OPPOSITES[condition.operator];
  return operator ? { ...condition, operator } : expr`${condition}=0`;
}

export function when(condition: Expression, ...yes: (Piece | readonly Piece[])[]): Branch {
  return { kind: 'if', condition, yes: yes.flat(), ...NOWHERE };
}

export function jump(target: Label): Tree.Goto {
  return { kind: 'goto', target, implied: true, ...NOWHERE };
}

export function remark(text: string): Statement {
  return { kind: 'rem', text: text && ` ${text}`, ...NOWHERE };
}

export function mark(mark: ',' | ';'): Tree.Mark {
  return { kind: 'mark', mark, ...NOWHERE };
}

export function print(...items: Tree.PrintItem[]): Tree.Print {
  const last = items.at(-1)?.kind;
  return { kind: 'print', items, newline: last !== 'mark' && last !== 'spacing', ...NOWHERE };
}
