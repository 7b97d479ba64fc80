import type * as Tree from '../syntax/tree.ts';
import type { AnyNode } from '../syntax/tree.ts';
import { isExpression, nodesIn, type TreeNode } from '../syntax/walk.ts';

/** These nodes and all inside them, parents first. */
export function allNodes(roots: readonly TreeNode[]): AnyNode[] {
  return roots.flatMap(nodesIn) as AnyNode[];
}

const PARTS = new Set(['mark', 'spacing', 'prompt', 'guard', 'line', 'array']);

export function isStatement(node: AnyNode): node is Tree.Statement {
  return !isExpression(node) && !PARTS.has(node.kind);
}

export function isUnparsed(node: TreeNode): node is Tree.Unparsed {
  return node.kind === 'unparsed';
}

export function isVariable(node: AnyNode, name: string): boolean {
  return node.kind === 'variable' && node.name === name;
}

export function constantOf(expression: Tree.Expression): number | undefined {
  if (expression.kind === 'group') return constantOf(expression.inner);
  if (expression.kind === 'number') return Number(expression.digits);
  const negative =
    expression.kind === 'unary' && expression.operator === '-' ? constantOf(expression.operand) : undefined;
  return negative && -negative;
}
