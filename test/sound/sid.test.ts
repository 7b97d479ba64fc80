import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SoundTrack } from '../../src/hardware/sound.ts';
import { Sid } from '../../src/machines/commodore/c64/sid.ts';
import { noiseAfter } from '../../src/machines/commodore/c64/sid-noise.ts';
import { loudness, NTSC, pitch, playing, share } from './listen.ts';

const [TRIANGLE, SAWTOOTH, PULSE, NOISE] = [17, 33, 65, 129];
const [SYNC, RING, TEST] = [2, 4, 8];
const frequency = (voice, hertz) => {
  const value = Math.round((hertz * 2 ** 24) / NTSC);
  return [7 * voice, value & 255, 7 * voice + 1, value >> 8];
};
/** A note that is held at full volume. */
const note = (control, voice = 0, hertz = 440) =>
  playing(new Sid()).poke(
    24,
    15,
    ...frequency(voice, hertz),
    7 * voice + 3,
    8,
    7 * voice + 6,
    240,
    7 * voice + 4,
    control,
  );

describe('oscillators', () => {
  test.each([0, 1, 2])('voice %i plays its pitch', (voice) => {
    expect(pitch(note(TRIANGLE, voice).tone())).toBeCloseTo(440, 0);
  });

  test.each([
    ['triangle', TRIANGLE, 0, 1 / 9],
    ['sawtooth', SAWTOOTH, 1 / 2, 1 / 3],
    ['square', PULSE, 0, 1 / 3],
  ])('a %s has its harmonics', (_, control, second, third) => {
    const tone = note(control).tone();
    const harmonics = [880, 1320].map((hertz) => share(tone, hertz) / share(tone, 440));
    expect(harmonics).toEqual([expect.closeTo(second, 1), expect.closeTo(third, 1)]);
  });

  test('a pulse of a quarter lacks its fourth harmonic, and one of no width is silent', () => {
    const tone = note(PULSE).poke(3, 4).tone();
    expect([share(tone, 880) > 0.4, share(tone, 1760) < 0.02]).toEqual([true, true]);
    expect(loudness(note(PULSE).poke(3, 0).tone())).toBe(0);
  });

  test('noise has no one pitch', () => {
    const tone = note(NOISE).tone();
    expect([loudness(tone) > 1500, share(tone, 440) < 0.15]).toEqual([true, true]);
  });

  test.each([TRIANGLE | SAWTOOTH, TRIANGLE | PULSE, SAWTOOTH | PULSE])('combination %i keeps the pitch', (control) => {
    const tone = note(control).tone();
    expect([share(tone, 440) > 0.1, share(tone, 660) < 0.02]).toEqual([true, true]);
  });

  test('noise with another waveform is silent', () => {
    expect(loudness(note(NOISE | TRIANGLE).tone())).toBe(0);
  });

  test('ring modulation gives the sum and the difference', () => {
    const tone = note(TRIANGLE + RING)
      .poke(...frequency(2, 100))
      .tone();
    expect([340, 440, 540].map((hertz) => share(tone, hertz) > 0.4)).toEqual([true, false, true]);
  });

  test("sync gives the harmonics of the source's pitch", () => {
    const tone = note(SAWTOOTH + SYNC)
      .poke(...frequency(2, 200))
      .tone();
    expect([400, 440].map((hertz) => share(tone, hertz) > 0.1)).toEqual([true, false]);
  });

  test('the test bit holds the oscillator at zero', () => {
    const player = note(SAWTOOTH, 2);
    player.hear(0.01);
    expect([loudness(player.poke(18, SAWTOOTH + TEST).tone()), player.chip.read(27)]).toEqual([0, 0]);
  });

  test.each([1, 18, 19, 1000, 2 ** 23 + 5])('the noise jumps %i shifts at once', (shifts) => {
    let register = 0x123456;
    for (let left = shifts; left > 0; left--)
      register = ((register << 1) & 0x7fffff) | (((register >> 22) ^ (register >> 17)) & 1);
    expect(noiseAfter(0x123456, shifts)).toBe(register);
  });
});

