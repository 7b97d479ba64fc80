import { Fault } from '../../../fault.ts';
import type { Device } from '../../../hardware/bus.ts';
import { VECTOR } from '../../../hardware/cpu/cpu.ts';
import type { SoundOutput } from '../../../hardware/sound-output.ts';
import type { Runtime } from '../../../interpreter/runtime.ts';
import { Pause } from '../../../interpreter/stop.ts';
import type { ComputerState } from '../../microsoft/computer.ts';
import type { Routines } from '../../microsoft/processor.ts';
import { characterSet } from '../characters.ts';
import type { TimerChip, TimerState } from '../chips/timer.ts';
import { Commodore } from '../commodore.ts';
import { ScreenConsole } from '../console.ts';
import { DEVICE } from '../files.ts';
import { Cell } from './cells.ts';
import { ColourDisplay, type TextVideo } from './display.ts';
import { ColourEditor } from './editor.ts';
import { keysDown, scan, sensed } from './matrix.ts';
import { type ColourModel, restoreVectors, VECTORS, wordsAt } from './model.ts';
import { colourRoutines } from './routines.ts';
import { Screen } from './screen.ts';
import { COLOUR_CELLS } from './screen-memory.ts';

/** The chips of a VIC-20 or a C64, at their addresses. */
export interface Chips extends Required<Device> {
  readonly state: object;
  readonly video: TextVideo;
  readonly sound: SoundOutput;
  readonly nextInterrupt: number;
  /** The timer chip whose interrupt cannot be masked. */
  readonly unmaskableTimers: Pick<TimerChip<TimerState>, 'nextEdge' | 'takeEdge'>;
  lowerCase: boolean;
  /** As the KERNAL sets them up. */
  resetVideo(): void;
  resetPorts(): void;
  /** These end a timer chip's request for an interrupt. */
  acknowledge(): void;
  acknowledgeUnmaskable(): void;
  /** Is called before memory changes that the video chip may be showing. */
  willChange?(): void;
}

const RS_232 = 2;
const HELD_CELLS: readonly number[] = [Cell.key, Cell.lastKey, Cell.modifiers, Cell.lastModifiers];

/** What the VIC-20 and the C64 have in common: their KERNAL, with its screen editor and its scan of the keyboard. */
export abstract class ColourComputer extends Commodore {
  readonly colours = new Uint8Array(COLOUR_CELLS);
  readonly screen: Screen;
  readonly console: ScreenConsole;
  readonly display: ColourDisplay;
  readonly chips: Chips;
  readonly sound: SoundOutput;
  /** The bytes of the ROM that programs read. The rest are zeros. */
  protected readonly rom: Readonly<Record<number, number>>;
  /** What the machine may be waiting for. Its branch of the state also holds the chips' and the colours. */
  private readonly waits = { isEditing: false, wantsTape: false };

  constructor(
    runtime: Runtime,
    readonly model: ColourModel,
    buildChips: (computer: ColourComputer) => Chips,
  ) {
    super(runtime, model);
    const { bus } = this;
    const { entry, unmaskableEntry, keyTable } = model.kernal;
    this.rom = {
      ...model.romBytes,
      ...Object.fromEntries(Array.from(`${model.matrix}\xff`, (key, at) => [keyTable + at, key.charCodeAt(0)])),
      ...wordsAt(VECTOR.unmaskable, unmaskableEntry),
      ...wordsAt(VECTOR.interrupt, entry),
    };
    const chips = buildChips(this);
    this.chips = chips;
    this.sound = chips.sound;
    this.state.chips = Object.assign(this.waits, { chips: chips.state, colours: this.colours });
    const screen = new Screen(bus.ram, this.colours, model.layout);
    this.screen = screen;
    this.console = new ScreenConsole(this, new ColourEditor(screen, chips), {
      cycles: model.editorCycles,
      state: this.waits,
      modes: screen.state,
      chips,
    });
    this.display = new ColourDisplay(this, chips.video);
    this.defineCells();
    this.reset();
  }

  characters(): Readonly<Uint8Array> {
    return characterSet(this.model.name);
  }

  /** The numbers in the matrix of the keys that are held. */
  keysDown(): number[] {
    return keysDown(this.runtime.host.heldKeys(), this.model.matrix);
  }

