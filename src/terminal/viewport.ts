import { sumBy } from 'es-toolkit';
import { Grid, type Size } from './grid.ts';
import { HIDE_CURSOR, moveToRow, paint, SHOW_CURSOR } from './painter.ts';

const ERASE_BELOW = '\x1b[J';
const HOME = '\x1b[H';
// Without wrapping, a frame that meets a terminal just made narrower cannot spill into other rows.
const WRAP = { on: '\x1b[?7h', off: '\x1b[?7l' };
const ALTERNATE_SCREEN = { on: '\x1b[?1049h', off: '\x1b[?1049l' };
const MOUSE = { on: '\x1b[?1000h\x1b[?1006h', off: '\x1b[?1006l\x1b[?1000l' };

export interface TerminalModes {
  /** Takes the whole terminal and gives it back as it was. Otherwise the view starts on the cursor's row, and stays. */
  readonly alternateScreen?: boolean;
  readonly mouse?: boolean;
}

/** Remembers what a terminal shows. Each method returns what to send to it. */
export class Viewport {
  private shown = new Grid(0, 0);

  constructor(
    private readonly modes: TerminalModes,
    private readonly colour: boolean,
  ) {}

  enter(): string {
    this.shown = new Grid(0, 0);
    const { alternateScreen, mouse } = this.modes;
    return (alternateScreen ? ALTERNATE_SCREEN.on : '') + (mouse ? MOUSE.on : '') + WRAP.off + this.clear();
  }

  leave(): string {
    const { alternateScreen, mouse } = this.modes;
    const away = alternateScreen ? ALTERNATE_SCREEN.off : moveToRow(this.shown, rowsInUse(this.shown));
    return away + (mouse ? MOUSE.off : '') + WRAP.on + SHOW_CURSOR;
  }

  /** Wipes the view, so that the next frame is painted whole. */
  clear(): string {
    const toTop = this.modes.alternateScreen ? HOME : `${moveToRow(this.shown, 0)}\r`;
    this.shown = new Grid(0, 0);
    // Erasing from the very corner makes tmux copy the screen to its scrollback, so the first row goes by itself.
    return `${HIDE_CURSOR}${toTop}\x1b[2K\x1b[C${ERASE_BELOW}\r`;
  }

  /** Shows as much of a frame as fits, below any rows that are leaving the view for the scrollback. */
  show(frame: Grid, leaving: readonly Grid[], terminal: Size): string {
    const width = leaving.reduce((widest, rows) => Math.max(widest, rows.width), frame.width);
    const view = new Grid(Math.min(width, terminal.width), Math.min(frame.height, terminal.height)).draw(0, 0, frame);
    const height = view.height + sumBy(leaving, (rows) => rows.height);
    const whole = new Grid(view.width, height);
    let y = 0;
    for (const rows of [...leaving, view]) {
      whole.cursor = undefined;
      whole.draw(0, y, rows);
      y += rows.height;
    }
    // A hidden cursor rests at the top of the view, since the rows above may be out of reach.
    const output = paint(this.shown, whole, this.colour, { x: 0, y: height - view.height });
    this.shown = view;
    return output;
  }
}

function rowsInUse(grid: Grid): number {
  for (let y = grid.height - 1; y >= 0; y--) {
    for (let x = 0; x < grid.width; x++) {
      const { char, style } = grid.at(x, y);
      if (char !== ' ' || style.reverse) return y + 1;
    }
  }
  return 0;
}
