import { constantOf } from '../../analysis/nodes.ts';
import type { AnyNode } from '../../syntax/tree.ts';
import { isComparison, type Span } from '../../syntax/tree.ts';
import { warning } from '../finding.ts';
import type { LineRule } from '../survey.ts';

/** Whether a node treats a value inside it as a fraction: it scales it, or compares it with what may be another. */
function takesFraction(node: AnyNode, value: Span): boolean {
  const holds = ({ start, end }: Span): boolean => start <= value.start && end >= value.end;
  if (node.kind === 'call') return node.name === 'INT' && holds(node);
  if (node.kind !== 'binary' || !holds(node)) return false;
  if (node.operator === '*' || node.operator === '/') return true;
  const other = constantOf(holds(node.left) ? node.right : node.left);
  return other === undefined ? node.operator !== '=' && isComparison(node.operator) : !Number.isInteger(other);
}

/** On the TRS-80 and the BBC Micro, `RND(6)` is a die. Here it is a fraction, so the program would be quietly wrong. */
export const wholeRandoms: LineRule = ({ line, nodes }) =>
  nodes.flatMap((node) => {
    const most = node.kind === 'call' && node.name === 'RND' && node.args[0] ? (constantOf(node.args[0]) ?? 0) : 0;
    if (most < 2 || !Number.isInteger(most) || nodes.some((outer) => takesFraction(outer, node))) return [];
    const advice = `For 1 to ${most}, as on the TRS-80 or the BBC Micro, write INT(RND(1)*${most})+1`;
    return warning('whole-rnd', line, node, `RND(${most}) is a fraction here, and not a whole number. ${advice}`);
  });
