import { type Command, isTarget, type On, type Statement, type StatementOf } from '../syntax/tree.ts';
import { substitute } from '../syntax/walk.ts';
import { Arrays } from './arrays.ts';
import { portLet, portSwap } from './assignments.ts';
import { characters, code, expr, type Piece, remark, when } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { portDefinition, portFunctionEnd } from './definitions.ts';
import { NO_FILES, portData, portInput, portPrint, portRead, portRestore } from './io.ts';
import { conditionOf, Loops } from './loops.ts';
import { portChange, portClear, portMatAssign, portMatTransfer } from './matrices.ts';
import { clamped, rounded } from './routines.ts';

/** Ports each statement by its rule. One that has none is named as a problem, and stays as it is. */
export class Statements {
  readonly arrays: Arrays;
  private readonly loops: Loops;

  constructor(private readonly context: Context) {
    this.arrays = new Arrays(context);
    this.loops = new Loops(context);
  }

  block(statements: readonly Statement[]): Piece[] {
    const { context } = this;
    // A listing in the target's language needs no rules.
    if (!context.source.hasPortRules) return statements.map((statement) => this.copied(statement));
    return statements.flatMap((statement) => {
      const steps = context.flow.stepsOf(statement);
      // A function of several lines may change any variable in the middle of the statement.
      context.step = steps.some(({ operation }) => operation.kind === 'invoke') ? undefined : steps[0]?.index;
      context.temporaries = 0;
      try {
        return context.collect(() => this.port(statement))[0];
      } catch (error) {
        if (!(error instanceof Unportable)) throw error;
        context.problems.push({ line: context.line.number, text: error.message });
        return this.copied(statement);
      }
    });
  }

  /** Even a statement that is not ported gets the new names, so that whoever ports it by hand finds the right ones. */
  private copied<Node>(root: Node): Node {
    const { context } = this;
    return substitute(root, (node) => {
      if (node.kind === 'string') return { ...node, value: context.literal(node.value) };
      if ('text' in node) return { ...node, text: context.literal(node.text) };
      const name = 'spelling' in node && context.source.hasPortRules && context.names.changes.get(node.name)?.name;
      return !!name && name !== node.spelling && this.copied({ ...node, name, spelling: name });
    });
  }

  private port(statement: Statement): void {
    const { context, arrays } = this;
    switch (statement.kind) {
      case 'let':
        return portLet(statement, context);
      case 'print':
        return portPrint(statement, context);
      case 'input':
        return portInput(statement, context);
      case 'read':
        return portRead(statement, context);
      case 'data':
        return portData(statement, context);
      case 'restore':
        return portRestore(statement, context);
      case 'if': {
        const { condition, yes, no } = statement;
        if (no) context.note('ELSE becomes a line of its own');
        return context.emit({
          ...statement,
          condition: context.port(condition),
          yes: this.block(yes),
          no: no && this.block(no),
        });
      }
      case 'modified':
        return this.modified(statement);
      case 'on':
        return this.on(statement);
      case 'goto':
      case 'gosub':
      case 'return':
      case 'run':
        return context.emit(statement);
      case 'for':
      case 'while':
        return void this.loops.open(statement);
      case 'next':
      case 'wend':
        return this.loops.close(statement);
      case 'dim':
        return arrays.portDim(statement);
      case 'option-base':
        return context.note('OPTION BASE goes, since every array has room for element 0');
      case 'def':
        return portDefinition(statement, context);
      case 'fnend':
        return portFunctionEnd(statement, context);
      case 'mat':
        return portMatAssign(statement, arrays, context);
      case 'mat-read':
      case 'mat-print':
      case 'mat-input':
        return portMatTransfer(statement, arrays, context);
      case 'change':
        return portChange(statement, context);
      case 'command':
        return this.command(statement);
      case 'rem':
        return this.remark(statement);
      case 'open':
        throw new Unportable(NO_FILES);
      case 'on-error':
      case 'resume':
        return context.lacks('way to trap errors');
      case 'get':
      case 'list':
      case 'unparsed':
        return context.lacks(`${context.wordAt(statement)} of this kind`);
      default:
        return statement satisfies never;
    }
  }

  private remark(rem: StatementOf<'rem'>): void {
    const { context } = this;
    const word = context.wordAt(rem);
    // The parser has put the types of DEFINT and its kin into the names, and left a remark in its place.
    if (word.startsWith('DEF')) return context.note(`${word} goes, since each name now shows its type`);
    if (word !== 'REM') context.note(`${word} becomes REM`);
    context.emit({ ...rem, text: word === 'REM' ? rem.text : ` ${rem.text.trimStart()}`.trimEnd() });
  }

  private modified({ body, modifier }: StatementOf<'modified'>): void {
    const { context } = this;
    context.note('a modifier moves in front of its statement');
    if (modifier.kind === 'guard') return context.emit(when(conditionOf(modifier, context), this.block([body])));
    const close = this.loops.open(modifier);
    context.emit(this.block([body]));
    close(true);
  }

  /** With no line for its value, the target goes on, unless the value is negative: then it stops with an error. */
  private on(on: On): void {
    const { context } = this;
    const past = on.targets.length + 1;
    if (context.rounds) return context.emit({ ...on, selector: rounded(on.selector, context) });
    if (context.source.rules.onFallsThrough) return context.emit({ ...on, selector: clamped(on.selector, 0, context) });
    const ported = context.port(on.selector);
    if (context.lowest(on.selector) >= 1 && context.highest(on.selector) < past)
      return context.emit({ ...on, selector: ported });
    context.note('ON with no line for its value stops with an error, where the machine would go on');
    const failure = code`ON -1 GOTO ${on.targets[0]}`;
    if (!on.subroutine) return context.emit({ ...on, selector: ported }, failure);
    const selector = context.reusable(ported);
    context.emit(when(expr`${selector}<1 OR ${selector}>=${past}`, failure), { ...on, selector });
  }

  private command(command: Command): void {
    const { context } = this;
    const { name, args } = command;
    const { effect } = context.source.commands[name];
    if (effect === 'ends') return context.emit(command);
    if (effect === 'clears') return portClear(this.arrays, context);
    if (name === 'SWAP') return portSwap(args.filter(isTarget), context);
    if (name === 'TRON' || name === 'TROFF') return context.note(`${name} goes`);
    if (name === 'RANDOMIZE' && args.length === 0) {
      context.note('RANDOMIZE goes');
      if (context.line.statements.length === 1 && context.line.statements[0] === command)
        context.emit(remark(`${context.target.title.toUpperCase()} NEEDS NO RANDOMIZE`));
    } else if (name === 'RANDOMIZE') {
      context.note('RANDOMIZE with a seed becomes RND of a negative number');
      context.keep(expr`RND(-1-ABS(${context.port(args[0])}))`);
    } else if (name === 'CLS') {
      context.note('CLS becomes a PRINT');
      const clear = context.target.charset?.clearScreen;
      context.emit(clear ? code`PRINT ${characters(clear)};` : code`IF POS(0)>0 THEN PRINT`);
    } else if (name === 'SLEEP') {
      context.note('SLEEP becomes a wait for TI');
      const [end, again] = [context.keep(expr`TI+60*${context.port(args[0])}`), context.label()];
      context.emit(again, code`IF TI<${end} THEN ${again}`);
    } else context.lacks(`${name} of this kind`);
  }
}
