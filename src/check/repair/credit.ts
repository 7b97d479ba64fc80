import { capitals } from '../../syntax/words.ts';
import { SOMETIMES } from '../confusions.ts';
import { offsetBefore, slipsAmong } from '../edit.ts';
import type { Knowledge } from './knowledge.ts';
import { NAME_KINDS, type Reading, type Word } from './words.ts';

/** `some` keeps a fix from being sure, and `little` from being named as the fix. */
export const CREDIT = { full: 1, some: 0.75, little: 0.4 };
/** Below this noise, a listing is long and shows next to no damage. */
const QUIET = 0.1;

/** A slip in such a word leaves enough of it to know it by. */
function isRecognisable({ kind, text }: Word): boolean {
  return kind === 'line' || (NAME_KINDS.has(kind) ? text.length > 3 : /^[A-Z]{2}/.test(text));
}

/**
 * How far to believe a change to a listing that is no scan. An oddity there is more often the author's, or another
 * machine's wording, than a rare slip. So only common slips count in full, and a typist's in a long word or a jump.
 */
export function creditFor(mended: Reading, original: Reading, isFaulty: boolean, { channel, fit }: Knowledge): number {
  const { text } = original.line;
  const slips = slipsAmong(mended.edits, text);
  if (slips.length > 0 && fit.invents(mended, original)) return CREDIT.little;
  const credits = slips.map((edit) => {
    const word = mended.words.find(({ end }) => offsetBefore(end, mended.edits) >= edit.end);
    const seen = capitals(text.slice(edit.start, edit.end));
    const rate = channel.rateOf(text, edit);
    // A variable O that is never set is 0 already, and a string ends with its line anyway.
    const isIdle = (seen === 'O' && word?.text === '0') || (edit.text === '"' && edit.start === text.length);
    if (isIdle && !isFaulty && channel.noise < QUIET) return CREDIT.some;
    if (rate >= SOMETIMES || (isFaulty && /^[($]$/.test(edit.text))) return CREDIT.full;
    if (word && isRecognisable(word) && /\w/.test(edit.text + seen)) return CREDIT.full;
    return rate > 0 ? CREDIT.some : CREDIT.little;
  });
  return credits.reduce((product, credit) => product * credit, 1);
}