describe('envelopes', () => {
  /** The milliseconds, at the data sheet's 1 MHz, until voice 3 has reached a level. */
  function until(sid, level) {
    const start = sid.state.cycle;
    let cycle = start;
    for (; sid.read(28) !== level && cycle < 1e8; sid.advanceTo(cycle)) cycle += 8 + ((cycle - start) >> 11);
    return (cycle - start) / 1000;
  }

  test.each([
    [2, 16, 48],
    [9, 250, 750],
    [12, 1000, 3000],
    [15, 8000, 24000],
  ])('rate %i rises in %i ms and falls in %i', (rate, rise, fall) => {
    const { chip, poke } = playing(new Sid()).poke(19, rate * 17, 20, 240 + rate, 18, 1);
    expect(until(chip, 255) / rise).toBeCloseTo(1, 1);
    poke(18, 0);
    expect(until(chip, 0) / fall).toBeCloseTo(1, 1);
  });

  test('a note swells, decays to its sustain, and is released', () => {
    const player = note(TRIANGLE).poke(5, 0x98, 6, 0x58);
    const full = loudness(note(TRIANGLE).tone());
    const after = (seconds) => {
      player.hear(seconds);
      return loudness(player.hear(0.01)) / full;
    };
    expect([after(0.12), after(0.1), after(0.5)]).toEqual([0.5, 0.96, 1 / 3].map((level) => expect.closeTo(level, 1)));
    player.poke(4, TRIANGLE - 1);
    expect(after(0.4)).toBe(0);
  });
});

describe('the filter and the volume', () => {
  test.each([
    ['low', 0x10, [true, true, false]],
    ['band', 0x20, [false, true, false]],
    ['high', 0x40, [false, true, true]],
    ['no', 0, [false, false, false]],
  ])('%s pass, set to 600 Hz', (_, mode, passes) => {
    const through = (hertz) =>
      loudness(
        note(TRIANGLE, 0, hertz)
          .poke(22, 12, 23, 1, 24, mode + 15)
          .tone(),
      );
    expect([100, 600, 3600].map((hertz) => through(hertz) > 1200)).toEqual(passes);
  });

  test('resonance lifts the cutoff', () => {
    const [flat, resonant] = [1, 0xf1].map((routing) =>
      note(TRIANGLE, 0, 600).poke(22, 12, 23, routing, 24, 31).tone(),
    );
    expect(loudness(resonant) / loudness(flat)).toBeGreaterThan(2);
  });

  test('voice 3 can be left unheard', () => {
    expect(loudness(note(TRIANGLE, 2).poke(24, 143).tone())).toBe(0);
  });

  test('a change of volume clicks', () => {
    const player = playing(new Sid());
    expect([loudness(player.hear(0.01)), loudness(player.poke(24, 15).hear(0.01)) > 1000]).toEqual([0, true]);
  });
});

describe('reading', () => {
  test('gives the sawtooth of voice 3, and for other registers the fading bus', () => {
    const { chip } = playing(new Sid()).poke(15, 1, 18, 32);
    const readAt = (cycle) => {
      chip.advanceTo(cycle);
      return [chip.read(27), chip.read(0)];
    };
    expect([readAt(256 * 7), readAt(256 * 200)]).toEqual([
      [7, 32],
      [200, 0],
    ]);
  });

  test('and the sound, do not depend on a track or on how the time is cut', () => {
    const register = fc.oneof(fc.nat(24), fc.constantFrom(1, 4, 8, 11, 15, 18, 19, 20));
    const writes = fc.array(fc.tuple(register, fc.nat(255), fc.nat(3000)), { minLength: 30, maxLength: 40 });
    const play = (script, slice, track) => {
      const sid = new Sid();
      let cycle = 0;
      return script.map(([register, byte, cycles]) => {
        sid.write(register, byte);
        for (const end = cycle + cycles; cycle < end; sid.advanceTo(cycle, track)) cycle = Math.min(end, cycle + slice);
        const { oscillators, envelopes } = sid.state;
        return JSON.stringify([sid.read(27), sid.read(28), oscillators, envelopes]);
      });
    };
    const property = fc.property(writes, (script) => {
      const [whole, cut] = [new SoundTrack(NTSC), new SoundTrack(NTSC)];
      const expected = play(script, 1);
      expect([play(script, 1e9), play(script, 1e9, whole), play(script, 7.3, cut)]).toEqual(Array(3).fill(expected));
      const samples = cut.take();
      expect(whole.take().every((sample, at) => Math.abs(sample - samples[at]) <= 1)).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
