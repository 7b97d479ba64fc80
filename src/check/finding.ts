import type { Dialect } from '../interpreter/dialect.ts';
import { excerpt, type Position, type SourceLine } from '../listing/listing.ts';
import { positionOf } from '../listing/position.ts';
import { applyEdits } from '../listing/traced.ts';
import type { Span } from '../syntax/tree.ts';
import { describe, type Edit } from './edit.ts';

// biome-ignore format: a table
export const CODES = [
  'syntax', 'missing-colon', 'missing-bracket', 'missing-quote', 'misspelt-keyword', 'other-dialect', 'other-machine',
  'machine-code', 'virtual-array', 'refused', 'type-mismatch', 'argument-count', 'subscript-count', 'bad-subscript',
  'no-such-line', 'undefined-function', 'line-number', 'ignored-text', 'never-set', 'never-read', 'never-called',
  'unreachable', 'return-without-gosub', 'for-without-next', 'next-without-for', 'crossed-loops', 'repeated-line',
  'line-order', 'swallowed-statement', 'open-string', 'bad-data', 'keyword-in-name', 'same-name', 'long-line',
  'mat-assignment', 'misread', 'bad-character', 'whole-rnd', 'checksum', 'quoted-variable',
] as const;

export type Code = (typeof CODES)[number];

/** Rows and columns count from 1 in the file. `endColumn` is just past the last character. */
export interface Range extends Position {
  readonly endRow: number;
  readonly endColumn: number;
}

/** A whole line, and how likely it is to be what was meant. */
export interface Correction extends Pick<SourceLine, 'number' | 'text'> {
  readonly confidence: number;
}

export interface Proposal {
  readonly fix?: Correction;
  /** What the fix changes, in words. */
  readonly change?: string;
  /** Whether the fix can be applied without asking. */
  readonly sure?: boolean;
  readonly alternatives?: readonly Correction[];
}

/** A finding as the rules make it, placed within a line. */
export interface LineFinding extends Proposal {
  readonly line: SourceLine;
  /** Within the line's text. It starts below 0 if the line's number is to blame. */
  readonly span: Span;
  /** An error stops the program if it is reached. */
  readonly severity: 'error' | 'warning';
  readonly code: Code;
  readonly message: string;
  /** The dialect in which this would be no fault. */
  readonly home?: Dialect;
}

/** A fault that only shows its line to be written for another machine. */
export interface ForeignFinding extends LineFinding {
  /** A keyword shows it for sure. A symbol, or a form such as a comma after a prompt, may as well be a slip. */
  readonly isCertain: boolean;
}

export function error(code: Code, line: SourceLine, { start, end }: Span, message: string): LineFinding {
  return { line, span: { start, end }, severity: 'error', code, message };
}

export function warning(code: Code, line: SourceLine, span: Span, message: string): LineFinding {
  return { ...error(code, line, span, message), severity: 'warning' };
}

/** A finding with a fix of its rule's own. Such a fix is judged either sure or only likely. */
export function withFix(finding: LineFinding, edits: readonly Edit[], sure: boolean, change?: string): LineFinding {
  const { number, text } = finding.line;
  const fix = { number, text: applyEdits(text, edits), confidence: sure ? 0.9 : 0.6 };
  return { ...finding, fix, change: change ?? describe(text, edits), sure };
}

export function rangeOf(line: SourceLine, { start, end }: Span): Range {
  const first = positionOf(line, start);
  if (end <= start) return { ...first, endRow: first.row, endColumn: first.column };
  // The place of `end` itself may be in the next row of a wrapped line.
  const last = positionOf(line, end - 1);
  return { ...first, endRow: last.row, endColumn: last.column + 1 };
}

export function rowOf({ number, text }: Pick<SourceLine, 'number' | 'text'>): string {
  return `${number} ${text}`;
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** Whether two spans overlap, or one ends where the other starts. */
export function touch(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** A part of a line, short enough for a message. */
export function quote({ text }: SourceLine, { start, end }: Span): string {
  return excerpt(text.slice(start, end));
}

export function counted(count: number, noun: string): string {
  return `${count === 0 ? 'no' : count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "A", "A and B", "A, B and C". */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}
