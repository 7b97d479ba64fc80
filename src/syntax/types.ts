import type { Language } from './language.ts';
import { type Parameters, parametersOf } from './signature.ts';
import type { Expression, Span, Statement, ValueType } from './tree.ts';
import { isComparison } from './tree.ts';
import { childrenOf, isExpression, isLeaf, nodesIn, type TreeNode } from './walk.ts';

/** An expression, and the sort of value that its place calls for. */
export interface Demand {
  readonly expression: Expression;
  readonly wanted: 'number' | 'string';
}

export interface Mismatch extends Span {
  readonly message: string;
}

export function sortOf(type: ValueType): 'number' | 'string' {
  return type === 'string' ? 'string' : 'number';
}

export function mismatchOf({ expression, wanted }: Demand): Mismatch | undefined {
  const { type, start, end } = expression;
  if (sortOf(type) === wanted) return undefined;
  return { message: `This is a ${sortOf(type)}, but a ${wanted} is needed here`, start, end };
}

/** What each argument must be, by the form that fits best. */
export function demandsOfArguments(args: readonly Expression[], takes: Parameters): Demand[] {
  const demandsBy = (form: string): Demand[] =>
    args.map((expression, at) => ({
      expression,
      wanted:
        form[at] === 'n'
          ? 'number'
          : form[at] === 's'
            ? 'string'
            : sortOf(args[form[at] === 'v' ? form.indexOf('v') : at].type),
    }));
  const forms = takes.filter((form) => form.length === args.length);
  const candidates = forms.map(demandsBy);
  return candidates.find((demands) => !demands.some(mismatchOf)) ?? candidates[0] ?? [];
}

function all(expressions: readonly (Expression | undefined)[], type: ValueType = 'number'): Demand[] {
  const demands: Demand[] = [];
  for (const expression of expressions) if (expression) demands.push({ expression, wanted: sortOf(type) });
  return demands;
}

/** A new kind of node fails the type check until it is listed here, or has a case below. */
// biome-ignore format: a table
type TakesOnlyNumbers =
  | 'number' | 'string' | 'variable' | 'element' | 'unary' | 'goto' | 'gosub' | 'on' | 'for' | 'while' | 'next' | 'wend'
  | 'modified' | 'return' | 'fnend' | 'on-error' | 'resume' | 'restore' | 'run' | 'list' | 'option-base' | 'data' | 'rem'
  | 'mat' | 'mat-read' | 'mat-input' | 'mat-print';

function demandsOf(node: TreeNode, language: Language): Demand[] {
  const known = node as Expression | Statement;
  switch (known.kind) {
    case 'binary': {
      const { operator, left, right } = known;
      return operator === '+' || isComparison(operator) ? all([right], left.type) : all([left, right]);
    }
    case 'call':
      return demandsOfArguments(known.args, language.functions[known.name].takes);
    case 'command':
      return demandsOfArguments(known.args, parametersOf(language.commands[known.name], known.args.length));
    case 'slice':
      return all([known.from, known.to]);
    case 'let':
      return known.targets.map(({ type }) => ({ expression: known.value, wanted: sortOf(type) }));
    case 'def':
      if (!language.features.has('full-functions') && known.type === 'string')
        return all([{ ...known, kind: 'variable' }]);
      return known.body?.kind === 'unparsed' ? [] : all([known.body], known.type);
    case 'print':
      return [...all([known.channel]), ...all([known.format], 'string')];
    case 'input':
      return [
        ...all([known.channel]),
        ...all(
          known.line ? known.items.filter((item) => item.kind !== 'prompt') : [],
          known.line === 'code' ? 'number' : 'string',
        ),
      ];
    case 'open':
      return [...all([known.file], 'string'), ...all([known.channel])];
    case 'change':
      return all([known.from, known.to].filter(isExpression), 'string');
    case 'if':
      return language.features.has('string-conditions') ? [] : all([known.condition]);
    case 'get':
    case 'dim':
      return all([known.channel]);
    case 'fn':
    case 'group':
    case 'read':
    case 'unparsed':
      return [];
    default:
      known.kind satisfies TakesOnlyNumbers;
      return all(childrenOf(node).filter(isExpression));
  }
}

/** Every place in a statement where a string stands for a number, or the reverse. */
export function mismatchesIn(statement: Statement, language: Language): Mismatch[] {
  return mismatchesAmong(nodesIn(statement), language);
}

export function mismatchesAmong(nodes: readonly TreeNode[], language: Language): Mismatch[] {
  const mismatches: Mismatch[] = [];
  for (const node of nodes) {
    if (isLeaf(node)) continue;
    for (const demand of demandsOf(node, language)) {
      const mismatch = mismatchOf(demand);
      if (mismatch) mismatches.push(mismatch);
    }
  }
  return mismatches;
}
