/** Sound as the machine makes it: levels held for some of its cycles, turned into samples. */

/**
 * A chip that makes sound. The machine calls `advanceTo` with its running cycle count before each
 * access to a register, and whenever sound is collected. Without a track the call is cheap however
 * much time has passed, and what a program can read from the chip is the same either way.
 */
export interface SoundChip {
  advanceTo(cycle: number, track?: SoundTrack): void;
}

/** A speaker's coupling capacitor blocks what is below about this many hertz. */
const COUPLING_HERTZ = 20;
/** A step from one extreme to the other is 2 high behind the capacitor, and must still fit. */
const FULL_SCALE = 16383;

/** Averages levels into 16-bit mono samples, and removes their constant part. */
export class SoundTrack {
  readonly cyclesPerSample: number;
  private readonly charging: number;
  private samples = new Int16Array(4096);
  private count = 0;
  /** The sample being gathered: the cycles that it has so far, and their levels' sum. */
  private cycles = 0;
  private sum = 0;
  /** The capacitor's charge. It starts at the first level, so that a track begins without a click. */
  private offset = Number.NaN;

  constructor(
    readonly cyclesPerSecond: number,
    readonly sampleRate: number = 44100,
  ) {
    this.cyclesPerSample = cyclesPerSecond / sampleRate;
    this.charging = (2 * Math.PI * COUPLING_HERTZ) / sampleRate;
  }

  /** Adds `cycles` of the machine's time at `level`, from -1 to 1. */
  hold(level: number, cycles: number): void {
    let left = cycles;
    while (this.cycles + left >= this.cyclesPerSample) {
      const part = this.cyclesPerSample - this.cycles;
      this.add((this.sum + level * part) / this.cyclesPerSample);
      this.cycles = this.sum = 0;
      left -= part;
    }
    this.cycles += left;
    this.sum += level * left;
  }

  /** The samples that have gathered since the last call. */
  take(): Int16Array {
    const taken = this.samples.slice(0, this.count);
    this.count = 0;
    return taken;
  }

  private add(level: number): void {
    if (this.count === this.samples.length) {
      const larger = new Int16Array(this.count * 2);
      larger.set(this.samples);
      this.samples = larger;
    }
    if (Number.isNaN(this.offset)) this.offset = level;
    const coupled = level - this.offset;
    // Left to decay for ever, the charge would reach the denormal numbers, which are slow.
    this.offset = Math.abs(coupled) < 1e-9 ? level : this.offset + coupled * this.charging;
    this.samples[this.count++] = Math.floor(coupled * FULL_SCALE + 0.5);
  }
}
