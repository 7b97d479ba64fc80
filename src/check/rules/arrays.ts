import { constantOf } from '../../analysis/nodes.ts';
import { DEFAULT_BOUND } from '../../interpreter/arrays.ts';
import type { Element, Expression } from '../../syntax/tree.ts';
import type { Use } from '../facts.ts';
import { counted, error, type LineFinding, quote } from '../finding.ts';
import type { LineRule, Survey, Usage } from '../survey.ts';

const MOST_ALIKE = 8;

/** NaN unless the expression is a plain number, so that it fails every comparison. */
function constant(expression: Expression): number {
  return Math.trunc(constantOf(expression) ?? Number.NaN);
}

/** The use that settles how many subscripts an array has: its `DIM`, or else one of the commonest shape. */
function definingUse({ dims, shapes }: Usage): Use | undefined {
  if (dims.length > 0) return dims.length === 1 ? dims[0] : undefined;
  return [...shapes.values()].sort((a, b) => b.count - a.count)[0]?.first;
}

function outOfBounds({ line }: Use, element: Element, dim: Use | undefined, survey: Survey): LineFinding[] {
  const sizes = dim?.node.kind === 'element' ? dim.node.subscripts.map(constant) : undefined;
  const { flatSubscripts } = survey.program.dialect.rules;
  return element.subscripts.flatMap((subscript, at) => {
    const value = constant(subscript);
    const name = element.spelling;
    if (value < survey.base) {
      return error('bad-subscript', line, subscript, `The subscripts of ${name} start at ${survey.base}`);
    }
    // Where only the place in the whole array is checked, a row may run on into the next.
    if (!(value > (sizes?.[at] ?? DEFAULT_BOUND)) || (flatSubscripts && at > 0)) return [];
    const bound = dim
      ? `line ${dim.line.number} has DIM ${quote(dim.line, dim.node)}`
      : `${name} has no DIM, and so ends at ${DEFAULT_BOUND}`;
    return error('bad-subscript', line, subscript, `${quote(line, element)} is out of bounds: ${bound}`);
  });
}

export const subscripts: LineRule = ({ line, uses }, survey) =>
  uses.flatMap((use) => {
    const { node, role, key } = use;
    if (node.kind !== 'element' || role === 'dim') return [];
    const usage = survey.usageOf(key);
    const defining = definingUse(usage);
    // What is never set or declared is more likely a misread name or function, as `never-set` says.
    const isArray = usage.dims.length + usage.sets.length > 0;
    if (usage.resized || usage.dims.length > 1) return [];
    if (isArray && defining?.node.kind === 'element' && defining.node.subscripts.length !== node.subscripts.length) {
      // If many uses agree with each other, only the first is reported.
      const alike = usage.shapes.get(node.subscripts.length);
      if (alike && alike.count > MOST_ALIKE && alike.first.line.row !== line.row) return [];
      const has = `${counted(node.subscripts.length, 'subscript')} here, but ${defining.node.subscripts.length}`;
      return error('subscript-count', line, node, `${node.spelling} has ${has} in line ${defining.line.number}`);
    }
    const [dim] = usage.dims;
    return !dim && survey.isInBrokenLine(node.spelling) ? [] : outOfBounds(use, node, dim, survey);
  });
