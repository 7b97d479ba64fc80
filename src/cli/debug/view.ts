import { basename } from 'node:path';
import { clamp } from 'es-toolkit';
import { plural, withCommas } from '../../front/wording.ts';
import { type Session, Values } from '../../session/index.ts';
import { paperRows } from '../../session/paper.ts';
import type { Size } from '../../terminal/grid.ts';
import { Grid } from '../../terminal/grid.ts';
import { ScreenView } from '../../terminal/screen-view.ts';
import type { Style } from '../../terminal/style.ts';
import { wrapAtWords } from '../../terminal/wrap.ts';
import { type Box, layOut } from './layout.ts';
import { LineEditor } from './line-editor.ts';
import { ListingPane } from './listing-pane.ts';
import { PROMPT } from './setting.ts';
import { drawVariables } from './variables-pane.ts';

export type Mode = 'paused' | 'running' | 'animating' | 'asking';

const RULE: Style = { colour: 'grey' };
const TRACE_ROWS = 4;
const STEADY_MS = 1000;

/** The keys that work in each mode, the most needed first. */
// biome-ignore format: a table
const KEYS: Record<Mode, readonly (readonly [string, string])[]> = {
  paused: [
    ['→', 'step'], ['←', 'back'], ['>', 'continue'], ['Space', 'animate'], ['*', 'breakpoint'], ['F1', 'help'],
    ['^D', 'quit'], ['↑↓', 'choose line'], ['<', 'reverse'], ['Tab', 'big output'],
  ],
  running: [['Esc', 'pause'], ['', 'Other keys go to the program']],
  animating: [['Space', 'pause'], ['+', 'faster'], ['-', 'slower'], ['', 'Other keys go to the program']],
  asking: [['Esc', 'pause'], ['', 'The program is asking: type your answer']],
};

function wrapped(row: string, width: number): string[] {
  return row.match(new RegExp(`.{1,${width}}`, 'gs')) ?? [''];
}

/** What the full screen shows. */
export class View {
  mode: Mode = 'paused';
  isZoomed = false;
  /** The variables before the latest move. */
  before: Values;
  readonly listing: ListingPane;
  readonly command = new LineEditor();
  private reply: { readonly rows: readonly string[]; readonly style: Style } = { rows: [], style: {} };
  private replyTop = 0;
  /** How many rows of the reply did not fit, and how many did. */
  private replyFit = { hidden: 0, shown: 0 };
  private traced: string[] = [];
  private readonly drawn = new Map<string, { readonly grid: Grid; readonly at: number }>();
  private readonly screenView = new ScreenView();

  constructor(
    private readonly session: Session,
    private readonly file: string,
    private readonly answer: LineEditor,
  ) {
    this.listing = new ListingPane(session);
    this.before = new Values(session);
  }

  say(rows: readonly string[], style: Style = {}): void {
    this.reply = { rows, style };
    this.replyTop = 0;
  }

  trace(line: string): void {
    this.traced = [...this.traced.slice(1 - TRACE_ROWS), line];
  }

  forgetTrace(): void {
    this.traced = [];
  }

  /** Turns the page of a reply that does not fit, or else of the listing. */
  page(direction: number): void {
    const { hidden, shown } = this.replyFit;
    if (hidden === 0) this.listing.moveFocus(10 * direction);
    else this.replyTop = clamp(this.replyTop + direction * shown, 0, hidden);
  }

  render(size: Size): Grid {
    const grid = new Grid(size.width, size.height);
    const { display } = this.session;
    const replyRows = (width: number): number => this.replyRows(width).length;
    const boxes = layOut(size, { columns: display?.columns, isZoomed: this.isZoomed, replyRows });
    const steady = (box: Box, heading: string, draw: (inside: Size) => Grid): void =>
      drawPane(grid, box, heading, (inside) => this.throttled(heading, () => draw(inside), inside));
    steady(boxes.listing, 'Listing', (inside) => this.listing.draw(inside));
    steady(boxes.variables, 'Variables', (inside) => drawVariables(this.session, this.before, inside));
    drawPane(grid, boxes.output, display ? 'Screen' : 'Output', (inside) => this.drawOutput(inside));
    const hidden = Math.max(0, replyRows(boxes.reply.width) - (boxes.reply.height - 2));
    this.replyFit = { hidden, shown: boxes.reply.height - 2 };
    drawPane(grid, boxes.reply, hidden > 0 ? 'PgUp and PgDn show the rest' : '', (inside) => this.drawReply(inside));
    joinRules(grid, [boxes.variables, boxes.output]);
    this.drawTitle(grid);
    this.drawKeys(grid);
    return grid;
  }

  /** While the program runs at speed, a pane that followed every frame would only flicker. */
  private throttled(name: string, draw: () => Grid, { width, height }: Size): Grid {
    const [last, now] = [this.drawn.get(name), performance.now()];
    const fits = last?.grid.width === width && last.grid.height === height;
    if (this.mode === 'running' && fits && now - last.at < STEADY_MS) return last.grid;
    const grid = draw();
    this.drawn.set(name, { grid, at: now });
    return grid;
  }

