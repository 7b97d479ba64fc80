import type { Step } from '../../interpreter/steps.ts';
import { type LineFinding, warning } from '../finding.ts';
import type { Flow } from '../flow.ts';

/** Steps that need not be reached: remarks, data, declarations, and what authors put in to be safe. */
function isHarmless({ operation, line, begins }: Step, { survey }: Flow): boolean {
  const { dialect } = survey.program;
  if (!line || !begins) return true;
  if (operation.kind === 'command') return dialect.commands[operation.name]?.effect === 'ends';
  if (operation.kind === 'dim') return dialect.rules.declarations;
  return ['nothing', 'jump', 'return', 'fnend', 'next', 'unparsed'].includes(operation.kind);
}

/** One finding for each run of statements that nothing leads to. */
export function unreachable(flow: Flow): LineFinding[] {
  const reached = flow.reach([0], (index) => flow.onward(index));
  const runs: Step[][] = [[]];
  for (const step of flow.steps) {
    const run = runs[runs.length - 1];
    if (reached.has(step.index) && run.length > 0) runs.push([]);
    else if (!reached.has(step.index) && !isHarmless(step, flow)) run.push(step);
  }
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)?.line];
    if (!first?.line || !last || (!first.beginsLine && flow.isBroken(first))) return [];
    const { line, span, beginsLine } = first;
    const lines = last === line ? `line ${line.number}` : `lines ${line.number} to ${last.number}`;
    return warning('unreachable', line, span, `Nothing leads to ${beginsLine ? lines : 'this statement'}`);
  });
}

export function returns(flow: Flow): LineFinding[] {
  const main = flow.reach([0]);
  const entries = new Set(flow.steps.flatMap(({ index }) => flow.calls(index)));
  const called = flow.reach(entries);
  const straight = flow.reach([0], (index) => {
    const step = flow.steps[index];
    // Loops end, but any other choice may be what keeps the program out of a subroutine.
    const isChoice = step.operation.kind === 'branch' || step.operation.kind === 'on' || flow.isBroken(step);
    return isChoice ? [] : flow.successors(index);
  });
  return flow.steps.flatMap(({ operation, index, line, span }) => {
    if (operation.kind !== 'return' || !line || !main.has(index)) return [];
    if (!called.has(index)) return warning('return-without-gosub', line, span, 'No GOSUB leads to this RETURN');
    const message = 'The main program runs on into this RETURN, as if an END were missing';
    return straight.has(index) ? warning('return-without-gosub', line, span, message) : [];
  });
}
