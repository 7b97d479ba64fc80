import { isLayoutRow } from './layout.ts';
import { isStatement } from './shape.ts';

/** A row of the file that is not blank. */
export interface Row {
  /** From 1. */
  readonly position: number;
  readonly whole: string;
  /** Indentation, and any number with the blanks after it. */
  readonly prefix: string;
  readonly text: string;
  readonly number: number | undefined;
  /** Whether its text reads as a statement. */
  readonly isStatement: boolean;
  readonly blanksAbove: number;
  /** A Markdown fence, or the prose around a fenced listing. */
  isMarkdown: boolean;
  /** The number of the next numbered statement below. */
  nextNumber: number | undefined;
  /** Whether such a statement follows in the same paragraph. */
  isEnclosed: boolean;
}

const FENCE = /^(?:```|~~~)/;

export function isNumberedStatement(row: Row): boolean {
  return row.number !== undefined && row.isStatement;
}

function parseRow(whole: string, position: number, blanksAbove: number): Row {
  // A prompt or a quotation mark of e-mail may stand before the number.
  const [prompted] = /^[ \t]*[>\]][ \t]*\d+[ \t]*/.exec(whole) ?? [];
  const hasPrompt = prompted !== undefined && isStatement(whole.slice(prompted.length));
  const [prefix = '', digits] = /^[ \t]*(?:(\d+)[ \t]*)?/.exec(hasPrompt ? whole.replace(/[>\]]/, ' ') : whole) ?? [];
  const text = whole.slice(prefix.length);
  return {
    position,
    whole,
    prefix,
    text,
    number: digits === undefined ? undefined : Number(digits),
    isStatement: isStatement(text),
    blanksAbove,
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

export interface Page {
  readonly rows: readonly Row[];
  /** The blank rows that part all rows, in a listing with double spacing. */
  readonly spacing: number;
  /** The width at which rows were cut, even inside a word; infinite if they were not. */
  readonly column: number;
  /** The blanks put before the rest of a row that was cut. */
  readonly hangingIndent: number;
}

const SCREEN_WIDTHS = [22, 32, 40, 64, 72, 80];

function least(values: readonly number[]): number {
  return values.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
}

/** Rows were cut at a column if those that go on reach the same width, and no statement is wider. */
function findColumn(rows: readonly Row[], spacing: number): Pick<Page, 'column' | 'hangingIndent'> {
  const width = rows.reduce((most, row) => (isNumberedStatement(row) ? Math.max(most, row.whole.length) : most), 0);
  const goOn = rows.flatMap((row, i) => {
    const below = rows[i + 1];
    const isWrapped = isNumberedStatement(row) && below && !isNumberedStatement(below) && below.blanksAbove <= spacing;
    return isWrapped && (below.number === undefined || row.whole.length === width) ? [{ row, below }] : [];
  });
  const cut = goOn.filter(({ row }) => row.whole.length === width);
  const isCut = cut.length * 3 >= goOn.length * 2 && cut.length >= (SCREEN_WIDTHS.includes(width) ? 1 : 2);
  if (!isCut || width < 20) return { column: Number.POSITIVE_INFINITY, hangingIndent: 0 };
  return { column: width, hangingIndent: least(cut.map(({ below }) => below.whole.search(/\S/))) };
}

/** Gathers what can be known about each row before deciding which rows are lines. */
export function survey(texts: readonly string[]): Page {
  const rows: Row[] = [];
  let blanksAbove = 0;
  for (const [index, text] of texts.entries()) {
    const isBlank = text.trim() === '' || isLayoutRow(text);
    if (!isBlank) rows.push(parseRow(text, index + 1, blanksAbove));
    blanksAbove = isBlank ? blanksAbove + 1 : 0;
  }
  markProseAroundFences(rows);
  const gaps = rows.filter(isNumberedStatement).map((row) => row.blanksAbove);
  const spacing = gaps.length > 2 ? least(gaps.slice(1)) : 0;
  for (let i = rows.length - 2; i >= 0; i--) {
    const below = rows[i + 1];
    const isLine = isNumberedStatement(below) && !below.isMarkdown;
    rows[i].nextNumber = isLine ? below.number : below.nextNumber;
    rows[i].isEnclosed = below.blanksAbove <= spacing && !below.isMarkdown && (isLine || below.isEnclosed);
  }
  return { rows, spacing, ...findColumn(rows, spacing) };
}
