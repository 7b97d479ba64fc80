import { getOrInsert } from '../../analysis/maps.ts';
import { ContextCounts, Counts } from './counts.ts';
import { NAME_KINDS, TEXT_KINDS, type Word } from './words.ts';

/** Where a line has got to, as far as that bears on the next word. */
export interface State {
  /** The statement's first keyword or its last one so far, with `=` after it once it has compared or assigned. */
  readonly clause: string;
  /** The kind of word before each open bracket. */
  readonly brackets: readonly string[];
  readonly last: Word;
  readonly beforeLast: Word;
}

/** What a word costs, whatever comes before it. */
interface Price {
  readonly word: Word;
  /** Its share among its kind. */
  readonly prior: number;
  /** It will hardly cost less than this. */
  readonly least: number;
}

export interface Prediction {
  readonly state: State;
  readonly costOf: (next: Price) => number;
}

export const END: Word = { kind: 'end', text: '' };
const NOTHING: Word = { kind: 'start', text: '' };
export const START: State = { clause: '', brackets: [], last: NOTHING, beforeLast: NOTHING };

const STARTS_STATEMENT = new Set([':', 'THEN', 'ELSE']);
const BEFORE_OPERAND = new Set('+ - times compare = logic NOT ( tab , ; TO STEP PRINT IF ON WHILE command+'.split(' '));
const STARTS_CLAUSE = new Set(['TO', 'STEP', 'GO TO']);
// biome-ignore format: a table
const OPERANDS: Readonly<Record<string, string>> = {
  name: 'value', number: 'value', constant: 'value', name$: 'text', string: 'text', constant$: 'text',
};
/** How many words it takes to outweigh what a wider context says. */
const STRENGTH = {
  phrase: 3,
  place: 1.5,
  kind: 0.3,
  pair: 4,
  line: 6,
  nearby: 12,
  vocabulary: 1,
  names: 3,
  naive: 12,
  numbers: 12,
};
const KINDS = 60;
/** How often the name after `=` is the one before it, as in `N=N+1`. */
const SELF_ASSIGNMENT = 0.3;

export function advance({ clause, brackets, last }: State, word: Word): State {
  const { kind, text } = word;
  if (STARTS_STATEMENT.has(kind)) return { ...START, last: kind === ':' ? NOTHING : word };
  const next = { clause, brackets, last: word, beforeLast: last };
  if (kind === '(') next.brackets = [...brackets, /^(?:array|function)/.test(last.kind) ? last.kind : '('];
  else if (kind === 'tab') next.brackets = [...brackets, 'function'];
  else if (kind === ')') {
    next.brackets = brackets.slice(0, -1);
    next.last = { kind: brackets.at(-1)?.endsWith('$') ? 'name$' : 'name', text };
  } else if (brackets.length === 0 && (kind === '=' || kind === 'compare')) next.clause = `${clause.replace('=', '')}=`;
  else if (brackets.length === 0 && kind === 'logic' && clause === 'IF=') next.clause = 'IF';
  if (clause === '' || STARTS_CLAUSE.has(kind)) next.clause = NAME_KINDS.has(kind) ? 'LET' : kind;
  return next;
}

/** Whether a word may come next, as far as brackets go. */
export function isBalanced({ brackets }: State, { kind }: Word): boolean {
  return brackets.length === 0 ? kind !== ')' : kind !== 'end' && !STARTS_STATEMENT.has(kind);
}

/** Round numbers and short ones are the likeliest. */
export function numberCost(digits: string): number {
  let zeros = 0;
  while (zeros < digits.length - 1 && digits[digits.length - 1 - zeros] === '0') zeros++;
  const isOdd = /^0\d|\.$|\..*\.|E/.test(digits);
  return 3.5 * (digits.length - zeros) - 0.8 + 1.2 * zeros + (isOdd ? 6 : 0);
}

/** `A`, `A1`, `AB` or longer, and whether it is an integer's. */
function shapeOf(name: string): string {
  return name
    .replace(/[A-Z]/g, 'A')
    .replace(/\d/g, '9')
    .replace(/^\w{3,}/, 'AAA')
    .replace('$', '');
}

const SHAPES: Readonly<Record<string, number>> = { A: 0.6, A9: 0.2, AA: 0.12, AAA: 0.04 };

/** How likely a line's words are: by the forms that are common in BASIC, and by the other lines of the listing. */
export class LineModel {
  /** While it is set, little heed is paid to which names the listing uses, since they may all be misread. */
  isNaive = false;
  /** Names that gain nothing from being used often. */
  distrusts: (name: string) => boolean = () => false;
  private readonly pairs = new Map<string, ContextCounts>();
  private readonly kinds = new ContextCounts();
  private readonly words = new ContextCounts();
  private shapes = new Counts();
  /** The names in the lines around the one in hand. */
  private nearby = new ContextCounts();
  private lineShare: (number: string) => number = () => 0;
  private readonly freshNames = new Map<string, number>();

  /** A negative weight undoes the learning. The names and jumps of a typical line are only examples, and do not count. */
  learn(words: readonly Word[], weight: number, isTypical = false): void {
    let state = START;
    for (const word of [...words, END]) {
      const { kind, text } = word;
      for (const counts of this.kindContexts(state)) counts.add(kind, weight);
      if (!isTypical || !(NAME_KINDS.has(kind) || kind === 'line')) this.words.in(kind).add(text, weight);
      const pairs = getOrInsert(this.pairs, pairContext(state), () => new ContextCounts());
      if (!isTypical) pairs.in(kind).add(text, weight);
      state = advance(state, word);
    }
  }

