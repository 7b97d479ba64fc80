import { Argument, type Command, Option } from 'commander';
import { Board, BoardError, LEVELS } from '../../minesweeper/board.ts';
import { Game } from '../../minesweeper/game.ts';
import { COLUMN_LETTERS } from '../../minesweeper/notation.ts';
import { seededRandom } from '../../minesweeper/random.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { UsageError } from '../exit.ts';
import { wholeNumber } from '../flags.ts';
import { withDialogue } from './dialogue.ts';
import { playAtPrompt } from './prompt.ts';
import { playOnScreen } from './screen.ts';

const MOST_COLUMNS = COLUMN_LETTERS.length;
const MOST_ROWS = 99;

const MORE_HELP = `
Levels:
  easy is 10x10 with 10 mines, medium 16x16 with 40, and hard 24x20 with 99.

Examples:
  basic minesweeper
  basic minesweeper hard --no-guess --screen
  basic minesweeper --width 8 --height 6 --mines 7 --seed 1`;

type Level = keyof typeof LEVELS;

interface Flags {
  readonly width?: number;
  readonly height?: number;
  readonly mines?: number;
  readonly seed?: number;
  readonly classic?: boolean;
  readonly guess: boolean;
  readonly screen?: boolean;
}

export function addMinesweeperCommand(program: Command): void {
  program
    .command('minesweeper')
    .description('play Minesweeper')
    .addArgument(new Argument('[level]', 'the size of the board').choices(Object.keys(LEVELS)).default('easy'))
    .option('--width <columns>', `up to ${MOST_COLUMNS}`, wholeNumber(1, MOST_COLUMNS))
    .option('--height <rows>', `up to ${MOST_ROWS}`, wholeNumber(1, MOST_ROWS))
    .option('--mines <count>', "by default, as dense as the level's", wholeNumber(1, MOST_COLUMNS * MOST_ROWS - 1))
    .option('--seed <n>', 'the same board for the same first reveal', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--classic', 'lay the mines first, so that the first reveal may be fatal')
    .addOption(new Option('--no-guess', 'deal a board that logic alone can finish').conflicts('classic'))
    .option('--screen', 'play full-screen, with arrow keys, the mouse and a clock')
    .addHelpText('after', MORE_HELP)
    .action((level: Level, flags: Flags) =>
      play(level, flags).catch((error: unknown) => {
        throw error instanceof BoardError ? new UsageError(error.message) : error;
      }),
    );
}

async function play(level: Level, flags: Flags): Promise<void> {
  const board = chooseBoard(level, flags);
  const random = seededRandom(flags.seed);
  const dealing = flags.classic ? 'classic' : flags.guess ? 'opening' : 'no-guess';
  const newGame = (): Game => new Game(board, dealing, random);
  if (!flags.screen) return withDialogue((dialogue) => playAtPrompt(newGame(), dialogue));
  if (!hasScreen()) throw new UsageError('--screen needs a terminal; leave it out to play line by line');
  process.exitCode = await playOnScreen(newGame);
}

function chooseBoard(level: Level, flags: Flags): Board {
  const usual = LEVELS[level];
  const { width = usual.width, height = usual.height } = flags;
  const asDense = Math.round((usual.mines * width * height) / (usual.width * usual.height));
  return new Board({ width, height, mines: flags.mines ?? Math.max(1, asDense) });
}
