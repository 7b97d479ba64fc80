import type { SoundChip, SoundTrack } from '../../../hardware/sound.ts';
import { CYCLES_A_SECOND } from '../colour/model.ts';
import { advanceEnvelope, isSilent, newEnvelope, setGate } from './sid-envelope.ts';
import { type Filter, filtered, isDischarged, tuning } from './sid-filter.ts';
import {
  advanceOscillator,
  CONTROL,
  newOscillator,
  setControl,
  synchronise,
  WAVEFORMS,
  waveformOf,
} from './sid-oscillator.ts';

/** Each voice has seven registers, and the others follow. */
const VOICE = { frequencyLow: 0, frequencyHigh: 1, widthLow: 2, widthHigh: 3, control: 4, attackDecay: 5, size: 7 };
const REGISTER = {
  cutoffLow: 21,
  cutoffHigh: 22,
  routing: 23,
  mode: 24,
  paddleX: 25,
  paddleY: 26,
  oscillator3: 27,
  envelope3: 28,
} as const;
const VOICE_3_OFF = 0x80;
/** The voice that syncs and ring-modulates each. */
const SOURCE = [2, 0, 1];

/** The output is worked out once in this many cycles, which is somewhat more often than a sample. */
const STEP = 16;
/** The scale from a waveform times its envelope to the output, at which a voice spans half of the range. */
const VOICE_SCALE = 0.25 / (0x800 * 255);
/** What the output has even with no voice on. It makes a change of volume click. */
const BIAS = 0.2;
/** A register that cannot be read gives the last byte on the chip's bus, until that fades. */
const BUS_FADE_CYCLES = 0x2000;

function tuningOf(cutoff: number, routing: number): Pick<Filter, 'gain' | 'damping'> {
  return tuning(cutoff, routing >> 4, CYCLES_A_SECOND / STEP);
}

/** The C64's sound chip. Its registers are counted from 54272. */
export class Sid implements SoundChip {
  readonly state = {
    cycle: 0,
    oscillators: SOURCE.map(newOscillator),
    envelopes: SOURCE.map(newEnvelope),
    filter: { ...tuningOf(0, 0), band: 0, low: 0 },
    cutoff: 0,
    /** The resonance, and which voices go through the filter. */
    routing: 0,
    /** Which outputs of the filter are heard, and the volume. */
    mode: 0,
    /** The output until the next step. */
    level: 0,
    bus: 0,
    busFadesAt: 0,
  };

  read(register: number): number {
    const { oscillators, envelopes, cycle, bus, busFadesAt } = this.state;
    if (register === REGISTER.oscillator3) return waveformOf(oscillators[2], oscillators[SOURCE[2]]) >> 4;
    if (register === REGISTER.envelope3) return envelopes[2].level;
    // No paddle is plugged in.
    if (register === REGISTER.paddleX || register === REGISTER.paddleY) return 255;
    return cycle < busFadesAt ? bus : 0;
  }

  write(register: number, byte: number): void {
    const { state } = this;
    state.bus = byte;
    state.busFadesAt = state.cycle + BUS_FADE_CYCLES;
    if (register < REGISTER.cutoffLow) this.writeVoice(Math.floor(register / VOICE.size), register % VOICE.size, byte);
    else if (register === REGISTER.mode) state.mode = byte;
    else {
      if (register === REGISTER.cutoffLow) state.cutoff = (state.cutoff & ~7) | (byte & 7);
      else if (register === REGISTER.cutoffHigh) state.cutoff = (state.cutoff & 7) | (byte << 3);
      else if (register === REGISTER.routing) state.routing = byte;
      Object.assign(state.filter, tuningOf(state.cutoff, state.routing));
    }
  }

  advanceTo(cycle: number, track?: SoundTrack): void {
    const { state } = this;
    const end = Math.floor(cycle);
    let left = end - state.cycle;
    let untilStep = STEP - (state.cycle % STEP);
    state.cycle = end;
    if (track) {
      while (left >= untilStep) {
        track.hold(state.level, untilStep);
        this.run(untilStep);
        left -= untilStep;
        untilStep = STEP;
        state.level = this.output();
        if (this.isQuiet()) break;
      }
      if (left > 0) track.hold(state.level, left);
    }
    if (left > 0) this.run(left);
  }

  private writeVoice(voice: number, register: number, byte: number): void {
    const oscillator = this.state.oscillators[voice];
    const envelope = this.state.envelopes[voice];
    const { frequency, pulseWidth } = oscillator;
    if (register === VOICE.frequencyLow) oscillator.frequency = (frequency & 0xff00) | byte;
    else if (register === VOICE.frequencyHigh) oscillator.frequency = (frequency & 0xff) | (byte << 8);
    else if (register === VOICE.widthLow) oscillator.pulseWidth = (pulseWidth & 0xf00) | byte;
    else if (register === VOICE.widthHigh) oscillator.pulseWidth = (pulseWidth & 0xff) | ((byte & 15) << 8);
    else if (register === VOICE.control) {
      setControl(oscillator, byte);
      setGate(envelope, (byte & CONTROL.gate) !== 0);
    } else if (register === VOICE.attackDecay) envelope.attackDecay = byte;
    else envelope.sustainRelease = byte;
  }

  private run(cycles: number): void {
    const { oscillators, envelopes } = this.state;
    for (let voice = 0; voice < 3; voice++) {
      advanceOscillator(oscillators[voice], cycles);
      advanceEnvelope(envelopes[voice], cycles);
    }
    for (let voice = 0; voice < 3; voice++) synchronise(oscillators[voice], oscillators[SOURCE[voice]], cycles);
  }

  private output(): number {
    const { oscillators, envelopes, filter, routing, mode } = this.state;
    let direct = BIAS;
    let routed = 0;
    for (let voice = 0; voice < 3; voice++) {
      const oscillator = oscillators[voice];
      if (!(oscillator.control & WAVEFORMS)) continue;
      const level = (waveformOf(oscillator, oscillators[SOURCE[voice]]) - 0x800) * VOICE_SCALE * envelopes[voice].level;
      if ((routing >> voice) & 1) routed += level;
      else if (voice < 2 || !(mode & VOICE_3_OFF)) direct += level;
    }
    return Math.max(-1, Math.min(1, ((direct + filtered(filter, routed, mode)) * (mode & 15)) / 15));
  }

  /** Whether the output will stay as it is until a register is written. */
  private isQuiet(): boolean {
    const { envelopes, filter } = this.state;
    return isDischarged(filter) && envelopes.every(isSilent);
  }
}
