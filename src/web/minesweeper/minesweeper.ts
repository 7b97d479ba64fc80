import { capitalised } from '../../front/wording.ts';
import { Board, LEVELS, type Tile } from '../../minesweeper/board.ts';
import { explain } from '../../minesweeper/explain.ts';
import { Game } from '../../minesweeper/game.ts';
import { hint } from '../../minesweeper/hint.ts';
import { clockText } from '../../minesweeper/notation.ts';
import { seededRandom } from '../../minesweeper/random.ts';
import { button, icon, isPressed, toggleButton } from '../buttons.ts';
import { fill, h, setText } from '../dom.ts';
import { BoardView } from './board-view.ts';

type Level = keyof typeof LEVELS;

const HOW_TO_PLAY =
  'Choose a tile to reveal it. Right-click, hold or press F to flag it. Choose a number that has its flags to clear around it.';

/** Minesweeper, with its levels, clock and hints. */
export class Minesweeper {
  readonly element: HTMLElement;
  private readonly level = h(
    'select',
    { 'aria-label': 'Level', onchange: () => this.deal() },
    ...Object.keys(LEVELS).map((name) => h('option', { value: name }, capitalised(name))),
  );
  private readonly noGuess = h('input', { type: 'checkbox', onchange: () => this.deal() });
  private readonly flagging = toggleButton('flag', 'Place flags');
  private readonly hint = button('Hint', () => this.giveHint());
  private readonly minesLeft = h('output', { 'aria-label': 'Mines left' });
  private readonly clock = h('span', { role: 'timer' });
  private readonly table = h('div', { class: 'mines-table' });
  private readonly message = h('p', { class: 'mines-message', role: 'status' });
  private game!: Game;
  private view!: BoardView;
  private ticker?: number;

  constructor() {
    const settings = [this.level, h('label', {}, this.noGuess, 'No guessing'), button('New game', () => this.deal())];
    const score = h('div', { class: 'mines-score' }, icon('mine'), this.minesLeft, this.clock);
    const bar = h(
      'div',
      { class: 'mines-bar' },
      h('div', {}, ...settings),
      h('div', {}, score, this.flagging, this.hint),
    );
    this.element = h('div', { class: 'mines' }, bar, this.table, this.message);
    this.deal();
  }

  private deal(): void {
    const board = new Board(LEVELS[this.level.value as Level]);
    this.game = new Game(board, this.noGuess.checked ? 'no-guess' : 'opening', seededRandom());
    this.view = new BoardView(this.game, (tile, flags) => this.play(tile, flags || isPressed(this.flagging)));
    fill(this.table, this.view.element);
    clearInterval(this.ticker);
    this.ticker = undefined;
    setText(this.clock, '0:00');
    this.report(HOW_TO_PLAY);
  }

  private play(tile: Tile, flags: boolean): void {
    const { game } = this;
    if (game.status !== 'playing') return;
    const refusal = game.play(typeof game.face(tile) === 'number' ? 'chord' : flags ? 'flag' : 'reveal', tile);
    if (game.started) this.ticker ??= this.startClock();
    if (game.status !== 'playing') clearInterval(this.ticker);
    this.view.show();
    const endings = {
      playing: refusal ?? '',
      won: `You cleared the board in ${this.clock.textContent}.`,
      lost: 'That was a mine.',
    };
    this.report(endings[game.status]);
  }

  private startClock(): number {
    const start = Date.now();
    return window.setInterval(() => setText(this.clock, clockText(Math.round((Date.now() - start) / 1000))), 1000);
  }

  private giveHint(): void {
    const { position } = this.game;
    const advice = hint(position);
    this.view.show(advice.tile);
    this.report(explain(advice, position));
  }

  private report(message: string): void {
    this.element.dataset.status = this.game.status;
    this.hint.disabled = this.game.status !== 'playing';
    setText(this.minesLeft, String(this.game.minesLeft));
    setText(this.message, message);
  }
}