  override poke(address: number, byte: number): void {
    const { chips, console, display } = this;
    const cell = address - chips.video.screen;
    if (cell >= 0 && cell < display.columns * display.rows && this.bus.ram[address] !== byte) console.latestPoke = cell;
    console.changes++;
    chips.willChange?.();
    super.poke(address, byte);
  }

  /** Device 2 is the RS-232 port. A file that is on no tape is waited for. */
  override open(number: number, device: number, secondary: number, name: string): void {
    const { channels, host } = this.runtime;
    if (device === RS_232 && !channels.state.open.has(number)) {
      host.note('the program opens the RS-232 port, and nothing is plugged into it');
      return channels.open(number, { device: 'unplugged', name, reads: true, writes: true });
    }
    try {
      super.open(number, device, secondary, name);
      this.waits.wantsTape = false;
    } catch (error) {
      if (device !== DEVICE.tape || !(error instanceof Fault) || error.code !== 'file-not-found') throw error;
      this.askForTape(`there is no file "${name || 'TAPE'}" in the --files folder`);
      if (this.timing.isRunningCode) this.timing.awaitKey();
      else this.runtime.repeat('after-key');
    }
  }

  /** Keys do not end the wait that follows. */
  askForTape(cause: string): void {
    if (!this.waits.wantsTape) {
      this.console.print('\rPRESS PLAY ON TAPE\r');
      this.runtime.host.note(`the machine waits for a tape, because ${cause}`);
    }
    this.waits.wantsTape = true;
    while (this.console.readKey());
  }

  /** What the KERNAL does when the machine is switched on. */
  reset(): void {
    Object.assign(this.bus.ram, this.model.ramBytes);
    this.warmStart();
  }

  /** What STOP and RESTORE do together. */
  warmStart(): void {
    restoreVectors(this.bus, this.model.vectors);
    this.chips.resetPorts();
    this.resetScreen();
  }

  resetScreen(): void {
    this.chips.resetVideo();
    Object.assign(this.screen.state, { colour: this.model.textColour, cursorOff: 1 });
    this.screen.clear();
  }

  override restore(state: ComputerState): void {
    super.restore(state);
    this.console.cursorMoved();
  }

  routines(): Routines {
    return colourRoutines(this);
  }

  /** Unless the program has its own handler, the ROM clears the screen and comes back to the prompt without a word. */
  override takeBreak(description: string): void {
    const handler = this.bus.word(VECTORS.break);
    if (!this.isRom(handler)) {
      this.cpu.takeBreak(handler);
      return this.kernal.saveRegisters();
    }
    const { line } = this.runtime.step;
    const cause = `the machine reset itself${line ? ` in line ${line.number}` : ''}. ${description}`;
    this.warmStart();
    this.abandon();
    throw new Pause({ reason: 'ended', cause }, false);
  }

  override nextInterrupt(): number {
    return this.chips.nextInterrupt;
  }

  override nextUnmaskable(): number {
    return this.chips.unmaskableTimers.nextEdge;
  }

  override takeUnmaskable(): number {
    this.chips.unmaskableTimers.takeEdge(this.timing.cycles);
    return super.takeUnmaskable();
  }

  /** A held key may come up at any time, unless it is a pipe's and the pipe has run out. */
  protected changedBy(address: number): 'key' | 'time' | 'nothing' {
    const isSpent = HELD_CELLS.includes(address) && this.keys.hasKey(true) === undefined;
    return isSpent || address === Cell.keyCount ? 'key' : 'time';
  }

  private defineCells(): void {
    const { memory, model, bus } = this;
    const scanned = (): ReturnType<typeof scan> => scan(this.keysDown(), model.matrix);
    for (const address of [Cell.key, Cell.lastKey]) memory.define(address, { read: () => scanned().key });
    for (const address of [Cell.modifiers, Cell.lastModifiers]) {
      memory.define(address, { read: () => scanned().modifiers });
    }
    memory.define(Cell.stopRow, { read: () => sensed(this.keysDown(), model.restingLines) });
    for (const [address, task] of VECTORS.ignored) {
      memory.define(address + 1, {
        write: () => {
          if (this.isRom(bus.word(address))) return;
          this.runtime.host.note(
            `the program puts its own code in charge of ${task}, at ${address}, which has no effect here`,
          );
        },
      });
    }
  }
}
