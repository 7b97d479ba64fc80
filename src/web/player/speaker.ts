/** In seconds: how long sound waits so as to play without gaps, and how far it may fall behind the picture. */
const HEAD_START = 0.06;
const MOST_DELAY = 0.25;

/** Plays samples as they arrive. A browser allows no sound before the first key or click, so that much is lost. */
export class Speaker {
  isMuted = false;
  private context?: AudioContext;
  /** When the samples that are queued will have been played. */
  private busyUntil = 0;

  play(samples: Int16Array, sampleRate: number): void {
    if (this.isMuted || navigator.userActivation?.hasBeenActive === false) return;
    this.context ??= new AudioContext({ sampleRate });
    const { context } = this;
    this.wake();
    if (this.busyUntil > context.currentTime + MOST_DELAY) return;
    if (this.busyUntil < context.currentTime) this.busyUntil = context.currentTime + HEAD_START;
    const length = Math.min(samples.length, Math.floor(MOST_DELAY * sampleRate));
    const buffer = new AudioBuffer({ length, sampleRate });
    const levels = buffer.getChannelData(0);
    for (let at = 0; at < length; at++) levels[at] = samples[at] / 32768;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    // A start between two samples would be heard as a click.
    source.start(Math.round(this.busyUntil * sampleRate) / sampleRate);
    this.busyUntil += buffer.duration;
  }

  /** Safari lets sound start only within a key press or a touch. */
  wake(): void {
    if (this.context?.state === 'suspended') void this.context.resume();
  }
}
