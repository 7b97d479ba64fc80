import { contextAfter, isUnfinished, mayTakeMore } from './shape.ts';
import { slice, type Traced } from './traced.ts';

// The two letters that Compute! prints before a line, and Ahoy! after it, to be compared with a proofreader's.

const NUMBERED = /^\s*(?:[A-Z]{2} +|[•·] *)?\d/;
const BEFORE = /^\s*([A-Z]{2}) +(?=\d+ )/;
const AFTER = / ([A-P]{2})\s*$/;
const BULLET = /^\s*[•·] *(?=\d)/;
/** Any of the three, so that one pass clears a listing that has none. */
const ANY = /^\s*(?:[A-Z]{2} +\d|[•·])| [A-P]{2}\s*$/;
const FEWEST = 3;
const USUAL_SHARE = 0.5;

/** The letters must follow a whole statement, where they can be no name, no keyword and no word of a remark. */
function endsInChecksum(text: string): boolean {
  if (!AFTER.test(text)) return false;
  const code = text
    .replace(AFTER, '')
    .replace(/^\W*\d+/, '')
    .trimEnd();
  const takesWord = isUnfinished(code) || (mayTakeMore(code) && /[A-Z?:]$/.test(code));
  return !takesWord && contextAfter(code, 'code') === 'code';
}

/** The rows without their checksums, where most lines have one, and the checksums by the index of a line's first row. */
export function withoutChecksums(rows: Traced[]): { rows: Traced[]; checksums: Map<number, string> } {
  const checksums = new Map<number, string>();
  const count = (test: (text: string) => boolean): number =>
    rows.reduce((sum, { text }) => sum + Number(test(text)), 0);
  if (count((text) => ANY.test(text)) < FEWEST) return { rows, checksums };
  const least = Math.max(FEWEST, USUAL_SHARE * count((text) => NUMBERED.test(text)));
  const pattern = count((text) => BEFORE.test(text)) >= least ? BEFORE : count(endsInChecksum) >= least && AFTER;
  if (!pattern && count((text) => BULLET.test(text)) < least) return { rows, checksums };
  const plain = rows.map((row) => slice(row, BULLET.exec(row.text)?.[0].length ?? 0));
  // Of a wrapped line, the last row that ends like a checksum has it.
  let found: { at: number; match: RegExpExecArray } | undefined;
  for (let at = plain.length - 1; pattern && at >= 0; at--) {
    const { text } = plain[at];
    const match = pattern.exec(text);
    if (text.trim() === '') found = undefined;
    else if (match) found ??= { at, match };
    if (!found || !NUMBERED.test(text)) continue;
    const { 0: written, 1: checksum, index } = found.match;
    const row = plain[found.at];
    plain[found.at] =
      pattern === BEFORE ? slice(row, written.length) : slice(row, 0, row.text.slice(0, index).trimEnd().length);
    checksums.set(at, checksum);
    found = undefined;
  }
  const values = new Set(checksums.values());
  // Lines that all end in one name have no checksums.
  return pattern && values.size * 2 <= Math.min(checksums.size, 20)
    ? { rows, checksums: new Map() }
    : { rows: plain, checksums };
}
