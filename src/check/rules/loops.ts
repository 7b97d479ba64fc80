import type { Step } from '../../interpreter/steps.ts';
import type { Line, Variable } from '../../syntax/tree.ts';
import { type LineFinding, warning, withFix } from '../finding.ts';
import type { Flow } from '../flow.ts';

/** How many steps may be followed from all the FORs of a program together. Past that, loops pair as written. */
const MOST_STEPS = 1_000_000;
const MOST_READS = 1000;

interface Loop {
  readonly step: Step;
  readonly line: Line;
  readonly variable: Variable;
  readonly exit?: number;
}

function loopsIn(steps: readonly Step[]): Loop[] {
  return steps.flatMap((step) => {
    const { operation, line } = step;
    return operation.kind === 'for' && line ? { step, line, variable: operation.variable, exit: operation.exit } : [];
  });
}

/** The NEXTs that a loop can come to, before its variable starts another. */
function endsOf(
  { step: start, variable }: Loop,
  flow: Flow,
  shared: ReadonlySet<number | undefined>,
): { ends: number[]; cost: number } {
  const ends: number[] = [];
  // The text pairs a bare NEXT with an inner loop that one on a branch may have closed already.
  const mayCloseAny = (partner: number | undefined): boolean => partner === undefined || shared.has(partner);
  const { size } = flow.reach([start.index + 1], (index) => {
    const { operation } = flow.steps[index];
    if (operation.kind === 'for' && operation.variable.name === variable.name) return [];
    if (operation.kind !== 'next') return flow.successors(index);
    const isOwn =
      operation.variable?.name === variable.name || (!operation.variable && operation.partner === start.index);
    if (isOwn || (!operation.variable && mayCloseAny(operation.partner))) ends.push(index);
    // Going round an outer loop would drop this one from the stack.
    return isOwn ? [] : [index + 1];
  });
  return { ends, cost: size };
}

/** A loop may have several NEXTs, or share one, so the ways through the program count as well as the text. */
function pair(loops: readonly Loop[], flow: Flow): { open: Loop[]; closers: Set<number> } {
  const closers = new Set(loops.flatMap(({ exit }) => (exit === undefined ? [] : exit - 1)));
  const open = loops.filter(({ exit }) => exit === undefined);
  if (flow.survey.program.dialect.rules.loops === 'paired') return { open, closers };
  const spare = flow.steps.flatMap(({ operation, index }) =>
    operation.kind === 'next' && !closers.has(index) ? operation : [],
  );
  const names = new Set(spare.map(({ variable }) => variable?.name));
  const shared = new Set(spare.map(({ partner }) => partner));
  const closed = new Set<Loop>();
  let budget = MOST_STEPS;
  for (const loop of loops) {
    if (budget < 0 || !(loop.exit === undefined || names.has(loop.variable.name) || names.has(undefined))) continue;
    const { ends, cost } = endsOf(loop, flow, shared);
    budget -= cost;
    for (const end of ends) closers.add(end);
    if (ends.length > 0) closed.add(loop);
  }
  return { open: open.filter((loop) => !closed.has(loop)), closers };
}

export function unpairedLoops(flow: Flow): LineFinding[] {
  const { open, closers } = pair(loopsIn(flow.steps), flow);
  const brokenWith = (keyword: RegExp, { spelling }: Variable): boolean =>
    flow.survey.isInBrokenLine(spelling, keyword);
  const unclosed = new Map(open.filter(({ variable }) => !brokenWith(/NEXT/i, variable)).map((it) => [it.step, it]));
  const findings: LineFinding[] = [];
  let latest: Loop | undefined;
  for (const step of flow.steps) {
    const { operation, line, span, index } = step;
    const loop = unclosed.get(step);
    if (loop) findings.push(warning('for-without-next', loop.line, span, `No NEXT ends FOR ${loop.variable.spelling}`));
    latest = loop ?? latest;
    if (operation.kind !== 'next' || !line || closers.has(index)) continue;
    const { variable } = operation;
    if (variable && brokenWith(/FOR|TO/i, variable)) continue;
    const message = `No FOR leads to this NEXT ${variable?.spelling ?? ''}`.trim();
    const stray = warning('next-without-for', line, variable ?? span, message);
    if (variable && latest)
      findings.push(...mismatchedPair(findings.pop() ?? stray, latest, stray, variable, index, flow));
    else findings.push(stray);
    latest = undefined;
  }
  return findings;
}

/** A FOR with no NEXT, and then a NEXT with no FOR. The variable that the loop's body reads is the right one. */
function mismatchedPair(
  open: LineFinding,
  loop: Loop,
  stray: LineFinding,
  closer: Variable,
  index: number,
  flow: Flow,
): LineFinding[] {
  const counter = loop.variable;
  const readsOf = ({ name }: Variable): number =>
    flow.survey
      .usageOf(name)
      .reads.slice(0, MOST_READS)
      .filter(({ line, role }) => role === 'read' && line.row >= open.line.row && line.row <= stray.line.row).length;
  const message = `${stray.message}, and FOR ${counter.spelling} in line ${open.line.number} is still open`;
  const explained = { ...stray, message };
  // An inner loop cannot have the same variable. If it is still open too, the slip is more likely there.
  const inner = loopsIn(flow.steps.slice(loop.step.index + 1, index)).find((it) => it.variable.name === counter.name);
  if (inner && (inner.exit ?? Infinity) > index) return [open, explained];
  if (inner || readsOf(closer) > readsOf(counter)) return [renamed(open, counter, closer.spelling), explained];
  return [open, renamed(explained, closer, counter.spelling)];
}

function renamed(finding: LineFinding, { start, end, spelling }: Variable, text: string): LineFinding {
  return withFix(finding, [{ start, end, text }], false, `change ${spelling} to ${text}`);
}

export function crossedLoops(flow: Flow): LineFinding[] {
  const loops = new Map(loopsIn(flow.steps).flatMap((loop) => (loop.exit === undefined ? [] : [[loop.step, loop]])));
  const byExit = new Map([...loops.values()].map((loop) => [loop.exit, loop]));
  const open: Loop[] = [];
  return flow.steps.flatMap((step) => {
    const opened = loops.get(step);
    if (opened) open.push(opened);
    const outer = byExit.get(step.index + 1);
    if (!outer || !step.line) return [];
    const inner = open[open.length - 1];
    open.splice(open.lastIndexOf(outer), 1);
    if (inner === outer) return [];
    const message = `NEXT ${outer.variable.spelling} comes before the NEXT of the inner FOR ${inner.variable.spelling}`;
    return warning('crossed-loops', step.line, step.span, `${message} in line ${inner.line.number}`);
  });
}
