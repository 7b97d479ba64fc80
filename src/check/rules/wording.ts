import { isUnparsed } from '../../analysis/nodes.ts';
import { DIALECTS } from '../../machines/index.ts';
import { mismatchesIn } from '../../syntax/types.ts';
import { error, type LineFinding, quote, warning } from '../finding.ts';
import { foreignFunctionAt } from '../other-machines.ts';
import type { LineRule } from '../survey.ts';

export const syntax: LineRule = ({ line, nodes }, { program }) =>
  nodes.flatMap((node, at) => {
    if (!isUnparsed(node)) return [];
    const isIgnored = node.trailing && nodes[at - 1]?.kind === 'line' && program.dialect.rules.returnSkipsText;
    if (isIgnored) return warning('ignored-text', line, node, 'What follows the line number is never run');
    return error(node.fault.code === 'argument-count' ? 'argument-count' : 'syntax', line, node, node.message);
  });

export const types: LineRule = ({ line, nodes }, { program: { dialect } }) => {
  const mismatches = line.statements.flatMap((statement) => mismatchesIn(statement, dialect));
  if (mismatches.length === 0) return [];
  const assigned = new Map(nodes.flatMap((node) => (node.kind === 'let' ? [[node.value.start, node]] : [])));
  return mismatches.map((mismatch) => {
    const assignment = assigned.get(mismatch.start);
    const message = mismatch.message.replace('This', () => quote(line, mismatch));
    if (assignment?.value.end !== mismatch.end || assignment.targets.length > 1) {
      return error('type-mismatch', line, mismatch, message);
    }
    const [target] = assignment.targets;
    const [holds, given] = target.type === 'string' ? ['string', 'number'] : ['number', 'string'];
    const span = { start: target.start, end: mismatch.end };
    return error('type-mismatch', line, span, `${quote(line, target)} holds a ${holds}, but is given a ${given}`);
  });
};

/** What a machine that compiles each line will not take, types aside. */
export const refusals: LineRule = ({ line }, { program: { dialect } }) =>
  line.statements.flatMap((statement) => {
    const refused = dialect.compileErrors?.(statement) ?? [];
    const mismatches = new Set(refused.length > 0 ? mismatchesIn(statement, dialect).map(({ start }) => start) : []);
    return refused.filter(({ start }) => !mismatches.has(start)).map((it) => error('refused', line, it, it.message));
  });

export const characters: LineRule = ({ line }, { program: { parser } }) => {
  const refusal = parser.refusals.get(line.text);
  if (!refusal) return [];
  const start = Math.max(0, line.text.search(/[^ -z]/));
  return [error('bad-character', line, { start, end: start + 1 }, refusal)];
};

/** What parses, only to stop the program. */
export const unsupported: LineRule = ({ line, nodes }, { program: { dialect } }) =>
  nodes.flatMap((node): LineFinding | LineFinding[] => {
    if (node.kind === 'dim' && node.channel) {
      return error('virtual-array', line, node, 'Virtual arrays (DIM #), which live in a file, are not supported');
    }
    if ((node.kind !== 'call' && node.kind !== 'command') || !dialect.unsupported?.includes(node.name)) return [];
    const { name } = node;
    const home = Object.values(DIALECTS).find(
      (it) => (name in it.functions || name in it.commands) && !it.unsupported?.includes(name),
    );
    if (name === 'SYS' || name === 'USR') {
      const message = `${name} calls machine code, which ${dialect.title} cannot run`;
      return { ...error('machine-code', line, node, message), home };
    }
    if (!home) return foreignFunctionAt(line, node.start) ?? [];
    return { ...error('other-dialect', line, node, `${name} is not ${dialect.title}, but ${home.title}`), home };
  });
