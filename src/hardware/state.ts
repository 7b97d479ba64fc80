// Each part of a machine keeps what changes in a `state` of plain data, which holds the states of its own parts. So the
// whole machine is one tree, and no part needs code to save itself. The tree's shape is the format of saved states.

type Branch = Record<string, unknown>;

const isBranch = (value: unknown): value is Branch => typeof value === 'object' && value !== null;

/** Several times quicker than `structuredClone`, which matters to the debugger. */
export function copyOf<State>(state: State): State {
  if (!isBranch(state)) return state;
  if (state instanceof Uint8Array) return state.slice() as State;
  if (Array.isArray(state)) return state.map(copyOf) as State;
  const copy: Branch = { ...state };
  for (const key in copy) if (isBranch(copy[key])) copy[key] = copyOf(copy[key]);
  return copy as State;
}

/** Makes a state equal to a copy. It works in place, so that each part still holds its own branch. */
export function overwrite(state: unknown, copy: unknown): void {
  if (state instanceof Uint8Array) return state.set(copy as Uint8Array);
  const [target, source] = [state as Branch, copy as Branch];
  if (Array.isArray(target)) target.length = source.length as number;
  for (const key in target) if (!(key in source)) delete target[key];
  for (const key in source) {
    const [old, value] = [target[key], source[key]];
    if (isBranch(old) && isBranch(value) && Object.hasOwn(target, key)) overwrite(old, value);
    else if (old !== value) target[key] = copyOf(value);
  }
}
