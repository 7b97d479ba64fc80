import type { Runtime } from '../../interpreter/runtime.ts';
import type { BasicMemory } from './memory.ts';
import { DIRECT_LINE, type PointerName } from './memory-map.ts';

/** Makes BASIC's pointers show the state of the run, and makes a write to one do what it does in the ROM. */
export function definePointers(memory: BasicMemory, runtime: Runtime): void {
  const { state, text, strings, area } = memory;
  const { marks } = state;
  const { variables, progress } = runtime;
  const at = (name: PointerName): number => memory.pointerAddress(name);
  const arrays = (): number => state.scalars + variables.usage.scalarBytes;

  /** One that lies in RAM as it was written. */
  function stored(name: PointerName, write: () => void): void {
    memory.define(at(name), { write });
    memory.define(at(name) + 1, { write });
  }

  /** Lowering one of these forgets variables, once both bytes agree on where one starts. */
  function lowerable(name: PointerName, value: () => number, cut: (address: number) => boolean): void {
    memory.defineWord(at(name), {
      read: () => (marks.halfWritten >> 16 === at(name) ? marks.halfWritten & 0xffff : value()),
      write(address) {
        marks.halfWritten = cut(address) ? -1 : (at(name) << 16) | address;
      },
    });
  }

  const cutScalars = (address: number): boolean => area.cutAt(address - state.scalars, variables.scalars);
  const cutArrays = (address: number): boolean => area.cutAt(address - arrays(), variables.arrays);

  stored('text', () => Object.assign(marks, { isTextChanged: true }));
  stored('scalars', () => memory.setPointer('scalars', memory.pointer('scalars')));
  stored('top', () => memory.measure());
  lowerable('arrays', arrays, cutScalars);
  lowerable('free', () => memory.free, cutArrays);
  memory.defineWord(at('strings'), {
    read: () => memory.lowestString,
    write: (bottom) => Object.assign(strings, { bottom }),
  });
  memory.defineWord(at('line'), { read: () => runtime.step.line?.number ?? DIRECT_LINE });
  memory.defineWord(at('statement'), {
    read() {
      const { line, beginsLine, span } = runtime.step;
      return (line && beginsLine ? text.addressOf(line) : text.addressIn(line, span.start)) - 1;
    },
  });
  memory.defineWord(at('dataLine'), {
    read: () => runtime.code.data[progress.dataIndex - Number(progress.dataOffset === 0)]?.line.number ?? 0,
  });
  memory.defineWord(at('data'), {
    // What was written reads back as it is, until a READ or a RESTORE moves on.
    read() {
      const meant = marks.lastDataPointer < 0 ? undefined : text.dataFrom(marks.lastDataPointer);
      const holds = meant?.dataIndex === progress.dataIndex && meant.dataOffset === progress.dataOffset;
      return holds ? marks.lastDataPointer : text.dataPointer(marks.textStart);
    },
    write(address) {
      marks.lastDataPointer = address;
      Object.assign(progress, text.dataFrom(address));
    },
  });
}
