import { effectsOf } from '../syntax/effects.ts';
import { printExpression, printStatement } from '../syntax/print.ts';
import type { Expression, On, Print, PrintItem, Statement } from '../syntax/tree.ts';
import { childrenOf, isExpression, mapExpressions, substitute } from '../syntax/walk.ts';
import { code, expr, mark, NOWHERE, print, remark, string } from './build.ts';
import type { Context } from './context.ts';
import type { Names } from './names.ts';
import { dataItems } from './reading.ts';

/** What `A1$=` takes, with room for a `+` or a `;`. */
const OVERHEAD = 5;

const lengthOf = (node: Statement | Expression): number =>
  (isExpression(node) ? printExpression(node) : printStatement(node)).length;

/** Fills statements with as many items as each can hold. */
function packed<Item>(items: readonly Item[], width: number, make: (items: Item[]) => Statement): Statement[] {
  const groups: Item[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && lengthOf(make([...last, item])) <= width) last.push(item);
    else groups.push([item]);
  }
  return groups.map(make);
}

/** Cuts a text into lengths, after a blank where there is one. */
function chopped(text: string, length: number): string[] {
  if (text.length <= length) return [text];
  const blank = text.lastIndexOf(' ', length - 1);
  const cut = blank >= length / 2 ? blank + 1 : length;
  return [text.slice(0, cut), ...chopped(text.slice(cut), length)];
}

function splitPrint({ items, newline }: Print, width: number): Statement[] {
  // Each item has a mark of its own, so that a statement can end after any.
  const pairs: PrintItem[][] = [];
  for (const [at, item] of items.entries()) {
    const parts = item.kind === 'string' ? chopped(item.value, width - 'PRINT "";'.length).map(string) : [item];
    if (item.kind !== 'mark') pairs.push(...parts.map((part) => [part, mark(';')]));
    else if (at > 0 && items[at - 1].kind !== 'mark') pairs[pairs.length - 1][1] = item;
    else pairs.push([item]);
  }
  if (newline) pairs.at(-1)?.pop();
  return packed(pairs, width, (group) => print(...group.flat()));
}

function splitOn(on: On, width: number, names: Names): Statement[] {
  // A subroutine may hold a long statement too, so each of these has a variable of its own.
  const selector = names.spare(`choice ${on.targets.map(({ number }) => number)}`);
  const most = Math.floor((width - 'IF Z0>=100 THEN ON Z0-100 GOSUB '.length) / '63999,'.length);
  const statements = [...code`${selector}=${on.selector}`, { ...on, selector, targets: on.targets.slice(0, most) }];
  for (let at = most; at < on.targets.length; at += most) {
    const part = { ...on, selector: expr`${selector}-${at}`, targets: on.targets.slice(at, at + most) };
    statements.push({ kind: 'if', condition: expr`${selector}>${at}`, yes: [part], ...NOWHERE });
  }
  return statements;
}

/** Makes several statements of one that holds a list. */
function split(statement: Statement, width: number, { names, target }: Context): Statement[] {
  if (statement.kind === 'rem')
    return chopped(statement.text.trim(), width - 'REM '.length).map((part) => remark(part.trim()));
  if (statement.kind === 'read') return packed(statement.targets, width, (targets) => ({ ...statement, targets }));
  if (statement.kind === 'dim') return packed(statement.items, width, (items) => ({ ...statement, items }));
  if (statement.kind === 'on') return splitOn(statement, width, names);
  if (statement.kind === 'print' && !statement.channel && !statement.format) return splitPrint(statement, width);
  if (statement.kind === 'data') {
    return packed(dataItems(statement.text, target), width, (items) => ({
      ...statement,
      text: ` ${items.map(({ written }) => written)}`,
    }));
  }
  if (statement.kind !== 'input' || statement.items[0].kind !== 'prompt') return [statement];
  return [
    ...splitPrint(print(string(statement.items[0].text), mark(';')), width),
    { ...statement, items: statement.items.slice(1) },
  ];
}

/** The expressions of a node that a variable could stand for. */
function operandsOf(node: Statement | Expression): Expression[] {
  if (isExpression(node)) return childrenOf(node).filter(isExpression);
  const { reads, sets } = effectsOf(node);
  return [...reads, ...sets.flatMap(childrenOf)].filter(isExpression);
}

/** Makes several short statements of a long one. What is still too long in the result cannot be shortened. */
export function shortened(statement: Statement, width: number, context: Context): Statement[] {
  const statements: Statement[] = [];
  let count = 0;
  const hoisted = (part: Expression): Expression => {
    const kept = context.names.spare(`part ${count++}${part.type === 'string' ? '$' : ''}`);
    const [first, ...rest] = part.kind === 'string' ? chopped(part.value, width - 2 * OVERHEAD).map(string) : [part];
    statements.push(...code`${kept}=${first}`, ...rest.flatMap((piece) => code`${kept}=${kept}+${piece}`));
    return kept;
  };
  /** Moves the longest operands into variables, from the inside out, until the node fits. */
  const fitted = <Node extends Statement | Expression>(whole: Node, room: number): Node => {
    if (whole.kind === 'def' || lengthOf(whole) <= room) return whole;
    let node = mapExpressions(whole, (part) => fitted(part, width - OVERHEAD));
    while (lengthOf(node) > room) {
      const longest = operandsOf(node)
        .filter(({ kind }) => kind !== 'variable')
        .sort((a, b) => lengthOf(b) - lengthOf(a))[0];
      if (!longest || lengthOf(longest) <= OVERHEAD) break;
      const kept = hoisted(longest);
      node = substitute(node, (part) => part === longest && kept);
    }
    return node;
  };
  for (const part of split(statement, width, context)) statements.push(fitted(part, width));
  return statements;
}
