import { Fault } from '../../fault.ts';
import { type Channel, STATUS } from '../../hardware/channels.ts';
import type { InputRules } from '../../interpreter/dialect.ts';
import type { Expressions } from '../../interpreter/expressions.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { type Field, matchAt, nextField } from '../../interpreter/statements/fields.ts';
import {
  describeBadAnswer,
  type InputTarget,
  inputItems,
  readKey,
  readLine,
  source,
} from '../../interpreter/statements/reading.ts';
import { storer } from '../../interpreter/statements/store.ts';
import { Pause, type Task } from '../../interpreter/stop.ts';
import { numberLength } from '../../numbers/forty-bit/index.ts';
import type * as Tree from '../../syntax/tree.ts';

/** What an empty first answer does: it ends the program, or leaves the variables as they are. */
type EmptyAnswer = 'ends' | 'keeps';

const STRING_FIELD = / *(?:"([^"]*)"? *|([^,:]*))/y;
const EXTRA = '?EXTRA IGNORED';

function fieldAt(text: string, offset: number, type: Tree.ValueType, { numbers }: Runtime): Field {
  const match = type === 'string' ? matchAt(STRING_FIELD, text, offset) : undefined;
  const end = offset + (match ? match[0].length : numberLength(text, offset));
  const value = match ? (match[1] ?? match[2]) : numbers.parse(text.slice(offset, end));
  return { value, end, fault: ',:'.includes(text.charAt(end)) ? undefined : 'syntax' };
}

export function say({ console }: Runtime, message: string): void {
  console.print(message);
  console.newline();
}

export function requireLine({ step }: Runtime): void {
  if (!step.line) throw new Fault('illegal-direct', 'INPUT and GET need a numbered line');
}

/** Undefined if there is none to take fields from. A file's empty lines are passed over. */
function* firstAnswer(file: Channel | undefined, emptyAnswer: EmptyAnswer, runtime: Runtime): Task<string | undefined> {
  for (;;) {
    const answer = yield* readLine(runtime, file);
    if (file && runtime.channels.state.status & STATUS.timedOut) return undefined;
    if (answer !== '' || file?.device === 'screen') return answer;
    if (file) continue;
    if (emptyAnswer === 'keeps') return undefined;
    // CONT takes the program up again at this statement.
    const cause = `the answer to INPUT in line ${runtime.step.line?.number} was empty, and on this machine that ends the program`;
    throw new Pause({ reason: 'ended', cause }, false);
  }
}

/** Where `INPUT` gets more answers when a line's fields have run out, and how it takes them. */
interface Answers {
  more(): Task<string>;
  readonly isFile?: boolean;
  /** Whether an empty answer is no number. Otherwise it is 0. */
  readonly wantsDigits?: boolean;
}

/** Stores the fields of `first` and of any further answers. It gives what is wrong with them, if anything is. */
export function* storeFields(
  targets: readonly InputTarget[],
  first: string,
  answers: Answers,
  build: Expressions,
): Task<string | undefined> {
  let answer = first;
  let offset: number | undefined = 0;
  let end = 0;
  for (const { type, locate } of targets) {
    const store = locate();
    if (offset === undefined) [answer, offset] = [yield* answers.more(), 0];
    if (answers.wantsDigits && answer === '' && type !== 'string') return describeBadAnswer(type, 'nothing');
    const field = fieldAt(answer, offset, type, build.runtime);
    store(build.converted(field.value ?? 0, type));
    if (field.fault) return describeBadAnswer(type, answer);
    [offset, end] = [nextField(answer, field), field.end];
  }
  if (!answers.isFile && answer.length > end) say(build.runtime, EXTRA);
  return undefined;
}

function input(statement: Tree.Input, build: Expressions, emptyAnswer: EmptyAnswer): () => Task {
  const { runtime } = build;
  const open = source(statement.channel, build);
  const items = inputItems(statement, build);
  const prompt = items.find((item) => item.kind === 'prompt');
  const targets = items.filter((item) => item.kind === 'target');
  return function* (): Task {
    requireLine(runtime);
    const file = open();
    const answers = { more: () => readLine(runtime, file, '?? '), isFile: file !== undefined };
    for (;;) {
      if (prompt) runtime.console.print(prompt.text);
      const answer = yield* firstAnswer(file, emptyAnswer, runtime);
      const wrong = answer === undefined ? undefined : yield* storeFields(targets, answer, answers, build);
      if (!wrong) return undefined;
      if (file) throw new Fault('bad-data', wrong);
      say(runtime, '?REDO FROM START');
    }
  };
}

function get({ channel, targets }: Tree.Get, build: Expressions): () => Task {
  const { runtime } = build;
  const open = source(channel, build);
  const storers = targets.map((target) => storer(target, build));
  return function* (): Task {
    requireLine(runtime);
    const file = open();
    for (const [at, { type }] of targets.entries()) {
      const store = storers[at]();
      const key = yield* readKey(runtime, file);
      const field = type === 'string' ? { value: key, fault: undefined } : fieldAt(key, 0, type, runtime);
      if (field.fault) throw new Fault('syntax', 'GET wants a digit for a number', targets[at], null);
      store(build.converted(field.value ?? 0, type));
      if (!file && type !== 'string' && at === targets.length - 1 && /[,:]/.test(key)) say(runtime, EXTRA);
    }
    return undefined;
  };
}

export function microsoftInput(emptyAnswer: EmptyAnswer): InputRules {
  return { fieldAt, input: (statement, build) => input(statement, build, emptyAnswer), get };
}
