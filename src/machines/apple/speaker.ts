import type { SoundChip, SoundTrack } from '../../hardware/sound.ts';

const LOUDNESS = 0.5;

/** The Apple's speaker. Each access to its address moves the cone the other way. */
export class Speaker implements SoundChip {
  readonly state = { cycle: 0, isOut: false };

  toggle(): void {
    this.state.isOut = !this.state.isOut;
  }

  advanceTo(cycle: number, track?: SoundTrack): void {
    const { state } = this;
    if (cycle > state.cycle) track?.hold(state.isOut ? LOUDNESS : -LOUDNESS, cycle - state.cycle);
    state.cycle = cycle;
  }
}
