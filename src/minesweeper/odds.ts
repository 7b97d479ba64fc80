import type { Tile } from './board.ts';
import { type Group, groupsAlongFrontier } from './groups.ts';
import type { Clue } from './logic.ts';

/** Of all the layouts that fit, how many put a mine on each tile. */
interface Odds {
  readonly layouts: bigint;
  readonly withMine: ReadonlyMap<Tile, bigint>;
}

/** Counting is exponential at worst. A limit on steps, unlike one on time, gives every computer the same answer. */
const STEP_LIMIT = 300_000;

/** Partial layouts that leave the same needs to the unfinished clues, and so can be completed in the same ways. */
interface State {
  readonly needs: readonly number[];
  /** By the number of mines used so far: the ways to get here, and the ways to finish from here. */
  readonly ways: Map<number, bigint>;
  readonly completions: Map<number, bigint>;
  /** The possible numbers of mines in the next group, and where each leads. */
  readonly next: Map<number, State>;
}

/**
 * Counts the ways to lay `mines` mines on `tiles` that fit the clues, or gives up if that takes too long.
 * It walks along the frontier a group at a time, merging partial layouts, and then back to weigh each choice.
 */
export function countLayouts(clues: readonly Clue[], tiles: readonly Tile[], mines: number): Odds | undefined {
  const groups = groupsAlongFrontier(clues);
  const layers = walkForward(groups, mines);
  if (!layers) return undefined;

  const frontier = new Set(groups.flatMap((group) => group.tiles));
  const interior = tiles.filter((tile) => !frontier.has(tile));
  let layouts = 0n;
  let interiorMines = 0n;
  for (const end of layers[groups.length]) {
    for (const [used, ways] of end.ways) {
      const completions = choose(interior.length, mines - used);
      end.completions.set(used, completions);
      layouts += ways * completions;
      interiorMines += ways * completions * BigInt(mines - used);
    }
  }

  const withMine = new Map<Tile, bigint>();
  const share = (among: readonly Tile[], total: bigint): void => {
    for (const tile of among) withMine.set(tile, total / BigInt(among.length));
  };
  share(interior, interiorMines);
  for (let i = groups.length - 1; i >= 0; i--) share(groups[i].tiles, stepBack(layers[i], groups[i]));
  return { layouts, withMine };
}

/** The states before each group, and after the last. */
function walkForward(groups: readonly Group[], mines: number): State[][] | undefined {
  const start = newState([]);
  start.ways.set(0, 1n);
  const layers = [[start]];
  const tilesLeft = new Map<Clue, number>();
  let open: Clue[] = [];
  let steps = 0;
  for (const group of groups) {
    const size = group.tiles.length;
    for (const clue of group.clues) tilesLeft.set(clue, (tilesLeft.get(clue) ?? clue.tiles.length) - size);
    const stillOpen = [...new Set([...open, ...group.clues])].filter((clue) => tilesLeft.get(clue) !== 0);
    const reached = new Map<string, State>();
    for (const state of layers[layers.length - 1]) {
      const need = (clue: Clue): number => (open.includes(clue) ? state.needs[open.indexOf(clue)] : clue.mines);
      const fewest = Math.max(0, ...group.clues.map((clue) => need(clue) - (tilesLeft.get(clue) ?? 0)));
      const most = Math.min(size, ...group.clues.map(need));
      for (let laid = fewest; laid <= most; laid++) {
        const needs = stillOpen.map((clue) => need(clue) - (group.clues.includes(clue) ? laid : 0));
        const key = needs.join('');
        const next = reached.get(key) ?? newState(needs);
        reached.set(key, next);
        state.next.set(laid, next);
        const arrangements = choose(size, laid);
        for (const [used, ways] of state.ways) {
          if (used + laid <= mines) add(next.ways, used + laid, ways * arrangements);
        }
        steps += state.ways.size + needs.length;
      }
      if (steps > STEP_LIMIT) return undefined;
    }
    layers.push([...reached.values()]);
    open = stillOpen;
  }
  return layers;
}

/** Fills in the completions of the states before a group. Returns the group's mines, summed over all layouts. */
function stepBack(states: readonly State[], group: Group): bigint {
  let total = 0n;
  for (const state of states) {
    for (const [laid, next] of state.next) {
      const arrangements = choose(group.tiles.length, laid);
      let layouts = 0n;
      for (const [used, ways] of state.ways) {
        const completions = arrangements * (next.completions.get(used + laid) ?? 0n);
        add(state.completions, used, completions);
        layouts += ways * completions;
      }
      total += layouts * BigInt(laid);
    }
  }
  return total;
}

function newState(needs: readonly number[]): State {
  return { needs, ways: new Map(), completions: new Map(), next: new Map() };
}

function add(counts: Map<number, bigint>, key: number, amount: bigint): void {
  counts.set(key, (counts.get(key) ?? 0n) + amount);
}

function choose(n: number, k: number): bigint {
  if (k > n) return 0n;
  let ways = 1n;
  for (let i = 1; i <= Math.min(k, n - k); i++) ways = (ways * BigInt(n - i + 1)) / BigInt(i);
  return ways;
}
