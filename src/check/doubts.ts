import { append } from '../analysis/maps.ts';
import type { SourceLine } from '../listing/listing.ts';
import { type CheckResult, check } from './check.ts';
import { type Correction, type LineFinding, rowOf } from './finding.ts';
import { type Fix, fixedLines } from './index.ts';
import type { Source } from './parse.ts';

/** A line that the user should compare with the page. */
export interface Doubt {
  readonly findings: readonly LineFinding[];
  /** The line as it stands, after any sure fix. */
  readonly text: string;
  /** Likeliest first. */
  readonly choices: readonly Correction[];
}

/** What the rules alone find once some fixes are in. */
export function findingsAfter({ listing, dialect }: Source, fixes: readonly Fix[]): readonly LineFinding[] {
  const fixed = new Set(fixes.map(({ row }) => row));
  const mistyped = listing.mistyped?.filter(({ row }) => !fixed.has(row));
  return check({ listing: { ...listing, lines: fixedLines(listing, fixes), mistyped }, dialect }, { budget: 0 })
    .findings;
}

/** The lines that the sure fixes leave with a finding. */
export function doubtsAfter(checked: Source & CheckResult, fixes: readonly Fix[]): Doubt[] {
  const keyOf = ({ line, code }: LineFinding): string => `${line.row} ${code}`;
  const left = new Set((fixes.length > 0 ? findingsAfter(checked, fixes) : checked.findings).map(keyOf));
  const texts = new Map(fixes.map(({ row, fix }) => [row, fix]));
  const rows = new Map<number, LineFinding[]>();
  for (const finding of checked.findings) {
    const stays = finding.severity === 'error' || finding.alternatives || left.has(keyOf(finding));
    if (!finding.sure && stays) append(rows, finding.line.row, finding);
  }
  return [...rows].map(([row, findings]) => {
    const { fix, alternatives = [], line } = findings.find((it) => it.fix ?? it.alternatives) ?? findings[0];
    return { findings, text: texts.get(row) ?? asWritten(line), choices: [...(fix ? [fix] : []), ...alternatives] };
  });
}

export function asWritten(line: SourceLine): string {
  return line.prefix.trim() ? line.prefix.trimStart() + line.text : rowOf(line);
}
