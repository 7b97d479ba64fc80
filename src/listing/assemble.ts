import { excerpt, LIMITS, ListingError, type SourceLine } from './listing.ts';
import type { Page, Row } from './rows.ts';
import { type Context, contextAfter, dangles, hasCode, isChatter, isKeyword, isProse, isSequel } from './shape.ts';

// Decides for each row whether it starts a line, goes on with the line above, or is no part of the listing.

/** A line whose rows are still being gathered. */
interface Draft {
  readonly number: number;
  readonly first: Row;
  last: Row;
  /** What the rows before the last one gave. */
  settled: string;
  /** What the last row gave. */
  tail: string;
  context: Context;
}

export interface Assembly {
  readonly lines: SourceLine[];
  /** The lines that took more than one row. */
  readonly joined: SourceLine[];
  readonly skipped: Row[];
}

/** Whether a row's number lies between those of its neighbours. */
function isInOrder(row: Row, previous: number): boolean {
  const { number = -1, nextNumber = Number.POSITIVE_INFINITY } = row;
  return number > previous && (number < nextNumber || nextNumber <= previous);
}

function needsMore(draft: Draft): boolean {
  return draft.context === 'code' && dangles(draft.tail);
}

/** Whether a row that starts with digits is the rest of the line above. */
function numberedRowGoesOn(row: Row, draft: Draft, isCut: boolean): boolean {
  const inOrder = isInOrder(row, draft.number);
  const closesString = draft.context === 'string' && /^[^"”]*["”] *(?:[;,:\\+)]|THEN|$)/i.test(row.text);
  // PRINT and DATA may end in a comma, and an unknown statement in anything.
  const lacksNumber = needsMore(draft) && /(?:THEN|TO|SUB|[=(])$/i.test(draft.tail.trimEnd().slice(-4));
  if (row.isStatement) return !inOrder && (lacksNumber || (isCut && closesString && !/^PRI/i.test(row.text)));
  if (row.text.trim() === '') return lacksNumber || ((isCut || needsMore(draft)) && !inOrder);
  const isOpen = isCut || needsMore(draft);
  if (inOrder) return closesString || (isOpen && isSequel(row.text) && (/\d$/.test(row.prefix) || lacksNumber));
  if (isOpen || closesString) return true;
  return draft.context === 'code'
    ? /\d$/.test(row.prefix) && /^[,;)]/.test(row.text)
    : row.isEnclosed && !hasCode(row.text);
}

