import { Fault } from '../fault.ts';
import type { Expression, PrintItem } from '../syntax/tree.ts';
import { childrenOf, expressionsIn, isExpression } from '../syntax/walk.ts';
import type { Runtime } from './runtime.ts';
import type { Operation } from './steps.ts';

// The ROM evaluates on the 6502's stack, above the loops and subroutines, so how deep those can go depends on the
// expression. These are the bytes that it has pushed at the start of each part, counted from the part around it.
const DEEPER = { operand: 12, joined: 2, group: 5, argument: 8, subscript: 14, parameter: 9, formula: 16 } as const;
const STRING_ARGUMENTS = [6, 12, 14];
const STATEMENT: Readonly<Partial<Record<string, number>>> = { branch: 5, print: 5, let: 7, step: 14 };
const OTHER_STATEMENT = 9;
/** The ROM fails when fewer bytes than this would be left. */
const RESERVE = 66;
const WHOLE_STACK = 256;
/** It also has room for only this many strings that no variable holds. */
const TEMPORARY_STRINGS = 3;

function depthOf(expression: Expression, depth: number, runtime: Runtime): number {
  if (depth > WHOLE_STACK) return depth;
  const deepest = (parts: readonly Expression[], deeper: (at: number) => number): number =>
    Math.max(depth, ...parts.map((part, at) => depthOf(part, depth + deeper(at), runtime)));
  switch (expression.kind) {
    case 'binary': {
      const rights: Expression[] = [];
      let left: Expression = expression;
      for (; left.kind === 'binary'; left = left.left) rights.push(left.right);
      // A joined string is fetched with no check of its own.
      const checked = expression.type === 'string' ? rights.filter((right) => childrenOf(right).length > 0) : rights;
      const deeper = expression.type === 'string' ? DEEPER.joined : DEEPER.operand;
      return Math.max(
        depthOf(left, depth, runtime),
        deepest(checked, () => deeper),
      );
    }
    case 'unary':
      return deepest([expression.operand], () => DEEPER.operand);
    case 'group':
      return deepest([expression.inner], () => DEEPER.group);
    case 'element':
      return deepest(expression.subscripts, (at) => DEEPER.subscript + 2 * at);
    case 'call':
      return deepest(expression.args, (at) => (expression.args.length > 1 ? STRING_ARGUMENTS[at] : DEEPER.argument));
    case 'fn': {
      const body = runtime.definition(expression.name)?.def.body;
      const parts = body && body.kind !== 'unparsed' ? [...expression.args, body] : expression.args;
      return deepest(parts, (at) => (at === 0 ? DEEPER.parameter : DEEPER.formula));
    }
    default:
      return depth;
  }
}

function isHeld(expression: Expression): boolean {
  if (expression.kind === 'group') return isHeld(expression.inner);
  return expression.type === 'string' && expression.kind !== 'variable' && expression.kind !== 'element';
}

function temporariesOf(expression: Expression): number {
  let [most, held] = [Number(isHeld(expression)), 0];
  for (const part of childrenOf(expression).filter(isExpression)) {
    most = Math.max(most, held + temporariesOf(part));
    held += Number(isHeld(part));
  }
  return most;
}

/** The expressions of an operation or a printed item, each with the bytes in use when it starts. */
function partsOf(node: Operation | PrintItem): [Expression, number][] {
  if (isExpression(node)) return [[node, STATEMENT.print ?? 0]];
  const parts = childrenOf(node).filter(isExpression);
  const targets = new Set<Expression>(
    'targets' in node || node.kind === 'dim' ? parts.filter((part) => node.kind !== 'let' || part !== node.value) : [],
  );
  return parts.map((part) => {
    // A target is not evaluated, only its subscripts are.
    if (targets.has(part) && node.kind !== 'on') return [part, 0];
    return [part, STATEMENT[node.kind === 'for' && part === node.step ? 'step' : node.kind] ?? OTHER_STATEMENT];
  });
}

/** The least stack pointer with which the ROM can evaluate it. */
export function stackNeeded(node: Operation | PrintItem, runtime: Runtime): number {
  if (!runtime.dialect.limits.processorStack || node.kind === 'def') return 0;
  return Math.max(0, ...partsOf(node).map(([part, depth]) => RESERVE + depthOf(part, depth, runtime)));
}

export function isTooComplex(node: Operation | PrintItem, { dialect }: Runtime): boolean {
  if (!dialect.limits.processorStack || node.kind === 'def') return false;
  return partsOf(node).some(([part]) => temporariesOf(part) > TEMPORARY_STRINGS);
}

/** Wraps the work of an operation or a printed item, so that it fails where the ROM would run out of room. */
export function withinStack<Result>(node: Operation | PrintItem, runtime: Runtime, work: () => Result): () => Result {
  if (isTooComplex(node, runtime)) {
    return () => {
      throw new Fault('formula-too-complex', `The PET holds only ${TEMPORARY_STRINGS} unfinished strings at a time`);
    };
  }
  let needed = stackNeeded(node, runtime);
  if (needed === 0) return work;
  const callsFunction = expressionsIn(node).some(({ kind }) => kind === 'fn');
  let { definitions } = runtime;
  return () => {
    if (callsFunction && definitions !== runtime.definitions) {
      definitions = runtime.definitions;
      needed = stackNeeded(node, runtime);
    }
    if (runtime.stack.pointer < needed) throw runtime.stack.full();
    return work();
  };
}
