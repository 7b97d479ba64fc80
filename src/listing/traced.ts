/** A piece of a file's text, perhaps cleaned or joined, that remembers where each of its characters came from. */
export interface Traced {
  readonly text: string;
  /** Where it starts in the file's text. */
  readonly start: number;
  /** Absent if the text stands in the file just as it is. */
  readonly runs?: readonly Run[];
}

/** From `offset` in a traced text, its characters follow one another in the file from `start`. */
interface Run {
  readonly offset: number;
  readonly start: number;
  /** How many characters of the file each stands for: four for `&lt;`, and none for a blank that was put in. */
  readonly width: number;
}

/** New text for a range of the old. */
export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Of pieces that are in order, the index of the last that starts at or before `position`, or else 0. */
export function pieceAt<Piece>(pieces: readonly Piece[], startOf: (piece: Piece) => number, position: number): number {
  let low = 0;
  let high = pieces.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (startOf(pieces[middle]) <= position) low = middle;
    else high = middle;
  }
  return low;
}

const offsetOf = ({ offset }: Run): number => offset;

function startInRun({ offset, start, width }: Run, index: number): number {
  return start + (index - offset) * width;
}

/** Where a character starts in the file. The text's length gives its end. */
export function startOf({ start, runs }: Traced, index: number): number {
  return runs ? startInRun(runs[pieceAt(runs, offsetOf, index)], index) : start + index;
}

export function endOf({ start, runs }: Traced, index: number): number {
  return runs ? startInRun(runs[pieceAt(runs, offsetOf, index)], index + 1) : start + index + 1;
}

/** Puts a traced text together from left to right. */
export class TracedBuilder {
  private text = '';
  private readonly runs: Run[] = [];

  copy(traced: Traced, from = 0, to = traced.text.length): this {
    const { text, runs = [{ offset: 0, start: traced.start, width: 1 }] } = traced;
    for (let at = pieceAt(runs, offsetOf, from); from < to && at < runs.length && runs[at].offset < to; at++) {
      const index = Math.max(from, runs[at].offset);
      this.addRun(this.text.length + index - from, startInRun(runs[at], index), runs[at].width);
    }
    this.text += text.slice(from, to);
    return this;
  }

  /** Adds text of which each character stands for the whole of a range of the file. */
  insert(text: string, start: number, end = start): this {
    for (let at = 0; at < text.length; at++) this.addRun(this.text.length + at, start, end - start);
    this.text += text;
    return this;
  }

  /** An empty text is put at `start`. */
  build(start: number): Traced {
    const { text, runs } = this;
    const isPlain = runs.length < 2 && (runs[0]?.width ?? 1) === 1;
    return { text, start: runs[0]?.start ?? start, runs: isPlain ? undefined : runs };
  }

  private addRun(offset: number, start: number, width: number): void {
    const last = this.runs.at(-1);
    const goesOn = width === 1 && last?.width === 1 && startInRun(last, offset) === start;
    if (!goesOn) this.runs.push({ offset, start, width });
  }
}

export function slice(traced: Traced, from: number, to = traced.text.length): Traced {
  if (from === 0 && to === traced.text.length) return traced;
  const start = startOf(traced, from);
  return traced.runs
    ? new TracedBuilder().copy(traced, from, to).build(start)
    : { text: traced.text.slice(from, to), start, runs: undefined };
}

/** The pattern is global, and matches no empty text. `matchAll` would copy it at each call, which is slow. */
export function replaced(traced: Traced, pattern: RegExp, replacement: (match: RegExpExecArray) => string): Traced {
  let builder: TracedBuilder | undefined;
  let done = 0;
  for (let match = pattern.exec(traced.text); match; match = pattern.exec(traced.text)) {
    const text = replacement(match);
    if (text === match[0]) continue;
    builder = (builder ?? new TracedBuilder()).copy(traced, done, match.index);
    done = pattern.lastIndex;
    builder.insert(text, startOf(traced, match.index), endOf(traced, done - 1));
  }
  return builder?.copy(traced, done).build(traced.start) ?? traced;
}

export function split(traced: Traced, separator: RegExp): Traced[] {
  const pieces: Traced[] = [];
  let done = 0;
  for (let match = separator.exec(traced.text); match; match = separator.exec(traced.text)) {
    pieces.push(slice(traced, done, match.index));
    done = separator.lastIndex;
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
