import { append } from '../analysis/maps.ts';
import type { SourceLine } from '../listing/listing.ts';
import { checksumWarnings, proofreaderFor, withoutChecksumRemarks } from './checksums.ts';
import { explainByText } from './diagnose.ts';
import { error, type LineFinding } from './finding.ts';
import { changesAmong, mayBeSlip } from './fixes.ts';
import { ForeignCode } from './foreign.ts';
import { type ExaminedLine, findingsOf, type Stage, takenChange } from './line-findings.ts';
import { verdictOnListing } from './other-machines.ts';
import { parseDamaged, type Source, withMistypedRows } from './parse.ts';
import { LONGEST_LINE, Repairer, type Repairs, type Scope, type Verdict } from './repair/repair.ts';
import { faultsIn, warningsIn } from './rules/index.ts';
import { numberFaults } from './rules/numbering.ts';
import { Survey } from './survey.ts';

/** The work that the search for fixes may do: enough for a long scan, or little enough to follow typing. */
export const BUDGET = { full: 6_000_000, quick: 40_000 };
/** A line with more faults than this is no slip, but something other than BASIC. */
const MOST_FAULTS = 10;
/** The cost of explaining one character of a faulty line. Once the budget is spent, faults keep the rules' wording. */
const WORK_TO_EXPLAIN = 20;
const LEAST_EXPLAINED = 3000;
/** No listing that was ever printed is longer, so no fix is sought in one that is. */
const MOST_LINES_SEARCHED = 10_000;
const NO_REPAIRS: Repairs = { candidates: new Map(), isScan: false, gaveUp: false };

export interface CheckResult {
  /** In the order of the file. */
  readonly findings: readonly LineFinding[];
  /** Whether there were too many faults to seek a fix for each. */
  readonly gaveUp: boolean;
  /** Set if the whole listing is for a machine that is not emulated. It is also the first finding. */
  readonly otherMachine?: LineFinding;
}

function byRow(findings: readonly LineFinding[]): Map<number, LineFinding[]> {
  const rows = new Map<number, LineFinding[]>();
  for (const finding of findings) append(rows, finding.line.row, finding);
  return rows;
}

function verdictOn({ facts, faults, foreign, isExplained }: ExaminedLine, { survey, warnings: all }: Stage): Verdict {
  if (!isExplained) return 'ignored';
  const warnings = all.get(facts.line.row) ?? [];
  const isForeign = ({ code }: LineFinding): boolean =>
    ['other-dialect', 'other-machine', 'machine-code', 'virtual-array'].includes(code);
  if (foreign.some((it) => it?.isCertain) || [...faults, ...warnings].some(isForeign)) return 'foreign';
  // A fix would only hide that the name cannot be used.
  const holdsKeyword = [...faults.map((fault) => explainByText(fault, facts, survey)), ...warnings].some(
    ({ code }) => code === 'keyword-in-name' || code === 'mat-assignment',
  );
  if (foreign.some(Boolean) || holdsKeyword) return 'ambiguous';
  if (faults.some(({ code }) => code !== 'line-number')) return 'faulty';
  const suspicions = warnings.filter(mayBeSlip);
  if (suspicions.length === 0) return 'sound';
  return suspicions.every(({ code }) => code === 'never-read') ? 'unused' : 'suspect';
}

/** Names the machine once, and then reports only the first fault of each line. */
function asOtherMachine(message: string, examined: readonly ExaminedLine[], survey: Survey): CheckResult {
  const { title } = survey.program.dialect;
  const otherMachine = error('other-machine', examined[0].facts.line, { start: 0, end: 1 }, message);
  const faults = examined.flatMap(({ facts, faults, foreign }) =>
    faults.slice(0, 1).map((fault, at) => {
      const { span, code } = foreign[at] ?? fault;
      return foreign[at] ? error(code, facts.line, span, `This is not ${title}`) : fault;
    }),
  );
  return { findings: [otherMachine, ...faults], gaveUp: false, otherMachine };
}

