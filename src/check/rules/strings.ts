import { isUnparsed } from '../../analysis/nodes.ts';
import type { Line, Span, StringLiteral } from '../../syntax/tree.ts';
import { type Facts, factsOf } from '../facts.ts';
import { type LineFinding, warning, withFix } from '../finding.ts';
import type { Survey } from '../survey.ts';
import type { LineRule, ProgramRule } from './rule.ts';

const SEPARATOR = /[:\\] *(?=[A-Z?])/gi;
const MOST_TRIES = 4;
/** A listing that leaves more strings open than this does so to save room. */
const MOST_OPEN_STRINGS = 10;

export function isOpen({ text }: Line, { start, end }: Span): boolean {
  return end - start < 2 || text[end - 1] !== text[start];
}

function stringsIn({ nodes }: Facts): StringLiteral[] {
  return nodes.filter((node) => node.kind === 'string');
}

/** Whether a text is sound code for this program, and more than a word that prose might hold. */
function readsAsCode(text: string, line: Line, survey: Survey, isClosed: boolean): boolean {
  const { nodes, uses } = factsOf(survey.program.parser.line({ ...line, text }));
  const isKnown = (key: string): boolean => survey.usageOf(key).sets.length > 0;
  if (!uses.every(({ key }) => isKnown(key))) return false;
  if (nodes.some((node) => isUnparsed(node) || (node.kind === 'line' && !survey.numbers.has(node.number))))
    return false;
  const isTelling = nodes.some(({ kind }) => kind === 'line' || kind === 'for') || nodes[0]?.kind === 'next';
  return isClosed ? isTelling && nodes.length > 1 : nodes[0]?.kind !== 'data';
}

function swallowedBy(string: StringLiteral, line: Line, survey: Survey): LineFinding | undefined {
  const isClosed = !isOpen(line, string);
  const end = isClosed ? string.end - 1 : string.end;
  const inside = line.text.slice(string.start, end);
  const match = [...inside.matchAll(SEPARATOR)]
    .slice(0, MOST_TRIES)
    .find(({ index }) => readsAsCode(inside.slice(index + 1), line, survey, isClosed));
  if (!match) return undefined;
  const start = string.start + match.index;
  const message = `${line.text.slice(start + 1, Math.min(end, start + 40)).trim()} is inside a string, and so is never run`;
  const at = line.text[start - 1] === ';' ? start - 1 : start;
  const text = `${line.text.slice(0, at)}"${line.text.slice(at, end)}${line.text.slice(string.end)}`;
  const change = isClosed ? 'move the closing quote' : 'add a closing quote';
  // After any text, it may be a lesson in BASIC.
  const isSure = start === string.start + 1;
  return withFix(warning('swallowed-statement', line, { start, end }, message), text, change, isSure);
}

export const swallowedStatements: LineRule = (facts, survey) =>
  stringsIn(facts).flatMap((string) => swallowedBy(string, facts.line, survey) ?? []);

/** Where strings are left open by habit, only one that ends like a PRINT list is in doubt. */
export const openStrings: ProgramRule = ({ lines, program }) => {
  const open = lines.flatMap((facts) =>
    stringsIn(facts)
      .filter((string) => isOpen(facts.line, string))
      .map((string) => warning('open-string', facts.line, string, 'This string has no closing quote')),
  );
  const isHabit = program.dialect.leavesStringsOpen || open.length > MOST_OPEN_STRINGS;
  return isHabit ? open.filter(({ line }) => /;(?:[A-Z]\w?\$?;?)?$/.test(line.text.slice(-6))) : open;
};
