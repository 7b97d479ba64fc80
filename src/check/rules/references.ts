import type { Def, Line, UserCall } from '../../syntax/tree.ts';
import { sortOf } from '../../syntax/types.ts';
import { counted, error, type LineFinding, quote, warning } from '../finding.ts';
import type { LineRule, ProgramRule } from '../survey.ts';

export const jumps: LineRule = ({ line, nodes }, { numbers }) =>
  nodes.flatMap((node, at) => {
    // RESTORE goes to the first DATA at or after its number.
    if (node.kind !== 'line' || numbers.has(node.number) || nodes[at - 1].kind === 'restore') return [];
    if (node.end > node.start) return error('no-such-line', line, node, `There is no line ${node.number}`);
    return error('no-such-line', line, { start: node.start, end: node.start + 1 }, 'A line number is needed here');
  });

function argumentFaults(line: Line, call: UserCall, { parameters }: Def, defined: Line): LineFinding[] {
  const takes = `${call.spelling}, defined in line ${defined.number}, takes`;
  if (parameters.length !== call.args.length) {
    const message = `${takes} ${counted(parameters.length, 'argument')}, not ${call.args.length}`;
    return [error('argument-count', line, call, message)];
  }
  return call.args.flatMap((argument, at) => {
    const [given, wanted] = [sortOf(argument.type), sortOf(parameters[at].type)];
    if (given === wanted) return [];
    return error('type-mismatch', line, argument, `${quote(line, argument)} is a ${given}, but ${takes} a ${wanted}`);
  });
}

export const functions: LineRule = ({ line, nodes }, survey) =>
  nodes.flatMap((node) => {
    if (node.kind !== 'fn') return [];
    const known = survey.definitions.get(node.name) ?? [];
    // A function that is defined twice may have either shape.
    if (known.length > 0) return known.length === 1 ? argumentFaults(line, node, known[0].def, known[0].line) : [];
    const inBrokenDef = survey.isInBrokenLine(node.spelling.slice(2), /^.?.?.? *FN/i);
    return inBrokenDef ? [] : error('undefined-function', line, node, `No DEF defines ${node.spelling}`);
  });

/** A spare `DEF` is harmless, but beside a call that has none its name may be the slip. */
export const uncalledFunctions: ProgramRule = ({ definitions, called }) => {
  const missing = [...called].find((name) => !definitions.has(name));
  return [...definitions].flatMap(([name, [{ def, line }]]) => {
    if (!missing || called.has(name)) return [];
    return warning('never-called', line, def, `${def.spelling} is never called, and no DEF defines ${missing}`);
  });
};
