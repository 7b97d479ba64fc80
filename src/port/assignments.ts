import type { Expression, Let, Target } from '../syntax/tree.ts';
import { expressionsIn } from '../syntax/walk.ts';
import { code, element } from './build.ts';
import { type Context, hasSideEffects, Unportable } from './context.ts';
import { spliced } from './functions.ts';
import { stored, subscript } from './routines.ts';

/** Ports targets so that their places are all found before any of them is set. */
function placesOf(targets: readonly Target[], context: Context): Expression[] {
  const wholes = targets.map((target) => (target.kind === 'slice' ? target.of : target));
  const isSet = (node: Expression): boolean => 'name' in node && wholes.some(({ name }) => name === node.name);
  const fixed = (part: Expression): Expression => {
    const mayMove = targets.length > 1 && (hasSideEffects(part) || expressionsIn(part).some(isSet));
    return mayMove ? context.keep(subscript(part, context)) : subscript(part, context);
  };
  return wholes.map((whole) =>
    whole.kind === 'element' ? element(context.renamed(whole), whole.subscripts.map(fixed)) : context.port(whole),
  );
}

export function portLet({ targets, value }: Let, context: Context): void {
  const places = placesOf(targets, context);
  let ported = context.port(value);
  if (targets.length > 1) context.note('an assignment to several variables becomes one for each');
  if (targets.length > 1 && value.kind !== 'number' && value.kind !== 'string') ported = context.keep(ported);
  for (const [at, target] of targets.entries()) {
    const part = stored(value, target.type, context, places[at], ported);
    if (target.kind === 'slice') context.note('an assignment to a slice rebuilds the string');
    context.emit(code`${places[at]}=${target.kind === 'slice' ? spliced(places[at], target, part, context) : part}`);
  }
}

export function portSwap(targets: readonly Target[], context: Context): void {
  if (targets.some(({ kind }) => kind === 'slice')) throw new Unportable('SWAP of a slice is not ported');
  context.note('SWAP becomes three assignments');
  const [first, second] = placesOf(targets, context);
  const kept = context.keep(first);
  context.emit(code`${first}=${second}:${second}=${kept}`);
}
