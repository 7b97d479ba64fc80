import { getOrInsert } from '../../analysis/maps.ts';
import { capitals } from '../../syntax/words.ts';
import { OFTEN, printedFor, RARELY, SAME_SHAPE, SOMETIMES } from '../confusions.ts';
import { type Edit, slipsAmong } from '../edit.ts';
import { ContextCounts, Counts } from './counts.ts';

// All costs in this folder are negative natural logarithms of probabilities, so they add, and lower is likelier.

/** What the next characters of a text may have been on the page. */
export interface Guess {
  readonly length: number;
  readonly printed: string;
  readonly cost: number;
}

interface Slip {
  readonly seen: string;
  readonly printed: string;
  readonly rate: number;
}

/** How a listing writes its code. In `upper`, a small letter is itself a sign of misreading. */
export type LetterCase = 'upper' | 'lower' | 'mixed';

/** The rate of a slip that the table lacks, for each character that may have been meant. */
const UNLISTED = 1 / 8000;
const PRINTABLE = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789=+-*<>(),;:$';
/** How many sightings of a character it takes before a listing's own rate for it counts in full. */
const FULL_SAMPLE = 15;

/** Whether a character may be, or begin, a misreading of a symbol. */
export function mayStandFor(symbol: string, character: string): boolean {
  return character === symbol || printedFor(character).some(([printed]) => printed === symbol);
}

/** How likely each slip is in one listing: by the table, by how damaged the listing is, and by what it has taught. */
export class Channel {
  /** From near 0 for a listing with no sign of damage, to 1 for a scan. It scales the table's rates. */
  noise = 1;
  /** By what was seen, what was printed. */
  private readonly slips = new ContextCounts();
  private readonly slipsByText = new Map<string, Slip[]>();
  private readonly characters = new Counts();

  constructor(readonly letterCase: LetterCase) {}

  /** Whether a character cannot have been printed as code. */
  isSmudge(character: string): boolean {
    return /[^ -z]|[_`@]/.test(character) || (this.letterCase === 'upper' && /[a-z]/.test(character));
  }

  /** The table's rate for the slip that an edit undoes, or 0. A smudge is a common slip, whatever it stands for. */
  rateOf(text: string, { start, end, text: printed }: Edit): number {
    const seen = text.slice(start, end).trim();
    if (seen !== '' && this.isSmudge(seen)) return OFTEN;
    const listed = [...printedFor(seen), ...printedFor(capitals(seen))].find(([it]) => it === capitals(printed));
    return listed && printed !== '' ? listed[1] : 0;
  }

  /** Whether edits undo the sort of slips that show a text to have been scanned. */
  showsScan(text: string, edits: readonly Edit[]): boolean {
    const slips = slipsAmong(edits, text);
    return slips.length > 0 && slips.every((edit) => this.rateOf(text, edit) >= SOMETIMES);
  }

  /** Counts the slips that some edits undo. A negative weight takes them back. */
  learn(seen: string, edits: readonly Edit[], weight: number): void {
    for (const edit of edits) {
      if (this.rateOf(seen, edit) > 0) this.slips.in(seen.slice(edit.start, edit.end)).add(capitals(edit.text), weight);
    }
  }

  /** Counts the characters that might have been misread. */
  count(printed: string): void {
    for (const character of printed) this.characters.add(character, 1);
  }

  cost(printed: string, seen: string, rate = UNLISTED): number {
    // One sighting of a rare slip may itself be a wrong guess.
    const taught = Math.max(0, (this.slips.get(seen)?.of(printed) ?? 0) - (rate < SOMETIMES ? 0.8 : 0));
    if (taught === 0) return -Math.log(rate * this.noise);
    const chances = printed === '' ? this.characters.total : this.characters.of(printed[0]);
    return -Math.log(Math.min(0.7, rate * this.noise + taught / (chances + FULL_SAMPLE)));
  }

  /** The characters that may have been lost at any place. */
  losses(): Guess[] {
    return printedFor('').map(([printed, rate]) => ({ length: 0, printed, cost: this.cost(printed, '', rate) }));
  }

  /** The cheapest come first, starting with the character as it stands. */
  guessesAt(text: string, at: number): Guess[] {
    const around = text.slice(at, at + 3);
    const key = (text[at] === text[at - 1] ? '+' : ' ') + around;
    const slips = getOrInsert(this.slipsByText, key, () => this.slipsAt(around, text[at] === text[at - 1]));
    const guesses = slips.map(({ seen, printed, rate }) => ({
      length: seen.length,
      printed,
      cost: this.cost(printed, seen, rate),
    }));
    if (!this.isSmudge(text[at])) guesses.push({ length: 1, printed: capitals(text[at]), cost: 0 });
    return guesses.sort((a, b) => a.cost - b.cost);
  }

  /** The slips that may have given the start of a text. */
  private slipsAt(text: string, isRepeat: boolean): Slip[] {
    const [character, next] = [text[0], text.charAt(1)];
    const capital = capitals(character);
    const isSmudge = this.isSmudge(character);
    const slips: Slip[] = [];
    const add = (seen: string, printed: string, rate = UNLISTED): void => {
      const isNew = !slips.some((slip) => slip.seen === seen && slip.printed === printed);
      if (isNew && (isSmudge || seen !== character || printed !== capital)) slips.push({ seen, printed, rate });
    };
    if (capital !== character) add(character, capital, SAME_SHAPE.includes(capital) ? OFTEN : 2 * RARELY);
    for (let length = 1; length <= text.length; length++) {
      for (const [printed, rate] of printedFor(text.slice(0, length))) add(text.slice(0, length), printed, rate);
    }
    for (const [printed, rate] of printedFor(capital)) add(character, printed, isSmudge ? rate / 10 : rate);
    // A scanner that cannot tell the case of a letter may give both.
    if (this.letterCase === 'upper' && next !== character && capitals(next) === capital)
      add(character + next, capital, SOMETIMES);
    if (isSmudge) for (const printed of PRINTABLE) add(character, printed);
    if (character !== ' ') add(character, '', isRepeat ? RARELY / 3 : UNLISTED / 4);
    return slips;
  }
}
