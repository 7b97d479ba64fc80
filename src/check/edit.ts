import type { TextEdit as Edit } from '../listing/traced.ts';

export type { Edit };

/** Where a place in the edited text was before the edits. */
export function offsetBefore(offset: number, edits: readonly Edit[]): number {
  let shift = 0;
  for (const { start, end, text } of edits) {
    if (offset <= start + shift) break;
    if (offset < start + shift + text.length) return start;
    shift += text.length - (end - start);
  }
  return offset - shift;
}

/** The edits that do more than change the case of letters. */
export function slipsAmong(edits: readonly Edit[], text: string): Edit[] {
  return edits.filter((edit) => text.slice(edit.start, edit.end).toUpperCase() !== edit.text.toUpperCase());
}

// biome-ignore format: a table
const NAMES: Readonly<Record<string, string>> = {
  ':': 'a colon', ';': 'a semicolon', ',': 'a comma', '.': 'a point', '"': 'a quote', "'": 'an apostrophe',
  '(': 'an opening bracket', ')': 'a closing bracket', '': 'a blank',
  O: 'the letter O', I: 'the letter I', l: 'the letter l', 0: 'the digit 0', 1: 'the digit 1',
};

function nameOf(text: string): string {
  return Object.hasOwn(NAMES, text) ? NAMES[text] : text;
}

/** What some edits do, in words, after any other changes. */
export function describe(text: string, edits: readonly Edit[], others: readonly string[] = []): string {
  const changes = slipsAmong(edits, text).map((edit) => {
    const [old, added] = [text.slice(edit.start, edit.end).trim(), edit.text.trim()];
    if (added === '') return `take out ${nameOf(old)}`;
    return old === '' ? `add ${nameOf(added)}` : `change ${nameOf(old)} to ${nameOf(added)}`;
  });
  return [...new Set([...others, ...changes])].join(', and ');
}
