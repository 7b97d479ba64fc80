import type { SoundChip, SoundTrack } from './sound.ts';

/** A machine's sound chip, and the track on which somebody may be listening to it. */
export class SoundOutput {
  private track?: SoundTrack;

  constructor(
    private readonly chip: SoundChip,
    private readonly cycles: () => number,
  ) {}

  /** Brings the chip up to the machine's time. It comes before every access to a register. */
  catchUp(): void {
    this.chip.advanceTo(this.cycles(), this.track);
  }

  /** The sound so far goes to the old track, and what follows to this one. */
  switchTo(track: SoundTrack | undefined): void {
    this.catchUp();
    this.track = track;
  }
}
