import type { Tile } from '../../minesweeper/board.ts';
import { explain } from '../../minesweeper/explain.ts';
import type { Game } from '../../minesweeper/game.ts';
import { hint } from '../../minesweeper/hint.ts';
import type { Cell } from '../../terminal/grid.ts';
import type { Colour } from '../../terminal/style.ts';
import { wrapAtWords } from '../../terminal/wrap.ts';

const NO_BREAK_SPACE = '\u00a0';

export const ENDINGS = { won: 'You win!', lost: 'A mine has been hit, GAME OVER!' };

// biome-ignore format: a table
const DIGIT_COLOURS: readonly Colour[] = [
  'grey', 'brightBlue', 'green', 'brightRed', 'magenta', 'yellow', 'cyan', 'brightMagenta', 'red',
];

export function tileCell(game: Game, tile: Tile): Cell {
  const face = game.face(tile);
  if (face === 'hidden') return { char: '#', style: {} };
  if (face === 'flag') return { char: '>', style: { colour: 'brightYellow', bold: true } };
  if (face === 'mine') return { char: '*', style: { colour: 'brightRed', bold: true, reverse: game.wasHit(tile) } };
  return { char: String(face), style: { colour: DIGIT_COLOURS[face] } };
}

export function rowLabel(row: number): string {
  return `${String(row).padStart(2)} | `;
}

export function minesLeft(game: Game): string {
  return `Mines left: ${game.minesLeft}`;
}

export function advice(game: Game): { tile: Tile; text: string } {
  const { position } = game;
  const best = hint(position);
  const flagged = game.face(best.tile) === 'flag' ? ' Take your flag off it first.' : '';
  return { tile: best.tile, text: explain(best, position) + flagged };
}

/** Breaks text at blanks, but not the one inside a tile's name. */
export function wrap(text: string, width: number): string[] {
  const joined = text.replace(/(?<=\b[a-z]) (?=\d)/g, NO_BREAK_SPACE);
  return wrapAtWords(joined, width).map((row) => row.replaceAll(NO_BREAK_SPACE, ' '));
}
