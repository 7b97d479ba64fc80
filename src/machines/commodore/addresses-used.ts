import type { Evidence, Sample } from '../../interpreter/dialect.ts';
import { Digits, Name, type Token } from '../../syntax/tokens.ts';
import { isEnd, isIn, matchesAt, type Ranges, type Statement, statementsIn } from '../signs.ts';
import { COMMODORE_LANGUAGE } from './language.ts';
import { casingOf } from './tokeniser.ts';

const COMMANDS = ['POKE', 'WAIT', 'SYS'];
const HIGHEST_BYTE = 255;

/** Each machine of the family asks. */
const known = new WeakMap<Sample, readonly number[]>();

/** The highest number that each variable is given, or starts a sum or a loop with, if that is more than a byte. */
function constantsIn(statements: readonly Statement[]): Map<string, number> {
  const values = new Map<string, number>();
  for (const { tokens } of statements) {
    const isLoop = matchesAt(tokens, 0, 'FOR');
    const at = Number(isLoop || matchesAt(tokens, 0, 'LET'));
    const standsAlone = isLoop || matchesAt(tokens, at + 3, isEnd) || matchesAt(tokens, at + 3, '+');
    if (!standsAlone || !matchesAt(tokens, at, Name, '=', Digits)) continue;
    const [name, value] = [tokens[at].payload, Number(tokens[at + 2].payload)];
    if (value > (values.get(name) ?? HIGHEST_BYTE)) values.set(name, value);
  }
  return values;
}

/** The constant addresses of `PEEK`, `POKE`, `WAIT` and `SYS`, also by way of a variable, as in `V=53248:POKE V+21,1`. */
function addressesIn(sample: Sample): number[] {
  const statements = statementsIn(sample, COMMODORE_LANGUAGE);
  const mayAbbreviate = casingOf(sample.lines) === 'petcat';
  if (!mayAbbreviate && statements('PEEK', ...COMMANDS).length === 0) return [];
  const values = constantsIn(statements());
  const numberOf = (token: Token | undefined): number | undefined => {
    if (token?.tokenType === Digits) return Number(token.payload);
    return token?.tokenType === Name ? values.get(token.payload) : undefined;
  };
  const addresses = new Set<number>();
  for (const { tokens } of statements()) {
    for (const at of tokens.keys()) {
      if (!matchesAt(tokens, at, at === 0 ? COMMANDS : 'PEEK')) continue;
      const first = at + (matchesAt(tokens, at + 1, '(') ? 2 : 1);
      const base = numberOf(tokens[first]);
      const offset = matchesAt(tokens, first + 1, '+') ? numberOf(tokens[first + 2]) : undefined;
      if ((base ?? offset) !== undefined) addresses.add((base ?? 0) + (offset ?? 0));
    }
  }
  return [...addresses];
}

export function addressesUsed(sample: Sample, ranges: Ranges): number[] {
  const addresses = known.get(sample) ?? addressesIn(sample);
  known.set(sample, addresses);
  return addresses.filter((address) => isIn(ranges, address));
}

/** The more of a machine's addresses a listing uses, the heavier the evidence. It stays below `weight + 0.4`. */
export function usesAddresses(sample: Sample, ranges: Ranges, weight: number): Evidence | undefined {
  const used = addressesUsed(sample, ranges);
  if (used.length === 0) return undefined;
  const reason = used.length > 1 ? `it uses addresses ${used[0]} and ${used[1]}` : `it uses address ${used[0]}`;
  return { reason, weight: weight + (0.4 * used.length) / (used.length + 1) };
}
