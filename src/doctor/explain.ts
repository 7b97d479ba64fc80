import type { Fault, FaultCode } from '../fault.ts';
import type { Machine } from '../machine/machine.ts';
import { showValue } from '../machine/trace.ts';
import type { Line, Span } from '../syntax/tree.ts';
import { expressionsIn } from '../syntax/walk.ts';
import { remedyFor, Strangers } from './check/strangers.ts';

export interface Note {
  readonly label: string;
  readonly text: string;
}

/** Our own help with a fault, beyond what the machine says. */
export interface Explanation {
  readonly line: Line | undefined;
  readonly span: Span;
  readonly message: string;
  readonly notes: readonly Note[];
}

const MOST_VALUES = 8;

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

/** The plain variables in the statement around a place, as they stand now. */
function valuesNear(line: Line, { start }: Span, { runtime, step }: Machine): string[] {
  const span = step.line === line ? step.span : line.statements.findLast((statement) => statement.start <= start);
  const inside = line.statements
    .flatMap(expressionsIn)
    .filter((node) => span && node.start >= span.start && node.end <= span.end);
  const names = new Set(inside.flatMap((node) => (node.kind === 'variable' ? [node.name] : [])));
  return [...names].slice(0, MOST_VALUES).map((name) => {
    const variable = runtime.variables.named(name, false);
    return `${name}=${showValue(variable.get(0), runtime)}${variable.exists ? '' : ' (never set)'}`;
  });
}

/** `file` is the listing's name, for commands that the help suggests. */
export function explain(fault: Fault, machine: Machine, file = 'FILE'): Explanation {
  const { step, runtime } = machine;
  const line = runtime.program.lines.find(({ number }) => number === fault.line) ?? step.line;
  const span = fault.span ?? (line === step.line ? step.span : { start: 0, end: line?.text.length ?? 0 });
  const isWording = fault.code === 'syntax' || fault.code === 'type-mismatch';
  const stranger =
    line === step.line && line && isWording && new Strangers(runtime.program).at(line, span, step.span.start);
  if (stranger) {
    const remedy = remedyFor(stranger, runtime.dialect, file);
    return {
      line,
      span: stranger.span,
      message: stranger.message,
      notes: remedy ? [{ label: 'try', text: remedy }] : [],
    };
  }
  const values = line && !isWording ? valuesNear(line, span, machine) : [];
  const notes = [
    { label: 'values', text: values.join(', ') },
    { label: 'likely cause', text: LIKELY_CAUSES[fault.code] ?? '' },
  ];
  const message = fault.detail ?? runtime.dialect.messages.fault(fault.code, undefined);
  return { line, span, message, notes: notes.filter(({ text }) => text !== '') };
}
