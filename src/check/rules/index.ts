import type { Facts } from '../facts.ts';
import type { LineFinding } from '../finding.ts';
import { Flow } from '../flow.ts';
import type { Survey } from '../survey.ts';
import { subscripts } from './arrays.ts';
import { badData } from './data.ts';
import { crossedLoops, unpairedLoops } from './loops.ts';
import { misreadStrings, quotedVariables } from './misread-strings.ts';
import { keywordsInNames, longLines, matAssignments, sameNames } from './names.ts';
import { numbering } from './numbering.ts';
import { wholeRandoms } from './random.ts';
import { returns, unreachable } from './reach.ts';
import { functions, jumps, uncalledFunctions } from './references.ts';
import { openStrings, swallowedStatements } from './strings.ts';
import { neverRead, neverSet } from './variables.ts';
import { characters, refusals, syntax, types, unsupported } from './wording.ts';

/** What is wrong in a line whatever happens around it, from left to right. A fix must leave none of these. */
export function faultsIn(facts: Facts, survey: Survey): LineFinding[] {
  return [characters, syntax, types, refusals, unsupported, jumps, functions, subscripts]
    .flatMap((rule) => rule(facts, survey))
    .sort((a, b) => a.span.start - b.span.start);
}

/** What is only suspect. The most specific rules come first, since only one finding is kept for a piece of text. */
export function warningsIn(survey: Survey, isScan: boolean): LineFinding[] {
  const flow = new Flow(survey);
  return [
    ...[matAssignments, keywordsInNames, swallowedStatements, wholeRandoms].flatMap((rule) =>
      survey.lines.flatMap((facts) => rule(facts, survey)),
    ),
    ...[numbering, quotedVariables, openStrings, badData, sameNames, neverSet, neverRead, uncalledFunctions].flatMap(
      (rule) => rule(survey),
    ),
    ...(isScan ? misreadStrings(survey) : []),
    ...[unpairedLoops, crossedLoops, returns, unreachable].flatMap((rule) => rule(flow)),
    ...survey.lines.flatMap((facts) => longLines(facts, survey)),
  ];
}
