import type { Device } from '../../hardware/bus.ts';
import { type Host, JOYSTICK } from '../../hardware/host.ts';
import { SoundOutput } from '../../hardware/sound-output.ts';
import { HIGH_BIT } from './addresses.ts';
import type { Keyboard } from './keyboard.ts';
import type { Mode } from './screen/picture.ts';
import { Speaker } from './speaker.ts';

/** Each answers at sixteen addresses. */
export const SWITCH = {
  keyboard: 0xc000,
  strobe: 0xc010,
  speaker: 0xc030,
  video: 0xc050,
  game: 0xc060,
  trigger: 0xc070,
} as const;

/** An even address turns each of these off, and the next turns it on. */
const MODES: readonly (keyof Mode)[] = ['text', 'mixed', 'secondPage', 'high'];
const BUTTONS = [0, JOYSTICK.fire, JOYSTICK.secondFire, 0];
/** A paddle's timer runs this long for each step of its knob, which is one round of the monitor's loop. */
export const PADDLE_STEP = 11;

/** The page at $C000. Reading an address there throws its switch just as writing does. */
export class Switches implements Required<Device> {
  readonly mode: Mode = { text: true, mixed: false, secondPage: false, high: false };
  readonly sound: SoundOutput;
  private readonly speaker = new Speaker();
  /** `triggered` is the cycle at which the paddles' timers started. */
  readonly state = { mode: this.mode, triggered: -0x10000, speaker: this.speaker.state };

  constructor(
    private readonly host: Host,
    private readonly keyboard: Keyboard,
    private readonly cycles: () => number,
  ) {
    this.sound = new SoundOutput(this.speaker, cycles);
  }

  read(address: number): number {
    const group = address & ~0x0f;
    if (group === SWITCH.keyboard) return this.keyboard.poll();
    if (group === SWITCH.game) return this.isHigh(address & 7) ? HIGH_BIT : 0;
    this.write(address);
    return 0;
  }

  write(address: number): void {
    const group = address & ~0x0f;
    if (group === SWITCH.strobe) this.keyboard.clearStrobe();
    else if (group === SWITCH.speaker) this.click();
    else if (group === SWITCH.trigger) this.state.triggered = this.cycles();
    else if (group === SWITCH.video && (address & 0x0f) < 2 * MODES.length) {
      this.mode[MODES[(address & 7) >> 1]] = (address & 1) === 1;
    }
  }

  inspect(address: number): number {
    return (address & ~0x0f) === SWITCH.keyboard ? this.keyboard.state.latch : 0;
  }

  /** Paddles 2 and 3 follow 0 and 1. */
  paddle(number: number): number {
    return this.host.paddle(number & 1);
  }

  click(): void {
    this.sound.catchUp();
    this.speaker.toggle();
  }

  /** The cassette, three buttons and four paddles. */
  private isHigh(input: number): boolean {
    if (input < BUTTONS.length) return (this.host.joystick() & BUTTONS[input]) !== 0;
    return this.cycles() - this.state.triggered < (this.paddle(input) + 0.5) * PADDLE_STEP;
  }
}
