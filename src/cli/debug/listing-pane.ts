import type { Session } from '../../session/index.ts';
import { type HighlightClass, highlight } from '../../syntax/highlight.ts';
import type { Line } from '../../syntax/tree.ts';
import type { Size } from '../../terminal/grid.ts';
import { Grid } from '../../terminal/grid.ts';
import type { Style } from '../../terminal/style.ts';
import { textOf } from './describe.ts';

const MARKS = 2;
const CURRENT: Style = { colour: 'yellow', reverse: true };
const FAILED: Style = { colour: 'red', reverse: true };

const STYLES: Readonly<Partial<Record<HighlightClass, Style>>> = {
  keyword: { colour: 'brightBlue', bold: true },
  function: { colour: 'cyan' },
  number: { colour: 'magenta' },
  line: { colour: 'magenta' },
  string: { colour: 'green' },
  data: { colour: 'green' },
  remark: { colour: 'grey' },
  stray: { colour: 'red' },
};

/** The offsets at which a line's rows start. A row ends after a blank or a separator if one is near. */
function rowStarts({ text }: Line, room: number): number[] {
  const starts = [0];
  for (let start = 0; text.length - start > room; starts.push(start)) {
    const length = text.slice(start, start + room).search(/[^ :;\\]*$/);
    start += length > room / 2 ? length : room;
  }
  return starts;
}

/** The listing, coloured. Long lines wrap, and it scrolls no more than it must. */
export class ListingPane {
  /** The line that the arrow keys have moved to, if they have left the current one. */
  private chosen?: Line;
  private top = 0;
  private readonly styles = new WeakMap<Line, Style[]>();

  constructor(private readonly session: Session) {}

  /** The line that stays in view, and that the breakpoint key acts on. */
  get focus(): Line | undefined {
    return this.chosen ?? this.session.line ?? this.lines.at(-1);
  }

  moveFocus(by: number): void {
    const { lines } = this;
    this.chosen = lines[Math.max(0, Math.min(this.focusIndex + by, lines.length - 1))];
  }

  followRun(): void {
    this.chosen = undefined;
  }

  draw({ width, height }: Size): Grid {
    const { lines, focus } = this;
    const grid = new Grid(width, height);
    const margin = MARKS + String(lines.at(-1)?.number).length + 1;
    const room = Math.max(1, width - margin);
    this.scroll(height, (line) => rowStarts(line, room).length);
    const { line: current, span } = this.session;
    // A line that fills the pane by itself is scrolled to its current statement.
    const rowsDown = focus && current === focus ? rowStarts(focus, room).filter((start) => start <= span.start) : [];
    let y = Math.min(0, height - rowsDown.length);
    for (let at = this.top; at < lines.length && y < height; at++) {
      this.drawMargin(grid, Math.max(0, y), lines[at], margin);
      const [text, styles] = [textOf(lines[at]), this.stylesOf(lines[at])];
      const starts = rowStarts(lines[at], room);
      for (const [row, start] of starts.entries()) {
        const end = starts[row + 1] ?? text.length;
        for (let offset = start; offset < end; offset++)
          grid.write(margin + offset - start, y, text[offset], styles[offset]);
        y++;
      }
    }
    return grid;
  }

  private get lines(): readonly Line[] {
    return this.session.program.lines;
  }

  private get focusIndex(): number {
    const { focus } = this;
    return focus ? Math.max(0, this.lines.indexOf(focus)) : 0;
  }

  /** Keeps a line in view on either side of the focus. After a jump, the focus comes a third of the way down. */
  private scroll(height: number, rowsOf: (line: Line) => number): void {
    const { lines, focusIndex: at } = this;
    const rows = (from: number, to: number): number =>
      lines.slice(from, to).reduce((sum, line) => sum + rowsOf(line), 0);
    if (at < this.top || at > this.top + height) this.top = at - Math.floor(height / 3);
    this.top = Math.max(0, Math.min(this.top, at - 1));
    while (this.top > 0 && lines.length - this.top < height && rows(this.top - 1, lines.length) <= height) this.top--;
    while (this.top < at && rows(this.top, at + 2) > height) this.top++;
  }

  private drawMargin(grid: Grid, y: number, line: Line, margin: number): void {
    const { points } = this.session;
    const isCurrent = line === this.session.line;
    if (points.breakpoints.some((point) => point.line === line.number)) grid.write(0, y, '●', { colour: 'brightRed' });
    if (isCurrent) grid.write(1, y, '►', { colour: 'yellow', bold: true });
    const style: Style = { ...(isCurrent ? { bold: true } : { colour: 'grey' }), reverse: line === this.chosen };
    grid.write(MARKS, y, String(line.number).padStart(margin - MARKS - 1), style);
  }

  private stylesOf(line: Line): readonly Style[] {
    const { session } = this;
    let styles = this.styles.get(line);
    if (!styles) {
      styles = new Array<Style>(line.text.length).fill({});
      for (const part of highlight(session.program.parser.tokens(line.text)))
        styles.fill(STYLES[part.class] ?? {}, part.start, part.end);
      this.styles.set(line, styles);
    }
    if (line !== session.line) return styles;
    const { start, end } = session.span;
    return [...styles].fill(session.halt?.reason === 'failed' ? FAILED : CURRENT, start, end);
  }
}
