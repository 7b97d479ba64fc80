import { assemble } from './assemble.ts';
import { withoutChecksums } from './checksums.ts';
import { Cleaner } from './clean.ts';
import type { Conventions } from './conventions.ts';
import { withoutHtml } from './html.ts';
import { catching, excerpt, isAscending, type Listing, ListingError, type SourceLine } from './listing.ts';
import { placesOf } from './position.ts';
import { type Row, survey } from './rows.ts';
import { isPromptOrCommand, isUnfinished } from './shape.ts';
import { repaired, splitRows } from './split-rows.ts';
import type { Traced } from './traced.ts';
import { findWrapping, type Wrapping } from './wrap.ts';

const MOST_NAMED = 4;

/** "line 10", "lines 10 and 20", "lines 10, 20, 30, 40 and 7 more". */
function named(noun: string, numbers: readonly number[]): string {
  if (numbers.length === 1) return `${noun} ${numbers[0]}`;
  const shown = numbers.slice(0, Math.min(MOST_NAMED, numbers.length - 1));
  const rest = numbers.length - shown.length;
  return `${noun}s ${shown.join(', ')} and ${rest === 1 ? numbers.at(-1) : `${rest} more`}`;
}

function skipNotes(skipped: readonly Row[]): string[] {
  const rows = skipped.filter((row) => !isPromptOrCommand(row.text.trimEnd()) && !/^(?:#!|```|~~~)/.test(row.text));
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
      row.number === undefined &&
      row.isStatement &&
      !row.isComment &&
      !isPromptOrCommand(row.text) &&
      !isUnfinished(rows[i - 1]?.text ?? ''),
  );
  const isNumbered = lines.some((line) => line.text !== '');
  const startsNumbered = isNumbered && lines[0].row < (bare[0]?.position ?? Number.POSITIVE_INFINITY);
  if (isNumbered && (startsNumbered || bare.length <= Math.max(4, lines.length * 2))) return;
  const { position, whole } = bare[0] ?? rows[0];
  const cause = isNumbered ? 'most of its statements have no line number' : 'it has no numbered line of BASIC';
  throw new ListingError(`${cause}: row ${position} is "${excerpt(whole)}", and a line looks like 10 PRINT "HELLO"`);
}

/** A listing, with how its text is laid out. */
export interface Reading {
  readonly listing: Listing;
  readonly wrapping: Wrapping;
  readonly isHtml: boolean;
}

/** The prefix and text of each line, by its row. */
export type Traces = Map<number, Traced>;

/** Reads a text, and fills in `traces`. */
export function traceText(text: string, conventions: readonly Conventions[], traces?: Traces): Reading {
  const notes: string[] = [];
  const cleaner = new Cleaner();
  const fileRows = splitRows(text, notes);
  const textRows = repaired(fileRows, text);
  const layout = conventions.map(({ readLayout }) => readLayout(textRows.map((row) => row.text))).find(Boolean);
  const asListed = layout?.asListed ?? false;
  const plainRows = asListed ? textRows : withoutHtml(textRows, notes);
  const cleanRows = plainRows.map((row, index) => cleaner.row(row, index + 1));
  const { rows: bareRows, checksums } = layout ? { rows: cleanRows } : withoutChecksums(cleanRows);
  const rows = survey(bareRows, conventions);
  const keepsBlanks = conventions.some((each) =>
    rows.every((row) => row.number === undefined || each.keepsBlanks(row.whole)),
  );
  const wrapping = findWrapping(rows);

  const lines: SourceLine[] = [];
  const mistyped: SourceLine[] = [];
  const wrapped: number[] = [];
  const skipped = assemble(rows, wrapping, asListed, (draft) => {
    const { first, last } = draft;
    const row = first.position;
    const traced = cleaner.line(draft.finish(keepsBlanks), draft.prefix.length, row);
    const lineAfter = (start: string, number: number): SourceLine => {
      // Most lines are their row as it stands, and share its strings.
      const text = traced === first.traced && start === first.prefix ? first.text : traced.text.slice(start.length);
      const prefix = start.includes('\t') ? start.replaceAll('\t', ' ') : start;
      const places = placesOf(traced, row, prefix.length, fileRows);
      const checksum = checksums?.get(row - 1);
      return places || checksum ? { number, text, prefix, row, places, checksum } : { number, text, prefix, row };
    };
    if (draft.isMistyped) mistyped.push(lineAfter(draft.prefix, draft.number));
    if (first.number !== undefined) lines.push(lineAfter(first.prefix, first.number));
    if (last !== first) wrapped.push(draft.number);
    traces?.set(row, traced);
  });
  refuseUnnumbered(rows, lines);

  if (wrapped.length > 0) notes.push(`Joined the wrapped rows of ${named('line', wrapped)}.`);
  if (checksums?.size) notes.push("Left out the magazine's checksum beside each line.");
  notes.push(...skipNotes(skipped), ...cleaner.notes, ...repeatNotes(lines));
  return { listing: { lines, tokenised: false, notes, layout, mistyped }, wrapping, isHtml: plainRows !== textRows };
}

/** `bytes` is the file that the text was decoded from. */
export function readText(text: string, conventions: readonly Conventions[] = [], bytes?: Uint8Array): Listing {
  return { ...traceText(text, conventions).listing, source: { text, bytes } };
}

/** The lines of a text that was just written. One that is refused has none. */
export function linesIn(text: string, conventions: readonly Conventions[]): readonly SourceLine[] {
  return catching(
    () => readText(text, conventions).lines,
    () => [],
  );
}

/** A sentence on each of the first mistyped rows, for a command that goes on without them. */
export function mistypedNotes({ mistyped = [] }: Listing): string[] {
  const notes = mistyped.slice(0, MOST_NAMED).map(({ row, prefix, text, number }) => {
    const fate = /^\s*\d/.test(prefix) ? `counts as line ${Number.parseInt(prefix, 10)}` : 'is left out';
    return `Row ${row} ("${excerpt(prefix + text)}") ${fate}, but looks like line ${number} mistyped.`;
  });
  const others = mistyped.slice(MOST_NAMED).map(({ row }) => row);
  return others.length > 0 ? [...notes, `The same goes for ${named('row', others)}.`] : notes;
}
