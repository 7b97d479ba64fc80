import { type Channel, STATUS } from '../../devices/channels.ts';
import { Fault } from '../../fault.ts';
import type * as Tree from '../../syntax/tree.ts';
import type { Expressions } from '../expressions.ts';
import type { Runtime } from '../runtime.ts';
import type { Action } from '../steps.ts';
import { INPUT, Pause, type Task } from '../stop.ts';
import { type Store, storer } from './assign.ts';
import { decFault, type Field, fieldAt, nextField } from './fields.ts';
import { channelOf, nextZone } from './print.ts';

const EXTRA = '?EXTRA IGNORED';

/** Runs a task, which is taken up again each time that the step is. */
export function resumable(runtime: Runtime, start: () => Task): Action {
  return () => {
    const task = runtime.task ?? start();
    runtime.task = undefined;
    const { done, value } = task.next();
    if (done) return value;
    runtime.task = task;
    throw new Pause(value, false);
  };
}

function* awaited(read: () => string | undefined): Task<string> {
  for (;;) {
    const text = read();
    if (text !== undefined) return text;
    yield INPUT;
  }
}

/** The open file that a statement reads, or undefined for the console. */
export function source(channel: Tree.Expression | undefined, build: Expressions): () => Channel | undefined {
  const { channels } = build.runtime;
  const evaluate = channelOf(channel, build);
  return () => {
    const number = evaluate();
    if (number === undefined) return undefined;
    const file = channels.reading(number);
    channels.state.redirected = undefined;
    return file;
  };
}

/** A line from a file, or one that is typed after a prompt. */
export function* readLine(runtime: Runtime, file: Channel | undefined, prompt = '?'): Task<string> {
  const { console, channels } = runtime;
  if (!file) {
    console.print(prompt);
    console.skip(1);
    return yield* awaited(() => console.readLine());
  }
  if (file.device === 'keyboard') return yield* awaited(() => console.readLine(true));
  if (file.device === 'terminal') return yield* awaited(() => console.readLine());
  if (file.device === 'screen') return screenLine(runtime);
  const line = channels.readLine(file);
  if (line === undefined && runtime.dialect.rules.input === 'dec')
    throw new Fault('end-of-file', `All of "${file.name}" has been read`);
  return line ?? '';
}

function screenLine({ console }: Runtime): string {
  let line = '';
  for (let next = console.readScreen?.(); next && next !== '\r' && line.length < 80; next = console.readScreen?.())
    line += next;
  return line;
}

function say({ console }: Runtime, message: string): void {
  console.print(message);
  console.newline();
}

/** A bad item in a file stops the program. Of a typed one DEC complains, and gives the step to try again from. */
export function refused(field: Field, detail: string, file: Channel | undefined, runtime: Runtime): number {
  if (!isTyped(file)) throw new Fault(decFault(field), detail);
  runtime.complain(decFault(field), detail);
  return runtime.code.retryFrom(runtime.progress.pc);
}

function isTyped(file: Channel | undefined): boolean {
  return !file || file.device === 'terminal';
}

type Item = Tree.Prompt | { readonly kind: 'target'; readonly type: Tree.ValueType; readonly locate: () => Store };

/** One `INPUT` statement in progress. */
class Dialogue {
  private answer = '';
  private offset?: number;
  private last?: Field;
  private readonly isRom: boolean;
  private readonly runtime: Runtime;

  constructor(
    private readonly items: readonly Item[],
    private readonly file: Channel | undefined,
    private readonly build: Expressions,
  ) {
    this.runtime = build.runtime;
    this.isRom = this.runtime.dialect.rules.input === 'rom';
  }

  *wholeLines(reading: (line: string) => Tree.Value): Task {
    for (const item of this.items) {
      if (item.kind === 'prompt') this.show(item);
      else item.locate()(reading(yield* readLine(this.runtime, this.file)));
    }
    return undefined;
  }

  *fields(): Task {
    for (let at = 0; at < this.items.length; at++) {
      const item = this.items[at];
      if (item.kind === 'prompt') {
        this.show(item);
        continue;
      }
      if (!this.last && !(yield* this.ask())) return undefined;
      const store = item.locate();
      if (this.offset === undefined) yield* this.ask();
      const field = this.take(item.type, store);
      if (field.isSound) continue;
      const detail = `INPUT wants a ${item.type}, and was given ${this.answer}`;
      if (!this.isRom || this.file) return refused(field, detail, this.file, this.runtime);
      say(this.runtime, '?REDO FROM START');
      at = -1;
    }
    if (this.isRom && !this.file && this.answer.length > (this.last?.end ?? 0)) say(this.runtime, EXTRA);
    return undefined;
  }

