import { resolve } from 'node:path';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import { orIfRefused } from '../../front/wording.ts';
import { CommandError } from '../../session/index.ts';
import type { Run } from './run.ts';

/** A breakpoint as the editor asks for it. Its row counts from 1. */
export interface Wanted {
  readonly id: number;
  readonly row: number;
  readonly condition?: string;
}

function attempt(set: () => Partial<Dap.Breakpoint>): Dap.Breakpoint {
  return orIfRefused<Dap.Breakpoint>(
    () => ({ ...set(), verified: true }),
    (message) => ({ verified: false, message }),
  );
}

function isSame(a: Dap.Source, b: Dap.Source): boolean {
  if (a.sourceReference || b.sourceReference) return a.sourceReference === b.sourceReference;
  const [first, second] = [a, b].map(({ path = '' }) => resolve(path));
  return process.platform === 'win32' ? first.toLowerCase() === second.toLowerCase() : first === second;
}

/** Replaces the run's breakpoints, if the file is one of its own. Each moves to the first row of its line. */
export function setBreakpoints(run: Run, file: Dap.Source, wanted: readonly Wanted[]): Dap.Breakpoint[] {
  const { session } = run;
  const source = run.sources.find(({ description }) => isSame(description, file));
  if (source) session.points.remove(session.points.breakpoints.map(({ id }) => id));
  const set = ({ row, condition }: Wanted): Partial<Dap.Breakpoint> => {
    if (!source) throw new CommandError('This is not the listing that is being run');
    const line = source.lineAt(row);
    if (!line) throw new CommandError('No line of the program stands here or below');
    if (source.lineNumbered(line.number) !== line)
      throw new CommandError(`A later line ${line.number} replaces this one`);
    session.addBreakpoint(line.number, condition?.trim() || undefined);
    return { line: line.row };
  };
  const answers = wanted.map((each) => ({ id: each.id, ...attempt(() => set(each)) }));
  run.pointsChanged();
  return answers;
}

/** Replaces the run's watches. A watch's id is what the user would type: `K`, `A(1,2)`, `A()` or `PEEK(828)`. */
export function setWatches(run: Run, wanted: readonly Dap.DataBreakpoint[]): Dap.Breakpoint[] {
  const { session } = run;
  session.points.remove(session.points.watches.map(({ id }) => id));
  const answers = wanted.map(({ dataId, condition }) =>
    attempt(() => {
      if (condition) throw new CommandError('A watch stops at every change, and takes no condition');
      session.addWatch(dataId);
      return {};
    }),
  );
  run.pointsChanged();
  return answers;
}

type WatchInfo = Dap.DataBreakpointInfoResponse['body'];

export function describeWatch({ session }: Run, { name, bytes = 1 }: Dap.DataBreakpointInfoArguments): WatchInfo {
  const refused = (description: string): WatchInfo => ({ dataId: null, description });
  if (bytes > 1) return refused('Watch one address at a time');
  return orIfRefused<WatchInfo>(() => {
    // VS Code writes an address in C's way.
    const { label } = session.inspector.watchable(name.replace(/^0x/, '$'));
    return { dataId: label, description: label, accessTypes: ['write'] };
  }, refused);
}
