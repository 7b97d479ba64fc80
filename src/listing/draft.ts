import { excerpt, LIMITS, ListingError } from './listing.ts';
import type { Row } from './rows.ts';
import { type Context, contextAfter, isUnfinished } from './shape.ts';
import { endOf, slice, type Traced, TracedBuilder } from './traced.ts';
import { rejoin, type Wrapping } from './wrap.ts';

/** A line whose rows are being gathered. */
export class Draft {
  readonly number: number;
  readonly prefix: string;
  last: Row;
  /** What the last row gave. */
  tail: string;
  context: Context;
  /** What the rows before it gave, the prefix included. */
  private earlier?: TracedBuilder;

  constructor(
    readonly first: Row,
    readonly isMistyped: boolean,
    private readonly wrapping: Wrapping,
  ) {
    const { number = 0, prefix } = (isMistyped && first.mistyped) || first;
    if (number >= 10 ** LIMITS.lineDigits) {
      const cause = `${excerpt(prefix)} is too big for a line number, which may have ${LIMITS.lineDigits} digits`;
      throw new ListingError(`row ${first.position}: ${cause}`);
    }
    this.number = number;
    this.prefix = prefix;
    this.last = first;
    this.tail = isMistyped ? first.whole.slice(prefix.length) : first.text;
    this.context = contextAfter(this.tail, 'code');
  }

  /** Whether the last row reaches the column at which the file's lines are cut. */
  get isCut(): boolean {
    return this.last.whole.length === this.wrapping.column;
  }

  /** Whether it ends amid an expression or a statement. */
  get needsMore(): boolean {
    return this.context === 'code' && isUnfinished(this.tail);
  }

  get isOpen(): boolean {
    return this.isCut || this.needsMore;
  }

  extend(row: Row): void {
    const [tail, rest] = rejoin(this.tail, this.context, this.last, row, this.wrapping);
    this.settle(tail);
    this.last = row;
    this.tail = rest;
    this.context = contextAfter(rest, this.context);
  }

  /** The prefix and the text. */
  finish(keepsBlanks: boolean): Traced {
    const { first, prefix, tail } = this;
    const kept = keepsBlanks || this.context === 'string' ? tail : tail.trimEnd();
    const traced = this.earlier
      ? this.settle(kept).build(first.traced.start)
      : slice(first.traced, 0, prefix.length + kept.length);
    if (traced.text.length > LIMITS.lineLength) {
      const cause = `it is too long, with ${traced.text.length} characters; the limit is ${LIMITS.lineLength}`;
      throw new ListingError(`line ${this.number} (row ${first.position}): ${cause}`);
    }
    return traced;
  }

  /** Adds the tail as it is kept: with its end cut off, or with blanks that the file does not have. */
  private settle(kept: string): TracedBuilder {
    const { last, tail } = this;
    const from = last.whole.length - tail.length;
    const length = tail.startsWith(kept) ? kept.length : kept.trimEnd().length;
    this.earlier ??= new TracedBuilder().copy(last.traced, 0, from);
    return this.earlier
      .copy(last.traced, from, from + length)
      .insert(kept.slice(length), endOf(last.traced, from + length - 1));
  }
}
