import { explainBySlip, explainByText } from './diagnose.ts';
import { offsetBefore, slipsAmong } from './edit.ts';
import { type Facts, factsOf } from './facts.ts';
import { type Code, type ForeignFinding, type LineFinding, overlap, type Proposal } from './finding.ts';
import { CONFIDENCE, proposalOf, suspicionsOf } from './fixes.ts';
import type { Candidate } from './repair/repair.ts';
import { faultsIn } from './rules/index.ts';
import type { Survey } from './survey.ts';

export interface ExaminedLine {
  readonly facts: Facts;
  readonly faults: readonly LineFinding[];
  /** Unless it is, its faults stay as the rules found them. */
  readonly isExplained: boolean;
  /** For each fault, what to say instead if another machine would accept it. */
  readonly foreign: readonly (ForeignFinding | undefined)[];
}

/** The program as it stands or once it is mended, with the warnings of each row. */
export interface Stage {
  readonly survey: Survey;
  readonly warnings: ReadonlyMap<number, readonly LineFinding[]>;
}

const MOST_IN_A_LINE = 20;
/** Warnings about a whole statement or line, which a finding inside it does not explain. */
const WIDE_CODES: ReadonlySet<Code> = new Set([
  'unreachable',
  'long-line',
  'for-without-next',
  'never-called',
  'checksum',
]);
const NO_FIX: Proposal = { fix: undefined, change: undefined, sure: undefined };

/** The likeliest change to a line, if it is likely enough to be applied before the warnings are worked out. */
export function takenChange({ faults }: ExaminedLine, [best]: readonly Candidate[]): Candidate | undefined {
  return best?.confidence >= (faults.length > 0 ? CONFIDENCE.likely : CONFIDENCE.sure) ? best : undefined;
}

/** Keeps only the first of the findings that blame the same text, since it is the most specific. */
function distinct(findings: readonly LineFinding[]): LineFinding[] {
  const kept: LineFinding[] = [];
  for (const finding of findings) {
    const repeats =
      !WIDE_CODES.has(finding.code) &&
      kept.some(({ span, code }) => code !== 'checksum' && overlap(span, finding.span));
    if (!repeats && kept.length < MOST_IN_A_LINE) kept.push(finding);
  }
  return kept;
}

/** A line's faults: those that its change answers, each as the slip explains it, and those that are left. */
function partitionFaults(
  { facts, faults, foreign }: ExaminedLine,
  taken: Candidate | undefined,
  before: Survey,
  after: Survey,
): LineFinding[][] {
  const { line } = facts;
  const mended = taken ? factsOf(after.program.parser.line({ ...line, ...taken })) : facts;
  const now = after === before || faults.length === 0 ? faults : faultsIn(mended, after);
  const slips = taken ? slipsAmong(taken.edits, line.text) : [];
  const [answered, left]: LineFinding[][] = [[], []];
  for (const [at, fault] of faults.entries()) {
    const { span, code } = fault;
    const stays =
      code === 'line-number'
        ? !taken
        : now.some((it) => it.code === code && offsetBefore(it.span.start, taken?.edits ?? []) === span.start);
    const within = slips.find(({ start }) => start >= span.start && start < span.end);
    const slip = within ?? slips.findLast(({ start }) => start <= span.start) ?? slips[0];
    if (stays) {
      const seen = explainByText(fault, facts, before);
      left.push(seen.code === 'keyword-in-name' ? seen : (foreign[at] ?? seen));
    } else if (taken) answered.push(slip && code !== 'line-number' ? explainBySlip(fault, slip, taken, before) : fault);
    // Otherwise mending another line has put it right, as it does a jump to a misread number.
  }
  return [answered, left];
}

/** Joins a rule's own fix to the search's. The rule saw the mended line, so its text includes the search's change. */
function withRuleFix(proposal: Proposal, taken: Candidate | undefined, warnings: readonly LineFinding[]): Proposal {
  const { fix, change, sure } = warnings.find((it) => it.sure) ?? warnings.find((it) => it.fix) ?? NO_FIX;
  if (!fix || (proposal.fix && (!taken || (proposal.sure && !sure)))) return proposal;
  return {
    fix: { ...fix, confidence: Math.min(fix.confidence, taken?.confidence ?? 1) },
    change: [proposal.change, change].filter(Boolean).join(', and '),
    sure: sure && (proposal.sure ?? true),
    alternatives: [...(taken ? [taken] : []), ...(proposal.alternatives ?? [])].filter(({ text }) => text !== fix.text),
  };
}

/** The findings of one line, with the changes that the search found for it. All that have a fix share the one. */
export function findingsOf(
  examined: ExaminedLine,
  changes: readonly Candidate[],
  before: Stage,
  after: Stage,
): LineFinding[] {
  const { line } = examined.facts;
  const taken = takenChange(examined, changes);
  const warnings = (after.warnings.get(line.row) ?? []).map((it) => {
    const [start, end] = [it.span.start, it.span.end].map((offset) => offsetBefore(offset, taken?.edits ?? []));
    return { ...it, line, span: { start, end } };
  });
  let [answered, left] = partitionFaults(examined, taken, before.survey, after.survey);
  if (changes.length > 0 && answered.length === 0) {
    if (!taken && left.length > 0) [answered, left] = [left, []];
    else if (changes[0].confidence >= CONFIDENCE.doubt) {
      const original = taken ? (before.warnings.get(line.row) ?? []) : warnings;
      answered = suspicionsOf(line, changes[0], original, before.survey);
    }
  }
  const proposal = withRuleFix(answered.length > 0 ? proposalOf(line, changes) : {}, taken, warnings);
  const others = warnings
    .filter((it) => !answered.includes(it))
    .map((it) => (it.fix ? { ...it, ...(it.fix.text === proposal.fix?.text ? proposal : NO_FIX) } : it));
  const findings = [...answered.map((it) => ({ ...it, ...NO_FIX, ...proposal })), ...left, ...others];
  return distinct(findings).sort((a, b) => a.span.start - b.span.start);
}
