// biome-ignore-all lint/complexity/useSimpleNumberKeys: addresses are known by their hexadecimal

import { FLAG } from '../../../hardware/cpu/cpu.ts';
import { ListingError } from '../../../listing/listing.ts';
import type { Computer } from '../../microsoft/computer.ts';
import type { Routines } from '../../microsoft/processor.ts';
import type { Disk } from './disk.ts';

export const SECTOR_ENTRIES = { transfer: 0x03d9, locate: 0x03e3 };
const OWN_BLOCK = 0xb7e8;
/** The places in a control block. */
const BLOCK = { track: 4, sector: 5, buffer: 8, command: 12, status: 13, volume: 14 } as const;
/** DOS's own block, as it is after a read from slot 6, drive 1. */
const USUAL_BLOCK = [1, 0x60, 1, 0, 0, 0, 0xfb, 0xb7, 0, 0, 0, 0, 1, 0, 0xfe, 0x60, 1];
const [SEEK, READ] = [0, 1];
const STATUS = { ok: 0, writeProtected: 0x10, driveError: 0x40 } as const;
const SECTOR_CYCLES = 25_000;

/** The entries in page 3 through which machine code reads sectors. The disk is write-protected. */
export function sectorRoutines({ bus, cpu, timing, runtime }: Computer, disk: Disk): Routines {
  function transfer(field: (offset: number) => number): number {
    if (field(BLOCK.command) === SEEK) return STATUS.ok;
    if (field(BLOCK.command) !== READ) {
      runtime.host.note('the program tries to write sectors, and is told that the disk is write-protected');
      return STATUS.writeProtected;
    }
    const buffer = field(BLOCK.buffer) | (field(BLOCK.buffer + 1) << 8);
    try {
      bus.writeBytes(buffer, disk.sector(field(BLOCK.track), field(BLOCK.sector)));
      return STATUS.ok;
    } catch (error) {
      if (error instanceof ListingError) return STATUS.driveError;
      throw error;
    }
  }

  function readOrWrite(): void {
    const place = (offset: number): number => (((cpu.a << 8) | cpu.y) + offset) & 0xffff;
    const status = transfer((offset) => bus.read(place(offset)));
    bus.write(place(BLOCK.status), status);
    bus.write(place(BLOCK.volume), disk.volume);
    cpu.a = status;
    cpu.setFlag(FLAG.carry, status !== STATUS.ok);
    timing.spend(SECTOR_CYCLES);
  }

  return {
    0x03d9: readOrWrite,
    0xb7b5: readOrWrite,
    0xbd00: readOrWrite,
    0x03e3() {
      if (bus.ram[OWN_BLOCK] === 0) bus.ram.set(USUAL_BLOCK, OWN_BLOCK);
      [cpu.a, cpu.y] = [OWN_BLOCK >> 8, OWN_BLOCK & 0xff];
    },
  };
}
