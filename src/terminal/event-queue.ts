import type { TerminalEvent } from './events.ts';

/** Holds events until their one reader asks for them. */
export class EventQueue {
  private readonly events: TerminalEvent[] = [];
  private failure?: { readonly error: unknown };
  private wake?: () => void;

  push(event: TerminalEvent): void {
    this.events.push(event);
    this.wake?.();
  }

  /** Hands an error from a callback, where nothing could catch it, to the reader. */
  fail(error: unknown): void {
    this.failure = { error };
    this.wake?.();
  }

  async next(timeoutMs: number): Promise<TerminalEvent | undefined> {
    if (this.events.length === 0 && !this.failure) await this.sleep(timeoutMs);
    if (this.failure) throw this.failure.error;
    return this.events.shift();
  }

  private sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      if (ms <= 0) return void setImmediate(resolve);
      const timer = Number.isFinite(ms) ? setTimeout(resolve, ms) : undefined;
      this.wake = (): void => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
