import type { SourceLine } from '../listing/listing.ts';
import type { SyntaxFault } from './syntax-fault.ts';

/** Offsets into the text of a line. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

type Node<Kind extends string, Fields = unknown> = Readonly<{ kind: Kind } & Fields> & Span;

export type ValueType = 'number' | 'integer' | 'string';
export type Value = number | string;

/** `\` and `MOD` round their operands to whole numbers first. */
export type Arithmetic = '+' | '-' | '*' | '/' | '^' | '\\' | 'MOD' | 'MIN' | 'MAX';
export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=' | '<=>' | '==';
export type Logical = 'AND' | 'OR' | 'XOR' | 'EQV' | 'IMP';
export type BinaryOperator = Arithmetic | Comparison | Logical;

/** `name` is what the machine tells variables apart by, with its `$`, `%` or `#`. `spelling` has all the letters. */
type Named = { name: string; spelling: string; type: ValueType };

export type NumberLiteral = Node<'number', { digits: string; type: ValueType }>;
export type StringLiteral = Node<'string', { value: string; type: 'string' }>;
export type Variable = Node<'variable', Named>;
export type Element = Node<'element', Named & { subscripts: readonly Expression[] }>;
export type Slice = Node<'slice', { of: Variable; from: Expression; to?: Expression; type: 'string' }>;
export type Group = Node<'group', { inner: Expression; type: ValueType }>;
export type Unary = Node<'unary', { operator: '-' | 'NOT'; operand: Expression; type: ValueType }>;
export type Binary = Node<'binary', { operator: BinaryOperator; left: Expression; right: Expression; type: ValueType }>;
/** A call of a built-in function. */
export type Call = Node<'call', { name: string; args: readonly Expression[]; type: ValueType }>;
/** A call of a function that the program defines. Its name includes the `FN`. */
export type UserCall = Node<'fn', Named & { args: readonly Expression[] }>;

export type Target = Variable | Element | Slice;
export type Expression = NumberLiteral | StringLiteral | Target | Group | Unary | Binary | Call | UserCall;

export type LineReference = Node<'line', { number: number }>;
/** A whole array, with a new size if the statement gives one. */
export type ArrayReference = Node<'array', Named & { size?: readonly Expression[] }>;

export type Mark = Node<'mark', { mark: ',' | ';' }>;
/** Microsoft's `TAB(` and `SPC(`, which are no functions. */
type Spacing = Node<'spacing', { to: 'column' | 'right'; amount: Expression }>;
export type PrintItem = Expression | Mark | Spacing;
export type Prompt = Node<'prompt', { text: string; mark?: ',' | ';' }>;

export type Range = { readonly variable: Variable; readonly from: Expression; readonly step?: Expression };
/** `WHILE` and `IF` go on when the condition holds, `UNTIL` and `UNLESS` when it does not. */
export type Test = { readonly condition: Expression; readonly holds: boolean };

export type For = Node<'for', Range & { to: Expression }>;
export type While = Node<'while', Test & { range?: Range }>;
export type Guard = Node<'guard', Test>;

export type Let = Node<'let', { targets: readonly Target[]; value: Expression }>;
/** `formatMark` follows the format. A semicolon there is Microsoft's form, whose fields differ from DEC's. */
export type Print = Node<
  'print',
  {
    channel?: Expression;
    format?: Expression;
    formatMark?: ',' | ';';
    items: readonly PrintItem[];
    newline: boolean;
    redirect?: boolean;
  }
>;
/**
 * `line` says that each target takes a whole line: bare, with its return and line feed, or as its first key's code.
 * A `quiet` one prints no question mark.
 */
export type Input = Node<
  'input',
  { channel?: Expression; items: readonly (Prompt | Target)[]; line?: 'bare' | 'with-ending' | 'code'; quiet?: boolean }
