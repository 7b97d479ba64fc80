/** Gives a whole number from 0 up to, but not including, the limit. */
export type Random = (limit: number) => number;

const TWO_TO_32 = 2 ** 32;

/** A counter that steps by the golden ratio, scrambled by MurmurHash3's finaliser. */
export function seededRandom(seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)): Random {
  let counter = scramble(seed ^ scramble(Math.floor(seed / TWO_TO_32)));
  return (limit) => {
    counter = (counter + 0x9e3779b9) | 0;
    return Math.floor((scramble(counter) / TWO_TO_32) * limit);
  };
}

function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** Draws `count` of the items, or all if there are fewer, in random order. */
export function sample<T>(items: readonly T[], count: number, random: Random): T[] {
  const pool = [...items];
  const drawn = Math.min(count, pool.length);
  for (let i = 0; i < drawn; i++) {
    const j = i + random(pool.length - i);
    [pool[i], pool[j]] = [pool[j], pool[i]];
  }
  return pool.slice(0, drawn);
}
