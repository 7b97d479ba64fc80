import type { Fault } from '../fault.ts';

/** Why `run` returned. */
export type Stop =
  /** `END`, or the last line. */
  | { readonly reason: 'ended' /** Why, if that is not plain from the listing. */; readonly cause?: string }
  /** `STOP`. Running again goes on after it. */
  | { readonly reason: 'stopped' }
  | { readonly reason: 'failed'; readonly fault: Fault }
  /** The host had no line or key yet. */
  | { readonly reason: 'input' }
  | { readonly reason: 'sleep'; readonly milliseconds: number }
  /** `LOAD`, `SAVE` or `VERIFY`, which is the prompt's to carry out. */
  | { readonly reason: 'request'; readonly verb: 'load' | 'save' | 'verify'; readonly name: string }
  /** These two come just before a statement. */
  | { readonly reason: 'breakpoint' }
  | { readonly reason: 'budget' };

/** Thrown by a step to make `run` return. An unfinished step is run again, and does not count twice. */
export class Pause {
  constructor(
    readonly stop: Stop,
    readonly finished: boolean,
  ) {}
}

/** Thrown by a step that is to be taken up again, as if it were a further statement. */
export const CONTINUE = Symbol('continue');

/** A statement that can wait in its middle. It may end with the index of the next step. */
export type Task<Result = number | undefined> = Generator<Stop, Result, void>;

export const INPUT: Stop = { reason: 'input' };
/** Lets the outside world have a turn in the middle of a long statement. */
export const YIELD: Stop = { reason: 'sleep', milliseconds: 0 };
