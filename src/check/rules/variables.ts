import { DIALECTS } from '../../machines/index.ts';
import type { Line } from '../../syntax/tree.ts';
import { nameSpan, parameterReads, type Use, updatesItself } from '../facts.ts';
import { type LineFinding, warning } from '../finding.ts';
import { foreignFunctionAt } from '../other-machines.ts';
import type { ProgramRule, Survey } from '../survey.ts';

/** How many lines are named for one variable. */
const MOST_LINES = 8;
const PAUSE = /RETURN|ENTER|PRESS|HIT|KEY|READY|CONTINUE|ANY/i;
/** Functions that are called for what they do, with a variable only to take the result. */
const WITH_EFFECT = new Set(['RND', 'FRE', 'USR', 'PEEK', 'INKEY$']);
const IGNORE_ARGUMENT = new Set(['RND', 'FRE', 'POS']);

function titleOf({ node }: Use): string {
  return node.kind === 'variable' ? node.spelling : `The array ${node.spelling}`;
}

function worthNaming(uses: readonly Use[]): Use[] {
  return uses.filter((use, at) => use.line !== uses[at - 1]?.line).slice(0, MOST_LINES);
}

/** A function of another machine passes for a variable or an array, and quietly gives 0. */
function asFunction(use: Use, { program: { dialect } }: Survey): LineFinding | undefined {
  const { spelling, start, kind } = use.node;
  const foreign = foreignFunctionAt(use.line, start);
  if (foreign?.span.end === start + spelling.length) return { ...foreign, severity: 'warning' };
  const home = Object.values(DIALECTS).find(({ name, functions, synonyms }) => {
    const meaning = synonyms[spelling] ?? spelling;
    const takes = Object.hasOwn(functions, meaning) && name !== dialect.name ? functions[meaning].takes : [];
    return takes.some((form) => (form === '') === (kind === 'variable'));
  });
  const message = `${spelling} is a function of ${home?.title}, but here only a name that is never set`;
  return home && { ...warning('other-dialect', use.line, nameSpan(use), message), home };
}

/** Whether a statement that does not parse may be the one that sets a name. */
function mayBeSet({ node: { spelling } }: Use, survey: Survey): boolean {
  const setting = new RegExp(`INP|REA|GET|MAT|${spelling.replace('$', '\\$')} *[=(]`, 'i');
  return survey.isInBrokenLine(spelling, setting, MOST_LINES);
}

/** Whether a variable only fills the brackets of a function that ignores its argument, as in `RND(X)`. */
function isDummy({ by }: Use, { definitions }: Survey): boolean {
  if (by?.kind === 'call') return IGNORE_ARGUMENT.has(by.name);
  const def = by?.kind === 'fn' ? definitions.get(by.name)?.[0].def : undefined;
  return def?.body !== undefined && def.parameters.length === 1 && parameterReads(def).length === 0;
}

export const neverSet: ProgramRule = (survey) =>
  [...survey.usages.values()].flatMap(({ reads, sets }) =>
    worthNaming(sets.length > 0 || !reads[0] || mayBeSet(reads[0], survey) ? [] : reads)
      .filter((use) => !isDummy(use, survey))
      .map((use) => {
        const value = use.node.type === 'string' ? 'empty' : '0';
        const message = `${titleOf(use)} is read but never set, so it is always ${value}`;
        return asFunction(use, survey) ?? warning('never-set', use.line, nameSpan(use), message);
      }),
  );

/** Whether a variable is set only because the statement needs one, or a `DIM` only gives a string's length. */
function isThrowaway({ by, line, node }: Use, previous: Line | undefined, survey: Survey): boolean {
  if (by?.kind === 'dim') return survey.sliced.has(node.name);
  if (by?.kind === 'get' || Object.hasOwn(survey.program.dialect.systemVariables, node.name)) return true;
  if (by?.kind === 'input') return PAUSE.test(line.text) || PAUSE.test(previous?.text.match(/".*/)?.[0] ?? '');
  if (by?.kind !== 'let') return false;
  const { value } = by;
  if (value.kind === 'fn') return !survey.definitions.get(value.name)?.[0].def.body;
  return value.kind === 'call' && WITH_EFFECT.has(value.name);
}

export const neverRead: ProgramRule = (survey) => {
  const before = new Map(survey.lines.map(({ line }, at) => [line, survey.lines[at - 1]?.line]));
  return [...survey.usages.values()].flatMap(({ reads, sets, dims }) => {
    if (!reads.every(updatesItself)) return [];
    const [uses, complaint] =
      sets.length > 0
        ? [sets, `set but never read${reads.length > 0 ? ', except to change it' : ''}`]
        : [dims, 'dimensioned but never used'];
    return worthNaming(uses)
      .filter((use) => !survey.isInBrokenLine(use.node.spelling) && !isThrowaway(use, before.get(use.line), survey))
      .map((use) => warning('never-read', use.line, nameSpan(use), `${titleOf(use)} is ${complaint}`));
  });
};
