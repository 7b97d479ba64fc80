import type { Conventions } from './conventions.ts';
import { editBytes } from './encoding.ts';
import { lineEdits } from './line-edits.ts';
import { type Layout, type Listing, type SourceLine, typedIn } from './listing.ts';
import { type Plan, planFor } from './plan.ts';
import { linesIn, type Reading, type Traces, traceText } from './read-text.ts';
import { applyEdits, startOf, type TextEdit, type Traced } from './traced.ts';
import { rowOf } from './written-number.ts';

// Writes changed lines back into the text that they came from, and leaves all else as it is.

export interface Rewritten {
  readonly text: string;
  /** In the file's own encoding. */
  readonly bytes: Uint8Array;
  /** Ranges of the original text, in order. A listing that came from no text has none. */
  readonly edits: readonly TextEdit[];
  /** Sentences on what could not be kept. */
  readonly notes: readonly string[];
}

/** Which wrapped lines are laid out afresh: none, the changed ones, or all and each in one row. They are tried in turn. */
const REFLOWS = ['none', 'changed', 'all'] as const;
type Reflow = (typeof REFLOWS)[number];

/** What may stand before a line in its row and after it, a checksum included. */
const ROW_START = /(?:[A-Z]{2} +|[•·] *)$/;
const ROW_END = /((?:[ \t]+[A-P]{2})?[ \t]*)(<br ?\/?>)?(\r{0,2}\n(?:\r(?![\r\n]))?|\r)?/iy;

/** The rows of a line, as offsets in the file. */
interface Rows {
  readonly start: number;
  /** Before the line break, and after it. */
  readonly end: number;
  readonly next: number;
  /** What parts them from a row that is added. */
  readonly lineBreak: string;
}

function rowsAround(source: string, start: number, end: number, usualBreak: string): Rows {
  const before = ROW_START.exec(source.slice(Math.max(0, start - 12), start))?.[0] ?? '';
  ROW_END.lastIndex = end;
  const [all, after, tag = '', newline = ''] = ROW_END.exec(source) as string[];
  return {
    start: start - before.length,
    end: end + after.length,
    next: end + all.length,
    lineBreak: tag + newline || usualBreak,
  };
}

function editsFor(
  source: string,
  { wrapping, isHtml }: Reading,
  traces: Traces,
  plan: Plan,
  reflow: Reflow,
): TextEdit[] {
  const { column, indent } = wrapping;
  const usualBreak = /\r{0,2}\n|\r/.exec(source)?.[0] ?? '\n';
  const escaped = (text: string): string =>
    isHtml ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;
  const edits: TextEdit[] = [];
  for (const { original, successor, isMended, before, after } of plan.slots) {
    const traced = traces.get(original.row) as Traced;
    const [start, end] = [traced.start, startOf(traced, traced.text.length)];
    const rows = rowsAround(source, start, end, usualBreak);
    const laidOut = (text: string): string => {
      if (reflow === 'all' || text.length <= column) return escaped(text);
      const rest = text.slice(column).match(new RegExp(`.{1,${Math.max(1, column - indent)}}`, 'g')) ?? [];
      return [text.slice(0, column), ...rest].map(escaped).join(rows.lineBreak + ' '.repeat(indent));
    };
    const insert = (at: number, text: string): number => edits.push({ start: at, end: at, text });
    if (before.length > 0) insert(rows.start, before.map((line) => laidOut(rowOf(line)) + rows.lineBreak).join(''));
    if (!successor) {
      edits.push({ start: rows.start, end: rows.next, text: '' });
      continue;
    }
    const keepsPrefix = successor.number === original.number && !isMended && !/^\d/.test(successor.text);
    const oldPrefix = traced.text.slice(0, original.prefix.length);
    const text = (keepsPrefix ? oldPrefix : prefixFor(successor, original, oldPrefix)) + successor.text;
    const isChanged = isMended || successor.number !== original.number || successor.text !== original.text;
    const isWrapped = /[\r\n]/.test(source.slice(start, end)) || text.length > column;
    if (isWrapped && (reflow === 'all' || (reflow === 'changed' && isChanged))) {
      edits.push({ start, end, text: laidOut(text) });
    } else if (isChanged) {
      for (const edit of lineEdits(traced, text)) edits.push({ ...edit, text: escaped(edit.text) });
    }
    if (after.length > 0) insert(rows.end, after.map((line) => rows.lineBreak + laidOut(rowOf(line))).join(''));
  }
  return edits.filter(({ start }, at) => at === 0 || start >= edits[at - 1].end);
}

/** The new number, amid the blanks that stood around the old one. Numbers that were padded to a width keep it. */
function prefixFor({ number, text }: SourceLine, original: SourceLine, oldPrefix: string): string {
  const [, front, written, gap] = /^([ \t]*(?:[>\]\\][ \t]*)?)(.*?)([ \t]*)$/.exec(oldPrefix) as string[];
  const digits = /^0\d/.test(written) ? String(number).padStart(written.length, '0') : String(number);
  const needsGap = /^\d/.test(text) || (text !== original.text && original.text.endsWith(` ${text}`));
  return front + digits + (gap || (needsGap ? ' ' : ''));
}

/** The numbers of the lines that would not be read back as they are meant. */
function misread(text: string, wanted: readonly SourceLine[], conventions: readonly Conventions[]): number[] {
  const texts = new Map(typedIn(linesIn(text, conventions)).map((line) => [line.number, line.text.trimEnd()]));
  const wrong = wanted.filter(({ number, text }) => texts.get(number) !== text.trim());
  for (const { number } of wanted) texts.delete(number);
  return [...wrong.map(({ number }) => number), ...texts.keys()];
}

/**
 * The file with these as its lines. A line takes the place of the one that was read from its `row`, be that a mistyped
 * row, or else of the one with its number. Other lines are inserted, and those left out are deleted.
 */
export function rewriteSource(
  source: NonNullable<Listing['source']>,
  lines: readonly SourceLine[],
  layout: Layout | undefined,
  conventions: readonly Conventions[],
): Rewritten {
  const traces: Traces = new Map();
  const reading = traceText(source.text, conventions, traces);
  const plan = planFor(reading.listing, lines);
  const layoutEdits = conventions.flatMap(({ editLayout }) => editLayout(source.text, reading.listing.layout, layout));
  let best: { edits: TextEdit[]; text: string; wrong: number[] } | undefined;
  for (const reflow of REFLOWS) {
    const edits = [...editsFor(source.text, reading, traces, plan, reflow), ...layoutEdits];
    edits.sort((a, b) => a.start - b.start);
    const text = applyEdits(source.text, edits);
    const wrong = edits.length > 0 ? misread(text, typedIn(lines), conventions) : [];
    if (!best || wrong.length < best.wrong.length) best = { edits, text, wrong };
    if (wrong.length === 0) break;
  }
  const { edits, text, wrong } = best as NonNullable<typeof best>;
  const bytes = source.bytes ? editBytes(source.bytes, edits) : new TextEncoder().encode(text);
  const isInDoubt = wrong.length > 0 && lines.length > 0;
  const notes = isInDoubt ? [`Line ${wrong[0]} will not read back as it is meant: look at the rows around it.`] : [];
  for (const { row, number } of plan.lost) notes.push(`Left out row ${row}, which a later line ${number} replaced.`);
  return { text, bytes, edits, notes };
}
