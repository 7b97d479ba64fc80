import { Draft } from './draft.ts';
import type { Row } from './rows.ts';
import {
  hasCode,
  isContinuation,
  isPromptOrCommand,
  isProse,
  isStatement,
  mayTakeMore,
  splitsKeyword,
  startsWithCommand,
  startsWithMistypedCommand,
} from './shape.ts';
import { indentOf, type Wrapping } from './wrap.ts';

// Decides for each row whether it starts a line, goes on with the line above, or is no part of the listing.

type Role = 'line' | 'mistyped' | 'rest' | 'skip';

/** What the rows above belong to. A sample run lasts from RUN to the next prompt or command. */
type Section = 'listing' | 'prose' | 'run';

/** The rest of a string that a break has split, and what may follow its closing quote. */
const ENDS_STRING = /^[^"”]*["”] *(?:[;,:\\+)]|THEN|$)/i;

/** Whether a row's number lies between those of its neighbours. */
function isInOrder(row: Row, previous: number, number = row.number ?? -1): boolean {
  const { nextNumber = Number.POSITIVE_INFINITY } = row;
  return number > previous && (number < nextNumber || nextNumber <= previous);
}

/** Whether a row starts to the right of the line's number. */
function isIndented(row: Row, draft: Draft): boolean {
  return indentOf(row) >= draft.prefix.trimEnd().length;
}

/** Whether a row that starts with digits is the rest of the line above. */
function numberedRowGoesOn(row: Row, draft: Draft): boolean {
  const inOrder = isInOrder(row, draft.number);
  if (row.isStatement && inOrder) return false;
  const { isOpen } = draft;
  // Unlike a comma, these cannot end a line.
  const lacksNumber = draft.needsMore && /(?:THEN|TO|SUB|[=(])$/i.test(draft.tail.trimEnd().slice(-4));
  if (row.isStatement) return lacksNumber || draft.isCut;
  if (isOpen && !inOrder) return true;
  const fitsAsLine = inOrder && (hasCode(row.text) || indentOf(row) < draft.prefix.length);
  if (isIndented(row, draft) && (isOpen || (draft.context !== 'code' && !fitsAsLine))) return true;
  if (row.text.trim() === '') return lacksNumber || draft.isCut;
  if (draft.context === 'string' && ENDS_STRING.test(row.text)) return true;
  const touchesNumber = /\d$/.test(row.prefix);
  if (inOrder) return isOpen && isContinuation(row.text) && (touchesNumber || lacksNumber);
  return draft.context === 'code' ? touchesNumber && /^[,;)]/.test(row.text) : row.isEnclosed && !hasCode(row.text);
}

