import { range } from 'es-toolkit';
import type { Session, VariableView } from '../session/index.ts';

/** A value as text. */
export interface Shown {
  readonly text: string;
  readonly isChanged?: boolean;
}

export interface Table {
  readonly columns: readonly string[];
  readonly rows: readonly { readonly label: string; readonly cells: readonly Shown[] }[];
  /** Whether it is only the start of something larger. */
  readonly isCut?: boolean;
}

const MOST_COLUMNS = 40;
const LIST_COLUMNS = 10;

/** The last subscript runs across, and the others down. A list is cut into rows of ten. */
export function arrayTable(
  array: VariableView,
  { inspector }: Session,
  mostRows: number,
  changed?: Set<number>,
): Table {
  const { bounds } = array;
  // After `MAT` has made an array smaller, it still holds elements beyond its bounds.
  const size = bounds.reduce((product, bound) => product * (bound + 1), 1);
  const isList = bounds.length === 1;
  const across = isList ? Math.min(LIST_COLUMNS, size) : bounds[bounds.length - 1] + 1;
  const down = Math.ceil(size / across);
  const width = Math.min(across, MOST_COLUMNS);
  const cell = (index: number): Shown => ({ text: inspector.show(array.get(index)), isChanged: changed?.has(index) });
  const rows = range(0, Math.min(down, mostRows) * across, across).map((first) => ({
    label: array.nameOf(first).replace(/(?<=,)\d+\)$/, '*)'),
    cells: range(first, Math.min(first + width, size)).map(cell),
  }));
  const columns = range(width).map((column) => `${isList ? '+' : ''}${column}`);
  return { columns, rows, isCut: down > mostRows || across > width };
}
