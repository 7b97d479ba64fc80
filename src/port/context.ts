import { DataFlow } from '../analysis/data-flow.ts';
import { getOrInsert } from '../analysis/maps.ts';
import { allNodes } from '../analysis/nodes.ts';
import { Ranges } from '../analysis/ranges.ts';
import { Values } from '../analysis/values.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import { Code } from '../interpreter/link.ts';
import type { Program } from '../interpreter/program.ts';
import { ListingError } from '../listing/listing.ts';
import { Parser } from '../syntax/parse.ts';
import type { AnyNode, Def, Expression, Line, Span, ValueType, Variable } from '../syntax/tree.ts';
import { expressionsIn } from '../syntax/walk.ts';
import { code, type Label, NOWHERE, type Piece, variable } from './build.ts';
import { Names } from './names.ts';
import type { PortTarget } from './targets.ts';

/** A sentence about a line of the listing. */
export interface LineNote {
  readonly line: number;
  readonly text: string;
}

/** A construct that the target has nothing for. The message says what, as a sentence with no full stop. */
export class Unportable extends ListingError {}

/** An expression with no more nodes is clearer written twice than kept in a new variable. */
const FEW_NODES = 5;
/** A label prints as wide as the widest line number, so that a line still fits once it has its own. */
const FIRST_LABEL = -1000;

export function hasSideEffects(expression: Expression): boolean {
  return expressionsIn(expression).some((node) => node.kind === 'fn' || (node.kind === 'call' && node.name === 'RND'));
}

/** What the rules share while they port one program. A rule emits statements, or gives an expression. */
export class Context {
  readonly source: Dialect;
  readonly nodes: readonly AnyNode[];
  readonly flow: DataFlow;
  readonly values: Values;
  readonly names: Names;
  /** Reads text as the target would. */
  readonly parser: Parser;
  readonly changes: LineNote[] = [];
  readonly problems: LineNote[] = [];
  /** What runs before the first line, and the subroutines that follow the last. */
  readonly prologue: Piece[] = [];
  readonly epilogue: Piece[] = [];
  /** The line and the step that are being ported. */
  line: Line;
  step?: number;
  /** The function that is being ported, and the variables that stand for its parameters and its result. */
  scope?: { readonly def: Def; readonly locals: ReadonlyMap<string, Variable> };
  temporaries = 0;
  /** The operands that have been worked out ahead of their place. */
  readonly kept = new Map<Expression, Variable>();
  /** Whether the source rounds a subscript, a selector or an integer, where others drop the fraction. */
  readonly rounds: boolean;
  private readonly ranges: Ranges;
  private pieces: Piece[] = [];
  private readonly labels = new Map<unknown, Label>();
  private readonly made = new Map<unknown, unknown>();

  constructor(
    readonly program: Program,
    readonly target: PortTarget,
    /** Gives an expression in the target's terms, and emits the statements that must run before it. */
    readonly port: (expression: Expression) => Expression,
  ) {
    this.source = program.dialect;
    this.rounds = this.source.numbers(() => {}).toSubscript(0.75) === 1;
    this.line = program.lines[0];
    this.nodes = program.lines.flatMap((line) => allNodes(line.statements));
    this.flow = new DataFlow(new Code(program));
    this.ranges = new Ranges(this.flow);
    this.values = new Values(this.nodes);
    this.parser = new Parser(target, []);
    this.names = new Names(this);
  }

  note(text: string): void {
    this.changes.push({ line: this.line.number, text });
  }

  lacks(what: string): never {
    throw new Unportable(`${this.target.title} has no ${what}`);
  }

  /** The keyword or the sign with which a node of the current line starts, as the listing spells it. */
  wordAt({ start }: Span): string {
    const { line, program } = this;
    const token = program.parser.tokens(line.text).find(({ startOffset }) => startOffset === start);
    return line.text.slice(start, token?.textOffset).toUpperCase().replaceAll(' ', '');
  }

  emit(...pieces: (Piece | readonly Piece[])[]): void {
    this.pieces.push(...pieces.flat());
  }

  /** Gives what `port` emits, in place of emitting it, and its result. */
  collect<Result>(port: () => Result): [Piece[], Result] {
    const outer = this.pieces;
    this.pieces = [];
    try {
      return [this.pieces, port()];
    } finally {
      this.pieces = outer;
    }
  }

  /** The same label for the same key. With no key, a new one. */
  label(key: unknown = {}): Label {
    return getOrInsert(this.labels, key, () => ({ kind: 'line', number: FIRST_LABEL - this.labels.size, ...NOWHERE }));
  }

  /** Calls `make` only the first time for a key, and gives the same result after that. */
  once<Result>(key: unknown, make: () => Result): Result {
    return getOrInsert(this.made, key, make) as Result;
  }

  /** A ported expression, fit to stand in several places: it is still worked out only once. */
  reusable(ported: Expression): Expression {
    return expressionsIn(ported).length <= FEW_NODES && !hasSideEffects(ported) ? ported : this.keep(ported);
  }

  /** Puts a ported value into a spare variable, which holds it until the statement has run. */
  keep(ported: Expression): Variable {
    const kept = this.temporary(ported.type);
    this.emit(code`${kept}=${ported}`);
    return kept;
  }

  temporary(type: ValueType): Variable {
    return this.names.spare(`${this.scope?.def.name ?? ''} ${this.temporaries++}${type === 'string' ? '$' : ''}`);
  }

  /** A variable, an array or a function under the name that it has on the target. */
  renamed({ name }: { readonly name: string }): Variable {
    const change = this.names.changes.get(name);
    if (change) this.note(`${name} becomes ${change.name}, since ${change.reason}`);
    return variable(change?.name ?? name);
  }

  lowest(expression: Expression): number {
    return this.ranges.of(expression, this.scope ? undefined : this.step)[0];
  }

  highest(expression: Expression): number {
    return this.ranges.of(expression, this.scope ? undefined : this.step)[1];
  }

  /** The text of a string. Where a machine has its own character set, braces would enclose the name of a key. */
  literal(text: string): string {
    const plain = this.target.charset ? text.replaceAll('{', '[').replaceAll('}', ']') : text;
    if (plain !== text) this.note('braces become square brackets, since the machine has none');
    return plain;
  }
}
