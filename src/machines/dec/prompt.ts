import { Fault } from '../../fault.ts';
import { carryOver } from '../../interpreter/carry-over.ts';
import type { Interpreter } from '../../interpreter/interpreter.ts';
import { Code } from '../../interpreter/link.ts';
import { EMPTY_LISTING, type Program, parseProgram } from '../../interpreter/program.ts';
import { type Next, type Prompt, PromptError, splitNumber } from '../../interpreter/prompt.ts';
import { Random } from '../../interpreter/random.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { Stop } from '../../interpreter/stop.ts';
import type { Workspace } from '../../interpreter/workspace.ts';
import { LIMITS, type SourceLine } from '../../listing/listing.ts';
import { Parser } from '../../syntax/parse.ts';
import type { Line } from '../../syntax/tree.ts';

const COMMAND = /^(RUN|LIST|NEW|OLD|LOAD|SAVE|REPLACE|RENAME|DELETE|CONT|BYE|EXIT|QUIT)(NH)?(?![A-Z])\s*([^=]*)$/i;
const LENIENT_COMMAND = /^(RENUMBER|RENUM|AUTO|HELP)()(?![A-Z])\s*([^=]*)$/i;
const HELP = [
  '10 PRINT "HI"     adds or replaces a line; a number alone deletes it',
  'RUN, CONT         runs the program, or goes on after a stop',
  'LIST 10-50        shows it, or a part; DELETE 10-50 removes that',
  'AUTO 100,10       offers line numbers until a line is left empty',
  'RENUMBER 100,10   gives new line numbers, and rewrites the jumps',
  'SAVE NAME         writes it to a file, which OLD NAME reads',
  'NEW, BYE          starts afresh, or leaves',
];
const NEED_A_LINE = ['for', 'next', 'dim', 'def', 'data'];
const MOST_REMEMBERED = 200;
const NO_NAME = 'NONAME';

/** The first number and the step, as in `100,5`. */
function numbering(argument: string): [number, number] {
  const [whole, start, step] = /^(\d{0,6})(?:,(0*[1-9]\d{0,5}))?$/.exec(argument.replace(/\s/g, '')) ?? [];
  if (whole === undefined)
    throw new PromptError('?Illegal line number(s)', 'Give a first number and a step, as in 100,5');
  return [Number(start || 10), Number(step ?? 10)];
}

/** The prompt of BASIC-PLUS, whose commands are no part of the language. */
export class DecPrompt implements Prompt {
  private readonly runtime: Runtime;
  /** Takes the next line, if that is the answer to a question. */
  private onAnswer?: (answer: string) => Next;
  /** Where `CONT` would have gone on before the current run. */
  private continuation?: number;
  /** Recent lines without a number. A word such as `TOTAL` is a name only where some line assigns to it. */
  private entered: SourceLine[] = [];

  constructor(
    private readonly interpreter: Interpreter,
    private readonly workspace: Workspace,
    /** Whether it also takes what people expect from other machines. */
    private readonly isLenient: boolean,
  ) {
    this.runtime = interpreter.runtime;
  }

