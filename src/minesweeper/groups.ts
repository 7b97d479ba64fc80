import type { Tile } from './board.ts';
import { type Clue, cluesByTile } from './logic.ts';

/** Tiles that touch the same clues, and so are equally likely to be mines. */
export interface Group {
  readonly tiles: Tile[];
  readonly clues: readonly Clue[];
}

/** The tiles that clues touch, grouped, in an order that keeps few clues begun but unfinished at any point. */
export function groupsAlongFrontier(clues: readonly Clue[]): Group[] {
  const byClues = new Map<string, Group>();
  for (const [tile, touching] of cluesByTile(clues)) {
    const key = touching.map((clue) => clue.source).join();
    const group = byClues.get(key) ?? { tiles: [], clues: touching };
    group.tiles.push(tile);
    byClues.set(key, group);
  }
  return inWalkingOrder([...byClues.values()]);
}

function inWalkingOrder(groups: readonly Group[]): Group[] {
  const waiting = new Map<Clue, Set<Group>>();
  for (const group of groups) {
    for (const clue of group.clues) waiting.set(clue, (waiting.get(clue) ?? new Set<Group>()).add(group));
  }
  const unvisited = new Set(groups);
  const open = new Set<Clue>();
  const cost = (group: Group): number =>
    group.clues.filter((clue) => !open.has(clue)).length -
    group.clues.filter((clue) => waiting.get(clue)?.size === 1).length;

  const order: Group[] = [];
  while (unvisited.size > 0) {
    const nearby = [...open].flatMap((clue) => [...(waiting.get(clue) ?? [])]);
    const next = (nearby.length > 0 ? nearby : [...unvisited]).reduce((a, b) => (cost(b) < cost(a) ? b : a));
    order.push(next);
    unvisited.delete(next);
    for (const clue of next.clues) {
      waiting.get(clue)?.delete(next);
      if (waiting.get(clue)?.size) open.add(clue);
      else open.delete(clue);
    }
  }
  return order;
}
