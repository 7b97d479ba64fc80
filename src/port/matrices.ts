import { constantOf } from '../analysis/nodes.ts';
import type { ArrayReference, Change, Expression, MatAssign, MatTransfer } from '../syntax/tree.ts';
import { type Arrays, resultShape, type Shape } from './arrays.ts';
import { binary, code, element, expr, mark, number, type Piece, print, string, when } from './build.ts';
import { type Context, Unportable } from './context.ts';

type Body = (subscripts: Expression[]) => readonly Piece[];

/** Runs statements for every element, row by row. `MAT` starts at 1, and so leaves row 0 and column 0 alone. */
function overAll(shape: Shape, context: Context, body: Body, outer: Expression[] = [], first = 1): readonly Piece[] {
  if (shape.length === 0) return body(outer);
  const [counter, [last, ...rest]] = [context.names.spare(`counter ${outer.length}`), shape];
  const inner = overAll(rest, context, body, [...outer, counter], first);
  const loop = [...code`FOR ${counter}=${first} TO ${last}`, ...inner, ...code`NEXT ${counter}`];
  return Number(constantOf(last)) >= first ? loop : [when(expr`${last}>=${first}`, loop)];
}

function writtenSize({ size }: ArrayReference, context: Context): Shape | undefined {
  return size?.map((bound) => context.reusable(context.port(bound)));
}

/** The shape that a statement names, which the array takes, or else the one that it has. */
function sized(array: ArrayReference, arrays: Arrays, context: Context): Shape {
  const shape = writtenSize(array, context);
  if (shape) arrays.resize(array, shape);
  return shape ?? arrays.shapeOf(array.name);
}

export function portMatAssign(statement: MatAssign, arrays: Arrays, context: Context): void {
  const { target, operation, operands, factor } = statement;
  if (operation === 'INV') throw new Unportable('MAT INV is not ported');
  if (['*', 'TRN'].includes(operation) && operands.some(({ name }) => name === target.name)) {
    throw new Unportable(`MAT works out ${target.name} from itself here, which needs a second array`);
  }
  const shapes = operands.map(({ name }) => arrays.shapeOf(name));
  const shape = operands.length > 0 ? resultShape(statement, shapes) : sized(target, arrays, context);
  if (operands.length > 0) arrays.resize(target, shape);
  const scale = factor && (factor.kind === 'number' ? context.port(factor) : context.keep(context.port(factor)));
  const [result, left, right] = [target, ...operands].map((array) => context.renamed(array));
  const valueAt = (at: Expression[]): Expression => {
    if (operation === 'ZER' || operation === 'CON' || operation === '*') return number(operation === 'CON' ? 1 : 0);
    if (operation === 'IDN') return expr`-(${at[0]}=${at[1] ?? 1})`;
    if (operation === 'TRN') return element(left, at.toReversed());
    if (operation === 'copy') return scale ? binary(scale, '*', element(left, at)) : element(left, at);
    return binary(element(left, at), operation, element(right, at));
  };
  const addTerm: Body = (all) => {
    const [at, inner, rows] = [all.slice(0, -1), all[all.length - 1], shapes[0].length - 1];
    const [sum, a, b] = [
      element(result, at),
      element(left, [...at.slice(0, rows), inner]),
      element(right, [inner, ...at.slice(rows)]),
    ];
    return code`${sum}=${sum}+${a}*${b}`;
  };
  context.note('MAT becomes loops');
  const product: Body = (at) => (operation === '*' ? overAll([shapes[1][0]], context, addTerm, at) : []);
  context.emit(overAll(shape, context, (at) => [...code`${element(result, at)}=${valueAt(at)}`, ...product(at)]));
}

function printed(
  array: ArrayReference,
  sign: ',' | ';' | undefined,
  arrays: Arrays,
  context: Context,
): readonly Piece[] {
  const shape = writtenSize(array, context) ?? arrays.shapeOf(array.name);
  const cell: Body = (at) => [print(element(context.renamed(array), at), ...(sign ? [mark(sign)] : []))];
  if (!sign || shape.length === 1) return overAll(shape, context, cell);
  return overAll([shape[0]], context, (row) => [...overAll([shape[1]], context, cell, row), print(), print()]);
}

export function portMatTransfer({ kind, channel, items }: MatTransfer, arrays: Arrays, context: Context): void {
  if (kind === 'mat-input') context.lacks('INPUT for a list of unknown length');
  if (channel) throw new Unportable('MAT with a file is not ported');
  context.note('MAT becomes loops');
  for (const [at, item] of items.entries()) {
    if (item.kind === 'mark') continue;
    const [next, name] = [items[at + 1], context.renamed(item)];
    if (kind === 'mat-print')
      context.emit(printed(item, next?.kind === 'mark' ? next.mark : undefined, arrays, context), print());
    else context.emit(overAll(sized(item, arrays, context), context, (place) => code`READ ${element(name, place)}`));
  }
}

export function portChange({ from, to }: Change, context: Context): void {
  context.note('CHANGE becomes a loop');
  const [array, other] = from.kind === 'array' ? [from, to] : [to, from];
  if (array.kind !== 'array' || other.kind === 'array' || to.kind === 'slice')
    throw new Unportable('CHANGE into a slice is not ported');
  const [list, ported] = [context.renamed(array), context.port(other)];
  const [count, text] = [element(list, [number(0)]), other === from ? context.reusable(ported) : ported];
  const copy: Body = (at) =>
    other === from
      ? code`${element(list, at)}=ASC(MID$(${text},${at[0]}))`
      : code`${text}=${text}+CHR$(${element(list, at)})`;
  context.emit(other === from ? code`${count}=LEN(${text})` : code`${text}=""`, overAll([count], context, copy));
}

/** The target's `CLR` would also forget every `DIM`, `DEF`, `FOR` and `GOSUB`, and the place in the `DATA`. */
export function portClear(arrays: Arrays, context: Context): void {
  const { flow, step = 0 } = context;
  const setting = flow.steps.map(({ index }) => index).filter((index) => flow.sets(index).length > 0);
  if (!flow.leads(setting, (index) => index === step))
    return context.note('CLEAR goes, since nothing has been set yet');
  context.note('CLEAR becomes an assignment to each variable');
  const zeroed = (place: Expression): readonly Piece[] => code`${place}=${place.type === 'string' ? string('') : 0}`;
  const names = new Set(context.nodes.flatMap((node) => (node.kind === 'variable' ? node.name : [])));
  for (const name of names) if (!name.startsWith('FN')) context.emit(zeroed(context.renamed({ name })));
  for (const [name, room] of arrays.room) {
    const shape = room.includes(NaN) ? arrays.shapeOf(name) : room.map(number);
    context.emit(overAll(shape, context, (at) => zeroed(element(context.renamed({ name }), at)), [], 0));
  }
}
