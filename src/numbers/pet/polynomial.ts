import { addFloats, multiplyFloats } from './arithmetic.ts';
import { round } from './float.ts';

/** Horner's rule, with the coefficients from the highest power down. */
export function polynomial(coefficients: readonly number[], argument: number): number {
  const x = round(argument);
  let sum = addFloats(coefficients[1], multiplyFloats(coefficients[0], x));
  for (let i = 2; i < coefficients.length; i++) sum = addFloats(coefficients[i], multiplyFloats(x, sum));
  return sum;
}

/** A polynomial with odd powers only. */
export function oddPolynomial(coefficients: readonly number[], argument: number): number {
  const x = round(argument);
  return multiplyFloats(x, polynomial(coefficients, multiplyFloats(x, x)));
}
