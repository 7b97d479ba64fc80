import { excerpt, LIMITS, ListingError } from './listing.ts';
import { type Draft, type Place, placeAfterSkipping, type Role, roleOf } from './roles.ts';
import type { Row } from './rows.ts';
import { contextAfter } from './shape.ts';
import { concat, endOf, slice, standIn, type Traced } from './traced.ts';
import { findWrapping, rejoin, type Wrapping } from './wrap.ts';

// Gathers rows into lines.

/** A line with all its rows, before its characters are cleaned. */
export interface Gathered {
  readonly number: number;
  readonly prefix: string;
  readonly first: Row;
  /** The prefix and the text. */
  readonly traced: Traced;
  readonly isJoined: boolean;
  readonly isMistyped: boolean;
}

interface Assembly {
  readonly lines: Gathered[];
  readonly skipped: Row[];
  readonly wrapping: Wrapping;
}

/** The start of what the last row gave, with the prefix if it is the first row too. Blanks may have been added. */
function traceTail({ first, last, tail }: Draft, kept: string): Traced {
  const from = last.whole.length - tail.length;
  const length = tail.startsWith(kept) ? kept.length : Math.min(tail.length, kept.trimEnd().length);
  const own = slice(last.traced, last === first ? 0 : from, from + length);
  if (length === kept.length) return own;
  return concat([own, standIn(kept.slice(length), endOf(last.traced, from + length - 1))]);
}

function extend(draft: Draft, row: Row, wrapping: Wrapping): void {
  const [tail, rest] = rejoin(draft.tail, draft.context, draft.last, row, wrapping);
  draft.settled.push(traceTail(draft, tail));
  draft.tail = rest;
  draft.last = row;
  draft.context = contextAfter(rest, draft.context);
}

function begin(row: Row, isMistyped: boolean): Draft {
  const { number = 0, prefix } = (isMistyped && row.mistyped) || row;
  if (number >= 10 ** LIMITS.lineDigits) {
    const cause = `${excerpt(prefix)} is too big for a line number, which may have ${LIMITS.lineDigits} digits`;
    throw new ListingError(`row ${row.position}: ${cause}`);
  }
  const tail = row.whole.slice(prefix.length);
  return { number, prefix, isMistyped, first: row, last: row, settled: [], tail, context: contextAfter(tail, 'code') };
}

function finish(draft: Draft, keepsBlanks: boolean): Gathered {
  const { number, prefix, isMistyped, first, last, settled, tail, context } = draft;
  const traced = concat([...settled, traceTail(draft, keepsBlanks || context === 'string' ? tail : tail.trimEnd())]);
  if (traced.text.length > LIMITS.lineLength) {
    const cause = `it is too long, with ${traced.text.length} characters; the limit is ${LIMITS.lineLength}`;
    throw new ListingError(`line ${number} (row ${first.position}): ${cause}`);
  }
  return { number, prefix, first, traced, isJoined: last !== first, isMistyped };
}

/** With `asListed`, every row that starts with a number is a line. */
export function assemble(rows: readonly Row[], asListed: boolean, keepsBlanks: boolean): Assembly {
  const assembly: Assembly = { lines: [], skipped: [], wrapping: findWrapping(rows) };
  const { lines, skipped, wrapping } = assembly;
  let draft: Draft | undefined;
  let place: Place = 'listing';
  let afterComment = false;
  for (const row of rows) {
    const role: Role =
      asListed && row.number !== undefined ? 'line' : roleOf(row, draft, place, afterComment, wrapping);
    place = role === 'skip' ? placeAfterSkipping(row, place) : 'listing';
    afterComment = role === 'skip' && row.isComment;
    if (role === 'skip') skipped.push(row);
    else if (role === 'rest' && draft) extend(draft, row, wrapping);
    else {
      if (draft) lines.push(finish(draft, keepsBlanks));
      draft = begin(row, role === 'mistyped');
    }
  }
  if (draft) lines.push(finish(draft, keepsBlanks));
  return assembly;
}
