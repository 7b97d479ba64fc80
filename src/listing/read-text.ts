import { assemble } from './assemble.ts';
import { Cleaner } from './clean.ts';
import { splitRows } from './decode.ts';
import { withoutHtml } from './html.ts';
import { readLayout } from './layout.ts';
import { excerpt, isAscending, type Listing, ListingError, type SourceLine } from './listing.ts';
import { type Row, survey } from './rows.ts';
import { dangles, isChatter } from './shape.ts';

const MOST_NAMED = 4;

/** "line 10", "lines 10 and 20", "lines 10, 20, 30, 40 and 7 more". */
function named(noun: string, numbers: readonly number[]): string {
  if (numbers.length === 1) return `${noun} ${numbers[0]}`;
  const shown = numbers.slice(0, Math.min(MOST_NAMED, numbers.length - 1));
  const rest = numbers.length - shown.length;
  return `${noun}s ${shown.join(', ')} and ${rest === 1 ? numbers.at(-1) : `${rest} more`}`;
}

function skipNotes(skipped: readonly Row[]): string[] {
  const rows = skipped.filter((row) => !isChatter(row.text.trimEnd()) && !/^(?:#!|```|~~~)/.test(row.text));
  if (rows.length === 0) return [];
  // A row that could be code is the one to see.
  const sample = rows.find((row) => row.isStatement) ?? rows.find((row) => row.number !== undefined) ?? rows[0];
  const positions = rows.map((row) => row.position);
  return [`Skipped ${named('row', positions)} as no part of the listing ("${excerpt(sample.whole)}").`];
}

function repeatNotes(lines: readonly SourceLine[]): string[] {
  if (isAscending(lines)) return [];
  const seen = new Set<number>();
  const replaced = new Set<number>();
  const deleted = new Set<number>();
  for (const { number, text } of lines) {
    if (seen.has(number)) (text === '' ? deleted : replaced).add(number);
    if (text !== '') seen.add(number);
  }
  return [
    ...(replaced.size > 0 ? [`Kept the last version of the repeated ${named('line', [...replaced])}.`] : []),
    ...(deleted.size > 0 ? [`Deleted ${named('line', [...deleted])}: the number comes again with no text.`] : []),
  ];
}

/** Later BASICs number only the lines that are jumped to. */
function refuseUnnumbered(rows: readonly Row[], lines: readonly SourceLine[]): void {
  if (rows.length === 0) throw new ListingError('it is empty');
  const bare = rows.filter(
    (row, i) =>
      row.number === undefined && row.isStatement && !isChatter(row.text) && !dangles(rows[i - 1]?.text ?? ''),
  );
  const isNumbered = lines.some((line) => line.text !== '');
  const startsNumbered = isNumbered && lines[0].row < (bare[0]?.position ?? Number.POSITIVE_INFINITY);
  if (isNumbered && (startsNumbered || bare.length <= Math.max(4, lines.length * 2))) return;
  const { position, whole } = bare[0] ?? rows[0];
  const cause = isNumbered ? 'most of its statements have no line number' : 'it has no numbered line of BASIC';
  throw new ListingError(`${cause}: row ${position} is "${excerpt(whole)}", and a line looks like 10 PRINT "HELLO"`);
}

export function readText(text: string): Listing {
  const notes: string[] = [];
  const cleaner = new Cleaner();
  const source = splitRows(text, notes);
  const layout = readLayout(source);
  const asListed = layout?.asListed ?? false;
  const texts = (asListed ? source : withoutHtml(source, notes)).map((row, index) => cleaner.row(row, index + 1));
  const rows = survey(texts);
  const { lines: gathered, joined, skipped } = assemble(rows, asListed);
  refuseUnnumbered(rows, gathered);
  const lines = gathered.map((line) => {
    const text = cleaner.line(line.text, line.row);
    return text === line.text ? line : { ...line, text };
  });
  const wrapped = joined.map((line) => line.number);
  if (wrapped.length > 0) notes.push(`Joined the wrapped rows of ${named('line', wrapped)}.`);
  notes.push(...skipNotes(skipped), ...cleaner.notes, ...repeatNotes(lines));
  return { lines, tokenised: false, notes, ...(layout && { layout }) };
}
