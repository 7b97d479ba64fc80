import { carriageAfter } from '../hardware/teletype.ts';

/** A row as the paper shows it, after the carriage has gone back over it. */
function overprinted(text: string): string {
  if (!/\p{Cc}/u.test(text)) return text;
  const cells: string[] = [];
  let column = 0;
  for (const character of text) {
    if (character >= ' ') cells[column++] = character;
    else column = carriageAfter(character, column);
  }
  return Array.from(cells, (cell) => cell ?? ' ').join('');
}

/** The last rows of a teletype's paper. The very last is the one that the carriage is on. */
export function paperRows(paper: string, most: number): string[] {
  return paper
    .split(/[\n\f]/)
    .slice(-most)
    .map(overprinted);
}
