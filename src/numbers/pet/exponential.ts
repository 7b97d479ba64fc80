// LOG and EXP, and the powers and roots that the ROM makes of them.

import { Fault } from '../../fault.ts';
import { add, addFloats, divide, multiplyFloats, negate } from './arithmetic.ts';
import { exponentOf, inRange, leadingBit, overflow, powerOfTwo, quote, round, roundMantissa } from './float.ts';
import { oddPolynomial, polynomial, series } from './polynomial.ts';

const ROOT_HALF = 0.7071067811921239;
const ROOT_TWO = 1.4142135623842478;
const LN_2 = 0.6931471806019545;
const LOG2_E = 1.4426950407214463;
const LOG2_SERIES = series(0.43425594188738614, 0.5765845412388444, 0.9618007591925561, 2.8853900730609894);
const EXP2_SERIES = series(
  0.00002149876370083348, 0.0001435231403661419, 0.0013422634824564739, 0.009614017013518605, 0.05550512686022557,
  0.24022638460155576, 0.6931471861898899, 1,
);

export function log(x: number): number {
  if (x <= 0) throw new Fault('illegal-quantity', `LOG needs a number above zero, and was given ${quote(x)}.`);
  const scale = 2 * leadingBit(x);
  const ratio = addFloats(1, -divide(ROOT_TWO, addFloats(ROOT_HALF, x / scale)));
  const logOfMantissa = addFloats(-0.5, oddPolynomial(LOG2_SERIES, roundMantissa(ratio)));
  return multiplyFloats(LN_2, add(logOfMantissa, exponentOf(x) + 1));
}

export function exp(x: number): number {
  const product = multiplyFloats(LOG2_E, x);
  if (product === 0) return 1;
  // The ROM adds 80 to the rounding byte, and takes the whole part from the mantissa without that byte.
  let unit = leadingBit(product) * 2 ** -31;
  const nudged = product / unit + 80 / 256;
  const mantissa = Math.trunc(nudged);
  const whole = Math.floor(mantissa * unit);
  if (whole >= 127) throw overflow(`EXP(${quote(x)})`);
  if (whole <= -128) return 0;
  const upper = mantissa * unit;
  if (mantissa === 2 ** 32) unit *= 2;
  const fraction = negate(addFloats(whole, -(upper + (nudged - mantissa) * unit)));
  return inRange(polynomial(EXP2_SERIES, roundMantissa(fraction)) * powerOfTwo(whole));
}

export function power(left: number, right: number): number {
  const base = round(left);
  if (right === 0) return 1;
  if (base === 0) return 0;
  const exponent = round(right);
  if (base < 0 && !Number.isInteger(exponent)) {
    throw new Fault('illegal-quantity', `${quote(base)} is negative, so it has no power ${quote(exponent)}.`);
  }
  const size = exp(multiplyFloats(exponent, log(Math.abs(base))));
  return base < 0 && Math.abs(exponent) < 2 ** 31 && exponent & 1 ? negate(size) : size;
}

export function sqr(x: number): number {
  if (round(x) < 0) throw new Fault('illegal-quantity', `${quote(x)} is negative, so it has no square root.`);
  return power(x, 0.5);
}