  accept(typed: string): Next {
    const { onAnswer } = this;
    const line = typed.trim();
    this.onAnswer = undefined;
    if (onAnswer) return onAnswer(line);
    if (line.length > LIMITS.lineLength)
      throw new PromptError('?Line too long', `A line may have ${LIMITS.lineLength} characters`);
    if (line === '' || line.startsWith('!')) return 'read';
    const numbered = splitNumber(line);
    if (numbered) return this.edit({ ...numbered, row: 0 });
    this.workspace.applyEdits((program) => this.install(program));
    const [, word, noHeading, argument] = (this.isLenient && LENIENT_COMMAND.exec(line)) || COMMAND.exec(line) || [];
    this.continuation = undefined;
    return word
      ? this.execute(word.toUpperCase(), argument.replace(/^(["'])(.*?)\1?$/, '$2'), !noHeading)
      : this.enter(line);
  }

  settle(stop: Stop): Next {
    const { progress } = this.runtime;
    if (stop.reason === 'stopped') return 'ready';
    // A slip at the prompt does not cost the stopped program its place.
    progress.continuation = stop.reason === 'failed' && this.interpreter.step.line ? undefined : this.continuation;
    if (progress.continuation === undefined) progress.handler = undefined;
    return 'ready';
  }

  breakOff(wasRunning: boolean): Next {
    if (wasRunning) this.interpreter.interrupt();
    this.onAnswer = undefined;
    this.say('^C');
    return 'ready';
  }

  ready(aside: () => void): void {
    const { console, dialect } = this.runtime;
    const rowIsOpen = console.column > 0;
    if (!rowIsOpen) aside();
    console.newline();
    if (rowIsOpen) aside();
    this.say(dialect.messages.ready);
    console.newline();
  }

  /** The variables outlast an edit, and `CONT` works if its lines are untouched. */
  private install(program: Program): void {
    const { progress } = this.runtime;
    progress.continuation = carryOver(this.runtime, program, progress.continuation, (a, b) => a.text === b.text);
  }

  /** Offers line numbers until a line is left empty. A star marks one that is in use. */
  private auto(number: number, step: number): Next {
    const isTaken = this.runtime.program.lines.some((line) => line.number === number);
    this.runtime.console.print(`${number}${isTaken ? '*' : ' '}`);
    this.onAnswer = (text): Next => {
      if (text === '') return 'ready';
      this.edit({ number, text, prefix: `${number} `, row: 0 });
      return this.auto(number + step, step);
    };
    return 'read';
  }

  private edit(source: SourceLine): Next {
    const { number, text, prefix } = source;
    const { dialect, program } = this.runtime;
    const lowest = this.isLenient ? 0 : 1;
    if (number < lowest || number > dialect.highestLine)
      throw new PromptError('?What?', `Line numbers go from ${lowest} to ${dialect.highestLine}`);
    this.workspace.type(number, text, /\d\s+\d/.test(prefix) ? undefined : prefix);
    const fault = dialect.compileErrors && this.compileErrorOf(program.parser.line(source));
    if (fault) throw new PromptError(dialect.messages.fault(fault.code, number), fault.detail);
    return 'read';
  }

  private compileErrorOf(line: Line): Fault | undefined {
    const [{ operation }] = new Code({ ...this.runtime.program, lines: [line] }).steps;
    return operation.kind === 'fail' ? operation.fault : undefined;
  }

  private enter(text: string): Next {
    const { program, progress } = this.runtime;
    const source = { number: 0, text, prefix: '', row: 0 };
    this.entered = [...this.entered.filter((line) => line.text !== text).slice(-MOST_REMEMBERED), source];
    const line = new Parser(program.dialect, [...program.listing.lines, ...this.entered]).line(source);
    const { statements } = line;
    const [first] = statements;
    if (!this.isLenient) {
      if (first?.kind === 'unparsed' && /^[a-z\d\s]*$/i.test(text))
        throw new PromptError('?What?', 'That is no command or statement');
      if (first?.kind === 'unparsed') throw new PromptError('?Syntax error', first.message);
      const sound = statements.filter(({ kind }) => kind !== 'unparsed');
      if (sound.length > 1 || NEED_A_LINE.includes(first?.kind))
        throw new Fault(
          'illegal-direct',
          'Without a line number, BASIC-PLUS takes one statement, and no FOR, NEXT, DIM, DEF or DATA',
        );
    }
    this.continuation = progress.continuation;
    this.interpreter.enter(line);
    return 'run';
  }

  private execute(word: string, argument: string, withHeading: boolean): Next {
    const { workspace, runtime } = this;
    switch (word) {
      case 'RUN':
        return this.run(argument, withHeading);
      case 'LIST':
        return this.list(argument, withHeading);
      case 'DELETE':
        for (const { number } of this.linesIn(argument)) workspace.type(number, '');
        return 'ready';
      case 'AUTO':
        return this.auto(...numbering(argument));
      case 'RENUM':
      case 'RENUMBER': {
        const obstacle = workspace.renumber(...numbering(argument));
        if (obstacle) throw new PromptError("?Can't renumber", obstacle);
        return 'ready';
      }
      case 'HELP':
        for (const row of HELP) this.say(row);
        return 'ready';
      case 'CONT':
        runtime.resume();
        runtime.progress.pc = runtime.jump ?? runtime.code.end;
        return 'run';
      case 'NEW':
        return this.withName(argument, this.isLenient ? undefined : 'New', (name) =>
          workspace.replace(
            parseProgram(EMPTY_LISTING, runtime.dialect),
            name ? workspace.store.locate(name) : undefined,
          ),
        );
      case 'OLD':
      case 'LOAD':
        return this.withName(argument, 'Old', (name) => workspace.load(name || NO_NAME));
      case 'RENAME':
        return this.withName(argument, 'New', (name) => {
          workspace.file = workspace.store.locate(name || NO_NAME);
        });
      case 'SAVE':
      case 'REPLACE':
        return this.save(argument, word === 'REPLACE' || this.isLenient);
      default:
        return 'leave';
    }
  }

  /** Uses a name, and first asks for it if there is none and there is a question to put. */
  private withName(name: string, question: string | undefined, use: (name: string) => void): Next {
    if (name !== '' || !question) {
      use(name);
      return 'ready';
    }
    this.runtime.console.print(`${question} file name--`);
    this.onAnswer = (answer): Next => this.withName(answer, undefined, use);
    return 'read';
  }

  private run(argument: string, withHeading: boolean): Next {
    const { runtime } = this;
    const isFile = /\D/.test(argument);
    if (isFile) this.workspace.load(argument);
    else if (withHeading) this.printHeading();
    this.interpreter.load(runtime.program);
    runtime.random.restore(new Random(runtime.program, runtime.host, runtime.settings.seed).snapshot());
    runtime.progress.pc = argument && !isFile && this.isLenient ? runtime.entry(Number(argument)) : 0;
    return 'run';
  }

  private list(ranges: string, withHeading: boolean): Next {
    const lines = this.linesIn(ranges);
    if (withHeading) this.printHeading();
    for (const line of lines) {
      const isRefused = this.runtime.dialect.compileErrors && this.compileErrorOf(line);
      this.say(`${isRefused ? '?' : ''}${line.prefix}${line.text}`);
    }
    return 'ready';
  }

  private save(name: string, replaces: boolean): Next {
    const { workspace } = this;
    const file = (name === '' && workspace.file) || workspace.store.locate(name || NO_NAME);
    if (!replaces && workspace.store.has(file))
      throw new PromptError('?File exists-RENAME/REPLACE', `There is a ${file} already, and REPLACE writes over it`);
    workspace.save(file);
    return 'ready';
  }

  /** The lines in a list such as `10-20,40`, or all of them if it is empty. */
  private linesIn(list: string): Line[] {
    const { lines } = this.runtime.program;
    if (list === '') return [...lines];
    const ranges = list.split(',').map((range) => {
      const [, first, dash, last] = /^(\d*)(-?)(\d*)$/.exec(range.replace(/\s/g, '')) ?? [];
      const isSound = this.isLenient ? first || last : first && (last || !dash);
      if (!isSound) throw new PromptError('?Illegal line number(s)', 'Name lines as in 10 or 10-50,90');
      return [Number(first), Number(dash ? last || Infinity : first)];
    });
    return lines.filter(({ number }) => ranges.some(([first, last]) => number >= first && number <= last));
  }

  private printHeading(): void {
    const { runtime } = this;
    const name = this.workspace.file?.replace(/^.*[/\\]|\.[^./\\]*$/g, '').toUpperCase() ?? NO_NAME;
    const [time, date] = ['TIME$', 'DATE$'].map((reading) => runtime.dialect.functions[reading].bind(runtime)());
    this.say(`${name.padEnd(7)} ${String(time).padEnd(16)}${date}`);
  }

  private say(text: string): void {
    this.runtime.console.print(text);
    this.runtime.console.newline();
  }
}
