import type { KeyName } from '../hardware/keymap.ts';
import type { Point } from './grid.ts';

/** A press, counted from 0 at the terminal's top left. */
export interface Click extends Point {
  readonly button: 'left' | 'middle' | 'right' | 'wheel-up' | 'wheel-down';
}

/** Keys are named as for a machine's keymap, and there are also `escape`, `page-up` and `page-down`. */
export type TerminalEvent = KeyName | Click;

/** Whether a key types itself. Any other has a name that begins with a small letter. */
export function isCharacter(key: KeyName): boolean {
  return !/^[a-z]./.test(key);
}