  /** The names of a kind that the listing uses. */
  names(kind: string): string[] {
    return this.words.in(kind).keys();
  }

  isRareName({ kind, text }: Word): boolean {
    return NAME_KINDS.has(kind) && this.words.in(kind).of(text) < 3;
  }

  /** A listing keeps to its own style of names. */
  setStyle(names: Iterable<string>): void {
    this.shapes = new Counts();
    this.freshNames.clear();
    for (const name of names) this.shapes.add(shapeOf(name), 1);
  }

  /** Moves to a line, given the words around it, and how likely it is to jump to each number. */
  focus(around: readonly Word[], lineShare: (number: string) => number): void {
    this.nearby = new ContextCounts();
    for (const { kind, text } of around) if (NAME_KINDS.has(kind)) this.nearby.in(kind).add(text, 1);
    this.lineShare = lineShare;
  }

  /** `limit` is the most that a word's kind may cost. */
  predict(state: State, limit: number): Prediction {
    const [phrase, place, wide] = this.kindContexts(state);
    const pairs = this.isNaive ? undefined : this.pairs.get(pairContext(state));
    const { last, beforeLast, clause } = state;
    const repeated = last.kind === '=' && clause === 'LET=' && beforeLast.text !== ')' ? beforeLast : undefined;
    const least = Math.exp(-limit);
    const costOf = ({ word: { kind, text, content = 0 }, prior }: Price): number => {
      const inPlace = place.share(kind, wide.share(kind, 1 / KINDS, STRENGTH.kind), STRENGTH.place);
      const seen = kind === 'name' && this.distrusts(text) ? undefined : pairs?.get(kind);
      let share = seen ? seen.share(text, prior, STRENGTH.pair + seen.total) : prior;
      if (repeated?.kind === kind)
        share = share * (1 - SELF_ASSIGNMENT) + (repeated.text === text ? SELF_ASSIGNMENT : 0);
      return content - Math.log(share * Math.max(least, phrase.share(kind, inPlace, STRENGTH.phrase)));
    };
    return { state, costOf };
  }

  costOf(words: readonly Word[], limit: number): number {
    let [state, cost] = [START, 0];
    const named: string[] = [];
    for (const word of [...words, END]) {
      let { prior } = this.priceOf(word);
      if (NAME_KINDS.has(word.kind)) {
        const key = word.kind + word.text;
        prior = (prior * STRENGTH.line + named.filter((it) => it === key).length) / (STRENGTH.line + named.length);
        named.push(key);
      }
      cost += this.predict(state, limit).costOf({ word, prior, least: 0 });
      state = advance(state, word);
    }
    return cost;
  }

  priceOf(word: Word): Price {
    const prior = Math.max(this.shareInKind(word.kind, word.text), 1e-100);
    return { word, prior, least: (word.content ?? 0) - 0.7 * Math.log(prior) };
  }

  private shareInKind(kind: string, text: string): number {
    const counts = this.words.in(kind);
    if (kind === 'line') return counts.share(text, this.lineShare(text), STRENGTH.numbers + 2 * counts.total);
    if (kind === 'number') return counts.share(text, Math.exp(-numberCost(text)), STRENGTH.numbers + counts.total / 3);
    if (!NAME_KINDS.has(kind)) return counts.share(text, TEXT_KINDS.has(kind) ? 0.1 : 0.03, STRENGTH.vocabulary);
    const fresh = getOrInsert(this.freshNames, text, () => this.shareOfFresh(text));
    if (this.distrusts(text)) return fresh;
    if (this.isNaive) return counts.share(text, fresh, STRENGTH.naive + 1.5 * counts.total);
    return this.nearby
      .in(kind)
      .share(text, counts.share(text, fresh, STRENGTH.names + counts.total / 12), STRENGTH.nearby);
  }

  /** How likely a new name is to be this one. */
  private shareOfFresh(name: string): number {
    const shape = shapeOf(name);
    const characters = [...name.replace(/[$%]/, '')];
    const spelling = characters.reduce(
      (sum, it) => sum + (/[12]/.test(it) ? 1.3 : /\d/.test(it) ? 2.8 : it === 'O' ? 5 : 3.1),
      0,
    );
    return this.shapes.share(shape, SHAPES[shape] ?? 0.01, 8) * Math.exp(-spelling);
  }

  /** From the narrowest context to the widest. */
  private kindContexts({ clause, brackets, last, beforeLast }: State): Counts[] {
    const place = brackets.at(-1) ?? clause;
    const [before, earlier] = [last, beforeLast].map(({ kind }) => OPERANDS[kind] ?? kind);
    const wide = before === 'THEN' || before === 'ELSE' ? 'start' : before;
    const narrow = clause === '' ? last.kind : `${place} ${earlier} ${last.kind}`;
    return [
      this.kinds.in(`1${narrow}`),
      this.kinds.in(`2${place} ${wide}`),
      this.kinds.in(`3${BEFORE_OPERAND.has(wide) ? '+' : wide}`),
    ];
  }
}

/** A symbol alone says little of what follows it. */
function pairContext({ last, beforeLast }: State): string {
  return last.text < 'A' ? `${beforeLast.text} ${last.text}` : last.text;
}
