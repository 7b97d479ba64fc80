import type { Position, Tile } from './board.ts';
import type { Hint, Proofs } from './hint.ts';
import type { Deduction } from './logic.ts';
import { tileName } from './notation.ts';

/** Beyond this a fraction tells a reader less than its percentage does. */
const LARGEST_DENOMINATOR = 99_999n;

/** A hint in words. The tile that it recommends is the first one named. */
export function explain(hint: Hint, position: Position): string {
  const name = tileName(position.board, hint.tile);
  switch (hint.kind) {
    case 'free-move':
      return `${name} is safe: the first reveal always is.`;
    case 'deduced':
      return `${name} is safe: ${reasoning(hint.deduction, hint.mines, position)}`;
    case 'all-mines-found':
      return `${name} is safe: the numbers already show where every mine is.`;
    case 'clear-in-every-layout':
      return `${name} is safe: no layout that fits all the numbers and the count of mines puts one there.`;
    case 'guess':
      return `${name} is the best guess: its chance of being a mine is ${fraction(hint)}${percent(hint.risk)}.`;
    case 'estimate':
      return `${name} looks the best guess, at roughly ${percent(hint.risk)}: the numbers are too tangled to count exactly.`;
  }
}

function reasoning(deduction: Deduction, mines: Proofs, { board, numbers }: Position): string {
  const number = (tile: Tile): string => `the ${numbers[tile]} at ${tileName(board, tile)}`;
  const { clue, other } = deduction;
  const usedMines = new Set(sources(deduction).flatMap((tile) => board.neighbours[tile]));
  const proofs = [...mines].filter(([tile]) => usedMines.has(tile));
  const premises = proofs.map(
    ([tile, by]) => `${tileName(board, tile)} (from ${sources(by).map(number).join(' and ')})`,
  );
  const given = premises.length > 0 ? ` Certain ${plural(premises.length, 'mine')}: ${premises.join(', ')}.` : '';

  if (other) {
    const needed = `${clue.mines} ${plural(clue.mines, 'mine')}`;
    const shared = clue.tiles.filter((tile) => other.tiles.includes(tile)).map((tile) => tileName(board, tile));
    return `${number(other.source)} needs ${needed} among ${shared.join(', ')}, which completes ${number(clue.source)}.${given}`;
  }
  if (premises.length === 0) return `it touches ${number(clue.source)}.`;
  return `${number(clue.source)} already has its ${plural(premises.length, 'mine')}.${given}`;
}

function sources({ clue, other }: Deduction): Tile[] {
  return other ? [clue.source, other.source] : [clue.source];
}

function plural(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}

function fraction({ withMine, layouts }: { withMine: bigint; layouts: bigint }): string {
  let [divisor, rest] = [layouts, withMine];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  return layouts / divisor > LARGEST_DENOMINATOR ? '' : `${withMine / divisor}/${layouts / divisor}, or `;
}

function percent(risk: number): string {
  return `${Number((100 * risk).toPrecision(4))}%`;
}
