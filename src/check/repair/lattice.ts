import { append } from '../../analysis/maps.ts';
import type { Dialect } from '../../interpreter/dialect.ts';
import { vocabularyOf } from '../../syntax/vocabulary.ts';
import type { Edit } from '../edit.ts';
import { type Guess, mayStandFor } from './channel.ts';
import { emptyAt, type Speller, type Spelling } from './spellings.ts';
import { Trie } from './trie.ts';
import {
  contentCost,
  kindOf,
  NAME_KINDS,
  nameWord,
  openStringCost,
  type PlacedWord,
  proseCost,
  TEXT_KINDS,
  type Word,
} from './words.ts';

/** One way to read the text from a place up to `end`. With no word, that text is a speck. */
export interface Arc {
  readonly end: number;
  readonly word?: Word;
  readonly cost: number;
  readonly edits: readonly Edit[];
}

/** The words that a line may hold. */
interface Lexicon {
  readonly dialect: Dialect;
  readonly names: Trie<Word>;
  readonly lines: Trie<Word>;
}

const NUMBER_START = /^(?:\d{1,12}%?|\d{0,12}\.\d{0,12})$/;
const NAME_START = /^[A-Z][A-Z\d]?[$%]?$/;
/** A new name or number is sought only among slips that cost less than this, in a scan. */
const LISTED_SLIP = 7.5;
/** One digit for another is tried only in a listing that has shown the slip to be this common. */
const TAUGHT_SLIP = 4;
const MOST_CLOSINGS = 100;
const QUOTE = '"';
/** What a lost closing quote is likely to stand before. */
const AFTER_STRING = /^$|^[;:,)+\\]|^ ?(?:THEN|GOTO|OR|AND)|^\w+\$?"/i;

const vocabularies = new WeakMap<Dialect, Trie<Word>>();

function vocabularyTrie(dialect: Dialect): Trie<Word> {
  const known = vocabularies.get(dialect);
  if (known) return known;
  const trie = new Trie<Word>();
  const { keywords, functions, commands, synonyms } = dialect;
  for (const spelling of new Set([...keywords, ...[functions, commands, synonyms].flatMap(Object.keys)])) {
    const entry = vocabularyOf(dialect).get(spelling);
    const word = entry && { kind: kindOf(entry.type, entry.meaning, dialect), text: spelling.replaceAll(' ', '') };
    if (word) for (const written of new Set([spelling, word.text])) trie.add(written, word);
  }
  vocabularies.set(dialect, trie);
  return trie;
}

/** All the ways in which a line's text may fall into words, had it been read without a slip. */
export class Lattice {
  private readonly losses: readonly Guess[];
  /** For each place, the cost of the text before it as prose. */
  private readonly proseCosts = [0];
  /** Set only if the line has an odd number of quotes. */
  private readonly lostQuote?: Guess;
  private readonly listedSlip: number;

  /** `seen` are its words as they stand. `hasBadJump` widens the search for line numbers. */
  constructor(
    private readonly speller: Speller,
    private readonly lexicon: Lexicon,
    private readonly seen: readonly PlacedWord[],
    private readonly hasBadJump: boolean,
  ) {
    for (let at = 0; at < speller.text.length; at++)
      this.proseCosts.push(this.proseCosts[at] + proseCost(speller.text, at));
    this.losses = speller.channel.losses();
    if (speller.text.split(QUOTE).length % 2 === 0)
      this.lostQuote = this.losses.find(({ printed }) => printed === QUOTE);
    this.listedSlip = LISTED_SLIP - Math.log(speller.channel.noise);
  }

  /** The symbols that may have been lost before a place. They go before any blanks there, and a colon takes their place. */
  lostAt(at: number): Arc[] {
    const start = this.speller.text.slice(0, at).trimEnd().length;
    const then = { printed: ' THEN', cost: this.speller.channel.cost('THEN', '') };
    return [...this.losses, ...(start < at ? [then] : [])].flatMap(({ printed, cost }) => {
      const [word] = vocabularyTrie(this.lexicon.dialect).after(printed.trim())?.items ?? [];
      const edit = { start, end: printed === ':' ? at : start, text: printed };
      return word && at > 0 ? { end: at, word, cost, edits: [edit] } : [];
    });
  }

