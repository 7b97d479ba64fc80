import type { Dialect } from '../interpreter/dialect.ts';
import { effectsOf } from '../syntax/effects.ts';
import { printStatements } from '../syntax/print.ts';
import type { Statement } from '../syntax/tree.ts';
import { type Branch, jump, type Label, negated, type Piece, remark } from './build.ts';
import type { Context } from './context.ts';
import { shortened } from './shorten.ts';

/** A line that has no number yet. One with no statements only holds labels, for whatever comes next. */
export interface Row {
  readonly labels: Label[];
  readonly statements: Statement[];
}

/** The room that a line has after its number, which is the widest unless its room is given. */
export function widthOf({ screen, highestLine }: Dialect, numberRoom = `${highestLine} `.length): number {
  return (screen?.longestLine ?? Infinity) - numberRoom;
}

/** Whether the next statement can only be reached by a jump. */
export function neverContinues(piece: Piece | undefined): boolean {
  if (!piece || piece.kind === 'line' || piece.kind === 'if' || piece.kind === 'on') return false;
  return piece.kind === 'command' ? piece.name === 'END' : !effectsOf(piece).continues;
}

/** A branch as one statement, if nothing in it needs a line of its own. */
function inline({ yes, no, ...branch }: Branch): Statement | undefined {
  const statements = yes.flatMap((piece, at) => {
    if (piece.kind === 'if') return (at === yes.length - 1 && inline(piece)) || [];
    return piece.kind === 'line' ? [] : piece;
  });
  if (no || statements.length < yes.length) return undefined;
  return { ...branch, yes: statements.length > 0 ? statements : [remark('')] };
}

/** Packs pieces into as few lines as their jumps and the width allow. */
export function packRows(pieces: readonly Piece[], width: number, context: Context): Row[] {
  const rows: Row[] = [{ labels: [], statements: [] }];
  const fits = (...statements: Statement[]): boolean =>
    width === Infinity || printStatements(statements).length <= width;
  const emptyRow = (): Row => {
    if (rows[rows.length - 1].statements.length > 0) rows.push({ labels: [], statements: [] });
    return rows[rows.length - 1];
  };
  const append = (statement: Statement): void => {
    const last = rows[rows.length - 1];
    (fits(...last.statements, statement) ? last : emptyRow()).statements.push(statement);
    if (statement.kind === 'if' || statement.kind === 'rem') emptyRow();
  };
  const addStatement = (statement: Statement): void =>
    (fits(statement) ? [statement] : shortened(statement, width, context)).forEach(append);
  const addBranch = ({ no = [], ...branch }: Branch): void => {
    const [otherwise, after] = [
      context.label(),
      no.length > 0 && !neverContinues(branch.yes.at(-1)) ? [context.label()] : [],
    ];
    const yes = [...branch.yes, ...after.map(jump)];
    const whole = inline({ ...branch, yes });
    if (whole && (fits(whole) || (yes.length === 1 && yes[0].kind === 'goto'))) addStatement(whole);
    else [{ ...branch, condition: negated(branch.condition), yes: [jump(otherwise)] }, ...yes, otherwise].forEach(add);
    [...no, ...after].forEach(add);
  };
  const add = (piece: Piece): void => {
    if (piece.kind === 'line') emptyRow().labels.push(piece);
    else if (piece.kind === 'if') addBranch(piece);
    else addStatement(piece);
  };
  pieces.forEach(add);
  return rows;
}
