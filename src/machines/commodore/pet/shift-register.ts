import type { SoundChip, SoundTrack } from '../../../hardware/sound.ts';

/** The VIA's registers, counted from 59456. */
const REGISTER = { timer: 8, pattern: 10, auxiliary: 11, peripheral: 12 } as const;
/** Bits 2 to 4 of the auxiliary control. The other modes shift in, or wait for an outside clock. */
const MODE = { off: 0, freeRunning: 4, onceByTimer: 5, onceByClock: 6 } as const;
const CB2_LOW = 0b110;
const LOUDNESS = 0.5;
/** A wave of fewer cycles is above 20 kHz. Programs use one as a rest, and sampling would make it a whistle. */
const SHORTEST_AUDIBLE = 50;

function rotated(byte: number, places: number): number {
  return ((byte << places) | (byte >> (8 - places))) & 0xff;
}

/** The PET's sound: a speaker on the user port's CB2 line, to which the VIA shifts out a byte again and again. */
export class ShiftRegister implements SoundChip {
  readonly state = {
    cycle: 0,
    timer: 0,
    pattern: 0,
    mode: MODE.off as number,
    /** Whether the peripheral control holds CB2 low. It does so only while nothing is shifted. */
    isHeldLow: false,
    /** The last bit that was shifted out, the cycles until the next, and how many a single shot has left. */
    bit: 1,
    wait: 0,
    bitsLeft: 0,
  };

  write(register: number, byte: number): void {
    const { state } = this;
    if (register === REGISTER.timer) state.timer = byte;
    else if (register === REGISTER.auxiliary) state.mode = (byte >> 2) & 7;
    else if (register === REGISTER.peripheral) state.isHeldLow = byte >> 5 === CB2_LOW;
    else if (register === REGISTER.pattern) {
      state.pattern = byte;
      state.bitsLeft = 8;
    }
  }

  advanceTo(cycle: number, track?: SoundTrack): void {
    const { state } = this;
    let left = cycle - state.cycle;
    state.cycle = cycle;
    if (left <= 0) return;
    const isFreeRunning = state.mode === MODE.freeRunning;
    const cyclesPerBit = state.mode === MODE.onceByClock ? 2 : 2 * (state.timer + 2);
    if (isFreeRunning && (!track || !this.passesOutput(cyclesPerBit))) {
      track?.hold(this.meanLevel(), left);
      // Eight shifts bring the byte back, so only the remainder need be done.
      this.shiftFor(left % (8 * cyclesPerBit), cyclesPerBit);
      return;
    }
    left = this.shiftFor(left, cyclesPerBit, track);
    const isHigh = state.mode === MODE.off ? !state.isHeldLow : state.mode < MODE.freeRunning || state.bit === 1;
    track?.hold(isHigh ? LOUDNESS : -LOUDNESS, left);
  }

  /** Gives the cycles that are left when the shifting ends. */
  private shiftFor(cycles: number, cyclesPerBit: number, track?: SoundTrack): number {
    const { state } = this;
    const isOnce = state.mode === MODE.onceByTimer || state.mode === MODE.onceByClock;
    let left = cycles;
    while (left > 0 && (isOnce ? state.bitsLeft > 0 : state.mode === MODE.freeRunning)) {
      const part = Math.min(left, state.wait);
      track?.hold(state.bit ? LOUDNESS : -LOUDNESS, part);
      left -= part;
      state.wait -= part;
      if (state.wait > 0) break;
      state.pattern = rotated(state.pattern, 1);
      state.bit = state.pattern & 1;
      state.wait = cyclesPerBit;
      if (isOnce) state.bitsLeft--;
    }
    return left;
  }

  private passesOutput(cyclesPerBit: number): boolean {
    const { pattern } = this.state;
    const bitsPerWave = [1, 2, 4].find((places) => rotated(pattern, places) === pattern) ?? 8;
    return bitsPerWave * cyclesPerBit >= SHORTEST_AUDIBLE;
  }

  private meanLevel(): number {
    let ones = 0;
    for (let bits = this.state.pattern; bits > 0; bits >>= 1) ones += bits & 1;
    return (ones / 4 - 1) * LOUDNESS;
  }
}
