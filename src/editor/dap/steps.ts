import type { Arrival, Move, Session } from '../../session/index.ts';

// The protocol's steps, each by statement or by line, from the session's own moves.

function isInterrupted({ cut, hit, changes }: Arrival, session: Session): boolean {
  return Boolean(cut || hit || changes || session.halt);
}

function isAtLineStart({ line, span }: Session): boolean {
  return span.start <= (line?.statements[0]?.start ?? Infinity);
}

export function* stepOver(session: Session, isByLine: boolean): Move<Arrival> {
  if (isByLine) return yield* session.next(1);
  const { depth } = session;
  const arrival = yield* session.step(1);
  return isInterrupted(arrival, session) || session.depth <= depth ? arrival : yield* session.finish();
}

export function* stepInto(session: Session, isByLine: boolean): Move<Arrival> {
  const { line } = session;
  for (;;) {
    const arrival = yield* session.step(1);
    if (!isByLine || isInterrupted(arrival, session) || session.line !== line || isAtLineStart(session)) return arrival;
    const cut = yield undefined;
    if (cut) return { cut };
  }
}

/** Outside any subroutine, it runs on. */
export function stepOut(session: Session): Move<Arrival> {
  return session.depth > 0 ? session.finish() : session.run();
}

export function* stepBack(session: Session, isByLine: boolean): Move<Arrival> {
  for (;;) {
    if (session.position === 0) return { cut: 'start', isBackward: true };
    const arrival = session.back(1);
    if (!isByLine || isAtLineStart(session)) return arrival;
    const cut = yield undefined;
    if (cut) return { cut };
  }
}

export function reverse(session: Session): Move<Arrival> {
  return session.position > 0 ? session.reverse() : stepBack(session, false);
}
