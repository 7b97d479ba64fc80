import { constantOf } from '../analysis/nodes.ts';
import { type Binary, type BinaryOperator, type Expression, isComparison, isLogical } from '../syntax/tree.ts';
import { childrenOf, expressionsIn, isExpression } from '../syntax/walk.ts';
import { binary, element, expr, number, string } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { portUserCall } from './definitions.ts';
import { portCall, remainder, segment } from './functions.ts';
import { callRoutine, rounded, stored, subscript, truncated } from './routines.ts';

const LARGEST = 2 ** 127;

/** The operators that the target lacks. Each formula may use its operands more than once. */
const FORMULAS: Readonly<Partial<Record<BinaryOperator, (a: Expression, b: Expression) => Expression>>> = {
  XOR: (a, b) => expr`(${a} OR ${b}) AND NOT (${a} AND ${b})`,
  EQV: (a, b) => expr`(${a} AND ${b}) OR NOT (${a} OR ${b})`,
  IMP: (a, b) => expr`NOT ${a} OR ${b}`,
  MIN: (a, b) => expr`-${a}*(${a}<${b})-${b}*(${a}>=${b})`,
  MAX: (a, b) => expr`-${a}*(${a}>${b})-${b}*(${a}<=${b})`,
  // Alike in the six digits that are printed.
  '==': (a, b) => expr`ABS(${a}-${b})<=ABS(${a})*1E-6`,
};

export function portString(value: string, context: Context): Expression {
  const parts = context.literal(value).split('"');
  if (parts.length === 1) return string(parts[0]);
  context.note('a quotation mark in a string becomes CHR$(34)');
  const terms = parts.flatMap((part) => [expr`CHR$(34)`, ...(part ? [string(part)] : [])]).slice(1);
  return terms.reduce((sum, term) => binary(sum, '+', term));
}

/** Whether padding the shorter string with blanks can change what a comparison gives. */
function needsPadding({ left, operator, right }: Binary, { source, values }: Context): boolean {
  if (left.type !== 'string' || !source.rules.padsStrings || !isComparison(operator) || operator === '==') return false;
  // As in LEFT(A$,1)="Y", where the left side has no room for a blank after the right.
  const count =
    left.kind === 'call' && (left.name === 'LEFT' || left.name === 'MID') && left.args.at(left.name === 'LEFT' ? 1 : 2);
  const isNoLonger = count && right.kind === 'string' && Number(constantOf(count)) <= right.value.length;
  return (!isNoLonger && values.mayEndInBlank(left)) || values.mayEndInBlank(right);
}

/** A function of several lines may change what stands to its left, so that is worked out first. */
export function keepBeforeCalls(parts: readonly Expression[], context: Context): void {
  const isLongCall = (node: Expression): boolean =>
    node.kind === 'fn' &&
    !context.scope?.locals.has(node.name) &&
    context.flow.code.definitions.get(node.name)?.entry !== undefined;

  const last = parts.findLastIndex((part, at) => at > 0 && expressionsIn(part).some(isLongCall));
  for (const part of parts.slice(0, Math.max(0, last))) {
    context.kept.delete(part);
    if (part.kind !== 'number' && part.kind !== 'string') context.kept.set(part, context.keep(context.port(part)));
  }
}

/** The target's logic rounds a fraction down. */
function bits(operand: Expression, context: Context): Expression {
  return stored(operand, 'integer', context, { type: 'integer' });
}

function portBinary(node: Binary, context: Context): Expression {
  const operator = node.left.type === 'string' && node.operator === '==' ? '=' : node.operator;
  if (operator === 'MOD' || operator === '\\') {
    context.note(`${operator} becomes a formula`);
    const [a, b] = [node.left, node.right].map((side) => rounded(side, context));
    const lowest = Math.min(context.lowest(node.left), context.lowest(node.right));
    return operator === 'MOD' ? remainder(a, b, lowest, context) : truncated(expr`${a}/${b}`, lowest, context);
  }
  const [left, right] = [node.left, node.right].map((side) =>
    isLogical(operator) ? bits(side, context) : context.port(side),
  );
  const formula = FORMULAS[operator];
  if (formula) {
    context.note(`${operator} becomes a formula`);
    return formula(context.reusable(left), context.reusable(right));
  }
  if (needsPadding(node, context)) {
    context.note('a subroutine compares strings, with blanks added to the shorter');
    return binary(callRoutine('compare', { A$: left, B$: right }, context), operator, number(0));
  }
  const ported = binary(left, operator, right);
  if (node.type !== 'integer' || (operator !== '/' && operator !== '^')) return ported;
  context.note(`${operator} between integers gives a whole number`);
  const [a, b] = [context.lowest(node.left), context.lowest(node.right)];
  if (operator === '/') return truncated(ported, Math.min(a, b), context);
  return b >= 0 ? expr`INT(${ported}+.5)` : truncated(expr`${ported}*1.00001`, a, context);
}

export function portExpression(expression: Expression, context: Context): Expression {
  const kept = context.kept.get(expression);
  if (kept) return kept;
  keepBeforeCalls(childrenOf(expression).filter(isExpression), context);
  switch (expression.kind) {
    case 'number':
      if (Number(expression.digits) >= LARGEST) throw new Unportable(`${expression.digits} is too large`);
      return Number(expression.digits) < 0 ? number(Number(expression.digits)) : { ...expression, type: 'number' };
    case 'string':
      return portString(expression.value, context);
    case 'variable':
      return context.scope?.locals.get(expression.name) ?? context.renamed(expression);
    case 'element':
      return element(
        context.renamed(expression),
        expression.subscripts.map((part) => subscript(part, context)),
      );
    case 'slice':
      context.note('a slice becomes MID$');
      return segment([expression.of, expression.from, ...(expression.to ? [expression.to] : [])], context);
    case 'group':
      return { ...expression, inner: context.port(expression.inner) };
    case 'unary':
      return {
        ...expression,
        operand: expression.operator === 'NOT' ? bits(expression.operand, context) : context.port(expression.operand),
      };
    case 'binary':
      return portBinary(expression, context);
    case 'call':
      return portCall(expression, context);
    case 'fn':
      return portUserCall(expression, context);
  }
}
