import { printedFor, SOMETIMES } from '../confusions.ts';
import { warning, withFix } from '../finding.ts';
import type { ProgramRule } from '../survey.ts';

const MOST_IN_A_LINE = 4;
const NUMERAL = /^[-+]?(?:\d+\.?\d*|\.\d*)?(?:E[-+]?\d+)?%?$/i;

/** Each character that is commonly read in place of a digit or a minus sign, as that. */
function asNumeral(item: string): string {
  return item.replace(/[^-\d.]/g, (seen) => {
    const meant = printedFor(seen).filter(([printed, rate]) => /^[-\d]$/.test(printed) && rate >= SOMETIMES);
    return meant.sort((a, b) => b[1] - a[1])[0]?.[0] ?? seen;
  });
}

/** An item that is no number, where only numbers are read or where it looks like the numbers around it. */
export const badData: ProgramRule = ({ lines }) => {
  const targets = lines.flatMap(({ uses }) => uses.filter(({ by }) => by?.kind === 'read' || by?.kind === 'mat-read'));
  if (targets.every(({ node }) => node.type === 'string')) return [];
  const readsStrings = targets.some(({ node }) => node.type === 'string');
  return lines.flatMap(({ line, nodes }) =>
    nodes.flatMap((node) => {
      if (node.kind !== 'data' || !line.text.endsWith(node.text, node.end)) return [];
      const items = [...node.text.replace(/ *['!].*/, '').matchAll(/[^, ](?:[^,]*[^, ])?/g)];
      const odd = items.flatMap(({ 0: item, index }) => {
        const start = node.end - node.text.length + index;
        return NUMERAL.test(item.replaceAll(' ', ''))
          ? []
          : { start, end: start + item.length, item, text: asNumeral(item) };
      });
      const edits = odd.filter(({ text }) => NUMERAL.test(text));
      const hasDigits = odd.every(({ item }) => /\d/.test(item));
      const areFew = items.length > 3 * odd.length;
      const areSlips = hasDigits && areFew && edits.length === odd.length;
      return (readsStrings && !areSlips ? [] : odd.slice(0, MOST_IN_A_LINE)).map((edit) => {
        const finding = warning('bad-data', line, edit, `${edit.item.slice(0, 40)} is not a number`);
        return edits.includes(edit) ? withFix(finding, edits, !readsStrings && (hasDigits || areFew)) : finding;
      });
    }),
  );
};
