import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { explain } from '../../check/explain.ts';
import { describeChange } from '../../front/wording.ts';
import type { Arrival, Session } from '../../session/index.ts';

/** The error that has stopped the program: its cause, and then the values involved and advice. */
export function describeFailure({ failure, program, freshSeed }: Session, file: string): string[] {
  if (!failure) return [];
  const { message, notes } = explain(failure, program, file);
  const repeat = freshSeed === undefined ? [] : [`to repeat this run: "seed": ${freshSeed}`];
  return [message, ...notes.map(({ label, text }) => `${label}: ${text}`), ...repeat];
}

/** Why the run stands where it does, and a sentence on that where the editor's own word is not enough. */
export function describeStop(
  { hit, changes, cut, isBackward }: Arrival,
  session: Session,
): Pick<Dap.StoppedEvent['body'], 'reason' | 'description'> {
  if (changes) {
    const verb = isBackward ? 'is about to change' : 'changed';
    const sentences = changes.first.map((change) => describeChange(change, verb, session));
    const more = changes.count - sentences.length;
    return { reason: 'data breakpoint', description: sentences.join('; ') + (more > 0 ? `; and ${more} more` : '') };
  }
  if (hit) return { reason: 'breakpoint', description: hit.problem && `The condition fails. ${hit.problem}` };
  if (cut === 'start') return { reason: 'entry', description: 'Back at the start' };
  if (cut) return { reason: 'pause' };
  return session.halt?.reason === 'stopped' && !isBackward
    ? { reason: 'pause', description: 'Stopped by STOP' }
    : { reason: 'step' };
}
