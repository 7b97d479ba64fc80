import type { SourceLine } from '../../listing/listing.ts';
import { isPlainNumber, writtenNumber } from '../../listing/written-number.ts';
import { RARELY } from '../confusions.ts';
import type { Channel } from './channel.ts';
import { Counts } from './counts.ts';
import { Speller, type Spelling } from './spellings.ts';

export interface NumberReading extends Spelling {
  readonly number: number;
  readonly confidence: number;
}

const DIGITS = /^(?:|[1-9]\d{0,5})$/;
const MOST_CHOICES = 12;
/** The chance that a line stands out of order, or repeats a number, as its author meant it to. */
const DISORDER = 1e-4;

/** A digit too many or too few, or two that are swapped. */
function typosOf(written: string, channel: Channel): Spelling[] {
  const typo = (start: number, end: number, text: string, rate?: number): Spelling => {
    const printed = written.slice(0, start) + text + written.slice(end);
    const cost = channel.cost(text, written.slice(start, end), rate);
    return { end: written.length, printed, cost, edits: [{ start, end, text }] };
  };
  return [...written, ''].flatMap((digit, at) => [
    ...[...'0123456789'].flatMap((other) => [typo(at, at, other), typo(at, at + 1, other)]),
    typo(at, at + 2, written.charAt(at + 1) + digit, RARELY),
  ]);
}

function choicesFor(line: SourceLine, [before, after]: readonly number[], channel: Channel): Spelling[] {
  const written = writtenNumber(line);
  const isPlain = isPlainNumber(line);
  const isBetween = (number: number): boolean => number > before && number < after;
  const misread = new Speller(written, channel).matching(DIGITS, 0, () => true);
  const others = [...misread, ...(isPlain && !isBetween(line.number) ? typosOf(written, channel) : [])]
    .filter(({ end, printed }) => end === written.length && printed !== '' && DIGITS.test(printed))
    .map((spelling) => ({ spelling, rank: spelling.cost + (isBetween(Number(spelling.printed)) ? 0 : 6) }))
    .sort((a, b) => a.rank - b.rank);
  const asRead: Spelling = { end: written.length, printed: String(line.number), cost: isPlain ? 0 : 20, edits: [] };
  const choices = new Map<string, Spelling>();
  for (const spelling of [...(isPlain ? [asRead] : []), ...others.map((it) => it.spelling), asRead]) {
    if (!choices.has(spelling.printed) && choices.size < MOST_CHOICES) choices.set(spelling.printed, spelling);
  }
  return [...choices.values()];
}

/** How often each last digit comes. A listing that uses any but 0 and 5 uses them all, so their median stands for each. */
function endingsOf(lines: readonly SourceLine[]): number[] {
  const counts = new Counts();
  for (const { number } of lines) counts.add(String(number % 10), 1);
  const other = [...'12346789'].map((digit) => counts.of(digit)).sort((a, b) => a - b)[4];
  const weights = [counts.of('0') + 6, counts.of('5') + 1, other + 0.2].map((count) => count / (lines.length + 9));
  return Array.from({ length: 10 }, (_, digit) => weights[digit === 0 ? 0 : digit === 5 ? 1 : 2]);
}

function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/**
 * For each line, what its number may be, likeliest first. Numbers rise, in small steps, to round values and to those that
 * have other `support`. The forward-backward algorithm weighs that against the slips. A line that is not `inDoubt` keeps its number.
 */
export function readNumbers(
  lines: readonly SourceLine[],
  channel: Channel,
  inDoubt: (index: number) => boolean,
  support: (index: number, number: number) => number,
): NumberReading[][] {
  const endings = endingsOf(lines);
  const choices = lines.map((line, at) => {
    const range = [lines[at - 1]?.number ?? -1, lines[at + 1]?.number ?? Infinity];
    const asRead = { end: 0, printed: String(line.number), cost: 0, edits: [] };
    return (inDoubt(at) ? choicesFor(line, range, channel) : [asRead]).map((spelling) => {
      const number = Number(spelling.printed);
      const weight = Math.exp(-spelling.cost) * endings[number % 10] * support(at, number);
      return { ...spelling, number, weight };
    });
  });
  const step = (from: number, to: number): number => (to > from ? 200 / (to - from + 10) ** 2 + 1e-4 : DISORDER);
  const sweep = (order: number[], chance: (known: number, next: number) => number): number[][] => {
    const weights: number[][] = [];
    for (const [turn, at] of order.entries()) {
      const last = order[turn - 1];
      const arriving = choices[at].map(({ number }) =>
        turn === 0
          ? 1
          : choices[last].reduce((sum, it, i) => sum + weights[last][i] * it.weight * chance(it.number, number), 0),
      );
      weights[at] = normalised(arriving);
    }
    return weights;
  };
  const indices = [...lines.keys()];
  const forward = sweep(indices, step);
  const backward = sweep(indices.toReversed(), (known, next) => step(next, known));
  return choices.map((all, at) => {
    const shares = normalised(all.map(({ weight }, i) => weight * forward[at][i] * backward[at][i]));
    return all.map((choice, i) => ({ ...choice, confidence: shares[i] })).sort((a, b) => b.confidence - a.confidence);
  });
}
