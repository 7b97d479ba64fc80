import { addFloats, divide, negate } from './arithmetic.ts';
import { round } from './float.ts';
import { int } from './integers.ts';
import { oddPolynomial } from './polynomial.ts';

/** The value of π in a program, which is one bit below the π of the functions. */
export const PI = 3.1415926525369287;
const HALF_PI = 1.5707963267341256;
const TWO_PI = 6.2831853069365025;
const SINE_SERIES = [
  -14.381390672177076,
  42.00779712200165,
  -76.7041702568531,
  81.605223685503,
  -41.34170210361481,
  TWO_PI,
];
const ARCTANGENT_SERIES = [
  -0.0006847939118870272, 0.004850942155826488, -0.016111701843328774, 0.03420963804819621, -0.054279132760711946,
  0.07245719654019922, -0.08980239537777379, 0.11093241343041882, -0.1428398076677695, 0.19999912049388513,
  -0.3333333156770095, 1,
];

/** How far an angle falls short of a quarter turn, in turns, from -3/4 to 1/4. */
function shortOfQuarter(radians: number): number {
  const turns = round(divide(radians, TWO_PI));
  return addFloats(0.25, -addFloats(turns, -int(turns)));
}

/** The angle within a quarter turn of zero that has the same sine. */
function fold(shortfall: number): number {
  if (shortfall >= 0) return addFloats(0.25, -shortfall);
  return negate(addFloats(0.25, -Math.abs(addFloats(0.5, shortfall))));
}

export function sin(x: number): number {
  return oddPolynomial(SINE_SERIES, fold(shortOfQuarter(x)));
}

export function cos(x: number): number {
  return sin(addFloats(HALF_PI, x));
}

export function tan(x: number): number {
  const shortfall = shortOfQuarter(x);
  const angle = round(fold(shortfall));
  const complement = addFloats(0.25, -Math.abs(angle));
  const facesLeft = shortfall < 0 && addFloats(0.5, shortfall) >= 0;
  const cosine = oddPolynomial(SINE_SERIES, facesLeft ? negate(complement) : complement);
  return divide(oddPolynomial(SINE_SERIES, angle), cosine);
}

export function atn(x: number): number {
  const size = Math.abs(x);
  const angle =
    size < 1
      ? oddPolynomial(ARCTANGENT_SERIES, size)
      : addFloats(HALF_PI, -oddPolynomial(ARCTANGENT_SERIES, divide(1, size)));
  return x < 0 ? negate(angle) : angle;
}