function unnumberedRowGoesOn(row: Row, draft: Draft, isCut: boolean): boolean {
  const text = row.text.trimEnd();
  if (isChatter(text)) return needsMore(draft) && !/^READY/i.test(text) && row.isEnclosed;
  if (isCut || needsMore(draft)) return true;
  if (draft.context === 'string') return row.isEnclosed || /["”]/.test(text);
  if (draft.context === 'remark') return row.isEnclosed || row.prefix.length > draft.first.whole.search(/\S/);
  if (isProse(text) && !/^DATA/i.test(draft.first.text)) return false;
  if (isSequel(text) || row.isStatement) return true;
  if (/^(?:END|STOP)$/i.test(draft.tail.trim())) return false;
  return row.isEnclosed ? /\w|"/.test(text) : hasCode(text);
}

/** Whether a numbered row that reads as no statement, and has no line just above, is a line all the same. */
function isFaultyLine(row: Row, previous: Draft | undefined, afterProse: boolean): boolean {
  if (!isInOrder(row, previous?.number ?? -1)) return !afterProse && previous !== undefined && hasCode(row.text);
  if (isProse(row.text)) return row.isEnclosed && !afterProse && !/[a-z]/.test(row.text);
  if (row.isEnclosed) return true;
  if (!previous) return row.nextNumber === undefined ? !afterProse && /\s$/.test(row.prefix) : hasCode(row.text);
  return !afterProse && (row.nextNumber !== undefined || hasCode(row.text) || /^[A-Z]+\s*$/i.test(row.text));
}

/** Adds a row to a line, with the blank that the break between them stood for, if any. */
function extend(draft: Draft, row: Row, { column, hangingIndent }: Page): void {
  let { tail } = draft;
  let rest = row.whole.trimStart();
  const missing = column - draft.last.whole.length;
  if (missing <= 2) {
    // A row that falls just short of the column has lost the blanks at its end.
    tail += ' '.repeat(Math.max(0, missing));
    rest = row.whole.slice(Math.min(hangingIndent, row.whole.length - rest.length));
  } else if (draft.context === 'code') {
    tail = tail.trimEnd();
    // Later DEC systems mark a row that goes on with an ampersand, which elsewhere means PRINT.
    if (/[ \t]&$/.test(tail) && (row.isStatement || /^\\/.test(rest))) tail = tail.slice(0, -1).trimEnd();
    const [before, after] = [/[A-Z]*$/i.exec(tail.slice(-10))?.[0] ?? '', /^[A-Z]*/i.exec(rest)?.[0] ?? ''];
    const splitsWord = before !== '' && after !== '' && isKeyword(before + after);
    const splitsNumber = /\d$/.test(tail) && /^\d/.test(rest);
    const splitsOperator = /[(<>=]$/.test(tail) || /^[$%(),;]/.test(rest);
    if (!splitsWord && !splitsNumber && !splitsOperator) tail += ' ';
  } else if (!tail.endsWith(' ')) {
    tail += ' ';
  }
  draft.settled += tail;
  draft.tail = rest;
  draft.last = row;
  draft.context = contextAfter(rest, draft.context);
}

function begin(row: Row, number: number): Draft {
  if (number >= 10 ** LIMITS.lineDigits) {
    const cause = `${excerpt(row.prefix)} is too big for a line number, which may have ${LIMITS.lineDigits} digits`;
    throw new ListingError(`row ${row.position}: ${cause}`);
  }
  return { number, first: row, last: row, settled: '', tail: row.text, context: contextAfter(row.text, 'code') };
}

function finish({ number, first, settled, tail, context }: Draft): SourceLine {
  const text = settled + (context === 'string' ? tail : tail.trimEnd());
  const length = first.prefix.length + text.length;
  if (length > LIMITS.lineLength) {
    const cause = `it is too long, with ${length} characters; the limit is ${LIMITS.lineLength}`;
    throw new ListingError(`line ${number} (row ${first.position}): ${cause}`);
  }
  return { number, text, prefix: first.prefix.replaceAll('\t', ' '), row: first.position };
}

type Role = 'line' | 'rest' | 'skip';

function roleOf(row: Row, draft: Draft | undefined, afterProse: boolean, page: Page): Role {
  if (row.isMarkdown) return 'skip';
  if (draft && !afterProse && row.blanksAbove <= page.spacing) {
    const isCut = draft.last.whole.length === page.column;
    if (row.number === undefined) return unnumberedRowGoesOn(row, draft, isCut) ? 'rest' : 'skip';
    if (numberedRowGoesOn(row, draft, isCut)) return 'rest';
    const isSentence = !row.isStatement && !row.isEnclosed && /[a-z]/.test(row.text) && isProse(row.text);
    return isSentence ? 'skip' : 'line';
  }
  if (row.number === undefined) return 'skip';
  return row.isStatement || isFaultyLine(row, draft, afterProse) ? 'line' : 'skip';
}

/** With `asListed`, every row that starts with a number is a line. */
export function assemble(page: Page, asListed: boolean): Assembly {
  const assembly: Assembly = { lines: [], joined: [], skipped: [] };
  let draft: Draft | undefined;
  let afterProse = false;
  const close = (): void => {
    if (!draft) return;
    const line = finish(draft);
    assembly.lines.push(line);
    if (draft.last !== draft.first) assembly.joined.push(line);
  };
  for (const row of page.rows) {
    const role: Role = asListed && row.number !== undefined ? 'line' : roleOf(row, draft, afterProse, page);
    afterProse = role === 'skip';
    if (role === 'line' && row.number !== undefined) {
      close();
      draft = begin(row, row.number);
    } else if (role === 'rest' && draft) {
      extend(draft, row, page);
    } else {
      assembly.skipped.push(row);
    }
  }
  close();
  return assembly;
}
