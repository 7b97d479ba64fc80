/** A piece of a file's text, perhaps cleaned or joined, that remembers where each of its characters came from. */
export interface Traced {
  readonly text: string;
  /** Where it starts in the file's text. */
  readonly start: number;
  /** The start and end of each character in turn, unless the text stands in the file just as it is. */
  readonly ranges?: readonly number[];
}

/** New text for a range of the old. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export function startOf({ start, ranges }: Traced, index: number): number {
  return ranges ? (ranges[2 * index] ?? ranges.at(-1) ?? start) : start + index;
}

export function endOf({ start, ranges }: Traced, index: number): number {
  return ranges ? (ranges[2 * index + 1] ?? start) : start + index + 1;
}

export function slice(traced: Traced, from: number, to = traced.text.length): Traced {
  const { text, ranges } = traced;
  if (from === 0 && to === text.length) return traced;
  return { text: text.slice(from, to), start: startOf(traced, from), ranges: ranges?.slice(2 * from, 2 * to) };
}

export function concat(pieces: readonly Traced[]): Traced {
  if (pieces.length === 1) return pieces[0];
  const ranges: number[] = [];
  for (const piece of pieces) {
    for (let at = 0; at < piece.text.length; at++) ranges.push(startOf(piece, at), endOf(piece, at));
  }
  return { text: pieces.map(({ text }) => text).join(''), start: ranges[0] ?? pieces[0].start, ranges };
}

/** Text that stands, as a whole, for a range of the file. */
export function standIn(text: string, start: number, end = start): Traced {
  const ranges: number[] = [];
  for (let at = 0; at < text.length; at++) ranges.push(start, end);
  return { text, start, ranges };
}

/** The edits are in order, and each replaces at least one character. */
export function edited(traced: Traced, edits: readonly TextEdit[]): Traced {
  const pieces: Traced[] = [];
  let done = 0;
  for (const { start, end, text } of edits) {
    pieces.push(slice(traced, done, start), standIn(text, startOf(traced, start), endOf(traced, end - 1)));
    done = end;
  }
  return concat([...pieces, slice(traced, done)]);
}

export function replaced(traced: Traced, pattern: RegExp, replacement: (match: RegExpExecArray) => string): Traced {
  const edits: TextEdit[] = [];
  for (const match of traced.text.matchAll(pattern)) {
    const edit = { start: match.index, end: match.index + match[0].length, text: replacement(match) };
    if (edit.text !== match[0]) edits.push(edit);
  }
  return edited(traced, edits);
}

export function split(traced: Traced, separator: RegExp): Traced[] {
  const pieces: Traced[] = [];
  let done = 0;
  for (const match of traced.text.matchAll(separator)) {
    pieces.push(slice(traced, done, match.index));
    done = match.index + match[0].length;
  }
  pieces.push(slice(traced, done));
  return pieces;
}

/** The edits are in order, and all are placed in the original text. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}
