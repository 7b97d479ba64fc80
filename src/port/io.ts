import { constantOf } from '../analysis/nodes.ts';
import { radixNumberAt } from '../syntax/radix.ts';
import type { Expression, Input, Print, PrintItem, Prompt, Read, StatementOf, Target } from '../syntax/tree.ts';
import { code, expr, mark, NOWHERE, print, string } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { portString } from './expressions.ts';
import { dataItems } from './reading.ts';
import { callRoutine, clamped } from './routines.ts';

export const NO_FILES = 'Files are not ported, since the machine opens them by device';

function portItem(item: PrintItem, context: Context): PrintItem {
  if (item.kind === 'mark' || item.kind === 'spacing') return item;
  if (item.kind !== 'call' || (item.name !== 'TAB' && item.name !== 'SPACE$')) return context.port(item);
  return {
    kind: 'spacing',
    to: item.name === 'TAB' ? 'column' : 'right',
    amount: clamped(item.args[0], 0, context),
    ...NOWHERE,
  };
}

export function portPrint({ channel, format, items, newline }: Print, context: Context): void {
  if (channel) throw new Unportable(NO_FILES);
  if (format) context.lacks('PRINT USING');
  const list: PrintItem[] = [];
  for (const item of items) {
    const [needs, ported] = context.collect(() => portItem(item, context));
    // The target ignores blanks, so items that only a blank parted would run together.
    if (list.length > 0 && list.at(-1)?.kind !== 'mark' && item.kind !== 'mark') list.push(mark(';'));
    if (needs.length > 0 && list.length > 0) context.emit(print(...list.splice(0)));
    context.emit(needs);
    list.push(ported);
  }
  context.emit(print(...list));
  if (!newline || list.at(-1)?.kind !== 'spacing') return;
  context.note('a second PRINT ends the line, which stays open after TAB or SPC');
  context.emit(print());
}

/** Whether the program looks for an empty answer, or ignores the answer. On the target, a bare Return would end it. */
function expectsNothing(target: Target, { nodes, flow, step }: Context): boolean {
  if (target.kind === 'variable' && step !== undefined && !flow.isLive(target.name, step + 1)) return true;
  const isIt = (node: Expression): boolean =>
    node.kind === target.kind && 'name' in node && 'name' in target && node.name === target.name;
  const isItsLength = (node: Expression): boolean => node.kind === 'call' && node.name === 'LEN' && isIt(node.args[0]);
  const tests = (side: Expression, other: Expression): boolean =>
    other.kind === 'string' ? other.value === '' && isIt(side) : constantOf(other) === 0 && isItsLength(side);
  return nodes.some((node) => node.kind === 'binary' && (tests(node.left, node.right) || tests(node.right, node.left)));
}

/** What a target gets of the line that was typed. */
function takenFrom(answer: Expression, { type }: Target, line: Input['line']): Expression {
  if (line === 'code') return expr`ASC(${answer}+CHR$(13))`;
  if (line === 'with-ending') return expr`${answer}+CHR$(13)+CHR$(10)`;
  return type === 'string' ? answer : expr`VAL(${answer})`;
}

function portTarget(target: Target, context: Context): Target {
  if (target.kind === 'slice') throw new Unportable('Reading into a slice is not ported');
  return context.port(target) as Target;
}

function ask(prompt: Prompt | undefined, targets: readonly Target[], { line, quiet }: Input, context: Context): void {
  const byKeys = line || (targets.length === 1 && expectsNothing(targets[0], context));
  const isInline = prompt?.mark === ';' && !prompt.text.includes('"') && targets.length > 0 && !byKeys;
  if (prompt && !isInline) {
    context.note('a prompt that INPUT cannot take becomes a PRINT');
    context.emit(print(portString(prompt.text, context), ...(prompt.mark ? [mark(prompt.mark)] : [])));
  }
  if (targets.length > 0 && !byKeys) {
    const prompts = isInline ? [{ ...prompt, text: context.literal(prompt.text) }] : [];
    context.emit({
      kind: 'input',
      items: [...prompts, ...targets.map((target) => portTarget(target, context))],
      ...NOWHERE,
    });
  }
  for (const target of byKeys ? targets : []) {
    context.note(`a subroutine reads ${line ? 'the whole line' : 'the answer, which may be empty'}`);
    if (!quiet) context.emit(print(string('? '), mark(';')));
    const answer = callRoutine('line', {}, context);
    context.emit(code`${portTarget(target, context)}=${takenFrom(answer, target, line)}`);
  }
}

/** The target takes one prompt, at the start and before a semicolon. */
export function portInput(input: Input, context: Context): void {
  if (input.channel) throw new Unportable(NO_FILES);
  const questions: { prompt?: Prompt; targets: Target[] }[] = [{ targets: [] }];
  for (const item of input.items) {
    if (item.kind === 'prompt') questions.push({ prompt: item, targets: [] });
    else questions.at(-1)?.targets.push(item);
  }
  for (const { prompt, targets } of questions) ask(prompt, targets, input, context);
}

/** A subscript sees what has been read before it, and so must any statement that it needs. */
export function portRead(read: Read, context: Context): void {
  const targets: Target[] = [];
  for (const target of read.targets) {
    const [needs, ported] = context.collect(() => portTarget(target, context));
    context.emit(needs.length > 0 && targets.length > 0 ? { ...read, targets: targets.splice(0) } : [], needs);
    targets.push(ported);
  }
  context.emit({ ...read, targets });
}

export function portData(data: StatementOf<'data'>, context: Context): void {
  const items = dataItems(data.text, context.source).map(({ written, value }) => {
    if (value === undefined || value.includes('"'))
      throw new Unportable('An item of DATA has a quotation mark inside it');
    const radix = context.source.features.has('radix-numbers') ? radixNumberAt(written, 0) : undefined;
    if (radix?.end === value.length) {
      context.note('an item of DATA becomes a decimal number');
      return radix.digits;
    }
    if (written.trimEnd() === value.trimEnd() && !value.includes(':')) return context.literal(value);
    if (written[0] !== '"') context.note('an item of DATA gets double quotes');
    return `"${context.literal(value)}"`;
  });
  context.emit({ ...data, text: ` ${items}`.trimEnd() });
}

export function portRestore({ target }: StatementOf<'restore'>, context: Context): void {
  context.emit(code`RESTORE`);
  if (!target) return;
  context.note('RESTORE to a line reads past the DATA before it');
  const earlier = context.flow.code.data.filter(({ line }) => line.number < target.number);
  const count = earlier.flatMap(({ statement }) => dataItems(statement.text, context.source)).length;
  if (count === 0) return;
  const counter = context.temporary('number');
  context.emit(code`FOR ${counter}=1 TO ${count}:READ ${context.temporary('string')}:NEXT ${counter}`);
}