  private replyRows(width: number): [string, Style][] {
    const { rows, style } = this.reply;
    const padding = new Array<string>(this.session.isTracing ? TRACE_ROWS - this.traced.length : 0).fill('');
    const trace = [...padding, ...this.traced].map((row): [string, Style] => [row, { dim: true }]);
    const said = rows.flatMap((row) => wrapAtWords(row, width)).map((row): [string, Style] => [row, style]);
    return said.length > TRACE_ROWS ? said : [...trace, ...said];
  }

  private drawReply({ width, height }: Size): Grid {
    const grid = new Grid(width, height);
    const top = Math.min(this.replyTop, this.replyFit.hidden);
    const rows = this.replyRows(width).slice(top, top + height - 1);
    for (const [y, [text, style]] of rows.entries()) grid.write(0, y, text, style);
    if (this.mode !== 'paused') return grid;
    const { text, cursor } = this.command;
    const x = grid.write(0, height - 1, PROMPT, { colour: 'green', bold: true });
    const first = Math.max(0, x + cursor - width + 1);
    grid.write(x, height - 1, [...text].slice(first).join(''));
    grid.cursor = { x: x + cursor - first, y: height - 1 };
    return grid;
  }

  private drawOutput(size: Size): Grid {
    const { display } = this.session;
    if (display) return this.screenView.draw(display, size);
    const paper = paperRows(this.session.paper, size.height);
    const open = paper.pop() ?? '';
    const above = paper.flatMap((row) => wrapped(row, size.width));
    const rows = [...above, ...wrapped(`${open}${this.answer.text} `, size.width)];
    const top = Math.max(0, rows.length - size.height);
    const grid = new Grid(size.width, size.height);
    for (const [y, row] of rows.slice(top).entries()) grid.write(0, y, row);
    const at = open.length + this.answer.cursor;
    if (this.mode === 'asking')
      grid.cursor = { x: at % size.width, y: above.length + Math.floor(at / size.width) - top };
    return grid;
  }

  private state(): [string, Style] {
    const { halt, isOver } = this.session;
    const line = this.session.line?.number;
    if (this.mode === 'asking') return [`Asking in line ${line}`, { colour: 'cyan' }];
    if (this.mode !== 'paused') return [this.mode === 'running' ? 'Running' : 'Animating', { colour: 'green' }];
    if (halt?.reason === 'failed') return [`Failed in line ${line}`, { colour: 'red' }];
    return [isOver ? 'Ended' : `Paused at line ${line}`, { colour: 'yellow' }];
  }

  private drawTitle(grid: Grid): void {
    const { position, reached, dialect } = this.session;
    const [state, style] = this.state();
    const rewound = reached > position ? `, ${withCommas(reached - position)} undone` : '';
    const time = ` ${plural(position, 'statement')}${rewound} `;
    grid.write(0, 0, ' '.repeat(grid.width), { reverse: true });
    const x = grid.write(0, 0, ` ${state} `.padEnd(21), { ...style, reverse: true, bold: true });
    const name = grid.write(x, 0, ` ${basename(this.file)}`, { reverse: true, bold: true });
    grid.write(name, 0, ` · ${dialect.name}`, { reverse: true });
    grid.write(Math.max(x, grid.width - time.length), 0, time, { reverse: true });
  }

  private drawKeys(grid: Grid): void {
    let x = 0;
    for (const [key, does] of KEYS[this.mode]) {
      if (x + key.length + does.length + 1 > grid.width) return;
      if (key) x = grid.write(x, grid.height - 1, key, { colour: 'cyan', bold: true }) + 1;
      x = grid.write(x, grid.height - 1, does) + 2;
    }
  }
}

function drawPane(grid: Grid, { x, y, width, height }: Box, heading: string, draw: (inside: Size) => Grid): void {
  if (width < 1 || height < 2) return;
  grid.write(x, y, '─'.repeat(width), RULE);
  if (heading) grid.write(x + 1, y, ` ${heading} `.slice(0, width - 1), { bold: true });
  grid.draw(x, y + 1, draw({ width, height: height - 1 }));
}

/** Draws the upright rule to the left of each pane that stands beside another. */
function joinRules(grid: Grid, boxes: readonly Box[]): void {
  for (const { x, y, height } of boxes.filter((box) => box.x > 0 && box.height > 1)) {
    grid.write(x - 1, y, '┬', RULE);
    const meetsRule = (row: number): boolean => grid.at(x - 2, row).style === RULE;
    for (let row = y + 1; row < y + height; row++) grid.write(x - 1, row, meetsRule(row) ? '┤' : '│', RULE);
    if (meetsRule(y + height)) grid.write(x - 1, y + height, '┴', RULE);
  }
}
