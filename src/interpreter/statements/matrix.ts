import { Fault } from '../../fault.ts';
import type { NumberSystem } from '../../numbers/system.ts';
import { type Task, YIELD } from '../stop.ts';

/** A list is one column. */
export interface Matrix<Element = number> {
  readonly rows: number;
  readonly columns: number;
  readonly at: (row: number, column: number) => Element;
}

/** So many operations are over before anyone could want to interrupt them. */
const BRIEF = 50_000;
/** A pivot this much smaller than its column's largest element is rounding noise. */
const NOISE = 1e-14;

/** Visits each cell, row by row, and pauses now and then. `cost` is the operations that a visit takes. */
export function* eachCell(
  { rows, columns }: Pick<Matrix, 'rows' | 'columns'>,
  visit: (row: number, column: number) => void,
  cost = 1,
): Task<void> {
  let work = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      visit(row, column);
      work += cost;
      if (work < BRIEF) continue;
      work = 0;
      yield YIELD;
    }
  }
}

function shapeOf({ rows, columns }: Matrix): string {
  return `${rows} by ${columns}`;
}

/** Works out every element now, so that the result may replace an operand. */
export function* evaluated({ rows, columns, at }: Matrix, cost = 1): Task<Matrix & { cells: Float64Array }> {
  const cells = new Float64Array(rows * columns);
  const keep = (row: number, column: number): void => {
    cells[row * columns + column] = at(row, column);
  };
  yield* eachCell({ rows, columns }, keep, cost);
  return { rows, columns, cells, at: (row, column) => cells[row * columns + column] };
}

export function transposed({ rows, columns, at }: Matrix): Matrix {
  return { rows: columns, columns: rows, at: (row, column) => at(column, row) };
}

export function combined(left: Matrix, right: Matrix, operate: (a: number, b: number) => number): Task<Matrix> {
  if (shapeOf(left) !== shapeOf(right)) {
    throw new Fault('matrix-size', `One is ${shapeOf(left)}, and the other ${shapeOf(right)}`);
  }
  return evaluated({ ...left, at: (row, column) => operate(left.at(row, column), right.at(row, column)) });
}

export function product(left: Matrix, right: Matrix, { add, multiply }: NumberSystem): Task<Matrix> {
  if (left.columns !== right.rows) {
    throw new Fault('matrix-size', `A matrix of ${shapeOf(left)} cannot multiply one of ${shapeOf(right)}`);
  }
  const at = (row: number, column: number): number => {
    let sum = 0;
    for (let inner = 0; inner < right.rows; inner++)
      sum = add(sum, multiply(left.at(row, inner), right.at(inner, column)));
    return sum;
  };
  return evaluated({ rows: left.rows, columns: right.columns, at }, right.rows);
}

/** Gauss-Jordan elimination, on the largest pivot in each column. A singular matrix has no inverse. */
export function* inverted(
  matrix: Matrix,
  { divide, multiply, subtract }: NumberSystem,
): Task<{ inverse?: Matrix; determinant: number }> {
  const size = matrix.rows;
  if (size === 0 || matrix.columns !== size)
    throw new Fault('matrix-size', `A matrix of ${shapeOf(matrix)} is not square`);
  const scales = new Float64Array(size);
  // Each row has the identity's beside it, which turns into the inverse's.
  const rows = Array.from({ length: size }, () => new Float64Array(2 * size));
  yield* eachCell(matrix, (row, column) => {
    rows[row][column] = matrix.at(row, column);
    rows[row][size + row] = 1;
    scales[column] = Math.max(scales[column], Math.abs(rows[row][column]));
  });
  let determinant = 1;
  for (let at = 0; at < size; at++) {
    const best = rows.reduce(
      (most, row, index) => (index > at && Math.abs(row[at]) > Math.abs(rows[most][at]) ? index : most),
      at,
    );
    [rows[at], rows[best]] = [rows[best], rows[at]];
    const pivot = rows[at][at];
    if (Math.abs(pivot) <= scales[at] * NOISE) return { determinant: 0 };
    determinant = multiply(determinant, best === at ? pivot : -pivot);
    const unit = rows[at].map((element) => divide(element, pivot));
    const factors = rows.map((row) => row[at]);
    yield* eachCell({ rows: size, columns: 2 * size }, (row, column) => {
      rows[row][column] = row === at ? unit[column] : subtract(rows[row][column], multiply(factors[row], unit[column]));
    });
  }
  return { inverse: { ...matrix, at: (row, column) => rows[row][size + column] }, determinant };
}
