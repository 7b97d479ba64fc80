import { Fault } from '../../fault.ts';
import { stringOf } from '../../hardware/bytes.ts';
import type { Printer } from '../../hardware/console.ts';
import { printerOf } from '../../interpreter/statements/print.ts';
import { ARGUMENT_ROUTINES, character, nextCharacter } from './argument-routines.ts';
import type { Computer } from './computer.ts';
import { builtin, NUMBER_ROUTINES } from './number-routines.ts';
import type { Routine, Routines } from './processor.ts';

/** One of BASIC's routines that machine code calls, wherever a machine has it. */
export type BasicRoutine = (computer: Computer) => ReturnType<Routine>;

const printer = ({ runtime }: Computer): Printer => printerOf(runtime, undefined);

/** The number in A and X, without a sign. */
const printInteger = (computer: Computer): void =>
  printer(computer).print(String((computer.cpu.a << 8) | computer.cpu.x));

const ROUTINES = {
  ...ARGUMENT_ROUTINES,
  ...NUMBER_ROUTINES,
  printCharacter: (computer) => printer(computer).print(String.fromCharCode(computer.cpu.a)),
  printBlank: (computer) => printer(computer).skip(1),
  newline: (computer) => printer(computer).newline(),
  printInteger,
  /** The same with the blank that stands for its sign, as on the PET. */
  printSignedInteger(computer) {
    printer(computer).print(' ');
    printInteger(computer);
  },
  /** From the address in A and Y, up to a zero or a quotation mark. */
  printString(computer) {
    const { cpu, bus } = computer;
    const start = cpu.a | (cpu.y << 8);
    for (let at = 0; at < 255; at++) {
      const text = String.fromCharCode(bus.read((start + at) & 0xffff));
      if (text === '\0' || text === '"') return;
      printer(computer).print(text);
    }
  },
  /** Moves to the line whose number is in the two bytes for it. The jump happens when the code returns. */
  goToLine({ runtime, bus, map, memory }) {
    const { line } = runtime.code.steps[runtime.entry(bus.word(map.integer))];
    if (line) bus.setWord(map.textPointer, memory.text.addressOf(line) - 1);
  },
  /** Leaves the machine code for BASIC's next statement. */
  nextStatement: ({ map }) => map.afterCall,
  /** Leaves the machine code for the prompt. */
  ready(computer) {
    computer.abandon();
    computer.runtime.end();
  },
  /** Leaves the machine code for the line in the input buffer, as if it had been typed. */
  enterBuffer(computer) {
    const { start, length } = computer.map.inputBuffer;
    const [line] = stringOf(computer.bus.ram.subarray(start, start + length - 1)).split('\0');
    computer.runtime.jump = computer.enterLine(line);
    return computer.map.afterCall;
  },
  /** Forgets the open loops and subroutines. */
  clearStack: ({ runtime }) => runtime.stack.clear(),
  clearVariables: ({ runtime }) => runtime.reset(),
  relink({ bus, memory }) {
    const { ram } = bus;
    for (let at = memory.pointer('text'); ram[at + 1] !== 0 && ram.includes(0, at + 4); at = bus.word(at)) {
      const next = ram.indexOf(0, at + 4) + 1;
      bus.writeBytes(at, [next & 255, next >> 8]);
      if (bus.word(at) <= at) return;
    }
  },
  syntaxError() {
    throw new Fault('syntax', 'The machine code reports a syntax error');
  },
  illegalQuantity() {
    throw new Fault(
      'illegal-quantity',
      'The machine code reports an illegal quantity, as USR does until its address has been POKEd',
    );
  },
} satisfies Record<string, BasicRoutine>;

/** The name of one of the routines, or of a built-in function. */
export type RoutineName = keyof typeof ROUTINES | Uppercase<string>;

/** BASIC's routines, at the addresses at which one machine has them. */
export function basicRoutines(computer: Computer, names: Readonly<Record<number, RoutineName>>): Routines {
  const known: Partial<Record<string, BasicRoutine>> = ROUTINES;
  const placed = Object.entries(names).map(([address, name]) => {
    const routine = known[name] ?? builtin(name);
    return [address, () => routine(computer)];
  });
  // These two are in page zero, where the place in the text is the operand of one of their instructions.
  const { textPointer } = computer.map;
  return {
    [textPointer - 7]: () => nextCharacter(computer),
    [textPointer - 1]: () => character(computer),
    ...Object.fromEntries(placed),
  };
}
