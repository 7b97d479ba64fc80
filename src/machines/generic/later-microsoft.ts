// Where BASIC-PLUS and Microsoft's later BASICs read the same text differently, the listing's other words decide.

import { Fault } from '../../fault.ts';
import type { Dialect } from '../../interpreter/dialect.ts';
import type { SourceLine } from '../../listing/listing.ts';
import { nearestWhole } from '../../numbers/doubles.ts';
import type { NumberSystem } from '../../numbers/system.ts';
import { lexerFor } from '../../syntax/listing-lexer.ts';
import { CommandName, Digits, FunctionName, KEY, Name, type Token } from '../../syntax/tokens.ts';

const HIGHEST_SELECTOR = 255;
/** Only lines that match are searched. */
const MAY_SHOW = /TIMER|WEND|MOD|DEF[IDS]|LINE *INPUT|&[HO\d]|[\w.][!#]|\\ *[\d(]/i;

/** A word of any Microsoft BASIC from the TRS-80's on. */
function showsMicrosoft({ tokenType: type, image }: Token): boolean {
  return type === Name || type === Digits ? /^&|[!#]$/.test(image) : type === KEY.DEFINT || type === KEY['LINE INPUT'];
}

/** A word that came with BASIC-80's fifth release, which also began to round where the others truncate. */
function showsRounding({ tokenType: type, image }: Token, at: number, tokens: readonly Token[]): boolean {
  if (type === KEY.MOD)
    return [Name, Digits, KEY[')']].includes(tokens[at - 1]?.tokenType) && tokens[at + 1]?.tokenType !== KEY['('];
  return (
    type === KEY.WEND ||
    type === KEY['\\'] ||
    ((type === FunctionName || type === CommandName) && /TIMER$/i.test(image))
  );
}

function rounding(numbers: NumberSystem): NumberSystem {
  const toSelector = (x: number): number => {
    const whole = nearestWhole(x);
    if (whole >= 0 && whole <= HIGHEST_SELECTOR) return whole;
    throw new Fault('on-out-of-range', `The value must be from 0 to ${HIGHEST_SELECTOR}, and it is ${whole}`);
  };
  return { ...numbers, toInteger: (x) => numbers.toInteger(nearestWhole(x)), toSubscript: nearestWhole, toSelector };
}

/** The dialect, made to follow Microsoft's rules for a listing that plainly is Microsoft's. */
export function adaptable(plain: Dialect): Dialect {
  const generic: Dialect = { ...plain, adapt };
  const microsoft: Dialect = {
    ...generic,
    features: new Set([...[...generic.features].filter((feature) => feature !== 'integer-arithmetic'), 'double-data']),
    rules: { ...generic.rules, onFallsThrough: true },
  };
  const rounded: Dialect = { ...microsoft, numbers: (raise) => rounding(generic.numbers(raise)) };
  function adapt(lines: readonly SourceLine[]): Dialect {
    let dialect = generic;
    for (const tokens of lexerFor(generic, lines).linesMatching(MAY_SHOW)) {
      if (tokens.some(showsRounding)) return rounded;
      if (tokens.some(showsMicrosoft)) dialect = microsoft;
    }
    return dialect;
  }
  return generic;
}
