import { effectsOf } from '../syntax/effects.ts';
import type { AnyNode } from '../syntax/tree.ts';
import { type Expression, isComparison, isLogical, type Statement } from '../syntax/tree.ts';
import { append } from './maps.ts';
import { constantOf, isStatement } from './nodes.ts';

const WHOLE_FUNCTIONS = new Set(['INT', 'FIX', 'SGN', 'CINT', 'LEN', 'ASCII', 'INSTR', 'POS']);
const SUBSTRINGS = new Set(['LEFT', 'RIGHT', 'RIGHT$', 'MID', 'SEG$']);
const BLANK = 32;

/** What holds of a value wherever it is met, going by every statement that can set its variables. */
export class Values {
  private readonly setters = new Map<string, Statement[]>();
  /** Whether any item of `DATA` may hold a blank, or end in one. */
  private readonly data = { hasBlank: false, hasLastBlank: false };

  constructor(nodes: readonly AnyNode[]) {
    for (const statement of nodes.filter(isStatement)) {
      const { sets, declares } = effectsOf(statement);
      for (const place of statement.kind === 'def' ? declares : sets) {
        append(this.setters, (place.kind === 'slice' ? place.of : place).name, statement);
      }
      if (statement.kind !== 'data') continue;
      this.data.hasBlank ||= statement.text.trim().includes(' ');
      this.data.hasLastBlank ||= [' "', " '", ' ,'].some((end) => statement.text.trim().includes(end));
    }
  }

  isWhole(expression: Expression, seen = new Set<string>()): boolean {
    const are = (...parts: (Expression | undefined)[]): boolean =>
      parts.every((part) => !part || this.isWhole(part, seen));
    if (expression.type === 'integer' || Number.isInteger(constantOf(expression))) return true;
    if (expression.kind === 'group') return are(expression.inner);
    if (expression.kind === 'unary') return expression.operator === 'NOT' || are(expression.operand);
    if (expression.kind === 'call')
      return WHOLE_FUNCTIONS.has(expression.name) || (expression.name === 'ABS' && are(...expression.args));
    if (expression.kind === 'binary') {
      const { operator, left, right } = expression;
      return (
        isComparison(operator) ||
        isLogical(operator) ||
        operator === 'MOD' ||
        operator === '\\' ||
        (operator !== '/' && operator !== '^' && are(right, left))
      );
    }
    if (expression.kind !== 'variable' && expression.kind !== 'element') return false;
    return this.unseenSetters(expression.name, seen).every((setter) => {
      if (setter.kind === 'for') return are(setter.from, setter.step);
      return setter.kind === 'let' ? are(setter.value) : setter.kind === 'next';
    });
  }

  /** Whether a string can end in a blank or a control character. With `anywhere`, whether it can hold one at all. */
  mayEndInBlank(expression: Expression, anywhere = false, seen = new Set<string>()): boolean {
    const may = (part: Expression, inside = anywhere): boolean => this.mayEndInBlank(part, inside, seen);
    if (expression.kind === 'string') return anywhere ? expression.value.includes(' ') : expression.value.endsWith(' ');
    if (expression.kind === 'group') return may(expression.inner);
    if (expression.kind === 'binary') return may(expression.right) || may(expression.left);
    if (expression.kind === 'call') {
      const { name, args } = expression;
      return SUBSTRINGS.has(name) ? may(args[0], true) : name !== 'CHR$' || !((constantOf(args[0]) ?? 0) % 256 > BLANK);
    }
    if (expression.kind !== 'variable' && expression.kind !== 'element') return true;
    return this.unseenSetters(expression.name, seen, String(anywhere)).some((setter) => {
      if (setter.kind === 'let') return may(setter.value);
      if (setter.kind === 'read') return anywhere ? this.data.hasBlank : this.data.hasLastBlank;
      // Blanks that are typed after an answer are dropped.
      return anywhere || setter.kind !== 'input' || setter.line !== undefined;
    });
  }

  /** A variable that is met again adds nothing to what is known. */
  private unseenSetters(name: string, seen: Set<string>, question = ''): readonly Statement[] {
    if (seen.has(`${name} ${question}`)) return [];
    seen.add(`${name} ${question}`);
    return this.setters.get(name) ?? [];
  }
}
