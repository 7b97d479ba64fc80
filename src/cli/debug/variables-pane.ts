import type { Session, Values } from '../../session/index.ts';
import type { Size } from '../../terminal/grid.ts';
import { Grid } from '../../terminal/grid.ts';
import { describeElement, describeStack, describeVariable } from './describe.ts';

const MOST_ELEMENTS = 3;
const NARROWEST_COLUMN = 14;
const WIDEST_COLUMN = 26;

interface Entry {
  readonly text: string;
  /** Set if the latest move has changed it: the old value, if it had a single one. */
  readonly was?: string;
}

/** Each variable, and under an array the elements that have changed, if they are few. */
function entriesOf(session: Session, before: Values): Entry[] {
  return session.inspector.variables().flatMap((variable) => {
    const changes = before.differences(variable, MOST_ELEMENTS + 1).map((change) => ({
      text: describeElement(variable, change.index, session),
      was: session.inspector.show(change.before),
    }));
    const plain = { text: describeVariable(variable, session) };
    if (changes.length > MOST_ELEMENTS) return [{ ...plain, was: '' }];
    return variable.isArray || changes.length === 0 ? [plain, ...changes] : changes;
  });
}

/** When there is no room for all, the changes stay. */
function fitted(entries: readonly Entry[], room: number): readonly Entry[] {
  if (entries.length <= room) return entries;
  const kept = new Set(
    entries
      .toSorted((a, b) => Number(a.was === undefined) - Number(b.was === undefined))
      .slice(0, Math.max(0, room - 1)),
  );
  return [...entries.filter((entry) => kept.has(entry)), { text: `+${entries.length - kept.size} in vars` }];
}

function cut(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

/** The variables in as many columns as they need, and below them the open loops and subroutines if there is room. */
export function drawVariables(session: Session, before: Values, { width, height }: Size): Grid {
  const grid = new Grid(width, height);
  const mostColumns = Math.max(1, Math.floor(width / NARROWEST_COLUMN));
  const entries = fitted(entriesOf(session, before), mostColumns * height);
  const roomy = Math.max(1, Math.min(Math.floor(width / WIDEST_COLUMN), Math.ceil(entries.length / 4)));
  const columns = Math.max(roomy, Math.ceil(entries.length / Math.max(1, height)));
  const [rows, columnWidth] = [Math.ceil(entries.length / columns), Math.floor(width / columns)];
  if (entries.length === 0) grid.write(1, 0, 'None so far', { colour: 'grey' });
  entries.forEach(({ text, was }, at) => {
    const cell = new Grid(columnWidth, 1);
    const isChanged = was !== undefined;
    const shown = cut(`${isChanged ? '*' : ' '}${text}`, columnWidth - 1);
    const end = cell.write(0, 0, shown, isChanged ? { colour: 'yellow', bold: true } : {});
    if (was && end + was.length + 5 < columnWidth) cell.write(end, 0, ` was ${was}`, { colour: 'grey' });
    grid.draw(Math.floor(at / rows) * columnWidth, at % rows, cell);
  });
  for (const [at, frame] of describeStack(session).entries()) {
    grid.write(1, Math.max(1, rows) + 1 + at, cut(frame, width - 1), { colour: 'cyan' });
  }
  return grid;
}
