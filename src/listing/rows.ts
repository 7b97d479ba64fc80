import type { Conventions } from './conventions.ts';
import { ListingError } from './listing.ts';
import { type MistypedNumber, mistypedNumber } from './mistyped.ts';
import { isComment, isStatement } from './shape.ts';
import type { Traced } from './traced.ts';

/** A row of the file that is not blank. */
export interface Row {
  /** From 1. */
  readonly position: number;
  readonly traced: Traced;
  readonly whole: string;
  /** Indentation, and any number with the blanks after it. */
  readonly prefix: string;
  readonly text: string;
  readonly number: number | undefined;
  /** Whether its text reads as a statement. */
  readonly isStatement: boolean;
  readonly mistyped: MistypedNumber | undefined;
  /** Whether it has no number, and starts as a comment does. */
  readonly isComment: boolean;
  /** Whether it is in the same paragraph as the row above. */
  isAdjacent: boolean;
  /** A Markdown fence, or the prose around a fenced listing. */
  isMarkdown: boolean;
  /** The number of the next numbered statement below. */
  nextNumber: number | undefined;
  /** Whether such a statement follows in the same paragraph. */
  isEnclosed: boolean;
}

const MOST_ROWS = 1_000_000;
const PREFIX = /^[ \t]*(?:(\d+)[ \t]*)?/;
const FENCE = /^(?:```|~~~)/;

export function isNumberedStatement(row: Row): boolean {
  return row.number !== undefined && row.isStatement;
}

function matchPrefix(row: string): RegExpExecArray {
  const match = PREFIX.exec(row) as RegExpExecArray;
  // A prompt, e-mail's quotation mark or the line above's last backslash may stand before the number.
  if (match[1] || !/^[ \t]*[>\]\\][ \t]*\d/.test(row)) return match;
  const prompted = matchPrefix(row.replace(/[>\]\\]/, ' '));
  return isStatement(row.slice(prompted[0].length)) ? prompted : match;
}

function parseRow(traced: Traced, position: number): Row {
  const whole = traced.text;
  const { 0: prefix, 1: digits } = matchPrefix(whole);
  const text = whole.slice(prefix.length);
  const isSound = digits !== undefined && isStatement(text);
  const mistyped = isSound ? undefined : mistypedNumber(whole);
  return {
    position,
    traced,
    whole,
    prefix,
    text,
    number: digits === undefined ? undefined : Number(digits),
    isStatement: isSound || isStatement(text),
    mistyped,
    isComment: digits === undefined && !mistyped && isComment(text),
    isAdjacent: false,
    isMarkdown: digits === undefined && FENCE.test(text),
    nextNumber: undefined,
    isEnclosed: false,
  };
}

/** Where most statements are fenced, everything outside the fences is prose. */
function markProseAroundFences(rows: readonly Row[]): void {
  let isFenced = false;
  const unfenced = rows.filter((row) => {
    if (row.isMarkdown) isFenced = !isFenced;
    return !isFenced;
  });
  const count = (some: readonly Row[]): number => some.filter(isNumberedStatement).length;
  if (count(unfenced) * 2 < count(rows)) for (const row of unfenced) row.isMarkdown = true;
}

/** The rows that are not blank, with what can be known about each before deciding which are lines. */
export function survey(texts: readonly Traced[], conventions: readonly Conventions[]): Row[] {
  const rows: Row[] = [];
  for (let index = 0; index < texts.length; index++) {
    if (texts[index].text.trim() === '') continue;
    const row = parseRow(texts[index], index + 1);
    if (row.number !== undefined || !conventions.some(({ isDirective }) => isDirective(row.whole))) rows.push(row);
    if (rows.length > MOST_ROWS) throw new ListingError(`it has over ${MOST_ROWS} rows, too many for a listing`);
  }
  if (rows.some((row) => row.isMarkdown)) markProseAroundFences(rows);
  const distance = (i: number): number => rows[i].position - rows[i - 1].position;
  // Some listings have blank rows between all their lines.
  const gaps: number[] = [];
  for (let i = 1; i < rows.length; i++) if (isNumberedStatement(rows[i])) gaps.push(distance(i));
  const spacing = gaps.length > 1 ? gaps.reduce((least, gap) => Math.min(least, gap)) : 1;
  for (let i = rows.length - 1; i > 0; i--) {
    const above = rows[i - 1];
    const row = rows[i];
    const isLine = isNumberedStatement(row) && !row.isMarkdown;
    row.isAdjacent = distance(i) <= spacing && !row.isMarkdown;
    above.nextNumber = isLine ? row.number : row.nextNumber;
    above.isEnclosed = row.isAdjacent && (isLine || row.mistyped?.isCertain || row.isEnclosed);
  }
  return rows;
}
