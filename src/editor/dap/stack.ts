import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import type { Run } from './run.ts';

/** Where the run stands, and then each `GOSUB` and function call that is open. Rows and columns count from 1. */
export function stackTrace(
  run: Run,
  { startFrame = 0, levels }: Dap.StackTraceArguments,
): Dap.StackTraceResponse['body'] {
  const { session, source } = run;
  const calls = session.inspector.stack().filter((frame) => frame.kind !== 'loop');
  const places = [session.failure ?? { line: session.line, span: session.span }, ...calls];
  const stackFrames = places.slice(startFrame, levels ? startFrame + levels : undefined).map(({ line, span }, at) => {
    const id = startFrame + at;
    const call = calls.at(id);
    const routine = !call ? 'main program' : call.kind === 'function' ? call.name : `GOSUB ${call.target ?? ''}`.trim();
    const range = source.rangeOf(line?.number, span);
    if (!range) return { id: id + 1, name: 'The end', line: 0, column: 0 };
    const place = { line: range.row, column: range.column, endLine: range.endRow, endColumn: range.endColumn };
    return { id: id + 1, name: `${line?.number} in ${routine}`, source: source.description, ...place };
  });
  return { stackFrames, totalFrames: places.length };
}
