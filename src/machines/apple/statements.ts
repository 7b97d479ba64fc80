// The statements that every dialect parses alike, and that mean something else in Applesoft.

import { Fault } from '../../fault.ts';
import type { InputRules, Meanings } from '../../interpreter/dialect.ts';
import type { Expressions } from '../../interpreter/expressions.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { type PrintLayout, print } from '../../interpreter/statements/print.ts';
import { awaited, inputItems } from '../../interpreter/statements/reading.ts';
import type { Task } from '../../interpreter/stop.ts';
import type * as Tree from '../../syntax/tree.ts';
import { microsoftInput, requireLine, say, storeFields } from '../microsoft/input.ts';
import type { Apple } from './hardware.ts';
import { TOKENISER } from './tokeniser.ts';

/** LIST starts a new row once it is past this column, and indents it. */
const LIST = { width: 33, indent: 5 } as const;

const appleOf = (runtime: Runtime): Apple => runtime.hardware as Apple;

/** TAB counts from 1, so TAB(0) is column 256. */
const LAYOUT: PrintLayout = {
  nextZone: (runtime) => appleOf(runtime).console.nextZone(),
  tabColumn: (argument) => (argument - 1) & 0xff,
  printValue: ({ numbers }, printer, value) => printer.print(typeof value === 'string' ? value : numbers.format(value)),
};

function list({ first = 0, last }: Tree.StatementOf<'list'>, runtime: Runtime): void {
  const { console } = appleOf(runtime);
  for (const { number, stored = '' } of runtime.program.lines) {
    if (number < first) continue;
    console.newline();
    if (number > (last || Infinity)) break;
    // The ROM looks at the column only after a character of the text, or a whole keyword.
    const pieces = [`${number} `, ...Array.from(stored, TOKENISER.listed)];
    for (const piece of pieces) {
      console.print(piece);
      if (console.column < LIST.width) continue;
      console.newline();
      console.screen.column = LIST.indent;
    }
  }
  console.newline();
}

export const MEANINGS: Meanings = {
  print(statement, build) {
    const printing = print(statement, build, LAYOUT);
    return () => appleOf(build.runtime).loader.around(printing);
  },
  list:
    (statement, { runtime }) =>
    () =>
      list(statement, runtime),
  'on-error':
    ({ target }, { runtime }) =>
    () => {
      const { code, step } = runtime;
      appleOf(runtime).errorTrap.arm(target?.number ?? 0);
      // The ROM passes over the rest of the line.
      return code.steps.findIndex(
        ({ index, beginsLine, operation }) => index > step.index && (beginsLine || operation.kind === 'halt'),
      );
    },
  resume:
    (_, { runtime }) =>
    () => {
      const step = appleOf(runtime).errorTrap.resume();
      if (step === undefined)
        throw new Fault('unsupported', 'No error has been trapped, so the machine would crash at RESUME');
      return step;
    },
};

function input(statement: Tree.Input, build: Expressions): () => Task {
  const { runtime } = build;
  const items = inputItems(statement, build);
  const prompt = items.find((item) => item.kind === 'prompt')?.text ?? '?';
  const targets = items.filter((item) => item.kind === 'target');
  const { console, errorTrap } = appleOf(runtime);

  function ask(question: string): Task<string> {
    console.print(question);
    return awaited(() => console.readText());
  }

  const answers = { more: () => ask('??'), wantsDigits: true };
  return function* (): Task {
    requireLine(runtime);
    for (;;) {
      const wrong = yield* storeFields(targets, yield* ask(prompt), answers, build);
      if (!wrong) return undefined;
      if (errorTrap.isArmed) throw new Fault('bad-data', wrong);
      say(runtime, '?REENTER');
    }
  };
}

export const INPUT_RULES: InputRules = { ...microsoftInput('keeps'), input };
