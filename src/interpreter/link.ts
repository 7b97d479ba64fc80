import { Fault } from '../fault.ts';
import type * as Tree from '../syntax/tree.ts';
import { Declarations } from './declarations.ts';
import { assignment, nextValue, resultOf } from './implied.ts';
import { Lifter } from './lift.ts';
import type { Program } from './program.ts';
import { type Branch, type Def, type For, type Jump, type Operation, type Step, UNKNOWN } from './steps.ts';

/** A loop whose end has not been met yet. */
type OpenLoop =
  | { readonly index: number; readonly name: string; readonly counted: For }
  | { readonly index: number; readonly name?: string; readonly branch: Branch; readonly advance?: Tree.Let };

/** No listing nests deeper, so older loops were left without a `NEXT`. */
const MOST_OPEN_LOOPS = 100;

/** Lays a program out as a flat list of steps, and gathers what it declares. */
export class Code extends Declarations {
  readonly steps: Step[] = [];
  /** The first step of each line. */
  readonly entries = new Map<number, number>();
  /** The step that ends the program. A line typed at the prompt comes after it. */
  readonly end: number;

  /** The line that was last typed at the prompt. */
  entered?: Tree.Line;
  private readonly lifter: Lifter;
  private loops: OpenLoop[] = [];
  private readonly lastLoops = new Map<string, number>();
  private overFunction?: Jump;
  private line?: Tree.Line;
  private span: Tree.Span = { start: 0, end: 0 };
  private begins = false;
  private beginsLine = false;
  private conditional = false;

  constructor(program: Program) {
    super(program.dialect);
    this.lifter = new Lifter(this.dialect, program.lines, (operation) => this.emit(operation));
    for (const line of program.lines) {
      if (!this.entries.has(line.number)) this.entries.set(line.number, this.steps.length);
      this.line = line;
      this.linkLine(line);
    }
    this.line = undefined;
    this.end = this.finish();
  }

  /** Adds a line typed at the prompt in place of the last, and gives its first step. */
  enter(line: Tree.Line): number {
    this.entered = line;
    this.steps.length = this.end + 1;
    this.linkLine(line);
    this.finish();
    return this.end + 1;
  }

  private finish(): number {
    this.loops = [];
    this.overFunction = undefined;
    this.lifter.inside = undefined;
    this.emit({ kind: 'halt' });
    return this.steps.length - 1;
  }

  private linkLine(line: Tree.Line): void {
    this.beginsLine = true;
    this.lifter.startLine(line);
    const error = this.compileErrorOf(line);
    if (!error && line.statements.length > 0) return this.block(line.statements);
    this.begin({ start: 0, end: line.text.length });
    this.emit(error ? { kind: 'fail', fault: error } : { kind: 'nothing' });
  }

  private block(statements: readonly Tree.Statement[]): void {
    for (const [at, statement] of statements.entries()) {
      // A bare line number begins no statement: it is part of its IF.
      if (statement.kind === 'unparsed') this.begin({ start: statement.from, end: statement.end });
      else if (statement.kind !== 'goto' || !statement.implied) this.begin(statement);
      const next = statements[at + 1];
      this.statement(statement, this.dialect.rules.returnSkipsText && next?.kind === 'unparsed' && next.trailing);
    }
  }

  private statement(statement: Tree.Statement, skipsNext = false): void {
    switch (statement.kind) {
      case 'if':
        return this.branches(statement);
      case 'modified':
        return this.modified(statement);
      case 'for':
      case 'while':
        return this.openLoop(statement);
      case 'next':
        if (statement.variables.length === 0) this.closeLoop(undefined, this.dialect.rules.loops !== 'paired');
        for (const variable of statement.variables) this.closeLoop(variable);
        return;
      case 'wend':
        return this.closeLoop();
      case 'gosub':
      case 'on': {
        const lifted = this.lifter.lift(statement);
        return this.emit({ ...lifted, back: this.steps.length + (skipsNext ? 2 : 1) });
      }
      case 'def':
        return this.define(statement);
      case 'fnend':
        return this.endFunction(statement);
      case 'print':
        return this.print(statement);
      case 'read':
        return this.read(statement);
      case 'data':
      case 'option-base':
      case 'rem':
        this.declare(statement, this.line);
        return this.emit({ kind: 'nothing' });
      default:
        this.declare(statement, this.line);
        return this.emit(statement.kind === 'unparsed' ? statement : this.lifter.lift(statement));
    }
  }

  private branches({ condition, yes, no }: Tree.If): void {
    const branch = this.branch({ condition, holds: true });
    const wasConditional = this.conditional;
    this.conditional = true;
    this.block(yes);
    const overElse = no && this.jump();
    branch.otherwise = this.steps.length;
    this.block(no ?? []);
    if (overElse) overElse.to = this.steps.length;
    this.conditional = wasConditional;
  }

  private modified({ body, modifier }: Tree.StatementOf<'modified'>): void {
    const outerLoops = this.loops;
    const wasConditional = this.conditional;
    if (modifier.kind === 'guard') {
      const branch = this.branch(modifier);
      this.conditional = true;
      this.block([body]);
      branch.otherwise = this.steps.length;
    } else {
      this.loops = [];
      this.conditional = false;
      this.openLoop(modifier);
      this.block([body]);
      this.closeLoop();
    }
    this.loops = outerLoops;
    this.conditional = wasConditional;
  }

