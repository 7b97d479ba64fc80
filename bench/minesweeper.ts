// Usage: npm run bench:minesweeper [-- GAMES]
import { Board, type BoardSize, LEVELS } from '../src/minesweeper/board.ts';
import { deal } from '../src/minesweeper/deal.ts';
import { Game } from '../src/minesweeper/game.ts';
import { hint } from '../src/minesweeper/hint.ts';
import { seededRandom } from '../src/minesweeper/random.ts';

const EXPERT = { width: 30, height: 16, mines: 99 };
const games = Number(process.argv[2] ?? 5000);
const samples = Math.ceil(games / 5);

function timed<T>(times: number[], work: () => T): T {
  const start = performance.now();
  const result = work();
  times.push(performance.now() - start);
  return result;
}

function spread(times: readonly number[]): string {
  const sorted = Float64Array.from(times).sort();
  const at = (share: number): string => `${sorted[Math.ceil(share * sorted.length) - 1].toFixed(2)} ms`;
  return `${times.length} timed, median ${at(0.5)}, 99th percentile ${at(0.99)}, longest ${at(1)}`;
}

function playByHint(size: BoardSize, count: number): void {
  const board = new Board(size);
  const times: number[] = [];
  const countingTimes: number[] = [];
  let wins = 0;
  let estimates = 0;
  for (let seed = 1; seed <= count; seed++) {
    const game = new Game(board, 'opening', seededRandom(seed));
    while (game.status === 'playing') {
      const { tile, kind } = timed(times, () => hint(game.position));
      if (kind === 'guess' || kind === 'clear-in-every-layout') countingTimes.push(times[times.length - 1]);
      if (kind === 'estimate') estimates++;
      game.play('reveal', tile);
    }
    if (game.status === 'won') wins++;
  }
  const rate = wins / count;
  const margin = 1.96 * Math.sqrt((rate * (1 - rate)) / count);
  console.log(`${size.width}x${size.height} with ${size.mines} mines, played by hint`);
  console.log(`  won ${wins} of ${count}: ${(100 * rate).toFixed(1)}% ± ${(100 * margin).toFixed(1)} (95%)`);
  console.log(`  all hints: ${spread(times)}`);
  console.log(`  hints that count layouts: ${spread(countingTimes)}`);
  console.log(`  hints that fell back on an estimate: ${estimates}`);
}

function dealWithoutGuesses(size: BoardSize, count: number): void {
  const board = new Board(size);
  const times: number[] = [];
  for (let seed = 1; seed <= count; seed++) {
    const random = seededRandom(seed);
    timed(times, () => deal(board, 'no-guess', random(board.tiles.length), random));
  }
  console.log(`${size.width}x${size.height} with ${size.mines} mines, dealt with no guess\n  ${spread(times)}`);
}

if (!Number.isInteger(games) || games < 10) {
  console.error('The number of games must be a whole number, at least 10.');
  process.exit(2);
}
playByHint(EXPERT, games);
playByHint(LEVELS.hard, samples);
dealWithoutGuesses(LEVELS.hard, samples);
