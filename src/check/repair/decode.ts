import type { Edit } from '../edit.ts';
import type { Arc, Lattice } from './lattice.ts';
import { advance, END, isBalanced, type LineModel, type Prediction, START, type State } from './model.ts';
import { proseCost } from './words.ts';

/** Edits that may restore a line, and the cost of the slips that they undo. */
export interface Path {
  readonly edits: readonly Edit[];
  readonly cost: number;
  /** With the cost of the line that they give. */
  readonly total: number;
}

/** The work that the search may still do. */
export interface Budget {
  left: number;
}

/** A reading of a line up to some place. */
interface Hypothesis {
  readonly parent?: Hypothesis;
  readonly arc?: Arc;
  /** Before the arc's word. */
  readonly state: State;
  readonly cost: number;
  next?: Prediction;
}

/** A hypothesis is dropped if it costs this much more than the best at its place, or if enough are better. */
const BEAM = 10;
const MOST_HYPOTHESES = 12;
const MOST_WITH_ONE_ARC = 4;
/** A character of a long keyword costs no more than this. */
const LEAST_FOR_CODE = 0.5;
const BEFORE_LINE = new Set(['GO TO', 'THEN', 'ELSE', ',', 'TO', 'OF', 'RESTORE', 'RESUME', 'RUN']);
const WORK_FOR_A_PLACE = 100;
/** What no line has shown may still be sound, so no kind of word costs more than this. */
const MOST_KIND_COST = 15;

function best(hypotheses: Hypothesis[], bound: number, mostWithOneArc: number): Hypothesis[] {
  const kept: Hypothesis[] = [];
  const uses = new Map<Arc | undefined, number>();
  for (const hypothesis of hypotheses.sort((a, b) => a.cost - b.cost)) {
    if (kept.length === MOST_HYPOTHESES || hypothesis.cost > bound) break;
    const count = uses.get(hypothesis.arc) ?? 0;
    uses.set(hypothesis.arc, count + 1);
    if (count < mostWithOneArc) kept.push(hypothesis);
  }
  return kept;
}

function pathOf(last: Hypothesis): Path {
  const arcs: Arc[] = [];
  for (let { parent, arc } = last; parent && arc; { parent, arc } = parent) arcs.unshift(arc);
  return {
    edits: arcs.flatMap(({ edits }) => edits),
    cost: arcs.reduce((sum, { cost }) => sum + cost, 0),
    total: last.cost,
  };
}

/** The least that the text from each place to the end is likely to cost, so that places can be compared. */
function estimates(text: string): number[] {
  const costs = new Array<number>(text.length + 2).fill(0);
  let inString = text.split('"').length % 2 === 0;
  for (let at = text.length - 1; at >= 0; at--) {
    if (text[at] === '"') inString = !inString;
    costs[at] = costs[at + 1] + (inString ? Math.min(2.8, proseCost(text, at)) : text[at] === ' ' ? 0 : LEAST_FOR_CODE);
  }
  return costs;
}

/** A beam search for the likeliest ways through a lattice, best first. It spends one unit of work on each arc that it tries. */
export function decode(text: string, lattice: Lattice, model: LineModel, budget: Budget): Path[] {
  const waiting: Hypothesis[][] = Array.from({ length: text.length + 2 }, () => []);
  const rest = estimates(text);
  /** For each place, what a hypothesis must cost less than, given those that have got as far or further. */
  const bounds = new Array<number>(text.length + 2).fill(Infinity);

  const extend = (hypotheses: readonly Hypothesis[], arcs: readonly Arc[]): void => {
    const priced = arcs.map((arc) => ({ arc, price: arc.word ? model.priceOf(arc.word) : undefined }));
    const leastOf = ({ arc, price }: (typeof priced)[number]): number => arc.cost + (price?.least ?? 0);
    for (const each of priced.sort((a, b) => leastOf(a) - leastOf(b))) {
      const { arc, price } = each;
      let { end } = arc;
      while (text[end] === ' ') end++;
      budget.left--;
      for (const parent of hypotheses) {
        if (parent.cost + leastOf(each) > bounds[end]) break;
        budget.left--;
        parent.next ??= model.predict(
          parent.arc?.word ? advance(parent.state, parent.arc.word) : parent.state,
          MOST_KIND_COST,
        );
        const { state } = parent.next;
        if (price && !isBalanced(state, price.word)) continue;
        const cost = parent.cost + arc.cost + (price ? parent.next.costOf(price) : 0);
        if (cost >= bounds[end]) continue;
        waiting[end].push({ parent, arc, state, cost, next: undefined });
        for (let at = end; at >= 0 && cost + BEAM + rest[end] - rest[at] < bounds[at]; at--) {
          bounds[at] = cost + BEAM + rest[end] - rest[at];
        }
      }
    }
  };

  waiting[0].push({ state: START, cost: 0 });
  for (let at = 0; at <= text.length; at++) {
    const isEnd = at === text.length;
    const survivors = (): Hypothesis[] => best(waiting[at], bounds[at], isEnd ? MOST_HYPOTHESES : MOST_WITH_ONE_ARC);
    if (!waiting[at].some(({ cost }) => cost < bounds[at])) continue;
    extend(survivors(), lattice.lostAt(at));
    const mayJump = waiting[at].some(({ arc, state }) => BEFORE_LINE.has((arc?.word ?? state.last).kind));
    extend(survivors(), isEnd ? [{ end: at + 1, word: END, cost: 0, edits: [] }] : lattice.arcsAt(at, mayJump));
    budget.left -= WORK_FOR_A_PLACE;
  }
  return best(waiting[text.length + 1], Infinity, MOST_HYPOTHESES).map(pathOf);
}
