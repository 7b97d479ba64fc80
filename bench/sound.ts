// How many times faster than real time each chip makes its sound, by processor time.

import { type SoundChip, SoundTrack } from '../src/hardware/sound.ts';
import { Sid } from '../src/machines/commodore/c64/sid.ts';
import { ShiftRegister } from '../src/machines/commodore/pet/shift-register.ts';
import { Voices } from '../src/machines/commodore/vic20/voices.ts';

type Chip = SoundChip & { write(register: number, byte: number): void };

const CYCLES_PER_SECOND = 1_022_727;
const SECONDS = 60;
const FRAMES = 60 * SECONDS;

const CASES: readonly [name: string, chip: Chip, registers: Readonly<Record<number, number>>][] = [
  [
    'SID: synced pulse, ringed triangle and noise, filtered',
    new Sid(),
    { 1: 30, 3: 8, 4: 67, 6: 240, 8: 45, 11: 21, 13: 240, 15: 200, 18: 129, 20: 240, 22: 60, 23: 0x87, 24: 31 },
  ],
  ['VIC-20: three tones and noise', new Voices(), { 10: 200, 11: 220, 12: 240, 13: 240, 14: 15 }],
  ['PET: one tone', new ShiftRegister(), { 8: 60, 10: 85, 11: 16 }],
];

for (const [name, chip, registers] of CASES) {
  const track = new SoundTrack(CYCLES_PER_SECOND);
  for (const [register, byte] of Object.entries(registers)) chip.write(Number(register), byte);
  const start = process.cpuUsage();
  for (let frame = 1; frame <= FRAMES; frame++) {
    chip.advanceTo((frame * CYCLES_PER_SECOND) / 60, track);
    track.take();
  }
  const { user, system } = process.cpuUsage(start);
  console.log(`${name}: ${Math.round((SECONDS * 1e6) / (user + system))} times real time`);
}
