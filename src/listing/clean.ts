import { replaced, type Traced } from './traced.ts';

// Undoes what web pages and word processors do to the characters of a listing.

const PLAIN = /^[ -~]*$/;
/** Tabs and quotes wait for the line's turn. */
const PLAIN_ROW = /^[\t -~“”]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with Escape.
const COLOUR_CODE = /\x1b\[[\d;]{0,20}[mK]/g;
/** A letter typed with Control, such as the Ctrl-D that calls the Apple's DOS. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above.
const CONTROL_KEY = /[\x01-\x06\x0e-\x19]/;
/** Padding, flow control and a byte order mark, whose loss needs no note. */
const PADDING = '\v\f\x1a\x7f\ufeff';
const DOUBLE_QUOTES = '"“”„‟″«»＂';
const OPERATORS = new Map(
  'ˆ^ −- –- —- ‐- ‑- ‒- ≠<> ≤<= ≥>= ⩽<= ⩾>= ×* ∗* ⋅* ÷/ ∕/ ⁄/ ²^2 ³^3'
    .split(' ')
    .map((pair) => [pair[0], pair.slice(1)]),
);

/** Cleans rows and lines, and keeps a record of what it changed. */
export class Cleaner {
  private readonly changes = new Map<string, string>();
  private firstRow = Number.POSITIVE_INFINITY;

  /** What is safe before the strings are known: blanks, apostrophes and invisible characters. */
  row(traced: Traced, row: number): Traced {
    if (PLAIN_ROW.test(traced.text)) return traced;
    let isQuoted = false;
    // A string may hold a bell, a backspace or a tab. The pattern is slow to build, and most listings never need it.
    // biome-ignore lint/suspicious/noControlCharactersInRegex: as above.
    const suspect = /"|([‘’‚′])|((?! )\p{Zs})|(?![\x07\b\t])[\p{Cc}\p{Cf}\p{Cs}\p{Variation_Selector}]/gu;
    const uncoloured = replaced(traced, COLOUR_CODE, () => '');
    return replaced(uncoloured, suspect, ([found, apostrophe, blank]) => {
      if (apostrophe || blank) return blank ? ' ' : "'";
      if (found === '"') isQuoted = !isQuoted;
      if (found === '"' || (isQuoted && CONTROL_KEY.test(found))) return found;
      return PADDING.includes(found) ? '' : this.replace(found, '', row);
    });
  }

  /** Quotes, and the operators outside strings and remarks, in the text that starts at `from`. */
  line(traced: Traced, from: number, row: number): Traced {
    const { text } = traced;
    if (PLAIN.test(text)) return traced;
    let openedBy = '';
    let inRemark = /^ {0,5}REM/i.test(text.slice(from));
    let next = from;
    return replaced(traced, /[^ !#-~]|([:\\] {0,5}REM)/gi, ({ 0: found, 1: remark, index }) => {
      if (index < next) return found;
      // A straight string may quote something in curly quotes.
      const quotation =
        openedBy === '"' && found === '“' && /^“[^"“”]*”(?=[^"]*")/.exec(text.slice(index, index + 500));
      if (quotation) {
        next = index + quotation[0].length;
      } else if (DOUBLE_QUOTES.includes(found) && !(openedBy === '"' && '«»″'.includes(found))) {
        openedBy = openedBy ? '' : found;
        return found === '"' || inRemark ? '"' : this.replace(found, '"', row);
      } else if (!openedBy) {
        if (remark) inRemark = true;
        else if (!inRemark || found < ' ') return this.inCode(found, row);
      }
      return found;
    });
  }

  get notes(): string[] {
    if (this.changes.size === 0) return [];
    const shown = [...this.changes].slice(0, 5).map(([from, to]) => {
      if (to) return `${from} with ${to}`;
      return `U+${from.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')} with nothing`;
    });
    const more = this.changes.size > shown.length ? ' and more' : '';
    return [`Replaced ${shown.join(', ')}${more} (first in row ${this.firstRow}).`];
  }

  private inCode(character: string, row: number): string {
    if (character === '\t') return ' ';
    if (character < ' ') return this.replace(character, '', row);
    // The arrow is how the machines themselves printed this operator, so it is no news.
    if (character === '↑') return '^';
    const isFullWidth = character >= '！' && character <= '～';
    const plain = isFullWidth ? character.normalize('NFKC') : OPERATORS.get(character);
    return plain ? this.replace(character, plain, row) : character;
  }

  private replace(from: string, to: string, row: number): string {
    this.changes.set(from, to);
    this.firstRow = Math.min(this.firstRow, row);
    return to;
  }
}
