import type { AnyNode } from '../../syntax/tree.ts';
import { isRead, isSet, updatesItself } from '../facts.ts';
import { Counts } from './counts.ts';
import { NAME_KINDS, type Reading } from './words.ts';

// biome-ignore format: a table
const COSTS = {
  neverSet: 3.5, neverRead: 2.5, onlySetter: -3, onlyReader: -2, outerNext: 2.5, strayNext: 7, noNext: 5, reusedCounter: 3,
  pointless: 5, prompt: -3,
};
/** How many lines are searched for the other end of a loop. */
const LOOP_REACH = 150;

/** A `FOR`, or a `NEXT`, whose name is empty if it has none. */
interface LoopEnd {
  readonly opens: boolean;
  readonly name: string;
}

function loopEndsOf({ words }: Reading): LoopEnd[] {
  let inNext = false;
  return words.flatMap(({ kind, text }, at): LoopEnd | LoopEnd[] => {
    const name = words[at + 1]?.kind === 'name' ? words[at + 1].text : '';
    inNext = kind === 'NEXT' || (inNext && (kind === 'name' || text === ','));
    if (kind === 'FOR') return name ? { opens: true, name } : [];
    return inNext && kind !== 'name' ? { opens: false, name } : [];
  });
}

/** Of a line that does not parse, any short name may be both. */
function namesOf({ uses, words, parses }: Reading): { set: Set<string>; read: Set<string> } {
  const loose = words.flatMap(({ kind, text }) =>
    !parses && NAME_KINDS.has(kind) && !/^\w{3}/.test(text) ? text + (kind.startsWith('array') ? '(' : '') : [],
  );
  const set = uses.filter((use) => isSet(use) || use.role === 'dim').map(({ key }) => key);
  const read = uses.filter(
    (use) => isRead(use) && !updatesItself(use) && !(use.by?.kind === 'call' && use.by.name === 'RND'),
  );
  return { set: new Set([...set, ...loose]), read: new Set([...read.map(({ key }) => key), ...loose]) };
}

/** What parses, but no author would write: `A=A`, `IF A<A`, `1+2`, `INPUT A,A`. */
function isPointless(node: AnyNode): boolean {
  const areOne = (a: AnyNode, b: AnyNode): boolean =>
    a.kind === 'variable' && b.kind === 'variable' && a.name === b.name;
  if (node.kind === 'let') return areOne(node.targets[0], node.value);
  if (node.kind === 'input') return node.items.some((item, at) => at > 0 && areOne(item, node.items[at - 1]));
  if (node.kind !== 'binary' || node.operator === '*' || node.operator === '^') return false;
  return (
    areOne(node.left, node.right) ||
    (node.left.kind === 'number' && node.right.kind === 'number' && node.operator !== '/')
  );
}

/** How well a line agrees with what the other lines set and read, and with their loops. */
export class Fit {
  private readonly setters = new Counts();
  private readonly readers = new Counts();
  private readonly loopEnds: LoopEnd[][] = [];

  /** Counts the line at an index, or with a weight of -1 takes it back. */
  learn(index: number, reading: Reading, weight: number): void {
    const { set, read } = namesOf(reading);
    for (const key of set) this.setters.add(key, weight);
    for (const key of read) this.readers.add(key, weight);
    this.loopEnds[index] = weight > 0 ? loopEndsOf(reading) : [];
  }

  /** The names that are both set and read. */
  soundNames(): string[] {
    return this.setters.keys().flatMap((key) => (this.readers.of(key) > 0 ? key.replace('(', '') : []));
  }

  /** Whether a mended line has a variable that the rest of the program knows nothing of, and that it did not have before. */
  invents(mended: Reading, original: Reading): boolean {
    const { set, read } = namesOf(mended);
    const had = new Set(
      original.uses.flatMap(({ key, by, role }) => (original.parses || by || role === 'read' ? key : [])),
    );
    const isNew = (key: string): boolean => !had.has(key) && !(set.has(key) && read.has(key));
    return (
      [...read].some((key) => isNew(key) && this.setters.of(key) === 0) ||
      [...set].some((key) => isNew(key) && this.readers.of(key) === 0)
    );
  }

  costOf(index: number, reading: Reading): number {
    const { set, read } = namesOf(reading);
    let cost = this.loopCost(index, loopEndsOf(reading)) + COSTS.pointless * reading.nodes.filter(isPointless).length;
    const kinds = reading.words.map(({ kind }) => kind).join('');
    if (kinds.includes('string;:INPUT')) cost += COSTS.prompt;
    for (const key of reading.parses ? new Set([...set, ...read]) : []) {
      const [setters, readers] = [this.setters.of(key), this.readers.of(key)];
      // If other lines have the same lack, it is not this line's slip, unless the name looks like a digit or a call.
      if (setters === 0 && !set.has(key)) cost += COSTS.neverSet / (/^[OIL]$|\($/.test(key) ? 0.7 : 1 + readers);
      else if (setters === 0 && readers > 0) cost += COSTS.onlySetter;
      if (readers === 0 && !read.has(key)) cost += COSTS.neverRead / (1 + 2 * setters);
      else if (readers === 0 && setters > 0) cost += COSTS.onlyReader;
    }
    return cost;
  }

  private loopCost(index: number, own: readonly LoopEnd[]): number {
    if (own.length === 0) return 0;
    const before = this.loopEnds.slice(Math.max(0, index - LOOP_REACH), index).flat();
    const all = [...before, ...own, ...this.loopEnds.slice(index + 1, index + LOOP_REACH).flat()];
    const open: string[] = [];
    let cost = 0;
    for (const [at, { opens, name }] of all.slice(0, before.length + own.length).entries()) {
      const depth = name === '' ? open.length - 1 : open.lastIndexOf(name);
      if (at >= before.length && opens) {
        const next = all.slice(at + 1).find((end) => end.name === name || end.name === '');
        cost += !next ? COSTS.noNext : next.opens ? COSTS.reusedCounter : 0;
      } else if (at >= before.length && (depth < 0 || depth < open.length - 1)) {
        cost += all.some((end) => end.opens && (end.name === name || name === '')) ? COSTS.outerNext : COSTS.strayNext;
      }
      // A NEXT that matches nothing is most likely the innermost loop's, misread.
      if (depth >= 0) open.length = depth;
      else if (!opens) open.pop();
      if (opens) open.push(name);
    }
    return cost;
  }
}
