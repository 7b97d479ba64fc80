// The cassette is one file in the program's folder, which holds the last thing that was stored.

import { Fault } from '../../fault.ts';
import { bytesOf, stringOf } from '../../hardware/bytes.ts';
import type { Environment } from '../../interpreter/environment.ts';
import { sizeOf } from '../../interpreter/variables.ts';
import type { Command } from '../../syntax/tree.ts';
import { CELL } from './addresses.ts';
import type { Apple } from './hardware.ts';

const TAPE = 'TAPE';

/** The address and the size of the values of the array that a statement names. */
function valuesOf({ runtime, memory }: Apple, statement: Command | undefined): [start: number, length: number] {
  const named = statement?.args[0];
  if (named?.kind !== 'variable') throw new Fault('syntax', 'This takes the name of an array, with no brackets');
  const array = runtime.variables.named(named.name, true);
  if (!array.exists) throw new Fault('out-of-data', `There is no array ${named.spelling}`);
  return [memory.area.addressOf(array, 0), sizeOf(array.bounds) * runtime.dialect.limits.sizes[array.type]];
}

export function storeArray({ hardware }: Environment<Apple>, statement?: Command): () => void {
  return () => {
    const [address, length] = valuesOf(hardware, statement);
    const contents = stringOf(hardware.bus.readBytes(address, length));
    hardware.dos.drive.write({ name: TAPE, type: 'T', contents });
  };
}

export function recallArray({ hardware }: Environment<Apple>, statement?: Command): () => void {
  return () => {
    const [address, length] = valuesOf(hardware, statement);
    const { contents } = hardware.dos.drive.read(TAPE, 'B');
    if (contents.length > length) throw new Fault('out-of-memory', 'The array on the tape is bigger than this one');
    hardware.bus.writeBytes(address, bytesOf(contents));
  };
}

export function loadShapes({ memory, bus, dos }: Apple): void {
  const { contents } = dos.drive.read(TAPE, 'B');
  const address = memory.pointer('top') - contents.length;
  if (address < memory.pointer('free')) throw new Fault('out-of-memory', 'There is no room for the shapes below HIMEM');
  memory.setTop(address);
  bus.writeBytes(address, bytesOf(contents));
  bus.setWord(CELL.shapeTable, address);
}