  /** Says whether there is an answer to take fields from. */
  private *ask(): Task<boolean> {
    const { runtime, file } = this;
    const isFirst = this.isRom && !this.last;
    const wantsWholeRecord = !this.isRom && !isTyped(this.file) && !runtime.dialect.grammar.hospitable;
    if (this.last && wantsWholeRecord) throw new Fault('short-record', `The line "${this.answer}" has too few items`);
    do {
      this.answer = yield* readLine(runtime, file, this.isRom && !isFirst ? '??' : '?');
      if (isFirst && file && runtime.channels.state.status & STATUS.timedOut) return false;
      // On the ROM a bare RETURN ends the program, which CONT takes up at this statement.
      if (isFirst && !file && this.answer === '') throw new Pause({ reason: 'ended' }, false);
    } while (isFirst && this.answer === '' && file?.device !== 'screen');
    this.offset = 0;
    return true;
  }

  /** Stores the next field. If that is unsound, it makes ready to start again. */
  private take(type: Tree.ValueType, store: Store): Field {
    const field = fieldAt(this.answer, this.offset ?? 0, type, this.runtime);
    if (field.value !== undefined) store(this.build.converted(field.value, type));
    this.offset = field.isSound ? nextField(this.answer, field) : undefined;
    this.last = field.isSound ? field : undefined;
    return field;
  }

  /** What is left of the last answer is dropped, since it was typed before this question. */
  private show(prompt: Tree.Prompt): void {
    if (!isTyped(this.file)) return;
    const { console } = this.runtime;
    this.offset = undefined;
    console.print(prompt.text);
    if (prompt.mark === ',') nextZone(this.runtime, console);
    if (!prompt.mark && prompt !== this.items.at(-1)) console.newline();
  }
}

function requireLine({ dialect, step }: Runtime): void {
  if (!step.line && dialect.rules.input === 'rom')
    throw new Fault('illegal-direct', 'INPUT and GET need a numbered line');
}

const LINE_READINGS = {
  bare: (line: string): string => line,
  'with-ending': (line: string): string => `${line}\r\n`,
  code: (line: string): number => `${line}\r`.charCodeAt(0),
};

export function input({ channel, items, line }: Tree.Input, build: Expressions): Action {
  const file = source(channel, build);
  const parts = items.map(
    (item): Item => (item.kind === 'prompt' ? item : { kind: 'target', type: item.type, locate: storer(item, build) }),
  );
  const numeric = line && items.find((item): item is Tree.Target => item.kind !== 'prompt' && item.type !== 'string');
  return resumable(build.runtime, () => {
    requireLine(build.runtime);
    if (numeric && line !== 'code') build.string(numeric)();
    const dialogue = new Dialogue(parts, file(), build);
    return line ? dialogue.wholeLines(LINE_READINGS[line]) : dialogue.fields();
  });
}

function* readKey({ console, channels }: Runtime, file: Channel | undefined): Task<string> {
  if (!file || file.device === 'keyboard') return yield* awaited(() => console.readKey());
  const character = file.device === 'screen' ? console.readScreen?.() : channels.readCharacter(file);
  return character === '\0' ? '' : (character ?? '\r');
}

export function get({ channel, targets }: Tree.Get, build: Expressions): Action {
  const { runtime } = build;
  const file = source(channel, build);
  const storers = targets.map((target) => storer(target, build));
  return resumable(runtime, function* (): Task {
    requireLine(runtime);
    const from = file();
    for (const [at, { type }] of targets.entries()) {
      const [store, key] = [storers[at](), yield* readKey(runtime, from)];
      const field = type === 'string' ? { value: key, isSound: true } : fieldAt(key, 0, type, runtime);
      if (!field.isSound)
        throw Object.assign(new Fault('syntax', 'GET wants a digit for a number', targets[at]), { line: null });
      store(build.converted(field.value ?? 0, type));
      if (!from && type !== 'string' && at === targets.length - 1 && /[,:]/.test(key)) say(runtime, EXTRA);
    }
    return undefined;
  });
}

/** With no mode, DEC's `OPEN` reads a file that exists, and makes one that does not. */
export function open({ file, mode, channel }: Tree.Open, build: Expressions): Action {
  const { channels } = build.runtime;
  const [title, number] = [build.string(file), channelOf(channel, build)];
  return () => {
    const [name, slot] = [title().trim(), number() ?? 0];
    if (slot === 0) throw new Fault('file-open', 'Channel 0 is the terminal, and is always open', channel);
    if (/^KB:/i.test(name)) return void channels.open(slot, { device: 'terminal', name, reads: true, writes: true });
    const text = mode === 'input' ? channels.contentsOf(name) : mode ? undefined : channels.files.read(name);
    if (text === undefined) channels.files.create(name);
    channels.open(slot, { device: 'file', name, reads: true, writes: mode !== 'input' }, text);
  };
}
