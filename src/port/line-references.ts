import { allNodes, isUnparsed } from '../analysis/nodes.ts';
import type { Program } from '../interpreter/program.ts';
import { highlight } from '../syntax/highlight.ts';
import { Digits } from '../syntax/tokens.ts';
import type { AnyNode } from '../syntax/tree.ts';
import { isComparison, type Line, type NumberLiteral, type Span } from '../syntax/tree.ts';
import { childrenOf } from '../syntax/walk.ts';

/** `bound` marks an end of a range, which need not be a line. */
export type Reference = Span & { readonly number: number; readonly bound?: 'first' | 'last' };

/** The line numbers that an editor would colour as such. They need no tree. */
function referencesInTokens({ text }: Line, { parser }: Program): Reference[] {
  const tokens = parser.tokens(text);
  const starts = new Set(highlight(tokens).flatMap((span) => (span.class === 'line' ? span.start : [])));
  return tokens.flatMap(({ payload, startOffset: start, endOffset: end }, at) => {
    const isReference = starts.has(start) && tokens[at - 1].tokenType !== Digits && /^\d+$/.test(payload);
    return isReference ? { number: Number(payload), start, end } : [];
  });
}

function isErl(node: AnyNode): boolean {
  return node.kind === 'call' && node.name === 'ERL';
}

/** The number that a node compares `ERL` with. */
function comparedWithErl(node: AnyNode): NumberLiteral | undefined {
  if (node.kind !== 'binary' || !isComparison(node.operator)) return undefined;
  const sides = [node.left, node.right];
  return sides.some(isErl) ? sides.find((side) => side.kind === 'number') : undefined;
}

function referencesOf(node: AnyNode, line: Line, program: Program): Reference[] {
  if (node.kind === 'line') return [node];
  if (node.kind === 'restore' && node.target) return [{ ...node.target, bound: 'first' }];
  if (node.kind === 'list') {
    return referencesInTokens(line, program)
      .filter(({ start }) => start >= node.start && start < node.end)
      .map((reference, at) => ({ ...reference, bound: at === 0 && node.first !== undefined ? 'first' : 'last' }));
  }
  const literal = comparedWithErl(node);
  if (node.kind !== 'binary' || !literal || Number(literal.digits) === 0) return [];
  const end = literal.end - Number(line.text[literal.end - 1] === '%');
  const isLast = (literal === node.right ? ['<=', '>'] : ['>=', '<']).includes(node.operator);
  const bound = ['=', '<>'].includes(node.operator) ? undefined : isLast ? 'last' : 'first';
  return [{ number: Number(literal.digits), start: literal.start, end, bound }];
}

/** From left to right. A broken statement has no tree, but its jumps must still lead where they did once it is mended. */
export function referencesIn(line: Line, program: Program): Reference[] {
  const nodes = allNodes(line.statements);
  const inBroken = nodes.some(isUnparsed) ? referencesInTokens(line, program).filter(({ number }) => number > 0) : [];
  // Of two in one place the later counts, and a statement knows more than the number inside it.
  const all = [...inBroken, ...nodes.toReversed().flatMap((node) => referencesOf(node, line, program))];
  return [...new Map(all.map((reference) => [reference.start, reference])).values()].sort((a, b) => a.start - b.start);
}

/** Each `ERL` whose value goes somewhere else than into a comparison with a number, or straight into a `PRINT`. */
export function untrackedErls(line: Line): Span[] {
  const nodes = allNodes(line.statements);
  const printed = nodes.flatMap((node) => (node.kind === 'print' ? node.items : []));
  const tracked = new Set([...printed, ...nodes.filter(comparedWithErl).flatMap(childrenOf)]);
  return nodes.filter((node) => isErl(node) && !tracked.has(node));
}
