import { clamp } from 'es-toolkit';
import type { KeyName } from '../../hardware/keymap.ts';
import type { Tile } from '../../minesweeper/board.ts';
import type { Action, Game } from '../../minesweeper/game.ts';
import { actionFor, clockText } from '../../minesweeper/notation.ts';
import type { Click } from '../../terminal/events.ts';
import { Grid, type Size } from '../../terminal/grid.ts';
import { Terminal, type TerminalHost } from '../../terminal/terminal.ts';
import { EXIT } from '../exit.ts';
import { advice, ENDINGS, minesLeft, wrap } from './appearance.ts';
import { BoardView } from './board-view.ts';

const KEYS = 'Arrows move, Space reveals or chords, f flags, h hints, n new game, q quits';
const KEYS_AT_END = 'Press n for a new game or q to quit.';
const BOARD_TOP = 1;
const SMALLEST_BOARD_ROWS = 2;
const WHEEL_ROWS = 3;

/** Plays games until the player leaves, and returns the exit status. */
export function playOnScreen(newGame: () => Game, host?: TerminalHost): Promise<number> {
  let screen = new GameScreen(newGame());
  const render = (size: Size): Grid => screen.draw(size);
  return new Terminal({ host, render, alternateScreen: true, mouse: true }).use(async (terminal) => {
    for (;;) {
      const event = await terminal.nextEvent(screen.msToNextTick());
      const key = typeof event === 'string' ? event.toLowerCase() : '';
      if (key === 'ctrl-c') return EXIT.interrupted;
      if (key === 'q' || key === 'ctrl-d') return EXIT.ok;
      if (key === 'n') screen = new GameScreen(newGame());
      else if (typeof event === 'object') screen.click(event);
      else screen.press(key);
      terminal.refresh();
    }
  });
}

class GameScreen {
  private readonly view = new BoardView();
  private selected: Tile = 0;
  private message = '';
  private startedAt?: number;
  private endedAt?: number;

  constructor(private readonly game: Game) {}

  msToNextTick(): number {
    return this.startedAt === undefined || this.endedAt !== undefined ? Infinity : 1000 - (this.elapsedMs() % 1000);
  }

  draw({ width, height }: Size): Grid {
    const { game } = this;
    const grid = new Grid(width, height);
    grid.write(0, 0, `${minesLeft(game)}  Time: ${clockText(Math.floor(this.elapsedMs() / 1000))}`);

    // The keys give way to a message, and a row is kept spare for a short one, so that the board seldom jumps.
    const ending = game.status === 'playing' ? undefined : ENDINGS[game.status];
    const message = wrap(ending ?? this.message, width);
    const keys = wrap(ending ? KEYS_AT_END : KEYS, width);
    const footerRows = Math.min(Math.max(message.length, keys.length + 1), height - BOARD_TOP - SMALLEST_BOARD_ROWS);
    const board = this.view.draw(game, this.selected, { width, height: height - BOARD_TOP - footerRows });
    grid.draw(0, BOARD_TOP, board);
    let y = BOARD_TOP + board.height;
    for (const line of message) grid.write(0, y++, line, { bold: ending !== undefined });
    if (y + keys.length <= height) for (const line of keys) grid.write(0, y++, line, { dim: true });
    return grid;
  }

  press(key: KeyName): void {
    const { width } = this.game.board;
    const page = this.view.rows;
    // biome-ignore format: a table
    const steps: Partial<Record<KeyName, [number, number]>> = {
      left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1],
      home: [-width, 0], 'shift-home': [-width, 0], end: [width, 0], 'page-up': [0, -page], 'page-down': [0, page],
    };
    const [step, action] = [steps[key], actionFor(key)];
    if (step) this.move(...step);
    else if (action) this.play(action);
    else if (key === 'enter' || key === ' ') this.open();
    else if (key === 'h' && this.game.status === 'playing') {
      ({ tile: this.selected, text: this.message } = advice(this.game));
    }
  }

  click({ button, x, y }: Click): void {
    const square = this.view.squareAt({ x, y: y - BOARD_TOP });
    if (button === 'wheel-up') this.move(0, -WHEEL_ROWS);
    else if (button === 'wheel-down') this.move(0, WHEEL_ROWS);
    else if (square) {
      this.select(square.x, square.y);
      if (button === 'left') this.open();
      else this.play(button === 'right' ? 'flag' : 'chord');
    }
  }

  private move(across: number, down: number): void {
    const { board } = this.game;
    this.select(board.columnOf(this.selected) + across, board.rowOf(this.selected) + down);
  }

  private select(column: number, row: number): void {
    const { width, height } = this.game.board;
    this.selected = clamp(row, 0, height - 1) * width + clamp(column, 0, width - 1);
  }

  private open(): void {
    this.play(typeof this.game.face(this.selected) === 'number' ? 'chord' : 'reveal');
  }

  private play(action: Action): void {
    this.message = this.game.play(action, this.selected) ?? '';
    if (this.game.started) this.startedAt ??= Date.now();
    if (this.game.status !== 'playing') this.endedAt ??= Date.now();
  }

  private elapsedMs(): number {
    return this.startedAt === undefined ? 0 : Math.max(0, (this.endedAt ?? Date.now()) - this.startedAt);
  }
}
