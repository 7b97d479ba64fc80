import { explain } from '../../check/explain.ts';
import { LIMITS, visible } from '../../listing/listing.ts';
import { CommandError, type Cut, drive, type Move, type Session, type Wait } from '../../session/index.ts';
import { formatReport } from '../report.ts';
import { commandNamed, type Reply } from './commands.ts';
import type { Setting } from './setting.ts';

/** Carries out a typed command. One that is mistyped gets a message, and changes nothing. */
export function* execute(session: Session, typed: string): Move<Reply> {
  const [, word, text] = /^(\?|[a-z-]+|\S*)\s*(.*)$/is.exec(typed.trim()) ?? [];
  if (word === '') return { rows: [] };
  try {
    if (typed.length > LIMITS.lineLength) throw new CommandError(`A command may have ${LIMITS.lineLength} characters`);
    const { names, takes, perform } = commandNamed(word === '?' && text === '' ? 'help' : word);
    if (takes === '' && text !== '') throw new CommandError(`Nothing can follow ${names[0]}`);
    if (/^[A-Z]/.test(takes) && text === '') throw new CommandError(`Use ${names[0]} ${takes}`);
    const result = perform(session, text);
    return 'rows' in result ? result : yield* result;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return { rows: [visible(error.message)], isError: true };
  }
}

/** The same for a view, which does the waiting. If the command has led to an error, our help ends the reply. */
export async function obey(
  session: Session,
  { file, saveFiles }: Setting,
  typed: string,
  turn: (wait: Wait | undefined) => Promise<Cut | undefined>,
): Promise<Reply> {
  const reply = await drive(execute(session, typed), turn);
  const { isOver, failure, program } = session;
  if (isOver) saveFiles();
  if (!reply.arrival || !failure) return reply;
  const report = formatReport({ ...explain(failure, program, file), file, severity: 'error' });
  return { ...reply, rows: [...reply.rows, ...report.trimEnd().split('\n')] };
}

/** What to ask a person before a command that drops a finished run. Its letter may have been meant for the game. */
export function questionBefore({ isOver, reached }: Session, typed: string): string | undefined {
  const isRestart = /^(?:r|run|res(?:t(?:a(?:rt?)?)?)?)$/i.test(typed.trim());
  return isRestart && isOver && reached > 0
    ? 'Restarting drops the finished run, which you could still step back through. Restart? (y/n)'
    : undefined;
}
