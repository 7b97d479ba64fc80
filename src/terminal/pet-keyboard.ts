import { SHIFT_KEY } from './pet-keys.ts';

/** A terminal sends no key-up, so a key counts as held this long, or longer if the program has yet to look. */
const HELD_MS = { seen: 150, unseen: 500 };
/** Closer together than this is a paste, and further apart is a finger. */
const REPEAT_MS = { least: 10, most: 100 };

/** Keys from a terminal, waiting for the PET to ask for them. */
export class LiveKeyboard {
  private waiting = '';
  private last = { key: '', at: -Infinity, repeats: 0, seen: false };

  get hasKeys(): boolean {
    return this.waiting !== '';
  }

  /** @param behind Whether the PET has earlier keys still to read. */
  press(key: string, behind: boolean): void {
    const at = performance.now();
    const gap = at - this.last.at;
    const repeated = key === this.last.key && gap >= REPEAT_MS.least && gap <= REPEAT_MS.most;
    this.last = { key, at, repeats: repeated ? this.last.repeats + 1 : 0, seen: false };
    // A terminal repeats a key faster than a game reads it, and the ship would fly on after the key was let go.
    if (this.last.repeats > 1 && (behind || this.hasKeys)) return;
    if (key !== SHIFT_KEY) this.waiting += key;
  }

  take(count: number): string {
    const keys = this.waiting.slice(0, count);
    this.waiting = this.waiting.slice(keys.length);
    return keys;
  }

  held(): string {
    const { key, at, seen } = this.last;
    this.last.seen = true;
    return performance.now() - at < (seen ? HELD_MS.seen : HELD_MS.unseen) ? key : '';
  }
}
