import { Fault, type FaultCode } from '../../fault.ts';
import { stringOf } from '../../hardware/bytes.ts';
import { type Cpu, FLAG } from '../../hardware/cpu/cpu.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { printerOf } from '../../interpreter/statements/print.ts';
import type { Routine, Routines } from '../microsoft/processor.ts';
import type { Commodore } from './commodore.ts';
import { loadBytes, programFile, saveBytes } from './files.ts';

/** The entries of the jump table, by their names in Commodore's manuals. */
// biome-ignore format: a table
export const ENTRY = {
  CINT: 65409, IOINIT: 65412, RESTOR: 65418, SETMSG: 65424, MEMTOP: 65433, MEMBOT: 65436, SCNKEY: 65439, READST: 65463,
  SETLFS: 65466, SETNAM: 65469, OPEN: 65472, CLOSE: 65475, CHKIN: 65478, CHKOUT: 65481, CLRCHN: 65484, CHRIN: 65487,
  CHROUT: 65490, LOAD: 65493, SAVE: 65496, SETTIM: 65499, RDTIM: 65502, STOP: 65505, GETIN: 65508, CLALL: 65511,
  UDTIM: 65514, SCREEN: 65517, PLOT: 65520, IOBASE: 65523,
} as const;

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
    private readonly computer: Commodore,
    private readonly vector: number,
  ) {
    this.cpu = computer.cpu;
    this.runtime = computer.runtime;
  }

  /**
   * Saves the registers and goes where the vector points. Half-way through being POKEd, or set for another ROM, it may
   * point anywhere in this one, and then the usual `handler` runs.
   */
  enterInterrupt(handler: number, others: readonly number[]): number {
    const { computer } = this;
    this.saveRegisters();
    const address = computer.bus.word(this.vector);
    return computer.isRom(address) && !others.includes(address) ? handler : address;
  }

  saveRegisters(): void {
    const { cpu } = this;
    for (const register of [cpu.a, cpu.x, cpu.y]) cpu.push(register);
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
      [ENTRY.CHKIN]: this.reporting(() => {
        runtime.channels.reading(cpu.x);
        this.state.input = cpu.x;
      }),
      [ENTRY.CHKOUT]: this.reporting(() => {
        runtime.channels.printer(cpu.x);
        runtime.channels.state.redirected = cpu.x;
      }),
      [ENTRY.CLRCHN]: closeChannels,
      [ENTRY.CHRIN]: this.reporting(() => this.give(this.fromFile() ?? this.fromLine())),
      [ENTRY.CHROUT]: this.reporting(() => printerOf(runtime, undefined).print(String.fromCharCode(cpu.a))),
      // The STOP key is ours, and stops the run from outside.
      [ENTRY.STOP]: () => this.give('\xff'),
      [ENTRY.GETIN]: this.reporting(() =>
        this.give(this.fromFile() ?? runtime.console.readKey() ?? this.computer.timing.awaitKey()),
      ),
      [ENTRY.CLALL]: () => {
        runtime.channels.closeAll();
        closeChannels();
      },
      // The clock keeps its own time.
      [ENTRY.UDTIM]: () => {},
    };
  }

  /** Those for files and the clock that came with the VIC-20. */
  laterRoutines(): Routines {
    const { cpu, runtime, computer } = this;
    const { bus } = computer;
    const { ram } = bus;
    const name = (): string => stringOf(bus.readBytes(bus.word(FILE.name), ram[FILE.nameLength]));
    const secondary = (): number => (ram[FILE.secondary] === 255 ? 0 : ram[FILE.secondary] & 15);
    return {
      [ENTRY.READST]: () => this.give(String.fromCharCode(runtime.channels.state.status)),
      [ENTRY.SETLFS]: () => ram.set([cpu.a, cpu.y, cpu.x], FILE.number),
      [ENTRY.SETNAM]: () => {
        ram[FILE.nameLength] = cpu.a;
        ram.set([cpu.x, cpu.y], FILE.name);
      },
      [ENTRY.OPEN]: this.reporting(() => computer.open(ram[FILE.number], ram[FILE.device], secondary(), name())),
      [ENTRY.CLOSE]: this.reporting(() => runtime.channels.close(cpu.a)),
      [ENTRY.LOAD]: this.reporting(() => {
        const bytes = programFile(runtime, name());
        if (cpu.a === 0)
          bus.setWord(FILE.end, loadBytes(computer, bytes, secondary() ? undefined : cpu.x | (cpu.y << 8)));
        [cpu.x, cpu.y] = ram.subarray(FILE.end);
      }),
      [ENTRY.SAVE]: this.reporting(() => saveBytes(computer, name(), bus.readWord(cpu.a), cpu.x | (cpu.y << 8))),
      [ENTRY.SETTIM]: () => runtime.clock.setJiffies(cpu.a | (cpu.x << 8) | (cpu.y << 16)),
      [ENTRY.RDTIM]: () => {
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