/** A `;` or `#` may start the rest of a `PRINT`, and anything may stand in a string or after a cut. */
function commentGoesOn(row: Row, draft: Draft): boolean {
  const [{ text }, { tail, context, isCut }] = [row, draft];
  if (isCut || (context === 'remark' && text[0] === "'" && isIndented(row, draft))) return true;
  if (context !== 'code') return context === 'string' && ENDS_STRING.test(text);
  if (/^#\s*\w/.test(text))
    return /(?:PRINT|INPUT|GET|CLOSE|FILE) *$/i.test(tail) && /^# *\w+%? *(?:[,;:]|$)/.test(text);
  if (/^'.*'/.test(text)) return /(?:PRINT|[=+(,;]) *$/i.test(tail);
  if (text[0] !== ';') return /THEN *$/i.test(tail) && /^REM/i.test(text);
  return /PRINT|INPUT|[?"]/i.test(tail) && /^;(?: ?"|[A-Z]\w?[$%]? *(?:[-+*/;,:"]|$)|[A-Z]+\$?\(|:)/i.test(text);
}

/** Whether a row that looks like a line with a mistyped number is that, and not prose or the rest of a line. */
function isMistypedLine(row: Row, draft: Draft | undefined, section: Section): boolean {
  if (!row.mistyped || section === 'run') return false;
  const { number, isCertain } = row.mistyped;
  const isBelowLine = draft !== undefined && section === 'listing' && row.isAdjacent;
  const isOpen = isBelowLine && (draft.isOpen || (draft.context === 'code' && /\bON *$/i.test(draft.tail)));
  const inOrder = isInOrder(row, draft?.number ?? -1, number);
  if (isCertain) return inOrder || !isOpen;
  const isAmidLines = draft !== undefined && row.nextNumber !== undefined;
  const isCode = isStatement(row.whole.slice(row.mistyped.prefix.length));
  return inOrder && !isOpen && (isAmidLines || (isCode && (isBelowLine || row.isEnclosed)));
}

function unnumberedRowGoesOn(row: Row, draft: Draft): boolean {
  const { tail, context, isCut, isOpen } = draft;
  const text = row.text.trimEnd();
  if (row.isComment) return commentGoesOn(row, draft);
  if (isPromptOrCommand(text)) return isOpen && row.isEnclosed;
  if (context === 'string') return isCut || row.isEnclosed || /["”]/.test(text);
  if (context === 'remark') return isCut || row.isEnclosed || isIndented(row, draft);
  const isData = /^DATA/i.test(draft.first.text);
  if (isProse(text) && !isData) return isOpen && (row.isEnclosed || !/[a-z]/.test(text));
  if (isOpen || isContinuation(text) || splitsKeyword(tail, text)) return true;
  if (row.isEnclosed) return /[\w"&?]/.test(text);
  // Below the last line, what may be the program's output is left out.
  const isCode = row.isStatement || hasCode(text) || text.length <= 3;
  return isCode && (isIndented(row, draft) || mayTakeMore(tail) || /^["($%]/.test(text));
}

/** Whether a numbered row that reads as no statement, and has no line just above, is a line all the same. */
function isFaultyLine(row: Row, previous: Draft | undefined, afterProse: boolean): boolean {
  const { text, number = 0, nextNumber } = row;
  if (!isInOrder(row, previous?.number ?? -1)) return !afterProse && previous !== undefined && hasCode(text);
  if ((row.isStatement || startsWithCommand(text)) && (!afterProse || row.isEnclosed)) return true;
  const standsApart = /\s$/.test(row.prefix);
  if (
    standsApart &&
    startsWithMistypedCommand(text) &&
    (number % 5 === 0 || nextNumber === number + 1) &&
    (row.isEnclosed || !afterProse || !isProse(text))
  )
    return true;
  if (isProse(text)) {
    const isEvenlySpaced = number % 10 === 0 && nextNumber === number + 10 && standsApart;
    return row.isEnclosed && !/[a-z]/.test(text) && (isEvenlySpaced || (previous !== undefined && !afterProse));
  }
  if (previous) {
    return row.isEnclosed || (!afterProse && (nextNumber !== undefined || !/\s|^$/.test(text) || hasCode(text)));
  }
  if (nextNumber === undefined) return !afterProse && (standsApart || hasCode(text));
  // A title may start with a number too: 3D PLOT, 23 MATCHES.
  return hasCode(text) || (row.isEnclosed && standsApart && (number % 10 === 0 || nextNumber - number <= 10));
}

/** The role of a row that stands just below a line, or below the comments that follow one. */
function roleBelowLine(row: Row, draft: Draft, afterComment: boolean): Role {
  const { text, isStatement } = row;
  if (row.number === undefined) {
    const mayGoOn = !afterComment || /^[\\:]/.test(text);
    return mayGoOn && unnumberedRowGoesOn(row, draft) ? 'rest' : 'skip';
  }
  if (!isStatement && !draft.isOpen && startsWithMistypedCommand(text) && isFaultyLine(row, draft, false))
    return 'line';
  if (!afterComment && numberedRowGoesOn(row, draft)) return 'rest';
  const mayEndListing = !isStatement && !row.isEnclosed && !startsWithCommand(text);
  return mayEndListing && /[a-z]/.test(text) && isProse(text) ? 'skip' : 'line';
}

function roleOf(row: Row, draft: Draft | undefined, section: Section, afterComment: boolean): Role {
  const { text } = row;
  if (row.isMarkdown) return 'skip';
  if (isMistypedLine(row, draft, section)) return 'mistyped';
  if (draft && section === 'listing' && row.isAdjacent) return roleBelowLine(row, draft, afterComment);
  if (row.number === undefined || (section === 'run' && draft && row.number <= draft.number)) return 'skip';
  const isClear = section === 'listing' || startsWithCommand(text) || hasCode(text) || /^REM|^[!']|[\d:]/.test(text);
  return (row.isStatement && isClear) || isFaultyLine(row, draft, section !== 'listing') ? 'line' : 'skip';
}

function sectionAfterSkipping(row: Row, section: Section): Section {
  if (row.isMarkdown) return 'prose';
  if (row.isComment) return section;
  if (isPromptOrCommand(row.text.trimEnd())) return /RUN/i.test(row.text) ? 'run' : 'prose';
  return section === 'run' ? section : 'prose';
}

/**
 * Hands `onLine` each line when it has all its rows, and gives the rows that belong to none.
 * With `asListed`, every row that starts with a number is a line.
 */
export function assemble(
  rows: readonly Row[],
  wrapping: Wrapping,
  asListed: boolean,
  onLine: (draft: Draft) => void,
): Row[] {
  const skipped: Row[] = [];
  let draft: Draft | undefined;
  let section: Section = 'listing';
  let afterComment = false;
  for (const row of rows) {
    const role: Role = asListed && row.number !== undefined ? 'line' : roleOf(row, draft, section, afterComment);
    section = role === 'skip' ? sectionAfterSkipping(row, section) : 'listing';
    afterComment = role === 'skip' && row.isComment;
    if (role === 'skip') skipped.push(row);
    else if (role === 'rest') draft?.extend(row);
    else {
      if (draft) onLine(draft);
      draft = new Draft(row, role === 'mistyped', wrapping);
    }
  }
  if (draft) onLine(draft);
  return skipped;
}
