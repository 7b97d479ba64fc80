// To DEC `\` separates statements, and to Microsoft it divides. It divides where it stands between two operands and no
// statement can follow it.

import { tokenMatcher } from 'chevrotain';
import { Digits, FunctionName, KEY, Name, Operator, Quoted, type Token, tokenOf } from './tokens.ts';

const OPENERS = new Set([KEY['('], KEY['[']]);
const CLOSERS = new Set([KEY[')'], KEY[']']]);
const ENDS_OPERAND = new Set([Name, Digits, FunctionName, ...CLOSERS]);
const STARTS_ONLY_OPERAND = new Set([Digits, KEY['('], KEY['-'], KEY['+'], KEY.NOT]);
const IN_EXPRESSION = new Set([...ENDS_OPERAND, ...STARTS_ONLY_OPERAND, ...OPENERS, KEY.FN, Quoted]);
const STARTS_STATEMENT = new Set([KEY[':'], KEY.THEN, KEY.ELSE]);
/** An assignment's `=` is not looked for further than this. */
const MOST_TOKENS = 200;

function isInExpression(token: Token): boolean {
  return IN_EXPRESSION.has(token.tokenType) || tokenMatcher(token, Operator);
}

/** Whether the rest of the statement has an `=` and is not in brackets. Then it is an assignment, if a mistyped one. */
function isAssignment(tokens: readonly Token[], at: number): boolean {
  let [depth, hasEquals] = [0, false];
  for (const token of tokens.slice(at, at + MOST_TOKENS)) {
    const type = token.tokenType;
    hasEquals ||= depth === 0 && type === KEY['='];
    if (!isInExpression(token) && type !== KEY[',']) break;
    depth += Number(OPENERS.has(type)) - Number(CLOSERS.has(type));
    if (depth < 0) return false;
  }
  return hasEquals;
}

/** Turns each `\` that divides, which the lexer took for a separator, into the operator. */
export function markDivisions(tokens: Token[], isKnown: (name: string) => boolean): void {
  let depth = 0;
  // An `IF` that begins a statement cannot be cut short before its `THEN`.
  let inCondition = false;
  // Nor is a `WHILE` likely to end before it has compared something, unless it tests an integer.
  let awaitsComparison = false;
  for (const [at, { tokenType: type, image, startOffset, endOffset }] of tokens.entries()) {
    const before = tokens[at - 1]?.tokenType;
    const next = tokens[at + 1];
    if (image === '\\' && next && ENDS_OPERAND.has(before)) {
      const mayDivide = (): boolean => inCondition || awaitsComparison || !isAssignment(tokens, at + 1);
      // A long word that nothing assigns to is more likely a mistyped statement.
      const isValue = (): boolean =>
        next.tokenType === Name ? isKnown(next.payload) : next.tokenType === FunctionName || next.tokenType === KEY.FN;
      if (STARTS_ONLY_OPERAND.has(next.tokenType) || (mayDivide() && isValue())) {
        tokens[at] = tokenOf(KEY['\\'], image, startOffset, endOffset, image);
        continue;
      }
    }
    depth = type === KEY[':'] ? 0 : depth + Number(OPENERS.has(type)) - Number(CLOSERS.has(type));
    if (type === KEY.IF) inCondition = !before || STARTS_STATEMENT.has(before);
    else if (depth === 0) inCondition &&= isInExpression(tokens[at]);
    awaitsComparison =
      type === KEY.WHILE || (awaitsComparison && isInExpression(tokens[at]) && !/^[<=>]|%$/.test(image));
  }
}
