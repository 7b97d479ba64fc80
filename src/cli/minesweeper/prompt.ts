import type { Game } from '../../minesweeper/game.ts';
import { COLUMN_LETTERS, parseRequest } from '../../minesweeper/notation.ts';
import type { Size } from '../../terminal/grid.ts';
import { styled } from '../../terminal/style.ts';
import { advice, ENDINGS, minesLeft, rowLabel, tileCell, wrap } from './appearance.ts';

const PROMPT = '>>> Enter move ';
const HELP = `To reveal a tile enter | ( r column row ) --> ( r a 5 )
To flag a tile enter | ( f column row ) --> ( f e 7 )
To quit playing enter | quit
To see this message enter | help
To reveal around a fully flagged number enter | ( c column row ) --> ( c a 5 )
To be shown the safest tile enter | hint

Press enter to continue.`;

export interface Dialogue {
  readonly colour: boolean;
  /** The terminal's, if there is one. */
  readonly size?: Size;
  say(text: string): void;
  /** The next line, or `undefined` at the end of input. */
  ask(prompt: string): Promise<string | undefined>;
}

export async function playAtPrompt(game: Game, dialogue: Dialogue): Promise<void> {
  let reply = await showHelp(game, dialogue);
  while (reply && game.status === 'playing') {
    showTurn(game, dialogue, reply);
    reply = await takeTurn(game, dialogue);
  }
  if (game.status === 'playing') return;
  dialogue.say(['', ...boardLines(game, dialogue.colour), ENDINGS[game.status]].join('\n'));
}

/** What to tell the player before the next turn, or `undefined` if they have left. */
type Reply = readonly string[] | undefined;

async function showHelp(game: Game, dialogue: Dialogue): Promise<Reply> {
  dialogue.say(HELP);
  const line = await dialogue.ask('');
  return line === undefined || parseRequest(line, game.board).kind === 'quit' ? undefined : [];
}

async function takeTurn(game: Game, dialogue: Dialogue): Promise<Reply> {
  const request = parseRequest((await dialogue.ask(PROMPT)) ?? 'quit', game.board);
  if (request.kind === 'quit') return undefined;
  if (request.kind === 'help') return showHelp(game, dialogue);
  if (request.kind === 'hint') return [advice(game).text];
  const refusal = request.kind === 'move' ? game.play(request.action, request.tile) : request.reason;
  return refusal ? ['Invalid Move!', refusal] : [];
}

function showTurn(game: Game, { colour, size, say }: Dialogue, reply: readonly string[]): void {
  const message = size ? reply.flatMap((text) => wrap(text, size.width)) : reply;
  const board = boardLines(game, colour);
  // The letters above a tall board scroll away, so they come again below it.
  if (size && board.length >= size.height) board.push(board[0]);
  const lines = [...message, '', minesLeft(game), ...board];
  // A reply means that the board is unchanged, so it is not printed again if that would push the reply out of sight.
  const hidesMessage = size && message.length > 0 && lines.length >= size.height;
  say((hidesMessage ? message : lines).join('\n'));
}

function boardLines(game: Game, colour: boolean): string[] {
  const { width, height, tiles } = game.board;
  const faces = tiles
    .map((tile) => tileCell(game, tile))
    .map(({ char, style }) => (colour ? styled(char, style) : char));
  const letters = ' '.repeat(rowLabel(0).length) + [...COLUMN_LETTERS.slice(0, width)].join(' ');
  const row = (y: number): string => rowLabel(y) + faces.slice(y * width, (y + 1) * width).join(' ');
  return [letters, ...Array.from({ length: height }, (_, y) => row(y))];
}
