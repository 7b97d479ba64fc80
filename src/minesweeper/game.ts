import type { Board, Position, Tile } from './board.ts';
import { checkRoom, type Dealing, deal } from './deal.ts';
import type { Random } from './random.ts';

export type Action = 'reveal' | 'flag' | 'chord';
type Face = number | 'hidden' | 'flag' | 'mine';

/** The rules. Given the same random numbers and moves, a game always goes the same way. */
export class Game {
  private readonly numbers: (number | undefined)[];
  private readonly flags = new Set<Tile>();
  private readonly exploded = new Set<Tile>();
  private mines: ReadonlySet<Tile> = new Set();
  private safeTilesLeft: number;

  constructor(
    readonly board: Board,
    private readonly dealing: Dealing,
    private readonly random: Random,
  ) {
    checkRoom(board, dealing);
    this.numbers = board.tiles.map(() => undefined);
    this.safeTilesLeft = board.tiles.length - board.mines;
    if (dealing === 'classic') this.mines = deal(board, dealing, 0, random);
  }

  get status(): 'playing' | 'won' | 'lost' {
    if (this.exploded.size > 0) return 'lost';
    return this.safeTilesLeft === 0 ? 'won' : 'playing';
  }

  /** Whether any tile has been revealed. */
  get started(): boolean {
    return this.status === 'lost' || this.safeTilesLeft < this.board.tiles.length - this.board.mines;
  }

  /** Below 0 when there are more flags than mines. */
  get minesLeft(): number {
    return this.board.mines - this.flags.size;
  }

  get position(): Position {
    return { board: this.board, numbers: [...this.numbers], freeMove: this.mines.size === 0 };
  }

  face(tile: Tile): Face {
    if (this.status === 'lost' && this.mines.has(tile)) return 'mine';
    return this.numbers[tile] ?? (this.flags.has(tile) ? 'flag' : 'hidden');
  }

  wasHit(tile: Tile): boolean {
    return this.exploded.has(tile);
  }

  /** Makes a move, or changes nothing and returns the reason. */
  play(action: Action, tile: Tile): string | undefined {
    if (this.status !== 'playing') return 'The game is over.';
    if (action === 'chord') return this.chord(tile);
    if (this.numbers[tile] !== undefined) return 'That tile is already revealed.';
    if (action === 'flag') {
      if (!this.flags.delete(tile)) this.flags.add(tile);
      return undefined;
    }
    if (this.flags.has(tile)) return 'That tile is flagged. Flag it again to take the flag off.';
    if (this.mines.size === 0) this.mines = deal(this.board, this.dealing, tile, this.random);
    this.flood([tile]);
    return undefined;
  }

  private chord(tile: Tile): string | undefined {
    const number = this.numbers[tile];
    if (number === undefined) return 'Only a revealed number can be chorded.';
    const flags = this.board.countAround(tile, this.flags);
    if (flags !== number) return `That ${number} has ${flags} ${flags === 1 ? 'flag' : 'flags'} around it.`;
    const covered = this.board.neighbours[tile].filter((neighbour) => this.face(neighbour) === 'hidden');
    if (covered.length === 0) return `That ${number} has no neighbour left to reveal.`;
    this.flood(covered);
    return undefined;
  }

  private flood(pending: Tile[]): void {
    for (const tile of pending) {
      if (this.numbers[tile] !== undefined || this.flags.has(tile)) continue;
      if (this.mines.has(tile)) {
        this.exploded.add(tile);
        continue;
      }
      this.numbers[tile] = this.board.countAround(tile, this.mines);
      this.safeTilesLeft--;
      if (this.numbers[tile] === 0) pending.push(...this.board.neighbours[tile]);
    }
  }
}
