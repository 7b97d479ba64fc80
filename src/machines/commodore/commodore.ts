import type { Runtime } from '../../interpreter/runtime.ts';
import { INPUT, Pause } from '../../interpreter/stop.ts';
import { Computer, type Model } from '../microsoft/computer.ts';
import { driveCommand, openFile } from './files.ts';
import { Kernal } from './kernal.ts';
import { KeyBuffer } from './keyboard.ts';

export interface CommodoreModel extends Model {
  /** The addresses of the clock's three bytes, `ST`, the count of keys, the first key, and the interrupt's vector. */
  readonly cells: Readonly<Record<'clock' | 'status' | 'keyCount' | 'keys' | 'vector', number>>;
}

interface CommodoreState {
  readonly keys: object;
  readonly kernal: object;
  /** Whether the machine has said that it is ready, and is reading the lines that a program has left it. */
  isAtPrompt: boolean;
  /** The model puts the state of its console and its chips here. */
  chips?: object;
}

/** What the PET, the VIC-20 and the C64 have in common. */
export abstract class Commodore extends Computer {
  readonly keys: KeyBuffer;
  readonly kernal: Kernal;
  protected readonly state: CommodoreState;

  constructor(runtime: Runtime, model: CommodoreModel) {
    super(runtime, model);
    const { memory, timing } = this;
    const { cells } = model;
    this.keys = new KeyBuffer(runtime.host);
    this.kernal = new Kernal(this, cells.vector);
    this.state = { keys: this.keys.state, kernal: this.kernal.state, isAtPrompt: false };
    this.keys.defineCells(memory, cells.keyCount, cells.keys);
    memory.define(cells.status, {
      read: () => runtime.channels.state.status,
      write: (status) => Object.assign(runtime.channels.state, { status }),
    });
    for (const [at, shift] of [16, 8, 0].entries()) {
      memory.define(cells.clock + at, {
        read: () => runtime.clock.jiffies() >> shift,
        write: (byte) => runtime.clock.setJiffies((runtime.clock.jiffies(false) & ~(255 << shift)) | (byte << shift)),
      });
    }
    for (const address of [cells.vector, cells.vector + 1]) memory.define(address, { write: () => timing.turnOn() });
  }

  open(number: number, device: number, secondary: number, name: string): void {
    openFile(this.runtime, number, device, secondary, name);
  }

  driveCommand(text: string): void {
    driveCommand(this.runtime, text);
  }

  hasKeysToType(): boolean {
    return this.keys.holdsOwnKeys && !this.state.isAtPrompt;
  }

  /** The keyboard trick: a program prints lines, and leaves the keys that enter them. */
  typeLine(): number | undefined {
    const { runtime, console } = this;
    const { dialect, progress } = runtime;
    if (!this.state.isAtPrompt) {
      if (!this.keys.holdsOwnKeys) return undefined;
      console.print(`\r${dialect.messages.ready}\r`);
      this.state.isAtPrompt = true;
    }
    const line = console.readLine();
    if (line === undefined) throw new Pause(INPUT, false);
    try {
      return this.enterLine(line);
    } finally {
      this.state.isAtPrompt = progress.isTyping;
    }
  }
}
