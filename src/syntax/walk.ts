import type { Expression, Line, LineReference, Statement } from './tree.ts';

/** Any node of the tree. */
export interface TreeNode {
  readonly kind: string;
}

const EXPRESSIONS = new Set('number string variable element slice group unary binary call fn'.split(' '));

export function isExpression(node: TreeNode): node is Expression {
  return EXPRESSIONS.has(node.kind);
}

export function isLineReference(node: TreeNode): node is LineReference {
  return node.kind === 'line';
}

function collect(value: unknown, nodes: TreeNode[]): void {
  if (typeof value !== 'object' || value === null) return;
  if ('kind' in value) nodes.push(value as TreeNode);
  else for (const part of Object.values(value)) collect(part, nodes);
}

/** The nodes directly inside a node. */
export function childrenOf(node: TreeNode): TreeNode[] {
  const children: TreeNode[] = [];
  for (const field of Object.values(node)) collect(field, children);
  return children;
}

/** A node and all inside it, parents first. It does not recurse: a long sum is a deep tree. */
export function nodesIn(root: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    waiting.push(...childrenOf(node).reverse());
  }
  return nodes;
}

export function expressionsIn(root: TreeNode): Expression[] {
  return nodesIn(root).filter(isExpression);
}

/** A copy of a node in which each outermost expression is replaced. */
export function mapExpressions<Node extends TreeNode>(
  node: Node,
  replace: (expression: Expression) => Expression,
): Node {
  const copy = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    if (value !== node && 'kind' in value && isExpression(value as TreeNode)) return replace(value as Expression);
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, copy(field)]));
  };
  return copy(node) as Node;
}

/** Every statement of a line in the order of the text, those under an `IF` or a modifier included. */
export function statementsOf({ statements }: Pick<Line, 'statements'>): Statement[] {
  return statements.flatMap((statement) => {
    if (statement.kind === 'modified') return [statement, ...statementsOf({ statements: [statement.body] })];
    if (statement.kind !== 'if') return [statement];
    return [statement, ...statementsOf({ statements: [...statement.yes, ...(statement.no ?? [])] })];
  });
}
