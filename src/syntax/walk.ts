import type { AnyNode, Expression, Line, LineReference, Statement } from './tree.ts';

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

/** Adds the nodes that the fields of an object hold, however deep in lists and plain objects. */
function collect(holder: object, nodes: TreeNode[]): void {
  for (const value of Array.isArray(holder) ? holder : Object.values(holder)) {
    if (typeof value !== 'object' || value === null) continue;
    if (value.kind === undefined) collect(value, nodes);
    else nodes.push(value);
  }
}

/** The nodes directly inside a node. */
export function childrenOf(node: TreeNode): readonly TreeNode[] {
  const known = node as Expression | Statement;
  // The commonest nodes are spared the search.
  if (known.kind === 'binary') return [known.left, known.right];
  if (known.kind === 'group') return [known.inner];
  if (known.kind === 'element') return known.subscripts;
  if (known.kind === 'let') return [...known.targets, known.value];
  const children: TreeNode[] = [];
  if (!isLeaf(node)) collect(node, children);
  return children;
}

export function isLeaf({ kind }: TreeNode): boolean {
  return kind === 'variable' || kind === 'number' || kind === 'string';
}

/** A node and all inside it, parents first. It does not recurse: a long sum is a deep tree. */
export function nodesIn(root: TreeNode): TreeNode[] {
  const nodes: TreeNode[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    if (isLeaf(node)) continue;
    const children = childrenOf(node);
    for (let at = children.length - 1; at >= 0; at--) waiting.push(children[at]);
  }
  return nodes;
}

export function expressionsIn(root: TreeNode): Expression[] {
  return nodesIn(root).filter(isExpression);
}

/** A copy of a tree, in which each node that `replace` answers for is replaced. */
export function substitute<Root>(root: Root, replace: (node: AnyNode) => AnyNode | undefined | false): Root {
  if (typeof root !== 'object' || root === null) return root;
  if (Array.isArray(root)) return root.map((item) => substitute(item, replace)) as Root;
  const copied = (): unknown =>
    Object.fromEntries(Object.entries(root).map(([key, field]) => [key, substitute(field, replace)]));
  return (('kind' in root && replace(root as unknown as AnyNode)) || copied()) as Root;
}

/** A copy of a node in which each outermost expression is replaced. */
export function mapExpressions<Node extends TreeNode>(root: Node, replace: (part: Expression) => Expression): Node {
  return substitute(root, (node) => node !== (root as TreeNode) && isExpression(node) && replace(node));
}

/** Every statement of a line in the order of the text, those under an `IF` or a modifier included. */
export function statementsOf({ statements }: Pick<Line, 'statements'>): Statement[] {
  const all: Statement[] = [];
  const add = (statement: Statement): void => {
    all.push(statement);
    if (statement.kind === 'modified') add(statement.body);
    if (statement.kind !== 'if') return;
    statement.yes.forEach(add);
    statement.no?.forEach(add);
  };
  statements.forEach(add);
  return all;
}