  /** `mayJump` is whether a line's number could stand there. */
  arcsAt(start: number, mayJump: boolean): Arc[] {
    const { speller, lexicon } = this;
    const arcs: Arc[] = [];
    /** By its text, where each arc stands in `arcs`. */
    const places = new Map<string | undefined, number[]>();
    const add = (word: Word | undefined, { end, cost, edits }: Omit<Spelling, 'printed'>): void => {
      const isSame = (at: number): boolean => arcs[at].end === end && arcs[at].word?.kind === word?.kind;
      const rival = word?.content ? undefined : places.get(word?.text)?.find(isSame);
      if (rival === undefined) append(places, word?.text, arcs.push({ end, word, cost, edits }) - 1);
      else if (cost < arcs[rival].cost) arcs[rival] = { end, word, cost, edits };
    };
    const addName = (name: string, spelling: Spelling): void => {
      const next = speller.text[spelling.end] === ' ' ? spelling.end + 1 : spelling.end;
      add(nameWord(name, false), spelling);
      if (mayStandFor('(', speller.text.charAt(next))) add(nameWord(name, true), spelling);
    };
    const empty = emptyAt(start);

    for (const word of this.seen) {
      if (word.start !== start) continue;
      const spelling = this.asItStands(word);
      if (NAME_KINDS.has(word.kind)) addName(word.text, spelling);
      else add(word, spelling);
    }
    speller.known(vocabularyTrie(lexicon.dialect), start, 2, (word, spelling) => {
      if (!TEXT_KINDS.has(word.kind)) return add(word, spelling);
      const colon = word.kind === 'DATA' ? speller.text.indexOf(':', spelling.end) : -1;
      for (const end of colon < 0 ? [speller.text.length] : [colon, speller.text.length]) {
        add({ ...word, content: contentCost(word.kind, speller.text, spelling.end, end) }, { ...spelling, end });
      }
    });
    speller.known(lexicon.names, start, 4, add);
    if (mayJump) speller.known(lexicon.lines, start, this.hasBadJump ? 2 : Infinity, add);
    const isListed = ({ printed, cost }: Guess): boolean => printed !== '' && cost < this.listedSlip;
    for (const spelling of speller.matching(NAME_START, start, isListed)) addName(spelling.printed, spelling);
    const isLikely = (guess: Guess, at: number): boolean =>
      isListed(guess) && (guess.cost < TAUGHT_SLIP || guess.length > 1 || !/\d/.test(speller.text[at]));
    for (const spelling of speller.matching(NUMBER_START, start, isLikely)) {
      for (const kind of mayJump ? ['number', 'line'] : ['number']) add({ kind, text: spelling.printed }, spelling);
    }
    for (const guess of speller.guessesAt(start)) {
      if (guess.printed === '') add(undefined, speller.extended(empty, guess));
      if (guess.printed === QUOTE) this.addStrings(speller.extended(empty, guess), add);
    }
    if (this.lostQuote) this.addStrings(speller.extended(empty, this.lostQuote), add);
    return arcs;
  }

  /** A word of the text itself. Only its case may be wrong. */
  asItStands({ start, end, kind, text }: PlacedWord): Spelling {
    const { speller } = this;
    const length = TEXT_KINDS.has(kind) ? text.length : end - start;
    let spelling = emptyAt(start);
    for (const character of speller.text.slice(start, start + length)) {
      const printed = character.toUpperCase();
      const guess = speller.guessesAt(spelling.end).find((it) => it.length === 1 && it.printed === printed);
      spelling = speller.extended(spelling, guess ?? { length: 1, printed, cost: 0 });
    }
    return { ...spelling, end };
  }

  /** A string may end at anything that looks like a quote. A quote that it runs past was an apostrophe. */
  private addStrings(opening: Spelling, add: (word: Word, spelling: Spelling) => void): void {
    const { speller, lostQuote } = this;
    const { text, channel } = speller;
    const isOpeningLost = opening.edits[0]?.start === opening.end;
    let closings = 0;
    const close = (inside: Spelling, closing: Guess, extra = 0): void => {
      closings += closing.cost > 0 ? 1 : 0;
      const content =
        contentCost('string', text, 0, 0) + this.proseCosts[inside.end] - this.proseCosts[opening.end] + extra;
      add({ kind: 'string', text: QUOTE, content }, speller.extended(inside, closing));
    };
    let inside = opening;
    for (let at = opening.end; at <= text.length && inside.edits.length < 4 && closings < MOST_CLOSINGS; at++) {
      inside = { ...inside, end: at };
      for (const guess of mayStandFor(QUOTE, text.charAt(at)) ? speller.guessesAt(at) : []) {
        if (guess.printed === QUOTE && !(isOpeningLost && guess.cost > 0)) close(inside, guess);
      }
      if (isOpeningLost && text[at] === QUOTE) return;
      if (lostQuote && !isOpeningLost && AFTER_STRING.test(text.slice(at, at + 5))) close(inside, lostQuote);
      if (text[at] === QUOTE)
        inside = speller.extended(inside, { length: 1, printed: "'", cost: channel.cost("'", QUOTE) });
    }
    if (inside.end === text.length && !isOpeningLost) {
      close(inside, { length: 0, printed: '', cost: 0 }, openStringCost(this.lexicon.dialect));
    }
  }
}
