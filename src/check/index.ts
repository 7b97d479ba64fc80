import type { Dialect } from '../interpreter/dialect.ts';
import { excerpt, type Listing, type SourceLine } from '../listing/listing.ts';
import { readListing } from '../machines/read.ts';
import { rewrite } from '../machines/write.ts';
import { remedyFor } from './advice.ts';
import { BUDGET, check as diagnose } from './check.ts';
import { type Code, type Correction, type LineFinding, type Range, rangeOf, rowOf } from './finding.ts';
import { type Source, withMistypedRows } from './parse.ts';

export interface Finding extends Range {
  /** The BASIC line number. */
  readonly line: number;
  /** An error stops the program if it is reached. */
  readonly severity: 'error' | 'warning';
  readonly code: Code;
  readonly message: string;
  /** The likeliest correction: the whole line, with its number. All the findings of a line that have one share it. */
  readonly fix?: string;
  /** What the fix changes, or the command that would run the listing. */
  readonly help?: string;
  /** How likely the fix is to be right, from 0 to 1. */
  readonly confidence?: number;
  /** Whether `--fix` applies it. */
  readonly sure?: boolean;
  /** Other corrections of the line, likeliest first. If none is likelier than not, they come with no `fix`. */
  readonly alternatives?: readonly { readonly fix: string; readonly confidence: number }[];
}

/** New text, number included, for the line that holds a row of the file. */
export interface Fix {
  readonly row: number;
  readonly fix: string;
}

export interface CheckOptions {
  /** Bounds the search for fixes so that an editor can check as its user types. A badly damaged listing then gets fewer. */
  readonly quick?: boolean;
}

/** The faults of a program, in the order of its file. `file` names the listing in any command that the help suggests. */
export function check(program: Source, file = 'FILE', { quick }: CheckOptions = {}): Finding[] {
  const { findings } = diagnose(program, { budget: quick ? BUDGET.quick : BUDGET.full });
  return findings.map((finding) => plainFinding(finding, program.dialect, file));
}

/** The findings of the rules alone. It seeks no fixes, and so is fast enough to follow every key. */
export function faults(program: Source): Finding[] {
  return diagnose(program, { budget: 0 }).findings.map((finding) => plainFinding(finding, program.dialect, 'FILE'));
}

export function plainFinding(finding: LineFinding, dialect: Dialect, file: string): Finding {
  const { line, span, severity, code, message, fix, sure = false } = finding;
  const help = finding.change ?? remedyFor(finding, dialect, file);
  const confidenceOf = ({ confidence }: Correction): number => Math.floor(confidence * 100) / 100;
  const alternatives = (finding.alternatives ?? []).map((it) => ({ fix: rowOf(it), confidence: confidenceOf(it) }));
  return {
    ...rangeOf(line, { start: span.start, end: Math.max(span.start + 1, span.end) }),
    ...{ line: line.number, severity, code, message },
    ...(fix && { fix: rowOf(fix) }),
    ...(help && { help }),
    ...(fix && { confidence: confidenceOf(fix), sure }),
    ...((fix || alternatives.length > 0) && { alternatives }),
  };
}

/** The fixes that `--fix` applies. */
export function sureFixes(findings: readonly Finding[]): Fix[] {
  return findings.flatMap(({ row, fix, sure }) => (sure && fix !== undefined ? { row, fix } : []));
}

/** A listing's lines after some fixes. Of two for one line, the later counts. */
export function fixedLines(listing: Listing, fixes: readonly Fix[]): SourceLine[] {
  const all = withMistypedRows(listing).lines;
  const byRow = new Map(listing.lines.map((line) => [line.row, line]));
  for (const { row, fix } of fixes) {
    const line = all.findLast((it) => it.row <= row);
    const [, number, text] = /^\s*(\d{1,6})[ \t]*([^\r\n]*)$/.exec(fix) ?? [];
    if (!line) throw new RangeError(`Row ${row} is in no line of the listing.`);
    if (number === undefined)
      throw new RangeError(`A fix is one line that starts with its number, unlike "${excerpt(fix)}".`);
    byRow.set(line.row, { ...line, number: Number(number), prefix: `${number} `, text });
  }
  return [...byRow.values()].sort((a, b) => a.row - b.row);
}

/** A listing's text with some lines replaced, and all else as it was. Throws a `RangeError` for a fix with no number. */
export function applyFixes(text: string, fixes: readonly Fix[]): string {
  const listing = readListing(text);
  return rewrite(listing, fixedLines(listing, fixes)).text;
}
