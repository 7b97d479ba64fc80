import { Fault } from '../../fault.ts';
import type * as Tree from '../../syntax/tree.ts';
import type { Expressions } from '../expressions.ts';
import { storing } from '../operators.ts';
import type { Runtime } from '../runtime.ts';
import type { Action, DataLine } from '../steps.ts';
import { homeInText } from '../variables.ts';
import { type Field, type FieldContext, fieldAt, nextField } from './fields.ts';
import { storer } from './store.ts';

/** Programs read their tables again and again, so each field is kept once it has been made out. */
const knownFields = new WeakMap<DataLine, Record<Tree.ValueType, Field[]>>();

function fieldIn(data: DataLine, offset: number, type: Tree.ValueType, runtime: Runtime): Field {
  let known = knownFields.get(data);
  if (!known) {
    known = { number: [], integer: [], string: [] };
    knownFields.set(data, known);
  }

  known[type][offset] ??= fieldAt(data.statement.text, offset, type, runtime);
  return known[type][offset];
}

export function nextDatum(type: Tree.ValueType, runtime: Runtime): Tree.Value {
  const { progress, code } = runtime;
  const data = code.data[progress.dataIndex];
  if (!data) {
    const last = code.data.at(-1)?.line.number;
    throw new Fault(
      'out-of-data',
      last === undefined ? 'The program has no DATA' : `All the DATA has been read, up to line ${last}`,
    );
  }
  const { text } = data.statement;
  const field = fieldIn(data, progress.dataOffset, type, runtime);
  if (field.value === undefined || field.fault) {
    const item = text.slice(progress.dataOffset).split(',')[0].trim();
    const detail = `READ wants a ${type === 'integer' ? 'whole number' : type}, and the next item in line ${data.line.number} is ${item}`;
    // A syntax error is the fault of the line that holds the data.
    if (field.fault !== 'syntax') throw new Fault(field.fault ?? 'bad-data', detail);
    throw new Fault('syntax', detail, data.statement, data.line.number);
  }
  const next = nextField(text, field);
  progress.dataOffset = next ?? 0;
  if (next === undefined) progress.dataIndex++;
  return field.value;
}

/** For compiled code: looks at the next numbers of the `DATA` first, and takes them once their statement is sure to succeed. */
export class NumberReader {
  readonly values: Float64Array;
  private readonly known: Field[][] = [];
  private readonly strict: FieldContext;
  private dataIndex = 0;
  private dataOffset = 0;

  constructor(
    private readonly runtime: Runtime,
    count: number,
  ) {
    this.values = new Float64Array(count);
    this.strict = { dialect: runtime.dialect, numbers: runtime.strictNumbers };
  }

  /** Says whether there are enough, and all sound. */
  look(): boolean {
    const { runtime, values, known } = this;

    let { dataIndex, dataOffset } = runtime.progress;
    for (let at = 0; at < values.length; at++) {
      const data = runtime.code.data[dataIndex];
      if (!data) return false;
      known[dataIndex] ??= [];
      known[dataIndex][dataOffset] ??= fieldAt(data.statement.text, dataOffset, 'number', this.strict);
      const field = known[dataIndex][dataOffset];
      if (field.fault || typeof field.value !== 'number') return false;
      values[at] = field.value;
      dataOffset = nextField(data.statement.text, field) ?? 0;
      if (dataOffset === 0) dataIndex++;
    }
    this.dataIndex = dataIndex;
    this.dataOffset = dataOffset;
    return true;
  }

  take(): void {
    const { progress } = this.runtime;
    progress.dataIndex = this.dataIndex;
    progress.dataOffset = this.dataOffset;
  }
}

export function read({ targets }: Tree.Read, build: Expressions): Action {
  const readers = targets.map((target) => {
    const locate = storer(target, build);
    const { runtime } = build;
    const convert = storing(target.type, runtime);
    const readOne = (): void => {
      const store = locate();
      const { dataIndex, dataOffset } = runtime.progress;
      const value = nextDatum(target.type, runtime);
      if (typeof value === 'number') return store(convert(value));
      const { line, statement } = runtime.code.data[dataIndex];
      store(value, homeInText(line, statement.end - statement.text.length + dataOffset));
    };
    return build.apply(readOne, [], target);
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
