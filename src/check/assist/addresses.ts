import { allNodes, constantOf } from '../../analysis/nodes.ts';
import type { Program } from '../../interpreter/program.ts';
import type { AnyNode, Expression, Variable } from '../../syntax/tree.ts';
import { allMentions } from './symbols.ts';

/** The statements and functions whose first argument is an address. */
const TAKE_AN_ADDRESS = new Set(['PEEK', 'POKE', 'WAIT', 'SYS', 'CALL']);
const MEMORY_SIZE = 0x10000;

export function addressIn(node: AnyNode): Expression | undefined {
  return (node.kind === 'command' || node.kind === 'call') && TAKE_AN_ADDRESS.has(node.name) ? node.args[0] : undefined;
}

/** The value of a variable that is set only once, to a number, as in `V=53248`. */
function fixedValue(program: Program, { name }: Variable): number | undefined {
  const [set, ...others] = allMentions(program).filter(
    (mention) => mention.kind === 'variable' && mention.name === name && mention.role === 'sets',
  );
  if (!set || others.length > 0) return undefined;
  const assignment = allNodes(program.parser.statements(set.line.text)).find(
    (node) => node.kind === 'let' && node.targets.some(({ start }) => start === set.start),
  );
  return assignment?.kind === 'let' ? constantOf(assignment.value) : undefined;
}

/** The sum of the terms whose values the listing shows. It does not recurse: a long sum is a deep tree. */
function knownPart(program: Program, expression: Expression): { sum: number; isWhole: boolean } {
  let [sum, isWhole] = [0, true];
  const waiting: [Expression, number][] = [[expression, 1]];
  for (const [node, sign] of waiting) {
    if (node.kind === 'group') waiting.push([node.inner, sign]);
    else if (node.kind === 'binary' && (node.operator === '+' || node.operator === '-'))
      waiting.push([node.left, sign], [node.right, node.operator === '+' ? sign : -sign]);
    else {
      const value = node.kind === 'variable' ? fixedValue(program, node) : constantOf(node);
      sum += sign * (value ?? 0);
      isWhole &&= value !== undefined;
    }
  }
  return { sum, isWhole };
}

/** What the machine keeps at an address such as `53280`, `V+21` or `32768+X`, if that is well known. */
export function describeAddress(program: Program, expression: Expression): string | undefined {
  const { sum, isWhole } = knownPart(program, expression);
  // In `X+1`, the known part is only a distance.
  if (!isWhole && Math.abs(sum) < 256) return undefined;
  const address = sum < 0 ? sum + MEMORY_SIZE : sum;
  const [narrowest] = (program.dialect.reference?.().addresses ?? [])
    .filter(([first, last]) => first <= address && address <= last)
    .sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  if (!narrowest) return undefined;
  const [first, last, meaning] = narrowest;
  const place = first === last ? String(sum) : `${sum} (${first}-${last})`;
  return `${isWhole ? '' : 'From '}${place}: ${meaning.replace(/\.?$/, '.')}`;
}
