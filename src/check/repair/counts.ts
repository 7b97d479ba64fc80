import { getOrInsert } from '../../analysis/maps.ts';

/** How often each thing has been seen. */
export class Counts {
  total = 0;
  private readonly counts = new Map<string, number>();

  add(key: string, weight: number): void {
    this.counts.set(key, (this.counts.get(key) ?? 0) + weight);
    this.total += weight;
  }

  of(key: string): number {
    return Math.max(0, this.counts.get(key) ?? 0);
  }

  /** Those that have been seen. */
  keys(): string[] {
    return [...this.counts].flatMap(([key, count]) => (count > 0.01 ? key : []));
  }

  /** The share of `key`, as if `strength` more had been seen with the `prior` share. */
  share(key: string, prior: number, strength: number): number {
    return (this.of(key) + strength * prior) / (this.total + strength);
  }
}

/** Counts for each context. */
export class ContextCounts {
  private readonly contexts = new Map<string, Counts>();

  get(context: string): Counts | undefined {
    return this.contexts.get(context);
  }

  in(context: string): Counts {
    return getOrInsert(this.contexts, context, () => new Counts());
  }
}
