import { excerpt, LIMITS, ListingError, type SourceLine } from './listing.ts';
import type { Row } from './rows.ts';
import {
  type Context,
  contextAfter,
  dangles,
  hasCode,
  invitesMore,
  isChatter,
  isProse,
  isSequel,
  splitsKeyword,
  startsWithCommand,
} from './shape.ts';
import { findWrapping, indentOf, rejoin, type Wrapping } from './wrap.ts';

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

interface Assembly {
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

/** Whether a row starts to the right of the line's number. */
function isIndented(row: Row, draft: Draft): boolean {
  return indentOf(row) >= draft.first.prefix.trimEnd().length;
}

/** Whether a row that starts with digits is the rest of the line above. */
function numberedRowGoesOn(row: Row, draft: Draft, isCut: boolean): boolean {
  const inOrder = isInOrder(row, draft.number);
  // Unlike a comma, these cannot end a line.
  const lacksNumber = needsMore(draft) && /(?:THEN|TO|SUB|[=(])$/i.test(draft.tail.trimEnd().slice(-4));
  if (row.isStatement) return !inOrder && (lacksNumber || isCut);
  const isOpen = isCut || needsMore(draft);
  if (isOpen && !inOrder) return true;
  if (isIndented(row, draft) && (isOpen || draft.context !== 'code')) return true;
  if (row.text.trim() === '') return lacksNumber;
  if (draft.context === 'string' && /^[^"”]*["”] *(?:[;,:\\+)]|THEN|$)/i.test(row.text)) return true;
  const touchesNumber = /\d$/.test(row.prefix);
  if (inOrder) return isOpen && isSequel(row.text) && (touchesNumber || lacksNumber);
  return draft.context === 'code' ? touchesNumber && /^[,;)]/.test(row.text) : row.isEnclosed && !hasCode(row.text);
}

function unnumberedRowGoesOn(row: Row, draft: Draft, isCut: boolean): boolean {
  const { tail, context } = draft;
  const text = row.text.trimEnd();
  const isOpen = isCut || needsMore(draft);
  if (isChatter(text)) return isOpen && row.isEnclosed;
  if (context === 'string') return isCut || row.isEnclosed || /["”]/.test(text);
  if (context === 'remark') return isCut || row.isEnclosed || isIndented(row, draft);
  const isData = /^DATA/i.test(draft.first.text);
  if (isProse(text) && !isData) return isOpen && (row.isEnclosed || !/[a-z]/.test(text));
  if (isOpen || isSequel(text) || splitsKeyword(tail, text)) return true;
  if (row.isEnclosed) return /[\w"&?]/.test(text);
  // Below the last line, what may be the program's output is left out.
  const isCode = row.isStatement || hasCode(text) || text.length <= 3;
  return isCode && (isIndented(row, draft) || invitesMore(tail) || /^["($%]/.test(text));
}

/** Whether a numbered row that reads as no statement, and has no line just above, is a line all the same. */
function isFaultyLine(row: Row, previous: Draft | undefined, afterProse: boolean): boolean {
  const { text, number = 0, nextNumber } = row;
  if (!isInOrder(row, previous?.number ?? -1)) return !afterProse && previous !== undefined && hasCode(text);
  if ((row.isStatement || startsWithCommand(text)) && (!afterProse || row.isEnclosed)) return true;
  if (isProse(text)) return previous !== undefined && row.isEnclosed && !afterProse && !/[a-z]/.test(text);
  if (previous) {
    return row.isEnclosed || (!afterProse && (nextNumber !== undefined || !/\s|^$/.test(text) || hasCode(text)));
  }
  const standsApart = /\s$/.test(row.prefix);
  if (nextNumber === undefined) return !afterProse && (standsApart || hasCode(text));
  // A title may start with a number too: 3D PLOT, 23 MATCHES.
  return hasCode(text) || (row.isEnclosed && standsApart && (number % 10 === 0 || nextNumber - number <= 10));
}

function extend(draft: Draft, row: Row, wrapping: Wrapping): void {
  const [tail, rest] = rejoin(draft.tail, draft.context, draft.last, row, wrapping);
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

/** What the row above belonged to. A sample run lasts from RUN to the next prompt or command. */
type Place = 'listing' | 'prose' | 'run';

function roleOf(row: Row, draft: Draft | undefined, place: Place, { column }: Wrapping): Role {
  const { text } = row;
  if (row.isMarkdown) return 'skip';
  if (draft && place === 'listing' && row.isAdjacent) {
    const isCut = draft.last.whole.length === column;
    if (row.number === undefined) return unnumberedRowGoesOn(row, draft, isCut) ? 'rest' : 'skip';
    if (numberedRowGoesOn(row, draft, isCut)) return 'rest';
    const isLast = !row.isStatement && !row.isEnclosed && !startsWithCommand(text);
    return isLast && /[a-z]/.test(text) && isProse(text) ? 'skip' : 'line';
  }
  if (row.number === undefined || (place === 'run' && draft && row.number <= draft.number)) return 'skip';
  const isClear = place === 'listing' || startsWithCommand(text) || hasCode(text) || /^REM|^[!']|[\d:]/.test(text);
  return (row.isStatement && isClear) || isFaultyLine(row, draft, place !== 'listing') ? 'line' : 'skip';
}

function placeAfterSkipping(row: Row, place: Place): Place {
  if (row.isMarkdown) return 'prose';
  if (isChatter(row.text.trimEnd())) return /RUN/i.test(row.text) ? 'run' : 'prose';
  return place === 'run' ? place : 'prose';
}

/** With `asListed`, every row that starts with a number is a line. */
export function assemble(rows: readonly Row[], asListed: boolean): Assembly {
  const assembly: Assembly = { lines: [], joined: [], skipped: [] };
  const wrapping = findWrapping(rows);
  let draft: Draft | undefined;
  let place: Place = 'listing';
  const close = (): void => {
    if (!draft) return;
    const line = finish(draft);
    assembly.lines.push(line);
    if (draft.last !== draft.first) assembly.joined.push(line);
  };
  for (const row of rows) {
    const role: Role = asListed && row.number !== undefined ? 'line' : roleOf(row, draft, place, wrapping);
    place = role === 'skip' ? placeAfterSkipping(row, place) : 'listing';
    if (role === 'line' && row.number !== undefined) {
      close();
      draft = begin(row, row.number);
    } else if (role === 'rest' && draft) {
      extend(draft, row, wrapping);
    } else {
      assembly.skipped.push(row);
    }
  }
  close();
  return assembly;
}
