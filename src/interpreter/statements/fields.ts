import type { FaultCode } from '../../fault.ts';
import type { Value, ValueType } from '../../syntax/tree.ts';
import type { Runtime } from '../runtime.ts';

/** One item of a `DATA` statement or of a typed answer. */
export interface Field {
  /** Undefined if nothing could be made of the text. Some machines store what they read even if rubbish follows. */
  readonly value?: Value;
  /** Where it ends. A sound field ends at a separator or with the text. */
  readonly end: number;
  /** Set unless it is sound. */
  readonly fault?: FaultCode;
}

export type FieldContext = Pick<Runtime, 'dialect' | 'numbers'>;

export function fieldAt(text: string, offset: number, type: ValueType, context: FieldContext): Field {
  return context.dialect.rules.input.fieldAt(text, offset, type, context);
}

/** Where the field after this one starts, if there is one. */
export function nextField(text: string, { end }: Field): number | undefined {
  return text[end] === ',' ? end + 1 : undefined;
}

/** The match of a sticky pattern that cannot fail. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray {
  pattern.lastIndex = offset;
  return pattern.exec(text) as RegExpExecArray;
}
