import type { Board, Tile } from './board.ts';
import type { Action } from './game.ts';

export const COLUMN_LETTERS = 'abcdefghijklmnopqrstuvwxyz';

export type Request =
  | { readonly kind: 'move'; readonly action: Action; readonly tile: Tile }
  | { readonly kind: 'help' }
  | { readonly kind: 'hint' }
  | { readonly kind: 'quit' }
  | { readonly kind: 'invalid'; readonly reason: string };

/** Each action goes by its first letter. */
export function actionFor(letter: string): Action | undefined {
  return (['reveal', 'flag', 'chord'] as const).find((action) => action[0] === letter);
}

export function tileName(board: Board, tile: Tile): string {
  return `${COLUMN_LETTERS[board.columnOf(tile)]} ${board.rowOf(tile)}`;
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** Reads a line such as `( r a 5 )`, in either case, with or without the brackets. */
export function parseRequest(line: string, board: Board): Request {
  const typed = line.trim().toLowerCase();
  const text = typed.startsWith('(') && typed.endsWith(')') ? typed.slice(1, -1).trim() : typed;
  if (text === 'help' || text === 'hint' || text === 'quit') return { kind: text };

  const [, verb = '', letter, row] = /^([a-z])\s+([a-z])\s*(-?\d+)$/.exec(text) ?? [];
  const action = actionFor(verb);
  if (!action) return invalid('Enter r, f or c with a column and a row, as in ( r a 0 ), or hint, help or quit.');
  const column = COLUMN_LETTERS.indexOf(letter);
  if (column >= board.width) {
    return invalid(`Column ${letter} is off the board: columns go from a to ${COLUMN_LETTERS[board.width - 1]}.`);
  }
  const tile = board.tileAt(column, Number(row));
  if (tile === undefined) return invalid(`Row ${row} is off the board: rows go from 0 to ${board.height - 1}.`);
  return { kind: 'move', action, tile };
}

function invalid(reason: string): Request {
  return { kind: 'invalid', reason };
}
