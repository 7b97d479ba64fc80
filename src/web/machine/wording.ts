import { explain } from '../../check/explain.ts';
import { capitalised, describeChange } from '../../front/wording.ts';
import type { Arrival, Failure, Session } from '../../session/index.ts';
import type { Span } from '../../syntax/tree.ts';
import { inPageTerms } from '../advice.ts';

/** Why the machine stands still. */
export function summaryOf({ hit, changes, cut, isBackward }: Arrival, session: Session): string {
  const { line, halt, isOver, position } = session;
  const place = line ? ` in line ${line.number}` : '';
  const [change] = changes?.first ?? [];
  if (halt?.reason === 'failed') return `Error${place}`;
  if (change) return describeChange(change, isBackward ? 'will change' : 'changed', session);
  if (isOver) return 'Ended';
  if (hit) return `Breakpoint${place}${hit.problem ? `: ${hit.problem}` : ''}`;
  if (position === 0) return 'At the start';
  return `${cut === 'interrupted' || halt ? 'Stopped' : 'Paused'}${place}`;
}

/** The cause of an error, then the values and the advice, and the part of its line to blame. */
export function explanationOf(
  failure: Failure,
  { program }: Session,
): { sentences: string[]; span: Span; fix?: string } {
  const { line, span, message, notes } = explain(failure, program);
  const advice = notes.map(({ label, text }) => `${capitalised(label)}: ${inPageTerms(text)}`);
  return {
    sentences: [(line ? `Line ${line.number}: ` : '') + inPageTerms(message), ...advice],
    span,
    fix: notes.find(({ label }) => label === 'fix')?.text,
  };
}
