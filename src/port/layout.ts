import type { SourceLine } from '../listing/listing.ts';
import { printStatements } from '../syntax/print.ts';
import type { AnyNode, Statement } from '../syntax/tree.ts';
import { substitute } from '../syntax/walk.ts';
import { code, isLabel, jump, type Label, type Piece, remark } from './build.ts';
import type { Context } from './context.ts';
import { neverContinues, packRows, type Row, widthOf } from './rows.ts';

const ADVICE = 'use basic renumber first';
const NEW_LINE = { number: -1, text: '', prefix: '', row: 0 };

/** A line of the listing, and its ported code. */
export interface Draft {
  readonly line: SourceLine;
  readonly pieces: readonly Piece[];
  /** Set if the line can stay as it is. These labels then stand for the line after it. */
  readonly keptBefore?: readonly Label[];
}

/** Gives numbers to new lines: free ones after their own line, or else beyond the end, with a jump there and back. */
export class Layout {
  /** A line with no statements keeps its text. */
  private readonly lines: (SourceLine & { readonly statements?: readonly Statement[] })[] = [];
  private readonly numbers = new Map<number, number>();
  /** Labels for the next line that is placed. */
  private readonly waiting: Label[] = [];
  private readonly overflow: Piece[] = [];
  /** Numbers that some jump names. One that has no line must not gain one. */
  private readonly named: ReadonlySet<number>;

  constructor(private readonly context: Context) {
    this.named = new Set(context.nodes.flatMap((node) => (node.kind === 'line' ? node.number : [])));
  }

  /** Numbers the lines, and prints those that have changed. */
  arrange(drafts: readonly Draft[]): SourceLine[] {
    const { context } = this;
    const { highestLine } = context.target;
    const all = this.withPrologue(drafts);
    for (const [at, draft] of all.entries()) this.place(draft, all[at + 1]?.line.number);
    const last = this.lines[this.lines.length - 1].number;
    const appendix = [...this.overflow, ...context.epilogue];
    const needsEnd = this.waiting.length > 0 || (appendix.length > 0 && !neverContinues(all.at(-1)?.pieces.at(-1)));
    const rows = packRows([...(needsEnd ? code`END` : []), ...appendix], widthOf(context.target), context);
    const step = last + 10 * (rows.length + 1) <= highestLine ? 10 : 1;
    this.addRows(rows, this.free(last - (last % step) + step, Infinity, rows.length, step), NEW_LINE);
    // A label is missing only if its line could not be ported.
    const resolved = (node: AnyNode): Label | false =>
      isLabel(node) && { ...node, number: this.numbers.get(node.number) ?? highestLine };
    return this.lines.map(({ statements, ...line }) =>
      statements ? { ...line, text: printStatements(substitute(statements, resolved)), places: undefined } : line,
    );
  }

  private withPrologue(drafts: readonly Draft[]): readonly Draft[] {
    const { prologue, problems, flow } = this.context;
    if (prologue.length === 0) return drafts;
    const [{ line, pieces }, ...rest] = drafts;
    for (const { operation, line: from } of flow.steps) {
      if (operation.kind !== 'run' || !operation.target || !from) continue;
      problems.push({ line: from.number, text: 'RUN from a line would pass over the DIM or DEF that must come first' });
    }
    if (line.number > 0)
      return [{ line: { ...NEW_LINE, number: Math.min(1, line.number - 1) }, pieces: prologue }, ...drafts];
    if (this.named.has(0) || pieces.length === 0)
      problems.push({ line: 0, text: `A DIM or DEF must come before this line; ${ADVICE}` });
    return pieces.length === 0 ? drafts : [{ line, pieces: [...prologue, ...pieces] }, ...rest];
  }

  private place({ line, pieces, keptBefore }: Draft, next: number | undefined): void {
    const { context } = this;
    if (keptBefore) {
      this.add(line);
      this.waiting.push(...keptBefore);
      return;
    }
    const numberRoom = Math.max(line.prefix.length, `${line.number + 99} `.length);
    const rows = packRows(pieces, widthOf(context.target, numberRoom), context);
    if (rows[0].statements.length === 0) rows.unshift({ labels: [], statements: [remark('')] });
    const count = rows.filter(({ statements }) => statements.length > 0).length;
    const numbers = [line.number, ...this.free(line.number + 1, next ?? Infinity, count - 1, 1)];
    if (numbers.length === count) return this.addRows(rows, numbers, line);
    if (context.flow.code.data.some((data) => data.line === line)) {
      context.problems.push({ line: line.number, text: `Its DATA needs more line numbers than are free; ${ADVICE}` });
      return this.add(line);
    }
    const [away, back] = [context.label(), context.label()];
    if (line.row > 0)
      context.changes.push({ line: line.number, text: 'it moves past the end, since too few line numbers are free' });
    this.addRows([{ labels: [], statements: [jump(away)] }], numbers, line);
    this.overflow.push(away, ...pieces, ...(neverContinues(pieces.at(-1)) ? [] : [jump(back)]));
    this.waiting.push(back);
  }

  private free(from: number, limit: number, count: number, step: number): number[] {
    const numbers: number[] = [];
    for (let number = from; number < limit && numbers.length < count; number += step) {
      if (!this.named.has(number)) numbers.push(number);
    }
    return numbers;
  }

  private addRows(rows: readonly Row[], numbers: readonly number[], origin: SourceLine): void {
    for (const [at, { labels, statements }] of rows.entries()) {
      this.waiting.push(...labels);
      const prefix = numbers[at] === origin.number && origin.prefix ? origin.prefix : `${numbers[at]} `;
      if (statements.length > 0) this.add({ ...origin, number: numbers[at], prefix }, statements);
    }
  }

  private add(line: SourceLine, statements?: readonly Statement[]): void {
    for (const label of this.waiting.splice(0)) this.numbers.set(label.number, line.number);
    const { number, text, prefix, row, places } = line;
    this.lines.push({ number, text, prefix, row, places, statements });
  }
}