/** A checksum that was written as a remark goes back on each fix of its line. */
function withRemark(finding: LineFinding, remark: string | undefined): LineFinding {
  if (remark === undefined) return finding;
  const { line, fix, alternatives } = finding;
  const restored = <Text extends { readonly text: string }>(it: Text): Text => ({ ...it, text: it.text + remark });
  return { ...finding, line: restored(line), fix: fix && restored(fix), alternatives: alternatives?.map(restored) };
}

/** Finds the faults of a program without running it. */
export function check(source: Source, scope: Scope = { budget: BUDGET.full }): CheckResult {
  const { listing, remarks } = withoutChecksumRemarks(withMistypedRows(source.listing));
  const surveyOf = (lines: readonly SourceLine[]): Survey =>
    new Survey(parseDamaged({ ...source, listing: { ...listing, lines } }));
  const survey = surveyOf(listing.lines);
  const foreignCode = new ForeignCode(survey.program);
  let room = Math.max(LEAST_EXPLAINED, scope.budget / WORK_TO_EXPLAIN);
  const examined = survey.lines.map((facts): ExaminedLine => {
    const faults = [...numberFaults(facts, survey), ...faultsIn(facts, survey)].slice(0, MOST_FAULTS);
    const { text, row } = facts.line;
    if (faults.length > 0) room -= text.length + 20;
    const isExplained = text.length <= LONGEST_LINE && (room > 0 || faults.length === 0 || row === scope.row);
    return { facts, faults, isExplained, foreign: isExplained ? foreignCode.explain(facts, faults) : [] };
  });
  const otherMachine = verdictOnListing(foreignCode.signsByLine);
  if (otherMachine) return asOtherMachine(otherMachine, examined, survey);

  const isHuge = examined.length > MOST_LINES_SEARCHED;
  const proofreader = proofreaderFor(listing);
  const stageOf = (it: Survey, isScan: boolean): Stage => {
    if (isHuge && scope.row !== undefined) return { survey: it, warnings: new Map() };
    const lines = it.lines.map(({ line }) => line);
    return { survey: it, warnings: byRow([...warningsIn(it, isScan), ...checksumWarnings(lines, proofreader)]) };
  };
  const before = stageOf(survey, false);
  const verdicts = isHuge || scope.budget === 0 ? [] : examined.map((it) => verdictOn(it, before));
  const isWorthSearching = verdicts.some(
    (verdict, at) =>
      verdict !== 'foreign' && verdict !== 'ignored' && (verdict !== 'sound' || examined[at].faults.length > 0),
  );
  const { candidates, isScan, gaveUp } = isWorthSearching
    ? new Repairer(survey, verdicts, scope, proofreader).repair()
    : NO_REPAIRS;
  const changes = examined.map(({ facts: { line } }) => changesAmong(line, candidates.get(line.row)));

  // Warnings are for the mended program, so that one slip is not reported again by each of its effects.
  const taken = examined.map((it, at) => takenChange(it, changes[at]));
  const mendedLines = (): SourceLine[] => examined.map(({ facts: { line } }, at) => ({ ...line, ...taken[at] }));
  const after = taken.some(Boolean) ? stageOf(surveyOf(mendedLines()), isScan) : before;
  const findings = examined.flatMap((it, at) => {
    const { row } = it.facts.line;
    if (!it.isExplained) return [...it.faults, ...(before.warnings.get(row) ?? []).slice(0, MOST_FAULTS)];
    if (it.faults.length + changes[at].length === 0 && !after.warnings.has(row)) return [];
    return findingsOf(it, changes[at], before, after).map((finding) => withRemark(finding, remarks.get(row)));
  });
  return {
    findings,
    gaveUp: gaveUp || examined.some(({ faults, isExplained }) => faults.length > 0 && (isHuge || !isExplained)),
  };
}

/** What `check` finds in one line. In another machine's listing, that is that it is one. */
export function checkLine(source: Source, { row }: SourceLine): LineFinding[] {
  const { findings, otherMachine } = check(source, { budget: BUDGET.quick, row });
  const own = findings.filter((finding) => finding.line.row === row && finding !== otherMachine);
  if (!otherMachine) return own;
  return own.length > 0
    ? own.map((it) => ({ ...it, message: otherMachine.message }))
    : [{ ...otherMachine, severity: 'warning' }];
}
