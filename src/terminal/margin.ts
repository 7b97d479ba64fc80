import { Grid, type Size } from './grid.ts';
import { wrapAtWords } from './wrap.ts';

const GAP = 2;
const WIDTH = { least: 20, most: 70 };

/** A machine's screen with paragraphs to the right of its last rows, where they disturb nothing. */
export function withMargin(picture: Grid, paragraphs: readonly string[], terminal: Size): Grid {
  const left = picture.width + GAP;
  const width = Math.min(terminal.width - left - 1, WIDTH.most);
  if (paragraphs.length === 0 || width < WIDTH.least) return picture;
  const rows = paragraphs.flatMap((paragraph) => wrapAtWords(paragraph, width)).slice(0, terminal.height);
  const whole = new Grid(left + width, Math.max(picture.height, rows.length)).draw(0, 0, picture);
  const top = Math.max(0, (picture.cursor?.y ?? picture.height) - rows.length);
  for (const [at, text] of rows.entries()) whole.write(left, top + at, text, { dim: true });
  return whole;
}
