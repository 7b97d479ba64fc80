import { RARELY } from '../confusions.ts';
import type { Path } from './decode.ts';
import type { Speller } from './spellings.ts';

/** Every path that undoes one more slip than this one, anywhere in the line. */
export function withOneMoreSlip({ edits, cost, total }: Path, speller: Speller): Path[] {
  const { text, channel } = speller;
  return text.split('').flatMap((seen, start) => {
    const swapped = text.charAt(start + 1) + seen;
    const digits = /\d/.test(seen) ? [...'0123456789'.replace(seen, '')] : [];
    const guesses = [
      ...speller.guessesAt(start),
      ...digits.map((printed) => ({ length: 1, printed, cost: channel.cost(printed, seen) })),
      { length: 2, printed: swapped, cost: channel.cost(swapped, '', RARELY) },
    ];
    return guesses.flatMap(({ length, printed, cost: more }) => {
      const edit = { start, end: start + length, text: printed };
      if (more === 0 || edit.end > text.length || edits.some((it) => it.start < edit.end && it.end > start)) return [];
      const all = [...edits, edit].sort((a, b) => a.start - b.start || a.end - b.end);
      return { edits: all, cost: cost + more, total: total + more };
    });
  });
}
