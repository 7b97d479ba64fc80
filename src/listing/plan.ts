import type { Listing, SourceLine } from './listing.ts';

// Which changed line takes the place of which row.

/** A line or a mistyped row of the file, and what becomes of it. */
interface Slot {
  readonly original: SourceLine;
  /** The line that takes its place. With none, it is deleted. */
  successor?: SourceLine;
  /** Whether its number was mistyped, and is to be written anew. */
  isMended?: boolean;
  /** New lines. */
  readonly before: SourceLine[];
  readonly after: SourceLine[];
}

export interface Plan {
  /** In the order of the file. */
  readonly slots: readonly Slot[];
  /** Earlier versions of lines whose numbers change. Kept, they would become part of the program. */
  readonly lost: readonly SourceLine[];
}

export function planFor({ lines: oldLines, mistyped = [] }: Listing, lines: readonly SourceLine[]): Plan {
  const byRow = new Map(
    [...mistyped, ...oldLines].map((original): [number, Slot] => [original.row, { original, before: [], after: [] }]),
  );
  const byNumber = new Map(oldLines.map(({ number, row }) => [number, byRow.get(row) as Slot]));
  const slots = [...byRow.values()].sort((a, b) => a.original.row - b.original.row);
  const [lineRows, mistypedRows] = [oldLines, mistyped].map((some) => new Set(some.map(({ row }) => row)));
  const taken = new Map<SourceLine, Slot>();
  const take = (line: SourceLine, slot: Slot | undefined): boolean => {
    if (!slot || slot.successor) return false;
    const { row, number, text } = slot.original;
    slot.successor = line;
    slot.isMended = mistypedRows.has(row) && (!lineRows.has(row) || line.number !== number || line.text !== text);
    taken.set(line, slot);
    return true;
  };
  // A line takes its own row, first of all if it has kept its number, or else the row of the line with its number.
  const added = lines
    .filter((line) => !(byRow.get(line.row)?.original.number === line.number && take(line, byRow.get(line.row))))
    .filter((line) => !take(line, byRow.get(line.row)))
    .filter((line) => line.text !== '' && !take(line, byNumber.get(line.number)));

  let previous: Slot | undefined;
  for (const line of [...taken.keys(), ...added].sort((a, b) => a.number - b.number)) {
    previous = taken.get(line) ?? previous;
    if (!taken.has(line)) (previous?.after ?? slots[0].before).push(line);
  }

  // A row that is no part of the program stays, for as long as it remains none.
  const numbers = new Set(lines.map(({ number }) => number));
  for (const slot of byRow.values()) {
    const { number, row } = slot.original;
    const latest = byNumber.get(number) ?? slot;
    const staysDeleted = latest.original.text === '' && !numbers.has(number);
    if (!lineRows.has(row) || staysDeleted || latest.successor?.number === number) slot.successor ??= slot.original;
  }
  const lost = oldLines.filter(
    ({ row, number, text }) => text !== '' && !byRow.get(row)?.successor && byNumber.get(number)?.successor,
  );
  return { slots, lost };
}
