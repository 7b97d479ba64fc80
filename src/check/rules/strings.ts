import type { Line, StringLiteral } from '../../syntax/tree.ts';
import { factsOf, isClosed, stringsIn } from '../facts.ts';
import { type LineFinding, warning, withFix } from '../finding.ts';
import type { LineRule, ProgramRule, Survey } from '../survey.ts';

const SEPARATOR = /[:\\] *(?=[A-Z?])/gi;
const MOST_TRIES = 4;
/** A listing that leaves more strings open than this does so to save room. */
const MOST_OPEN_STRINGS = 10;

/** Whether a text is sound code for this program, and more than a word that prose might hold. */
function readsAsCode(text: string, line: Line, survey: Survey, hasClosingQuote: boolean): boolean {
  const { nodes, uses, parses } = factsOf(survey.program.parser.line({ ...line, text }));
  if (!parses || uses.some(({ key }) => survey.usageOf(key).sets.length === 0)) return false;
  if (nodes.some((node) => node.kind === 'line' && !survey.numbers.has(node.number))) return false;
  const isPlainlyCode = nodes.some(({ kind }) => kind === 'line' || kind === 'for') || nodes[0]?.kind === 'next';
  return hasClosingQuote ? isPlainlyCode && nodes.length > 1 : nodes[0]?.kind !== 'data';
}

function swallowedBy(string: StringLiteral, line: Line, survey: Survey): LineFinding | undefined {
  const hasClosingQuote = isClosed(line.text.slice(string.start, string.end));
  const end = hasClosingQuote ? string.end - 1 : string.end;
  const inside = line.text.slice(string.start, end);
  const match = [...inside.matchAll(SEPARATOR)]
    .slice(0, MOST_TRIES)
    .find(({ index }) => readsAsCode(inside.slice(index + 1), line, survey, hasClosingQuote));
  if (!match) return undefined;
  const start = string.start + match.index;
  const message = `${line.text.slice(start + 1, Math.min(end, start + 40)).trim()} is inside a string, and so is never run`;
  const at = line.text[start - 1] === ';' ? start - 1 : start;
  const edits = [
    { start: at, end: at, text: '"' },
    { start: end, end: string.end, text: '' },
  ];
  const change = hasClosingQuote ? 'move the closing quote' : 'add a closing quote';
  // After any text, it may be a lesson in BASIC.
  const isSure = start === string.start + 1;
  return withFix(warning('swallowed-statement', line, { start, end }, message), edits, isSure, change);
}

export const swallowedStatements: LineRule = (facts, survey) =>
  stringsIn(facts).flatMap((string) => swallowedBy(string, facts.line, survey) ?? []);

/** Where strings are left open by habit, only one that ends like a PRINT list is in doubt. */
export const openStrings: ProgramRule = ({ lines, program }) => {
  const open = lines.flatMap((facts) =>
    stringsIn(facts)
      .filter((string) => !isClosed(facts.line.text.slice(string.start, string.end)))
      .map((string) => warning('open-string', facts.line, string, 'This string has no closing quote')),
  );
  const isHabit = program.dialect.leavesStringsOpen || open.length > MOST_OPEN_STRINGS;
  return isHabit ? open.filter(({ line }) => /;(?:[A-Z]\w?\$?;?)?$/.test(line.text.slice(-6))) : open;
};
