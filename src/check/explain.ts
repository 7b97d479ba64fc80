import type { FaultCode } from '../fault.ts';
import type { Failure } from '../interpreter/failure.ts';
import type { Program } from '../interpreter/program.ts';
import type { SourceLine } from '../listing/listing.ts';
import type { Span } from '../syntax/tree.ts';
import { adviceOn, type Note } from './advice.ts';
import { checkLine } from './check.ts';
import { overlap } from './finding.ts';

/** Our own help with a fault, beyond what the machine says. */
export interface Explanation {
  readonly line: SourceLine | undefined;
  readonly span: Span;
  readonly message: string;
  readonly notes: readonly Note[];
}

/** Warnings that can account for a fault in their statement, even with no fix. */
const CAUSES = new Set(['never-set', 'other-dialect', 'other-machine', 'keyword-in-name', 'same-name']);

const LIKELY_CAUSES: Readonly<Partial<Record<FaultCode, string>>> = {
  syntax: 'a character near the caret was misread or left out',
  'type-mismatch': 'a $ was lost, or misread as S or 5, or a quote is missing',
  'no-such-line': 'a digit was misread, or the line was left out',
  'bad-subscript': 'the DIM is missing or too small, or a subscript was worked out wrongly',
  redimensioned: 'the program has come back to its DIM, as for a second game, or used the array before it',
  'return-without-gosub':
    'the program ran into a subroutine, because an END or GOTO is missing or a GOSUB became a GOTO',
  'next-without-for': "the FOR's variable was misread, or a jump has led into the loop",
  'for-without-next': "the NEXT's variable was misread, or the NEXT is hidden in a string or a remark",
  'out-of-data': 'a DATA line or a comma in one was left out, or a RESTORE is missing',
  'bad-data': 'a comma is missing or extra, so that the items are out of step, or O was typed for 0',
  'on-out-of-range': 'a line number is missing from the list, or an answer was not checked',
  'undefined-function': "the function's name was misread, or its DEF has not run",
  'division-by-zero': 'a variable was misread, and so was never set',
  'out-of-memory': 'a subroutine is left by GOTO and not RETURN, or something grows without end',
};

function likelyCause({ fault, line, statement }: Failure): string {
  const isDim = line?.statements.some(({ kind, start }) => kind === 'dim' && start === statement.start);
  if (isDim && fault.code === 'out-of-memory')
    return 'a size was misread, or the listing is for a machine with more memory';
  return LIKELY_CAUSES[fault.code] ?? '';
}

export function explain(failure: Failure, program: Program, file = 'FILE'): Explanation {
  const { fault, line, span, statement, values } = failure;
  const { dialect } = program;
  const findings = line ? checkLine(program, line) : [];
  const near = findings.filter((it) => overlap(it.span, { start: statement.start, end: statement.end + 1 }));
  const isWording = fault.code === 'syntax' || fault.code === 'type-mismatch';
  const errors = findings.filter(({ severity }) => severity === 'error');
  const same = errors.find((it) => near.includes(it)) ?? errors[0];
  if (same && isWording) return { line, span: same.span, message: same.message, notes: adviceOn(same, dialect, file) };

  const cause = near.find(({ fix }) => fix) ?? near.find(({ code }) => CAUSES.has(code));
  const addsSomething = cause?.severity === 'warning' && cause.code !== fault.code;
  const expansion = fault.code === 'out-of-memory' && dialect.expansions?.at(-1);
  const notes = [
    { label: 'values', text: isWording ? '' : values.join(', ') },
    { label: 'likely cause', text: addsSomething ? cause.message : likelyCause(failure) },
    ...(cause ? adviceOn(cause, dialect, file) : []),
    { label: 'more memory', text: expansion ? `--expansion gives the machine up to ${expansion} KB more` : '' },
  ];
  const message = fault.detail ?? dialect.messages.fault(fault.code, undefined);
  return { line, span, message, notes: notes.filter(({ text }) => text !== '') };
}
