import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Cia } from '../../../src/machines/commodore/chips/cia.ts';
import { Via } from '../../../src/machines/commodore/chips/via.ts';

function written(chip, ...pairs) {
  for (const [register, byte] of pairs) chip.write(register, byte);
  return chip;
}

describe('the CIA', () => {
  const timed = (...pairs) => written(new Cia(1000), [4, 99], [5, 0], ...pairs);

  it('interrupts each time that its timer runs out, until the flags are read', () => {
    const cia = timed([13, 129], [14, 1]);
    expect(cia.interruptDue).toBe(100);
    cia.advanceTo(130);
    expect([cia.interruptDue, cia.read(4), cia.read(13), cia.read(13), cia.interruptDue]).toEqual([
      130, 69, 129, 0, 200,
    ]);
  });

  it('stops after one shot', () => {
    const cia = timed([14, 9]);
    cia.advanceTo(5000);
    expect([cia.read(14), cia.read(4), cia.read(13)]).toEqual([8, 99, 1]);
  });

  it('lets one timer count the other', () => {
    const cia = timed([6, 2], [7, 0], [13, 130], [14, 1], [15, 65]);
    expect(cia.interruptDue).toBe(300);
    cia.advanceTo(299);
    expect(cia.read(13)).toBe(1);
    cia.advanceTo(300);
    expect(cia.read(13)).toBe(131);
  });

  it('keeps the time of day, holds it while it is read, and rings its alarm', () => {
    const alarm = [
      [15, 128],
      [11, 0x92],
      [9, 1],
      [15, 0],
      [13, 132],
    ];
    const cia = written(new Cia(1000), ...alarm, [11, 0x11], [10, 0x59], [9, 0x59], [8, 0]);
    expect(cia.interruptDue).toBe(2000);
    cia.advanceTo(1500);
    expect(cia.read(11)).toBe(0x92);
    cia.advanceTo(2300);
    expect([10, 9, 8, 9, 13].map((register) => cia.read(register))).toEqual([0, 0, 5, 1, 132]);
  });
});

describe('the VIA', () => {
  it('interrupts once, or again and again when it runs free', () => {
    const dues = [0, 64].map((control) => {
      const via = written(new Via(), [11, control], [14, 192], [4, 98], [5, 0]);
      via.advanceTo(150);
      expect(via.read(13)).toBe(192);
      via.read(4);
      return via.interruptDue;
    });
    expect(dues).toEqual([Infinity, 199]);
  });

  it('floats its inputs high', () => {
    expect(written(new Via(), [2, 15], [0, 5]).read(0)).toBe(0xf5);
  });
});

it.each([
  ['CIA', () => new Cia(1000)],
  ['VIA', () => new Via()],
])('the %s is the same whether it catches up in one stride or in many', (_, make) => {
  const writes = fc.array(fc.tuple(fc.integer({ min: 4, max: 15 }), fc.constantFrom(0, 1, 7, 65, 129, 192)), {
    size: 'medium',
  });
  const agree = (pairs, cycles) => {
    const [lazy, eager] = [make(), make()].map((chip) => written(chip, ...pairs));
    lazy.advanceTo(cycles);
    for (let cycle = 1; cycle <= cycles; cycle++) eager.advanceTo(cycle);
    expect(lazy.state).toEqual(eager.state);
  };
  fc.assert(fc.property(writes, fc.nat(3000), agree), { seed: 1 });
});
