import { Fault, type FaultCode } from '../../fault.ts';
import { type Cpu, FLAG } from '../../hardware/cpu/cpu.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { printerOf } from '../../interpreter/statements/print.ts';
import type { Computer } from '../microsoft/computer.ts';
import type { Routine, Routines } from '../microsoft/processor.ts';
import { loadBytes, programFile, saveBytes } from './files.ts';

interface Opener {
  open(number: number, device: number, secondary: number, name: string): void;
}

/** Where the VIC-20 and the C64 keep the file that is to be opened. */
export const FILE = { nameLength: 0xb7, number: 0xb8, secondary: 0xb9, device: 0xba, name: 0xbb, end: 0xae } as const;

// biome-ignore format: a table
const ERROR_NUMBERS: Readonly<Partial<Record<FaultCode, number>>> = {
  'too-many-files': 1, 'file-open': 2, 'file-not-open': 3, 'file-not-found': 4, 'bad-file-name': 4,
  'device-not-present': 5, 'device-failed': 5, 'not-input-file': 6, 'not-output-file': 7,
};

/** The routines of the KERNAL's jump table, and the two ends of its interrupt handler. */
export class Kernal {
  readonly state = {
    /** The file that is read, or 0 for the keyboard. */
    input: 0,
    /** What is left of the line that was typed last. */
    line: '',
  };
  private readonly cpu: Cpu;
  private readonly runtime: Runtime;

  constructor(
    private readonly computer: Computer & Opener,
    private readonly vector: number,
  ) {
    this.cpu = computer.timing.cpu;
    this.runtime = computer.runtime;
  }

  /**
   * Saves the registers and goes where the vector points. Half-way through being POKEd, or set for another ROM, it may
   * point anywhere in this one, and then the usual `handler` runs.
   */
  enterInterrupt(handler: number, others: readonly number[]): number {
    const { cpu, computer } = this;
    for (const register of [cpu.a, cpu.x, cpu.y]) cpu.push(register);
    const address = computer.bus.word(this.vector);
    return computer.isRom(address) && !others.includes(address) ? handler : address;
  }

  leaveInterrupt(): number {
    const { cpu } = this;
    [cpu.y, cpu.x, cpu.a] = [cpu.pull(), cpu.pull(), cpu.pull()];
    cpu.returnFromInterrupt();
    return cpu.pc;
  }

  /** Those that every Commodore has. */
  routines(): Routines {
    const { cpu, runtime } = this;
    const closeChannels = (): void => {
      this.state.input = 0;
      runtime.channels.state.redirected = undefined;
    };
    return {
      65478: this.reporting(() => {
        runtime.channels.reading(cpu.x);
        this.state.input = cpu.x;
      }),
      65481: this.reporting(() => {
        runtime.channels.printer(cpu.x);
        runtime.channels.state.redirected = cpu.x;
      }),
      65484: closeChannels,
      65487: this.reporting(() => this.give(this.fromFile() ?? this.fromLine())),
      65490: this.reporting(() => printerOf(runtime, undefined).print(String.fromCharCode(cpu.a))),
      // The STOP key is ours, and stops the run from outside.
      65505: () => this.give('\xff'),
      65508: this.reporting(() =>
        this.give(this.fromFile() ?? runtime.console.readKey() ?? this.computer.timing.awaitKey()),
      ),
      65511: () => {
        runtime.channels.closeAll();
        closeChannels();
      },
      // The clock keeps its own time.
      65514: () => {},
    };
  }

  /** Those for files and the clock that came with the VIC-20. */
  laterRoutines(): Routines {
    const { cpu, runtime, computer } = this;
    const { bus } = computer;
    const { ram } = bus;
    const name = (): string =>
      String.fromCharCode(
        ...Array.from({ length: ram[FILE.nameLength] }, (_, at) => bus.read((bus.word(FILE.name) + at) & 0xffff)),
      );
    const secondary = (): number => (ram[FILE.secondary] === 255 ? 0 : ram[FILE.secondary] & 15);
    return {
      65463: () => this.give(String.fromCharCode(runtime.channels.state.status)),
      65466: () => ram.set([cpu.a, cpu.y, cpu.x], FILE.number),
      65469: () => {
        ram[FILE.nameLength] = cpu.a;
        ram.set([cpu.x, cpu.y], FILE.name);
      },
      65472: this.reporting(() => computer.open(ram[FILE.number], ram[FILE.device], secondary(), name())),
      65475: this.reporting(() => runtime.channels.close(cpu.a)),
      65493: this.reporting(() => {
        const bytes = programFile(runtime, name());
        if (cpu.a === 0)
          bus.setWord(FILE.end, loadBytes(computer, bytes, secondary() ? undefined : cpu.x | (cpu.y << 8)));
        [cpu.x, cpu.y] = ram.subarray(FILE.end);
      }),
      65496: this.reporting(() =>
        saveBytes(computer, name(), bus.read(cpu.a) | (bus.read(cpu.a + 1) << 8), cpu.x | (cpu.y << 8)),
      ),
      65499: () => runtime.clock.setJiffies(cpu.a | (cpu.x << 8) | (cpu.y << 16)),
      65502: () => {
        const jiffies = runtime.clock.jiffies();
        [cpu.a, cpu.x, cpu.y] = [jiffies & 255, (jiffies >> 8) & 255, jiffies >> 16];
      },
    };
  }

  /** A routine that tells of a file's fault by the carry, with its number in A. */
  private reporting(routine: () => void): Routine {
    return () => {
      try {
        routine();
        this.cpu.setFlag(FLAG.carry, false);
      } catch (error) {
        const number = error instanceof Fault ? ERROR_NUMBERS[error.code] : undefined;
        if (number === undefined) throw error;
        this.cpu.a = number;
        this.cpu.setFlag(FLAG.carry, true);
      }
    };
  }

  private give(character: string): void {
    this.cpu.a = this.cpu.setZeroAndNegative(character.charCodeAt(0) || 0);
  }

  private fromFile(): string | undefined {
    const { channels, console } = this.runtime;
    const file = this.state.input === 0 ? undefined : channels.reading(this.state.input);
    if (!file || file.device === 'keyboard') return undefined;
    return (file.device === 'screen' ? console.readScreen?.() : channels.readCharacter(file)) ?? '\r';
  }

  private fromLine(): string {
    const { state } = this;
    state.line ||= `${this.runtime.console.readLine(true) ?? this.computer.timing.awaitKey()}\r`;
    const character = state.line[0];
    state.line = state.line.slice(1);
    return character;
  }
}
