import type { SourceLine } from '../../listing/listing.ts';
import type { Program } from '../../machine/program.ts';
import type { Line, Span } from '../../syntax/tree.ts';
import { Examiner } from './examiner.ts';
import { factsOf } from './facts.ts';
import { type Finding, overlap } from './finding.ts';
import { warningsIn } from './rules/index.ts';
import { append, Survey } from './survey.ts';

/** Past this, help with one line leaves out the warnings, which need the whole program's flow. */
const MOST_LINES_FOR_WARNINGS = 5000;
const WIDE_CODES = new Set(['unreachable', 'long-line', 'for-without-next']);

export interface Checkup {
  /** In the order of the file. */
  readonly findings: readonly Finding[];
  /** The listing's lines, with the fixes for errors applied. */
  readonly mended: readonly SourceLine[];
  /** Whether there were too many faults to seek a fix for each. */
  readonly gaveUp: boolean;
}

/** The same place in a line before it was mended. */
function placeIn(original: string, mended: string, { start, end }: Span): Span {
  let same = 0;
  while (same < original.length && original[same] === mended[same]) same++;
  const back = (offset: number): number =>
    offset <= same ? offset : Math.max(same, offset + original.length - mended.length);
  return { start: back(start), end: back(end) };
}

function withLines(program: Program, fixes: ReadonlyMap<number, string>): Program {
  const mend = (line: SourceLine): SourceLine => ({ ...line, text: fixes.get(line.row) ?? line.text });
  const lines = program.lines.map((line) => (fixes.has(line.row) ? program.parser.line(mend(line)) : line));
  return { ...program, lines, listing: { ...program.listing, lines: program.listing.lines.map(mend) } };
}

/** Finds the faults of a program without running it. */
export function check(program: Program): Checkup {
  const survey = new Survey(program);
  const examiner = new Examiner(survey);
  const faults = survey.lines.flatMap((facts) => examiner.faultsOf(facts));
  const fixes = new Map(faults.flatMap(({ line, fix }) => (fix ? [[line.row, fix.text]] : [])));

  // Warnings are for the mended program, so that one slip is not reported again by each of its effects.
  const mendedSurvey = fixes.size > 0 ? new Survey(withLines(program, fixes)) : survey;
  const mendedExaminer = fixes.size > 0 ? new Examiner(mendedSurvey) : examiner;
  const originals = new Map(survey.lines.map(({ line }) => [line.row, line]));
  const byRow = new Map<number, Finding[]>();
  for (const fault of faults) append(byRow, fault.line.row, fault);
  for (const warning of warningsIn(mendedSurvey)) {
    const line = originals.get(warning.line.row) ?? warning.line;
    const span = fixes.has(line.row) ? placeIn(line.text, warning.line.text, warning.span) : warning.span;
    const others = byRow.get(line.row) ?? [];
    const repeats = !WIDE_CODES.has(warning.code) && others.some((other) => overlap(other.span, span));
    if (!repeats && others.length < 20) append(byRow, line.row, { ...mendedExaminer.mendWarning(warning), line, span });
  }

  const findings = [...byRow.values()].flat().sort((a, b) => a.line.row - b.line.row || a.span.start - b.span.start);
  const mendedRows = new Set(faults.flatMap(({ line, severity }) => (severity === 'error' ? line.row : [])));
  const mended = program.listing.lines.map((line) =>
    mendedRows.has(line.row) ? { ...line, text: fixes.get(line.row) ?? line.text } : line,
  );
  return { findings, mended, gaveUp: examiner.mender.isSpent };
}

/** What `check` finds in one line: its faults, or if it has none its warnings. */
export function checkLine(program: Program, line: Line): Finding[] {
  const survey = new Survey(program);
  const examiner = new Examiner(survey);
  const faults = examiner.faultsOf(factsOf(line));
  if (faults.length > 0 || program.lines.length > MOST_LINES_FOR_WARNINGS) return faults;
  const warnings = warningsIn(survey).filter((warning) => warning.line === line);
  return warnings.map((warning) => examiner.mendWarning(warning));
}
