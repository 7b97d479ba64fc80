import { type Board, BoardError, type Position, type Tile } from './board.ts';
import { type Clue, cluesOf, deduce, undecidedTiles } from './logic.ts';
import { type Random, sample } from './random.ts';

/** Some boards have no layout that logic can finish. This many tiles are looked at before giving up. */
const WORK_LIMIT = 30_000_000;
/** What a round of reasoning costs on even the smallest board, in tiles. */
const ROUND_OVERHEAD = 200;
const TRIALS_PER_LAYOUT = 60;

/**
 * Finds a layout that logic can finish from the opening. It plays a random one, and moves mines wherever it would
 * have to guess. That may spoil earlier reasoning, so a layout counts only once it is played through untouched.
 */
export function makeSolvable(
  board: Board,
  opening: readonly Tile[],
  scatter: () => Set<Tile>,
  random: Random,
): Set<Tile> {
  let work = 0;
  while (work < WORK_LIMIT) {
    const mines = scatter();
    for (let trials = 0; trials < TRIALS_PER_LAYOUT && work < WORK_LIMIT; trials++) {
      const trial = new Trial(board, opening, mines, random);
      do work += board.tiles.length + ROUND_OVERHEAD;
      while (trial.advance());
      if (!trial.gotStuck) return mines;
    }
  }
  const { width, height, mines } = board;
  throw new BoardError(`found no ${width}x${height} board with ${mines} mines that needs no guess; try fewer mines`);
}

/** One play through a layout, which it mends as it goes. */
class Trial implements Position {
  readonly numbers: (number | undefined)[];
  gotStuck = false;
  private readonly found = new Set<Tile>();

  constructor(
    readonly board: Board,
    opening: readonly Tile[],
    private readonly mines: Set<Tile>,
    private readonly random: Random,
  ) {
    this.numbers = board.tiles.map(() => undefined);
    this.reveal(opening);
  }

  /** Reasons for one round, or else moves mines. Says whether there is more to do. */
  advance(): boolean {
    const clues = cluesOf(this, this.found);
    const deductions = deduce(clues);
    for (const { safe, mines } of deductions) {
      this.reveal(safe);
      for (const tile of mines) this.found.add(tile);
    }
    if (deductions.length > 0) return true;

    const undecided = undecidedTiles(this, this.found);
    const minesLeft = this.mines.size - this.found.size;
    if (minesLeft === 0 || minesLeft === undecided.length) return false;
    this.gotStuck = true;
    if (clues.length > 0 && this.settle(clues, undecided)) return true;
    this.disturb(undecided);
    return false;
  }

  private reveal(tiles: readonly Tile[]): void {
    for (const tile of tiles) this.numbers[tile] = this.board.countAround(tile, this.mines);
  }

  /** Makes one clue's tiles all safe or all mines, by trading with other undecided tiles, if there are enough. */
  private settle(clues: readonly Clue[], undecided: readonly Tile[]): boolean {
    const { tiles } = clues[this.random(clues.length)];
    const others = undecided.filter((tile) => !tiles.includes(tile));
    return this.trade(tiles, false, others) || this.trade(tiles, true, others);
  }

  /** Fills safe tiles that are out of logic's reach with mines already found, which also breaches any wall of them. */
  private disturb(undecided: readonly Tile[]): void {
    const outOfReach = undecided.filter((tile) => !this.mines.has(tile));
    this.trade(sample(outOfReach, Math.ceil(this.found.size / 4), this.random), true, [...this.found]);
  }

  private trade(tiles: readonly Tile[], fill: boolean, others: readonly Tile[]): boolean {
    const wrong = tiles.filter((tile) => this.mines.has(tile) !== fill);
    const spare = others.filter((tile) => this.mines.has(tile) === fill);
    if (spare.length < wrong.length) return false;
    const changed = [...wrong, ...sample(spare, wrong.length, this.random)];
    for (const tile of changed) {
      if (!this.mines.delete(tile)) this.mines.add(tile);
    }
    const nearby = changed.flatMap((tile) => this.board.neighbours[tile]);
    this.reveal(nearby.filter((tile) => this.numbers[tile] !== undefined));
    return true;
  }
}
