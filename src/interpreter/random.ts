import type { Host } from '../hardware/host.ts';
import type { Sequence } from '../numbers/system.ts';
import type { RandomNumbers } from './environment.ts';
import type { Program } from './program.ts';

/** Short enough to retype, and small enough for any machine to hold exactly. */
const FRESH_SEEDS = 999_999;

export interface RandomState {
  readonly state: number;
  readonly noiseState: number;
  readonly seed: number | undefined;
  readonly isFresh: boolean;
}

export class Random implements RandomNumbers {
  state = 0;
  private noiseState = 0;
  /** The `--seed` that gives the numbers so far, if there is one. */
  private seed: number | undefined;
  private isFresh = false;
  private readonly sequence: Sequence;

  constructor(
    program: Program,
    private readonly host: Host,
    private readonly fixedSeed?: number,
  ) {
    const { sequence, rules } = program.dialect;
    this.sequence = sequence;
    this.start(fixedSeed ?? 0);
    if (rules.startsRandomized(program.lines)) this.randomize();
  }

  /** The `--seed` that would repeat this run, if it drew on one that the user does not know. */
  get freshSeed(): number | undefined {
    return this.isFresh && this.hasDrawn() ? this.seed : undefined;
  }

  next(): number {
    this.state = this.sequence.advance(this.state);
    return this.sequence.value(this.state);
  }

  noise(): number {
    this.noiseState = (Math.imul(this.noiseState, 1664525) + 1013904223) >>> 0;
    return Math.imul(this.noiseState ^ (this.noiseState >>> 16), 0x45d9f3b) >>> 0;
  }

  /** One fresh seed is as good as many, and lets a single number repeat the whole run. */
  randomize(seed?: number): void {
    if (this.fixedSeed !== undefined || (this.isFresh && seed === undefined)) return;
    const repeatable = seed === undefined && !this.hasDrawn();
    this.start(seed === undefined ? 1 + (this.host.seed() % FRESH_SEEDS) : Math.trunc(seed));
    this.isFresh = seed === undefined;
    if (!repeatable) this.seed = undefined;
  }

  snapshot(): RandomState {
    return { state: this.state, noiseState: this.noiseState, seed: this.seed, isFresh: this.isFresh };
  }

  restore(state: RandomState): void {
    Object.assign(this, state);
  }

  private start(seed: number): void {
    this.seed = seed;
    this.noiseState = seed;
    this.state = this.sequence.start(seed);
  }

  private hasDrawn(): boolean {
    return this.seed === undefined || this.state !== this.sequence.start(this.seed);
  }
}
