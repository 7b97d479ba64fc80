import type { SoundChip, SoundTrack } from '../../../hardware/sound.ts';

/** The VIC's registers, counted from 36864: bass, alto, soprano and noise, and then the volume. */
const REGISTER = { firstVoice: 10, volume: 14 } as const;
const NOISE = 3;
const ON = 0x80;
/** What the output has even with no voice on, counted in voices. It makes a change of volume click. */
const BIAS = 0.5;

interface Voice {
  /** Bit 7 turns the voice on, and the rest is its pitch. */
  setting: number;
  /** Eight bits that go round, inverted each time, so that a wave takes 16 steps. The newest is the output. */
  bits: number;
  /** Cycles until the next step. */
  wait: number;
}

/** The VIC-20's three square waves, each an octave above the last, and its noise. */
export class Voices implements SoundChip {
  readonly state = {
    cycle: 0,
    volume: 0,
    voices: Array.from({ length: 4 }, (): Voice => ({ setting: 0, bits: 0, wait: 0 })),
    /** The 16-bit feedback register that decides when the noise voice steps. */
    noise: 0xffff,
  };

  write(register: number, byte: number): void {
    const voice = this.state.voices[register - REGISTER.firstVoice];
    if (register === REGISTER.volume) this.state.volume = byte & 15;
    else if (voice) voice.setting = byte;
  }

  /** A program can read nothing from the voices, so without a track they stand still. */
  advanceTo(cycle: number, track?: SoundTrack): void {
    const { state } = this;
    const { voices } = state;
    let left = cycle - state.cycle;
    state.cycle = cycle;
    while (track && left > 0) {
      let part = left;
      let high = BIAS;
      for (const { setting, bits, wait } of voices) {
        if (setting & ON || bits) part = Math.min(part, wait);
        high += bits & 1;
      }
      track.hold((2 * high * state.volume) / (15 * (voices.length + BIAS)) - 1, part);
      left -= part;
      for (let index = 0; index < voices.length; index++) this.run(index, part);
    }
  }

  private run(index: number, cycles: number): void {
    const voice = this.state.voices[index];
    const on = voice.setting >> 7;
    if (!on && !voice.bits) return;
    voice.wait -= cycles;
    if (voice.wait > 0) return;
    // The counter runs up to 127, so 255 is the lowest note and not the highest.
    voice.wait = (~voice.setting & 127 || 128) << (4 - index);
    if (index === NOISE && on && !this.noiseRises()) return;
    voice.bits = ((voice.bits << 1) & 0xff) | (~(voice.bits >> 7) & on);
  }

  private noiseRises(): boolean {
    const { noise } = this.state;
    const bit = ((noise >> 3) ^ (noise >> 12) ^ (noise >> 14) ^ (noise >> 15)) & 1;
    this.state.noise = ((noise << 1) & 0xffff) | bit;
    return bit > (noise & 1);
  }
}
