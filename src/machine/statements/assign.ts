import { Fault } from '../../fault.ts';
import type * as Tree from '../../syntax/tree.ts';
import { describeBounds, ensureArray, indexOf } from '../arrays.ts';
import type { Expressions } from '../expressions.ts';
import { concatenation } from '../operators.ts';
import type { Action } from '../steps.ts';

/** Takes a value that is already of the target's type. `borrowed` is for a string that lies in the program's text. */
export type Store = (value: Tree.Value, borrowed?: boolean) => void;

/** Finds a target's place, which the machines do before they work out its value. */
export function storer(target: Tree.Target, build: Expressions): () => Store {
  const { runtime } = build;
  const { variables, dialect } = runtime;
  if (target.kind === 'slice') {
    const [{ variable, locate }, range, join] = [build.place(target.of), build.range(target), concatenation(dialect)];
    return () => {
      const [start, end] = range();
      return (value) => {
        const text = variable.strings[locate()];
        const fit = (piece: string, length: number): string =>
          piece.padEnd(Math.min(length, dialect.limits.stringLength + 1)).slice(0, length);
        const middle =
          end === undefined
            ? String(value)
            : fit(String(value), Math.max(0, end - start)) + text.slice(Math.max(start, end));
        variables.set(variable, 0, join(fit(text, start), middle));
      };
    };
  }
  if (target.kind === 'variable' && dialect.systemVariables[target.name] === 'write') {
    const store = dialect.commands[target.name].bind(runtime) as Store;
    return () => store;
  }
  const { variable, locate } = build.place(target);
  return () => {
    const index = locate();
    return (value, borrowed) => variables.set(variable, index, value, borrowed);
  };
}

export function withoutBrackets(expression: Tree.Expression): Tree.Expression {
  return expression.kind === 'group' ? withoutBrackets(expression.inner) : expression;
}

export function assign({ targets, value }: Tree.Let, build: Expressions): Action {
  const [first] = targets;
  if (targets.length === 1 && first.kind !== 'slice' && first.type !== 'string') {
    const [{ variable, locate }, evaluate] = [build.place(first), build.stored(value, first.type)];
    return () => void build.runtime.variables.setNumber(variable, locate(), evaluate() as number);
  }
  const storers = targets.map((target) => storer(target, build));
  const source = withoutBrackets(value);
  if (targets.length === 1 && source.type === 'string' && (source.kind === 'variable' || source.kind === 'element')) {
    const { variable, locate } = build.place(source);
    return () => {
      const store = storers[0]();
      const index = source.kind === 'element' ? locate() : 0;
      store(variable.strings[index], variable.borrowed[index] === 1);
    };
  }
  // Targets of mixed types each take the one value in their own way, and a mismatch fails before any is set.
  const odd = targets.find(({ type }) => (type === 'string') !== (value.type === 'string'));
  const evaluate = build.stored(value, odd?.type ?? (value.type === 'string' ? 'string' : 'number'));
  return () => {
    const stores = storers.map((locate) => locate());
    const result = evaluate();
    const borrowed = source.kind === 'string' && build.runtime.step.line !== undefined;
    for (const [at, store] of stores.entries()) store(build.converted(result, targets[at].type), borrowed);
  };
}

export function swap({ targets }: Tree.StatementOf<'swap'>, build: Expressions): Action {
  const storers = targets.map((target) => storer(target, build));
  const values = targets.map((target, at) => build.stored(target, targets[1 - at].type));
  return () => {
    const stores = storers.map((locate) => locate());
    const [first, second] = values.map((evaluate) => evaluate());
    stores[0](second);
    stores[1](first);
  };
}

function dimension(item: Tree.Target, build: Expressions): () => void {
  const { runtime } = build;
  // HP's DIM A$[20] gives a string's length, which needs no declaring here.
  if (item.kind === 'slice') return () => {};
  if (item.kind === 'variable') return storer(item, build);
  const [array, sizes] = [runtime.variables.named(item.name, true), build.subscripts(item.subscripts)];
  const makeArray = (): void => {
    const bounds = sizes();
    if (array.exists && !runtime.dialect.rules.declarations) throw new Fault('redimensioned', describeBounds(array));
    if (bounds.some((bound) => bound < runtime.code.base)) {
      throw new Fault('bad-subscript', `${item.name}(${bounds.join(',')}) would have no elements`);
    }
    const isSame = array.exists && String(bounds) === String(array.declared);
    if (!isSame) runtime.variables.makeArray(array, bounds, runtime.step.line?.number);
  };
  return build.apply(makeArray, [], item);
}

export function dim({ channel, items }: Tree.Dim, build: Expressions): Action {
  const dimensions = items.map((item) => dimension(item, build));
  return () => {
    if (channel) throw new Fault('unsupported', 'Virtual arrays (DIM #), which live in a file, are not supported');
    for (const declare of dimensions) declare();
  };
}

/** Where `DEF` is a statement, it makes a variable for the function and one for its parameter. */
export function define(def: Tree.Def, build: Expressions): Action {
  const { runtime } = build;
  const places = [{ ...def, kind: 'variable' } as const, ...def.parameters].map((name) => build.place(name));
  return () => {
    const text = [def, ...def.parameters].find(({ type }) => type === 'string');
    if (text) throw new Fault('type-mismatch', 'On this machine a function takes a number and gives a number', text);
    for (const { locate } of places) locate();
    if (runtime.definitions.get(def.name)?.def === def) return;
    // A new map tells those who relied on the old definitions.
    runtime.definitions = new Map(runtime.definitions).set(def.name, { def, line: runtime.step.line });
    runtime.variables.shape++;
  };
}

/** `CHANGE` keeps a string in a list: its length in element 0, and its character codes after that. */
export function change({ from, to }: Tree.Change, build: Expressions): Action {
  const { runtime } = build;
  const listed = from.kind === 'array' ? from : (to as Tree.ArrayReference);
  const array = runtime.variables.named(listed.name, true);
  const element = (at: number): number => (at === 0 ? 0 : indexOf(runtime, array, [at]));
  const open = (): void => {
    if (array.type === 'string') throw new Fault('type-mismatch', 'CHANGE needs a list of numbers', listed);
    ensureArray(runtime, array, 1);
  };
  if (from.kind !== 'array') {
    const evaluate = build.string(from);
    return () => {
      const text = evaluate();
      open();
      for (let at = text.length; at > 0; at--) runtime.variables.set(array, element(at), text.charCodeAt(at - 1));
      runtime.variables.set(array, 0, text.length);
    };
  }
  const [check, locate] = [build.string(to as Tree.Target), storer(to as Tree.Target, build)];
  return () => {
    if (to.type !== 'string') check();
    open();
    const length = Math.max(0, Math.trunc(array.numbers[0]));
    element(length);
    locate()(Array.from({ length }, (_, at) => String.fromCharCode(array.numbers[element(at + 1)] & 255)).join(''));
  };
}
