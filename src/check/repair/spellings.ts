import { capitals } from '../../syntax/words.ts';
import { RARELY } from '../confusions.ts';
import type { Edit } from '../edit.ts';
import type { Channel, Guess } from './channel.ts';
import type { Trie } from './trie.ts';

/** A stretch of text up to `end`, as it may have been printed. */
export interface Spelling {
  readonly end: number;
  readonly printed: string;
  readonly cost: number;
  readonly edits: readonly Edit[];
}

/** The most that the slips in one word may cost, in a scan. */
const MOST_COST = 16;
const LONGEST_WORD = 40;
/** A typist's slip is not sought in a word that has needed more than this already. */
const MOST_BEFORE_TYPO = 5;

export function emptyAt(end: number): Spelling {
  return { end, printed: '', cost: 0, edits: [] };
}

/** Finds the words that a piece of text may be a misreading of. */
export class Speller {
  private readonly guesses: Guess[][] = [];
  private readonly upper: string;
  private readonly limit: number;

  constructor(
    readonly text: string,
    readonly channel: Channel,
  ) {
    this.upper = capitals(text);
    this.limit = MOST_COST - 2 * Math.log(channel.noise);
  }

  guessesAt(at: number): readonly Guess[] {
    this.guesses[at] ??= at < this.text.length ? this.channel.guessesAt(this.text, at) : [];
    return this.guesses[at];
  }

  /** The words of a trie that may start at a place. In one of at least `typoLength`, any one character may be wrong, lost or swapped. */
  known<Item>(
    root: Trie<Item>,
    start: number,
    typoLength: number,
    found: (item: Item, spelling: Spelling) => void,
  ): void {
    const walk = (node: Trie<Item> | undefined, from: Spelling, guess: Guess, mayErr: boolean): void => {
      if (!node || from.cost + guess.cost > this.limit) return;
      const spelling = this.extended(from, guess);
      const { end, printed } = spelling;
      const isLongEnough = mayErr || (printed.length >= typoLength && end - start > 1);
      if (guess.printed !== '' && isLongEnough) for (const item of node.items) found(item, spelling);
      if (node.next.size === 0) return;
      for (const next of this.guessesAt(end)) {
        if (next.printed !== '') walk(node.after(next.printed), spelling, next, mayErr);
        else if (printed !== '') walk(node, spelling, next, mayErr);
      }
      if (printed !== '' && this.text[end] === ' ' && !node.next.has(' ')) {
        walk(node, spelling, { length: 1, printed: '', cost: this.channel.cost('', ' ', RARELY) }, mayErr);
      }
      if (!mayErr || spelling.cost > MOST_BEFORE_TYPO || printed.length + node.depth < typoLength) return;
      for (const [typo, child] of this.typosAt(node, end)) walk(child, spelling, typo, false);
    };
    walk(root, emptyAt(start), { length: 0, printed: '', cost: 0 }, true);
  }

  /** The texts that may start at a place and match `prefix` at each step. Only slips that `allows` passes are tried. */
  matching(prefix: RegExp, start: number, allows: (guess: Guess, at: number) => boolean): Spelling[] {
    const found: Spelling[] = [emptyAt(start)];
    for (const from of found) {
      if (from.end - start >= LONGEST_WORD) continue;
      for (const guess of this.guessesAt(from.end)) {
        // Once there are many, only the text as it stands is followed to its end.
        if (guess.cost > 0 && (from.cost + guess.cost > this.limit || found.length > 100)) break;
        if ((guess.cost === 0 || allows(guess, from.end)) && prefix.test(from.printed + guess.printed)) {
          found.push(this.extended(from, guess));
        }
      }
    }
    return found.slice(1);
  }

  extended({ end, printed, cost, edits }: Spelling, guess: Guess): Spelling {
    const edit = guess.cost > 0 && { start: end, end: end + guess.length, text: guess.printed };
    return {
      end: end + guess.length,
      printed: printed + guess.printed,
      cost: cost + guess.cost,
      edits: edit ? [...edits, edit] : edits,
    };
  }

  private typosAt<Item>(node: Trie<Item>, at: number): [Guess, Trie<Item> | undefined][] {
    const [seen, following] = [this.upper.charAt(at), this.upper.charAt(at + 1)];
    const isInWord = /\w/.test(seen);
    const typos: [Guess, Trie<Item> | undefined][] = [];
    const add = (length: number, printed: string, child: Trie<Item> | undefined, rate?: number): void => {
      const cost = this.channel.cost(printed, this.text.slice(at, at + length), rate);
      typos.push([{ length, printed, cost }, child]);
    };
    for (const [printed, child] of node.next) {
      const goesOn = child.items.length > 0 || child.next.has(following) || child.next.has(seen);
      if (printed === seen || !goesOn || !/[\w$]/.test(printed)) continue;
      if (isInWord && (child.items.length > 0 || child.next.has(following))) add(1, printed, child);
      if (child.items.length > 0 || child.next.has(seen)) add(0, printed, child, RARELY / 3);
      if (printed === following && isInWord) add(2, printed + seen, child.next.get(seen), RARELY);
    }
    return typos;
  }
}
