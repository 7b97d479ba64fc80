import type { SourceLine } from '../listing/listing.ts';
import { isPlainNumber, numberSpan, writtenNumber } from '../listing/written-number.ts';
import { misreadWord } from './diagnose.ts';
import { describe, type Edit, slipsAmong } from './edit.ts';
import { type Code, type LineFinding, type Proposal, touch, warning } from './finding.ts';
import type { Candidate } from './repair/repair.ts';
import type { Survey } from './survey.ts';

// Joins what the search found to what the rules found.

/** The confidence that makes a candidate sure, worth naming as the fix, a cause for doubt, and worth listing. */
export const CONFIDENCE = { sure: 0.8, likely: 0.5, doubt: 0.25, listed: 0.03 };
const MOST_ALTERNATIVES = 4;
/** Warnings that a slip in their own text can explain. */
// biome-ignore format: a table
const LOCAL: ReadonlySet<Code> = new Set([
  'never-set', 'never-read', 'open-string', 'swallowed-statement', 'for-without-next', 'next-without-for', 'crossed-loops',
  'same-name', 'never-called', 'line-order', 'repeated-line', 'checksum',
]);

export function mayBeSlip({ code }: LineFinding): boolean {
  return LOCAL.has(code);
}

/** The candidates that differ from the line and are worth listing. */
export function changesAmong(line: SourceLine, candidates: readonly Candidate[] = []): Candidate[] {
  const changes = candidates.filter((it) => renumbers(line, it) || it.text !== line.text);
  return changes.filter(({ confidence }) => confidence >= CONFIDENCE.listed).slice(0, 1 + MOST_ALTERNATIVES);
}

function renumbers(line: SourceLine, { number }: Candidate): boolean {
  return number !== line.number || !isPlainNumber(line);
}

export function proposalOf(line: SourceLine, changes: readonly Candidate[]): Proposal {
  const [best, ...alternatives] = changes;
  if (best.confidence < CONFIDENCE.likely) return { alternatives: changes };
  const renumbering = renumbers(line, best) ? [`change ${writtenNumber(line)} to ${best.number}`] : [];
  const change = describe(line.text, best.edits, renumbering);
  return { fix: best, change, sure: best.confidence >= CONFIDENCE.sure, alternatives };
}

/** The warnings that a change answers, or else one that says what looks misread. */
export function suspicionsOf(
  line: SourceLine,
  change: Candidate,
  warnings: readonly LineFinding[],
  survey: Survey,
): LineFinding[] {
  const slips = slipsAmong(change.edits, line.text);
  const places = [...(renumbers(line, change) ? [numberSpan(line)] : []), ...slips];
  const answered = warnings.filter(
    (it) => it.code === 'checksum' || (mayBeSlip(it) && places.some((place) => touch(place, it.span))),
  );
  return answered.length > 0 ? answered : [misreading(line, slips[0], change, survey)];
}

/** With no slip in the text, it is the line's number that was misread. */
function misreading(line: SourceLine, slip: Edit | undefined, change: Candidate, survey: Survey): LineFinding {
  const number = { ...numberSpan(line), seen: writtenNumber(line), text: String(change.number) };
  const { seen, text, ...span } = slip ? misreadWord(line, slip, change, survey) : number;
  if (seen === '' && slip?.start === slip?.end)
    return warning('misread', line, span, `${text.trim()} seems to be missing here`);
  return warning('misread', line, span, `${seen} looks like a ${text === '' ? 'speck' : `misreading of ${text}`}`);
}
