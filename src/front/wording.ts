import { type Change, CommandError, type Session } from '../session/index.ts';

export function withCommas(number: number): string {
  return number.toLocaleString('en-US');
}

export function plural(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** As in "K changed from 1 to 2 in line 30". */
export function describeChange({ place, before, after, line }: Change, verb: string, { inspector }: Session): string {
  return `${place} ${verb} from ${inspector.show(before)} to ${inspector.show(after)} in line ${line}`;
}

/** What `request` gives, or if the session refuses it, what `refused` makes of the reason. */
export function orIfRefused<Result>(request: () => Result, refused: (reason: string) => Result): Result {
  try {
    return request();
  } catch (error) {
    if (error instanceof CommandError) return refused(error.message);
    throw error;
  }
}
