import { Fault } from '../../fault.ts';
import type * as Tree from '../../syntax/tree.ts';
import type { Expressions } from '../expressions.ts';
import type { Runtime } from '../runtime.ts';
import type { Action } from '../steps.ts';
import { decFault, fieldAt, nextField } from './fields.ts';
import { storer } from './store.ts';

export function nextDatum(type: Tree.ValueType, runtime: Runtime): Tree.Value {
  const { progress, code, dialect } = runtime;
  const data = code.data[progress.dataIndex];
  if (!data) {
    const last = code.data.at(-1)?.line.number;
    throw new Fault(
      'out-of-data',
      last === undefined ? 'The program has no DATA' : `All the DATA has been read, up to line ${last}`,
    );
  }
  const { text } = data.statement;
  const field = fieldAt(text, progress.dataOffset, type, runtime);
  if (field.value === undefined || !field.isSound) {
    const item = text.slice(progress.dataOffset).split(',')[0].trim();
    const detail = `READ wants a ${type === 'integer' ? 'whole number' : type}, and the next item in line ${data.line.number} is ${item}`;
    if (dialect.rules.input === 'dec') throw new Fault(decFault(field), detail);
    throw new Fault('syntax', detail, data.statement, data.line.number);
  }
  const next = nextField(text, field);
  progress.dataOffset = next ?? 0;
  if (next === undefined) progress.dataIndex++;
  return field.value;
}

export function read({ targets }: Tree.Read, build: Expressions): Action {
  const readers = targets.map((target) => {
    const locate = storer(target, build);
    return build.apply(
      () => locate()(build.converted(nextDatum(target.type, build.runtime), target.type), true),
      [],
      target,
    );
  });
  return () => {
    for (const reader of readers) reader();
  };
}

export function restore({ target }: Tree.StatementOf<'restore'>, { code, progress }: Runtime): Action {
  const index = code.data.findIndex(({ line }) => line.number >= (target?.number ?? 0));
  return () => {
    progress.dataIndex = index < 0 ? code.data.length : index;
    progress.dataOffset = 0;
  };
}