  private openLoop(loop: Tree.For | Tree.While): void {
    if (this.loops.length >= MOST_OPEN_LOOPS) this.loops.shift();
    if (loop.kind === 'for') {
      // A function in the limit or the step sees the variable's first value, on a machine that sets it first.
      const setsFirst = this.dialect.rules.loops !== 'forgiving' && this.lifter.needsLifting(loop);
      if (setsFirst) this.statement(assignment(loop.variable, loop.from, loop));
      const counted: For = { ...this.lifter.lift(setsFirst ? { ...loop, from: loop.variable } : loop) };
      this.loops.push({ index: this.steps.length, name: loop.variable.name, counted });
      this.lastLoops.set(loop.variable.name, this.steps.length);
      return this.emit(counted);
    }
    const { range } = loop;
    if (range) this.statement(assignment(range.variable, range.from, loop));
    const index = this.steps.length;
    const advance = range && assignment(range.variable, nextValue(range), loop);
    this.loops.push({ index, name: range?.variable.name, branch: this.branch(loop), advance });
  }

  /** A `NEXT` on a branch leaves its loop open, and is its exit only until a plain one comes. */
  private closeLoop(variable?: Tree.Variable, closesAny = true): void {
    const at = this.loops.findLastIndex(({ name }) => name === variable?.name || (!variable && closesAny));
    const loop = at < 0 ? undefined : this.loops[at];
    if (loop && !this.conditional) this.loops.splice(at, 1);
    if (!loop) {
      const earlier = variable && this.dialect.rules.loops !== 'paired' ? this.lastLoops.get(variable.name) : undefined;
      this.emit({ kind: 'next', variable, partner: earlier });
    } else if ('counted' in loop) {
      this.emit({ kind: 'next', variable, partner: loop.index });
      loop.counted.exit = this.steps.length;
    } else {
      if (loop.advance) this.statement(loop.advance);
      this.jump().to = loop.index;
      loop.branch.otherwise = this.steps.length;
    }
  }

  private define(def: Tree.Def): void {
    const { line, lifter } = this;
    if (!line) return this.emit({ kind: 'fail', fault: new Fault('illegal-direct', 'DEF needs a numbered line') });
    const isLong = lifter.longFunctions.has(def.name);
    if (!this.dialect.rules.declarations) {
      const statement: Def = { ...def };
      this.emit(statement);
      if (isLong) statement.exit = this.formula(def);
      return;
    }
    const known = this.definitions.has(def.name);
    if (!known) this.definitions.set(def.name, { def, line, entry: isLong ? this.steps.length + 1 : undefined });
    if (!isLong) return this.emit({ kind: 'nothing' });
    if (!def.body) {
      this.overFunction = this.jump();
      lifter.inside = def;
      return;
    }
    const over = this.jump();
    over.to = this.formula(def);
  }

  /** Gives a function of one line steps of its own, and says where they end. */
  private formula(def: Tree.Def): number {
    const { body, start, end } = def;
    if (this.lifter.heavyFunctions.has(def.name)) this.begin(def);
    if (body) this.statement(body.kind === 'unparsed' ? body : assignment(resultOf(def), body, def));
    this.emit({ kind: 'fnend', start, end });
    return this.steps.length;
  }

  private endFunction(statement: Tree.StatementOf<'fnend'>): void {
    this.emit(statement);
    if (this.overFunction) this.overFunction.to = this.steps.length;
    this.lifter.inside = undefined;
    if (!this.conditional) this.overFunction = undefined;
  }

  /** Items that come before a function's own printing are printed before it. */
  private print(print: Tree.Print): void {
    if (print.format || !this.lifter.needsLifting(print)) return this.emit(this.lifter.lift(print));
    for (const item of print.items) this.emit(this.lifter.lift({ ...print, items: [item], newline: false }));
    this.emit(this.lifter.lift({ ...print, items: [] }));
  }

  /** A function in a subscript sees what has been read before it. */
  private read(read: Tree.Read): void {
    if (!this.lifter.needsLifting(read)) return this.emit(read);
    for (const target of read.targets) this.emit(this.lifter.lift({ ...read, targets: [target] }));
  }

  private branch({ condition, holds }: Tree.Test): Branch {
    const branch = this.lifter.lift<Branch>({ kind: 'branch', test: { condition, holds }, otherwise: UNKNOWN });
    this.emit(branch);
    return branch;
  }

  private jump(): Jump {
    const jump: Jump = { kind: 'jump', to: UNKNOWN };
    this.emit(jump);
    return jump;
  }

  private begin(span: Tree.Span): void {
    this.span = span;
    this.begins = true;
  }

  private emit(operation: Operation): void {
    const { line, span, begins, beginsLine } = this;
    this.steps.push({
      index: this.steps.length,
      operation,
      line,
      span,
      begins,
      beginsLine,
      action: undefined,
      breakpoint: false,
    });
    this.begins = false;
    this.beginsLine = false;
  }
}