>;
export type Get = Node<'get', { channel?: Expression; targets: readonly Target[] }>;
export type Read = Node<'read', { targets: readonly Target[] }>;
export type If = Node<'if', { condition: Expression; yes: readonly Statement[]; no?: readonly Statement[] }>;
/** `implied` is a bare line number after `THEN` or `ELSE`. */
export type Goto = Node<'goto', { target: LineReference; implied: boolean }>;
export type Gosub = Node<'gosub', { target: LineReference }>;
export type On = Node<'on', { selector: Expression; subroutine: boolean; targets: readonly LineReference[] }>;
export type Next = Node<'next', { variables: readonly Variable[] }>;
export type Dim = Node<'dim', { channel?: Expression; items: readonly Target[] }>;
/** With no body, the function runs to the next `FNEND`. A body that does not parse fails when it is called. */
export type Def = Node<'def', Named & { parameters: readonly Variable[]; body?: Expression | Unparsed }>;
/**
 * A statement that the dialect declares, such as `POKE`. `places` says which arguments it sets, and `rest` is any text
 * that it leaves for machine code.
 */
export type Command = Node<
  'command',
  {
    name: string;
    args: readonly Expression[];
    separators: readonly string[];
    places?: readonly number[];
    rest?: string;
  }
>;
export type Open = Node<'open', { file: Expression; mode?: 'input' | 'output'; channel: Expression }>;
export type Change = Node<'change', { from: Expression | ArrayReference; to: Target | ArrayReference }>;

type MatFill = 'ZER' | 'CON' | 'IDN';
export type MatOperation = MatFill | 'TRN' | 'INV' | '+' | '-' | '*' | 'copy';
export type MatAssign = Node<
  'mat',
  { target: ArrayReference; operation: MatOperation; operands: readonly ArrayReference[]; factor?: Expression }
>;
export type MatTransfer = Node<
  'mat-read' | 'mat-input' | 'mat-print',
  { channel?: Expression; items: readonly (ArrayReference | Mark)[] }
>;

/**
 * Text that does not parse. Old machines ran a line up to its fault, so what came before it stays in the tree,
 * and this fails when it is reached. Its span is where the parser gave up.
 */
export type Unparsed = Node<
  'unparsed',
  {
    fault: SyntaxFault;
    /** The fault in words. */
    message: string;
    /** Where the broken statement starts. */
    from: number;
    /** What the machine would have evaluated before it met the fault. */
    evaluated: readonly Expression[];
    /** Whether it follows a whole statement with no separator. */
    trailing: boolean;
  }
>;

export type Statement =
  | Let
  | Print
  | Input
  | Get
  | Read
  | If
  | Goto
  | Gosub
  | On
  | For
  | While
  | Next
  | Dim
  | Def
  | Command
  | Open
  | Change
  | MatAssign
  | MatTransfer
  | Unparsed
  | Node<'modified', { body: Statement; modifier: Guard | For | While }>
  | Node<'return'>
  | Node<'fnend'>
  | Node<'wend'>
  | Node<'on-error', { target?: LineReference }>
  | Node<'resume', { target?: LineReference; skips?: boolean }>
  | Node<'restore', { target?: LineReference }>
  | Node<'run', { target?: LineReference }>
  | Node<'list', { first?: number; last?: number }>
  | Node<'option-base', { base: number }>
  | Node<'data', { text: string }>
  | Node<'rem', { text: string }>;

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export type AnyNode = Statement | PrintItem | Prompt | Guard | LineReference | ArrayReference;

export interface Line extends SourceLine {
  readonly statements: readonly Statement[];
  /** Where the machine tokenises, the bytes that it stores, one character for each. */
  readonly stored?: string;
}

const LOGICAL = new Set(['AND', 'OR', 'XOR', 'EQV', 'IMP']);

export function typeOfName(name: string): ValueType {
  const last = name[name.length - 1];
  if (last === '$') return 'string';
  return last === '%' ? 'integer' : 'number';
}

/** What tells a name from others on a machine that heeds only its first two characters and its type. */
export function significantPart(name: string): string {
  return name.length > 2 ? name.replace(/(?<=^..)[A-Z0-9]+/, '') : name;
}

export function isComparison(operator: BinaryOperator): operator is Comparison {
  const first = operator[0];
  return first === '<' || first === '=' || first === '>';
}

export function isLogical(operator: BinaryOperator): operator is Logical {
  return LOGICAL.has(operator);
}

export function isTarget(node: { readonly kind: string }): node is Target {
  return node.kind === 'variable' || node.kind === 'element' || node.kind === 'slice';
}
