import type { Conventions } from './conventions.ts';
import { editBytes } from './encoding.ts';
import { lineEdits } from './line-edits.ts';
import { catching, heldLines, type Listing, type SourceLine, typedIn } from './listing.ts';
import { type Plan, planFor } from './plan.ts';
import { type Reading, readText, traceText } from './read-text.ts';
import { applyEdits, endOf, startOf, type TextEdit, type Traced } from './traced.ts';
import { rowOf, writeListing } from './write.ts';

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

/**
 * Whether to lay a wrapped line out afresh: never, if it has changed, or always and then in one row. The first that
 * reads back is taken.
 */
const REFLOWS = ['never', 'changed', 'always'] as const;
type Reflow = (typeof REFLOWS)[number];

/** What may stand before a line in its row and after it, a checksum included. */
const ROW_START = /(?:[A-Z]{2} +|[•·] *)$/;
const ROW_END = /(?:[ \t]+[A-P]{2})?[ \t]*(<br ?\/?>)?(\r{0,2}\n(?:\r(?![\r\n]))?|\r)?/iy;

function editsFor(
  source: string,
  reading: Reading & { traces: Map<number, Traced> },
  plan: Plan,
  reflow: Reflow,
): TextEdit[] {
  const { originals, successors, insertions } = plan;
  const { listing, traces, wrapping, isHtml } = reading;
  const lineEnd = /\r{0,2}\n|\r/.exec(source)?.[0] ?? '\n';
  const escaped = (text: string): string =>
    isHtml ? text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;') : text;
  const mistyped = new Set(listing.mistyped?.map(({ row }) => row));
  const edits: TextEdit[] = [];
  for (const [index, [row, original]] of [...originals].sort(([a], [b]) => a - b).entries()) {
    const traced = traces.get(row) as Traced;
    const [start, end] = [startOf(traced, 0), endOf(traced, traced.text.length - 1)];
    const rowStart = start - (ROW_START.exec(source.slice(Math.max(0, start - 12), start))?.[0].length ?? 0);
    ROW_END.lastIndex = end;
    const [rowEnd = '', tag = '', newline] = ROW_END.exec(source) ?? [];
    const separator = tag + (newline ?? (tag ? '' : lineEnd));
    const laidOut = (text: string): string => {
      const { column, indent } = wrapping;
      if (reflow === 'always' || text.length <= column) return escaped(text);
      const rest = text.slice(column).match(new RegExp(`.{1,${Math.max(1, column - indent)}}`, 'g')) ?? [];
      return [text.slice(0, column), ...rest].map(escaped).join(separator + ' '.repeat(indent));
    };
    const added = (after: number): string[] => insertions.get(after)?.map((line) => laidOut(rowOf(line))) ?? [];
    if (index === 0 && insertions.has(0))
      edits.push({ start: rowStart, end: rowStart, text: added(0).join(separator) + separator });
    const line = successors.get(row);
    if (!line) {
      edits.push({ start: rowStart, end: end + rowEnd.length, text: '' });
      continue;
    }
    const isSame = line === original || (line.number === original.number && line.text === original.text);
    const isMended = mistyped.has(row) && line !== original && (!isSame || !listing.lines.includes(original));
    const keepsPrefix = line.number === original.number && !isMended && !/^\d/.test(line.text);
    const prefix = keepsPrefix ? traced.text.slice(0, original.prefix.length) : prefixFor(line, original, traced);
    const isWrapped = /[\r\n]/.test(source.slice(start, end)) || prefix.length + line.text.length > wrapping.column;
    if (isWrapped && (reflow === 'always' || (reflow === 'changed' && (!isSame || isMended)))) {
      edits.push({ start, end, text: laidOut(prefix + line.text) });
    } else if (!isSame || isMended) {
      for (const edit of lineEdits(traced, prefix + line.text)) edits.push({ ...edit, text: escaped(edit.text) });
    }
    const last = end + rowEnd.length - tag.length - (newline?.length ?? 0);
    if (insertions.has(row)) edits.push({ start: last, end: last, text: separator + added(row).join(separator) });
  }
  return edits.filter(({ start }, at) => at === 0 || start >= edits[at - 1].end);
}

/** The new number, amid the blanks that stood around the old one. Numbers that were padded to a width keep it. */
function prefixFor({ number, text }: SourceLine, original: SourceLine, traced: Traced): string {
  const [, front, written, gap] = /^([ \t]*(?:[>\]\\][ \t]*)?)(.*?)([ \t]*)$/.exec(
    traced.text.slice(0, original.prefix.length),
  ) as string[];
  const digits = /^0\d/.test(written) ? String(number).padStart(written.length, '0') : String(number);
  const needsGap = /^\d/.test(text) || (text !== original.text && original.text.endsWith(` ${text}`));
  return front + digits + (gap || (needsGap ? ' ' : ''));
}

/** The numbers of the lines that would not be read back as they are meant. */
function misread(text: string, wanted: readonly SourceLine[], conventions: readonly Conventions[]): number[] {
  const read = catching(
    () => typedIn(readText(text, conventions).lines),
    () => [],
  );
  const texts = new Map(read.map((line) => [line.number, line.text.trimEnd()]));
  const wrong = wanted.filter(({ number, text }) => texts.get(number) !== text.trim());
  for (const { number } of wanted) texts.delete(number);
  return [...wrong.map(({ number }) => number), ...texts.keys()];
}

/**
 * The file of a listing with these as its lines. A line takes the place of the one that was read from its `row`, be
 * that a mistyped row, or else of the one with its number. Other lines are inserted, and those left out are deleted.
 */
export function rewriteListing(
  { source, layout }: Listing,
  lines: readonly SourceLine[],
  conventions: readonly Conventions[],
): Rewritten {
  if (!source) {
    const text = writeListing(heldLines({ lines, layout }), layout, conventions);
    return { text, bytes: new TextEncoder().encode(text), edits: [], notes: [] };
  }
  const traces = new Map<number, Traced>();
  const reading = { ...traceText(source.text, conventions, traces), traces };
  const plan = planFor(reading.listing, lines);
  const layoutEdits = conventions.flatMap(({ editLayout }) => editLayout(source.text, reading.listing.layout, layout));
  let best: { edits: TextEdit[]; text: string; wrong: number[] } | undefined;
  for (const reflow of REFLOWS) {
    const edits = [...editsFor(source.text, reading, plan, reflow), ...layoutEdits];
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
