import { type Field, type FieldContext, matchAt } from '../../interpreter/statements/fields.ts';
import type { NumberSystem } from '../../numbers/system.ts';
import { plainNumeral } from '../../syntax/radix.ts';
import type { ValueType } from '../../syntax/tree.ts';
import { DEC_NUMERAL } from './functions.ts';

const DEC_FIELD = /[ \t]*(?:"([^"]*)"?[ \t]*|'([^']*)'?[ \t]*|([^,]*))/y;
/** Other machines have no second quote, so here `'TIS` keeps its apostrophe. */
const LENIENT_FIELD = /[ \t]*(?:"([^"]*)"?[ \t]*|'([^']*)'[ \t]*(?=,|$)|([^,]*))/y;
const NO_DIGITS = /^(?:[-+]\.?|\.)(?![\d.])/;
const INTEGERS = 32768;

export function decField(text: string, offset: number, type: ValueType, { numbers, dialect }: FieldContext): Field {
  const [whole, doubleQuoted, singleQuoted, bare] = matchAt(
    dialect.rules.lenientInput ? LENIENT_FIELD : DEC_FIELD,
    text,
    offset,
  );
  const end = offset + whole.length;
  if (!','.includes(text.charAt(end))) return { end, fault: 'bad-data' };
  if (type === 'string') {
    // Where strings compare exactly, blanks before a comma would spoil every comparison.
    return {
      value: doubleQuoted ?? singleQuoted ?? (dialect.rules.padsStrings ? bare : bare.trimEnd()),
      end,
    };
  }
  if (bare === undefined) return { end, fault: 'bad-data' };
  const numeral = bare.replace(/[ \t]/g, '');
  const { features } = dialect;
  const plain = features.has('radix-numbers') ? plainNumeral(numeral, features.has('double-data')) : numeral;
  return decNumber(plain, end, type, numbers);
}

function decNumber(numeral: string, end: number, type: ValueType, numbers: NumberSystem): Field {
  const isWellFormed = numeral === ((type === 'integer' ? /^[-+]?\d*/ : DEC_NUMERAL).exec(numeral)?.[0] ?? '');
  if (!isWellFormed) return { end, fault: type !== 'integer' && NO_DIGITS.test(numeral) ? 'bad-number' : 'bad-data' };
  const value = Number(numeral) || 0;
  const fits =
    type === 'integer' ? value >= -INTEGERS && value < INTEGERS : Math.abs(value) <= (numbers.native?.largest ?? 0);
  return fits ? { value: numbers.parse(String(value)), end } : { end, fault: 'bad-number' };
}
