import { describe, expect, test } from 'vitest';
import { copyOf, overwrite } from '../../src/hardware/state.ts';
import { Speaker } from '../../src/machines/apple/speaker.ts';
import { Sid } from '../../src/machines/commodore/c64/sid.ts';
import { ShiftRegister } from '../../src/machines/commodore/pet/shift-register.ts';
import { Voices } from '../../src/machines/commodore/vic20/voices.ts';
import { loudness, NTSC, pitch, playing, share } from './listen.ts';

/** The sound of a line that `toggle` moves 1,000 times a second. */
function toggled(player, toggle) {
  const halves = Array.from({ length: 400 }, (_, count) => {
    toggle(count % 2);
    return [...player.hear(0.001)];
  });
  return halves.slice(100).flat();
}

describe('the PET', () => {
  const pet = (...pairs) => playing(new ShiftRegister(), 1_000_000).poke(...pairs);

  test.each([
    [15, 140, 440.1],
    [51, 140, 880.3],
    [85, 140, 1760.6],
    [15, 255, 243.2],
  ])('the pattern %i at timer %i is %f Hz', (pattern, timer, hertz) => {
    expect(pitch(pet(11, 16, 10, pattern, 8, timer).tone()) / hertz).toBeCloseTo(1, 2);
  });

  test.each([
    ['the shifting is turned off', 11, 0],
    ['the pattern is 0', 10, 0],
    ['the timer is 0', 8, 0],
    ['it shifts only once', 11, 20],
  ])('a tone ends when %s', (_, register, byte) => {
    const player = pet(11, 16, 10, 15, 8, 140);
    expect(loudness(player.tone())).toBeGreaterThan(5000);
    expect(loudness(player.poke(register, byte).tone())).toBe(0);
  });

  test('CB2 can be moved by hand, and the character set is silent', () => {
    const [byHand, cases] = [pet(), pet()];
    expect(pitch(toggled(byHand, (high) => byHand.poke(12, high ? 236 : 204)))).toBeCloseTo(500, 0);
    expect(loudness(toggled(cases, (lower) => cases.poke(12, lower ? 14 : 12)))).toBe(0);
  });
});

describe('the VIC-20', () => {
  const vic = (...pairs) => playing(new Voices()).poke(14, 15, ...pairs);

  test.each([
    [10, 219, 111],
    [11, 219, 221.9],
    [12, 219, 443.9],
    [12, 255, 124.8],
  ])('register %i at %i is %f Hz', (register, byte, hertz) => {
    expect(pitch(vic(register, byte).tone()) / hertz).toBeCloseTo(1, 2);
  });

  test('voices sound together', () => {
    const chord = vic(10, 219, 12, 200).tone();
    for (const hertz of [NTSC / 256 / 36, NTSC / 64 / 55]) expect(share(chord, hertz)).toBeGreaterThan(0.55);
  });

  test('noise is less steady than a tone, and rises with its register', () => {
    const [low, high] = [150, 240].map((byte) => vic(13, byte).tone());
    const tone = vic(11, 240).tone();
    expect(share(high, pitch(high))).toBeLessThan(0.7 * share(tone, pitch(tone)));
    expect(pitch(high) / pitch(low)).toBeCloseTo(7, 0);
  });

  test('the volume scales a voice, and bit 7 ends it', () => {
    const player = vic(12, 219);
    expect(loudness(player.tone()) / loudness(player.poke(14, 0xf5).tone())).toBeCloseTo(3, 1);
    expect(loudness(player.poke(12, 127).tone())).toBe(0);
  });
});

test('the Apple makes a wave of every two clicks, and then falls silent', () => {
  const player = playing(new Speaker(), 1_000_000);
  expect(pitch(toggled(player, () => player.chip.toggle()))).toBeCloseTo(500, 0);
  expect(loudness(player.tone())).toBe(0);
});

describe.each([
  ['PET', ShiftRegister, [11, 16, 10, 15, 8, 140]],
  ['VIC-20', Voices, [14, 15, 10, 200, 13, 240]],
  ['C64', Sid, [24, 31, 23, 1, 22, 40, 6, 240, 1, 255, 4, 131, 15, 99, 18, 35, 8, 7, 11, 35]],
  ['Apple', Speaker, []],
])("the %s's chip", (_, Chip, pairs) => {
  const levelsOf = (chip, cycle) => {
    const held = [];
    chip.advanceTo(cycle, { hold: (...level) => held.push(level) });
    return held;
  };

  test('goes on from a snapshot that has been through JSON', () => {
    const player = playing(new Chip()).poke(...pairs);
    player.hear(0.01);
    const [state, twin] = [copyOf(player.chip.state), new Chip()];
    const expected = levelsOf(player.chip, 20_000);
    overwrite(twin.state, JSON.parse(JSON.stringify(state)));
    expect(levelsOf(twin, 20_000)).toEqual(expected);
  });

  test('sounds after thirty years that nobody heard', () => {
    const { chip } = playing(new Chip()).poke(...pairs);
    chip.advanceTo(1e15);
    expect(levelsOf(chip, 1e15 + 5000).reduce((sum, [, cycles]) => sum + cycles, 0)).toBe(5000);
  });
});
