import { getOrInsert } from '../analysis/maps.ts';
import { constantOf } from '../analysis/nodes.ts';
import { DEFAULT_BOUND } from '../interpreter/arrays.ts';
import { printExpression } from '../syntax/print.ts';
import type { AnyNode, ArrayReference, Dim, Element, Expression, MatAssign } from '../syntax/tree.ts';
import { code, element, number, type Piece } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { subscript } from './routines.ts';

/** The last subscript in each dimension, as ported expressions. */
export type Shape = readonly Expression[];
/** The same as numbers, with `NaN` for one that is computed. */
type Room = readonly number[];

const roomIn = (sizes: Shape): Room =>
  sizes.map((size) => (size.kind === 'number' ? Math.trunc(Number(size.digits)) : NaN));
const defaultRoom = (dimensions: number): Room => Array(dimensions).fill(DEFAULT_BOUND);
const isConstant = (room: Room): boolean => !room.includes(NaN);
const differ = (one: Room, other: Room): boolean =>
  one.length !== other.length || one.some((bound, at) => !Object.is(bound, other[at]));

function dimensioned(nodes: readonly AnyNode[]): Element[] {
  return nodes.flatMap((node) => (node.kind === 'dim' ? node.items : [])).filter((item) => item.kind === 'element');
}

/** The shape of what a `MAT` statement works out, from those of its operands. */
export function resultShape<Bound>({ operation }: MatAssign, [left, right]: (readonly Bound[])[]): readonly Bound[] {
  if (operation === 'TRN') return [...left].reverse();
  return operation === '*' ? [...left.slice(0, -1), ...right.slice(1)] : left;
}

/** Where arrays are declared, and what size they have. One whose size can change keeps it in variables. */
export class Arrays {
  /** Every array, with the room that it has. */
  readonly room = new Map<string, Room>();
  private readonly declared = new Set<string>();
  private readonly varying = new Set<string>();
  /** Those that some statement needs the size of. */
  private readonly measured = new Set<string>();

  constructor(private readonly context: Context) {
    const { nodes, flow } = context;
    const found = (name: string, room: Room): Room => getOrInsert(this.room, name, () => room);
    // The first that tells an array's shape counts: a DIM, then an element or a CHANGE, then a MAT.
    for (const [name, { item }] of flow.code.arrays) found(name, roomIn(item.subscripts));
    for (const item of dimensioned(nodes)) found(item.name, roomIn(item.subscripts));
    for (const name of this.room.keys()) this.declared.add(name);
    for (const node of nodes) {
      if (node.kind === 'element') found(node.name, defaultRoom(node.subscripts.length));
      const lists = node.kind === 'change' ? [node.from, node.to].filter((side) => side.kind === 'array') : [];
      for (const { name } of lists) found(name, defaultRoom(1));
    }
    for (const node of nodes) if (node.kind === 'array') found(node.name, defaultRoom(node.size?.length ?? 2));
    this.findVarying();
  }

  /** On the target a `DIM` must run exactly once, and before its array is used. */
  portDim(dim: Dim): void {
    const { context } = this;
    const { flow, step = 0 } = context;
    if (dim.channel) context.lacks('virtual arrays');
    const [kept, sizes]: [Element[], Piece[]] = [[], []];
    for (const item of dim.items) {
      if (item.kind !== 'element') {
        context.note('a DIM of anything but an array goes');
        continue;
      }
      const first = flow.code.arrays.get(item.name)?.item;
      const others = dimensioned(context.nodes).filter((other) => other !== item && other.name === item.name);
      const differs = others.some((other) => !first || differ(roomIn(other.subscripts), roomIn(item.subscripts)));
      if (differs || (!first && flow.canRepeat(step))) {
        throw new Unportable(`${item.name} may be given a new size, and an array can be made only once`);
      }
      const bounds = item.subscripts
        .map((size) => (first ? context.port(size) : subscript(size, context)))
        .map((bound) => (this.isTracked(item.name) ? context.reusable(bound) : bound));
      const ported = element(context.renamed(item), bounds);
      if (!first) sizes.push(...this.resizing(item.name, bounds));
      if (first && first !== item) context.note(`a second DIM of ${item.name} goes`);
      else if (!first || (!flow.canRepeat(step) && !this.isUsedBefore(item.name, step))) kept.push(ported);
      else {
        context.note(`DIM ${item.name} moves to the start, to run once and before any use`);
        context.prologue.push({ ...dim, items: [ported] });
      }
    }
    context.emit(kept.length > 0 ? { ...dim, items: kept } : [], sizes);
  }

  /** The size that an array has when the current statement runs. */
  shapeOf(name: string): Shape {
    const { context } = this;
    const room = this.room.get(name) ?? [];
    if (!this.isTracked(name)) return room.map(number);
    const bounds = room.map((_, at) => context.names.spare(`${name} bound ${at}`));
    if (isConstant(room))
      context.once(room, () => context.prologue.push(...bounds.flatMap((bound, at) => code`${bound}=${room[at]}`)));
    return bounds;
  }

  /** Gives an array the shape that a `MAT` statement names. */
  resize(array: ArrayReference, shape: Shape): void {
    const { context } = this;
    const room = this.room.get(array.name) ?? [];
    const fits = shape.length === room.length && !shape.some((bound, at) => Number(constantOf(bound)) > room[at]);
    if (!fits || (!this.declared.has(array.name) && !isConstant(roomIn(shape)))) {
      throw new Unportable(`${array.name} needs a DIM with room for the size that MAT gives it`);
    }
    context.emit(...this.resizing(array.name, shape));
  }

  private resizing(name: string, shape: Shape): Piece[] {
    const bounds = this.isTracked(name) ? this.shapeOf(name) : [];
    return bounds.flatMap((bound, at) =>
      printExpression(bound) === printExpression(shape[at]) ? [] : code`${bound}=${shape[at]}`,
    );
  }

  private isTracked(name: string): boolean {
    return this.varying.has(name) && this.measured.has(name);
  }

  private isUsedBefore(name: string, step: number): boolean {
    const { flow } = this.context;
    const isIt = (node: AnyNode): boolean => (node.kind === 'element' || node.kind === 'array') && node.name === name;
    const uses = (index: number): boolean =>
      flow.clears(index) || (flow.steps[index].operation.kind !== 'dim' && flow.nodesAt(index).some(isIt));
    return flow.leads([0], uses, (index) => index === step);
  }

  private findVarying(): void {
    const { nodes, flow } = this.context;
    const roomOf = ({ name }: ArrayReference): Room => this.room.get(name) ?? [];
    const assignments = nodes.filter((node): node is MatAssign => node.kind === 'mat' && node.operands.length > 0);
    const shown = nodes.flatMap((node) => (node.kind === 'mat-print' ? node.items : []));
    const clears = flow.steps.some(({ index }) => flow.clears(index));
    for (const [name, room] of this.room) {
      if (!isConstant(room)) this.varying.add(name);
      if (!isConstant(room) && clears) this.measured.add(name);
    }
    for (const node of nodes.filter((node) => node.kind === 'array')) {
      if (!node.size || shown.includes(node)) {
        if (!assignments.some(({ target }) => target === node)) this.measured.add(node.name);
      } else if (differ(roomIn(node.size), roomOf(node))) this.varying.add(node.name);
    }
    for (let known = -1; known < this.varying.size; ) {
      known = this.varying.size;
      for (const statement of assignments) {
        const { target, operands } = statement;
        const differs = differ(resultShape(statement, operands.map(roomOf)), roomOf(target));
        if (differs || operands.some(({ name }) => this.varying.has(name))) this.varying.add(target.name);
      }
    }
  }
}
