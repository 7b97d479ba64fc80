import type { Cut } from '../session/index.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Lets events in. A browser has no `setImmediate` and adds 4 ms to a timer, so there it waits for a message. */
export function yieldToEvents(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}

/** A wait that can be ended early. */
export class Sleeper {
  wake: () => void = () => {};

  /** With no time to wait, it only lets events in. */
  sleep(milliseconds = Infinity): Promise<void> {
    if (milliseconds <= 0) return yieldToEvents();
    return new Promise((resolve) => {
      const timer = milliseconds < Infinity ? setTimeout(resolve, Math.min(milliseconds, LONGEST_TIMER_MS)) : undefined;
      this.wake = () => resolve(clearTimeout(timer));
    });
  }
}

/** Ctrl-C or a stop button, and the waits that it cuts short. */
export class Interruption extends Sleeper {
  /** Whoever acts on it clears it. */
  hasCome = false;

  readonly raise = (): void => {
    this.hasCome = true;
    this.wake();
  };

  override sleep(milliseconds?: number): Promise<void> {
    return super.sleep(this.hasCome ? 0 : milliseconds);
  }

  /** Waits for something, or gives undefined if the interruption comes first. */
  race<Result>(waiting: Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.wake = () => resolve(undefined);
      if (this.hasCome) this.wake();
      waiting.then(resolve, reject);
    });
  }

  /** Clears it, and gives what it means for a move. */
  take(): Cut | undefined {
    const cut = this.hasCome ? 'interrupted' : undefined;
    this.hasCome = false;
    return cut;
  }
}
