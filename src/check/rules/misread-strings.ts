import type { StringLiteral } from '../../syntax/tree.ts';
import { printedFor, SOMETIMES } from '../confusions.ts';
import type { Edit } from '../edit.ts';
import { type Facts, stringsIn, updatesItself } from '../facts.ts';
import { warning, withFix } from '../finding.ts';
import type { ProgramRule } from '../survey.ts';

// The search cannot judge what a string says. These are the few slips in strings that the program itself gives away.

const QUOTED_NAME = /(?<= )'([A-Z][A-Z\d]?)'(?= [A-Z])/g;
const ANSWERS = ['Y', 'YES', 'NO'];

/** `"THERE ARE 'V' MINES"` has apostrophes for quotes if nothing else reads `V`. Then all like it are reported. */
export const quotedVariables: ProgramRule = (survey) => {
  const printing = survey.lines.filter(
    ({ line, nodes }) => line.text.includes(" '") && nodes.some(({ kind }) => kind === 'print'),
  );
  if (printing.length === 0) return [];
  const literals = new Set(survey.lines.flatMap(stringsIn).map(({ value }) => value));
  const found = printing.flatMap((facts) =>
    stringsIn(facts).flatMap(({ start, end }) =>
      [...facts.line.text.slice(start, end).matchAll(QUOTED_NAME)].flatMap(({ 0: written, 1: name, index }) => {
        const { sets, reads } = survey.usageOf(name);
        const edit = { start: start + index, end: start + index + written.length, text: `";${name};"` };
        const isUnread = reads.every(updatesItself);
        // A letter that the program also has as a string is more likely an answer or a mark on a board.
        return sets.length > 0 && (isUnread || !literals.has(name)) ? { line: facts.line, name, edit, isUnread } : [];
      }),
    ),
  );
  if (!found.some(({ isUnread }) => isUnread)) return [];
  return found.map(({ line, name, edit }) => {
    const message = `${name} stands between apostrophes, so its name is printed and not its value`;
    const edits = found.flatMap((it) => (it.line === line ? it.edit : []));
    return withFix(warning('quoted-variable', line, edit, message), edits, true, 'change the apostrophes to quotes');
  });
};

function looksLike(seen: string, printed: string): boolean {
  return printedFor(seen).some(([it, rate]) => it === printed && rate >= SOMETIMES);
}

/** The answer that a string is a misreading of, if it is all that the answer to a question is compared with. */
function answerFor(string: StringLiteral, around: readonly Facts[]): string | undefined {
  const { value } = string;
  const answer = ANSWERS.find(
    (it) =>
      it !== value &&
      it.length === value.length &&
      [...value].every((seen, at) => seen === it[at] || looksLike(seen, it[at])),
  );
  if (!answer) return undefined;
  const nodes = around.flatMap((facts) => facts.nodes);
  const compared = nodes.flatMap((node) => (node.kind === 'binary' && node.right.kind === 'string' ? node.right : []));
  const isAlone =
    compared.includes(string) && compared.every((it) => it === string || /^(?:N|NO|YES|)$/.test(it.value));
  return isAlone && nodes.some(({ kind }) => kind === 'input' || kind === 'get') ? answer : undefined;
}

/** In a scan: `"V"` for the answer `"Y"`, and signs that no listing had, such as `¥`. */
export const misreadStrings: ProgramRule = ({ lines }) =>
  lines.flatMap((facts, at) => {
    const { line } = facts;
    const edits = stringsIn(facts).flatMap((string): Edit | Edit[] => {
      const start = string.start + 1;
      const answer = answerFor(string, lines.slice(Math.max(0, at - 2), at + 3));
      if (answer) return { start, end: start + answer.length, text: answer };
      return [...line.text.slice(start, string.end).matchAll(/[¥§]/g)].map(({ 0: seen, index }) => {
        return { start: start + index, end: start + index + 1, text: seen === '¥' ? 'Y' : '$' };
      });
    });
    if (edits.length === 0) return [];
    const message = `${line.text.slice(edits[0].start, edits[0].end)} looks like a misreading of ${edits[0].text}`;
    return withFix(warning('misread', line, edits[0], message), edits, true);
  });
