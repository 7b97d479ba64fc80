import type { Host } from '../../hardware/host.ts';
import type { BasicMemory } from '../microsoft/memory.ts';

const CAPACITY = 10;

/** The ten keys that wait to be read. */
export class KeyBuffer {
  readonly state = {
    buffer: new Array<number>(CAPACITY).fill(0),
    count: 0,
    /** Keys that found the buffer full. The ROM drops them, but a paste comes faster than anybody types. */
    overflow: '',
    /** Whether the last keys to come were a person's, typed ahead. */
    isTypedAhead: false,
  };

  constructor(private readonly host: Pick<Host, 'key' | 'typedAhead'>) {}

  get count(): number {
    return this.state.count;
  }

  /** Whether the program has left keys there. What a player pressed as a game ended is not meant for the prompt. */
  get holdsOwnKeys(): boolean {
    return this.state.count > 0 && !this.state.isTypedAhead;
  }

  /** Says whether the buffer has a key, asking the host for one if need be; `undefined` if the host cannot say yet. */
  hasKey(polling: boolean): boolean | undefined {
    this.takeTypedAhead();
    if (this.state.count > 0) return true;
    const key = this.host.key(polling);
    if (key === undefined) return undefined;
    this.press(key);
    return key !== '';
  }

  /** Removes the first key from a buffer that has one. */
  take(): number {
    const { buffer } = this.state;
    const key = buffer[0];
    const count = this.state.count--;
    for (let at = 0; at < Math.min(count, CAPACITY); at++) buffer[at] = buffer[at + 1] ?? 0;
    return key;
  }

  /** Replaces what the buffer holds. */
  fill(keys: string): void {
    this.state.count = 0;
    this.state.overflow = keys + this.state.overflow;
    this.press('');
  }

  /** Shows the count and the keys at these addresses. */
  defineCells(memory: BasicMemory, count: number, first: number): void {
    memory.define(count, {
      read: () => this.takeTypedAhead().count,
      write: (byte) => Object.assign(this.takeTypedAhead(), { count: byte, overflow: '', isTypedAhead: false }),
    });
    for (let at = 0; at < CAPACITY; at++) {
      memory.define(first + at, {
        read: () => this.takeTypedAhead().buffer[at],
        write: (byte) => this.takeTypedAhead().buffer.fill(byte, at, at + 1),
      });
    }
  }

  private takeTypedAhead(): KeyBuffer['state'] {
    const keys = this.host.typedAhead();
    this.state.isTypedAhead ||= keys !== '';
    this.press(keys);
    return this.state;
  }

  private press(keys: string): void {
    const { state } = this;
    state.overflow += keys;
    while (state.overflow !== '' && state.count < CAPACITY) {
      state.buffer[state.count++] = state.overflow.charCodeAt(0);
      state.overflow = state.overflow.slice(1);
    }
  }
}
