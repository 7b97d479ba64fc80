import { JOYSTICK } from '../../../hardware/host.ts';
import { SoundOutput } from '../../../hardware/sound-output.ts';
import type { Processor } from '../../microsoft/processor.ts';
import { Via, ViaRegister } from '../chips/via.ts';
import { Cell } from '../colour/cells.ts';
import type { Chips, ColourComputer } from '../colour/computer.ts';
import { sensed, sensedBackwards } from '../colour/matrix.ts';
import { Register, Vic } from './vic.ts';
import { Voices } from './voices.ts';

const [VIC, VIAS, COLOURS, END] = [0x9000, 0x9100, 0x9400, 0x9800];
const [USER_VIA, KEYBOARD_VIA] = [0x9110, 0x9120];
const FIRST_VOICE = 10;
const LOWER_CASE = 2;

// biome-ignore format: a table
const PORTS_AT_RESET = [
  [0x911e, 0x7f], [0x912e, 0x7f], [0x911b, 0x40], [0x912b, 0x40], [0x911c, 0xfe], [0x912c, 0xde], [0x9112, 0],
  [0x9113, 0x80], [0x9111, 0], [0x9122, 255], [0x9123, 0], [0x9120, 0xf7], [0x911e, 0x82], [0x912e, 0xc0],
  [0x9124, 0x89], [0x9125, 0x42],
];

/** The joystick's lines on the first VIA's port A. Its right is on the second's port B, with the keyboard. */
const STICK_LINES = [
  [JOYSTICK.up, 4],
  [JOYSTICK.down, 8],
  [JOYSTICK.left, 16],
  [JOYSTICK.fire, 32],
];
const RIGHT_LINE = 128;
/** The serial clock, which the machine itself holds low. */
const CLOCK_LINE = 1;

/** The VIC with its voices, colour memory, and the VIAs with the keyboard and the joystick. */
export class Vic20Chips implements Chips {
  readonly state: object;
  readonly video: Vic;
  readonly sound: SoundOutput;
  private readonly voices = new Voices();
  private readonly vias = [new Via(), new Via()];
  readonly unmaskableTimers = this.vias[0];
  private readonly timing: Processor;

  constructor(private readonly computer: ColourComputer) {
    const { bus, colours, timing } = computer;
    this.timing = timing;
    this.video = new Vic(bus.ram, colours, () => computer.characters());
    this.sound = new SoundOutput(this.voices, () => timing.cycles);
    this.state = {
      registers: this.video.registers,
      voices: this.voices.state,
      vias: this.vias.map((via) => via.state),
    };
  }

  get lowerCase(): boolean {
    return (this.video.registers[Register.memory] & 15) === LOWER_CASE;
  }

  set lowerCase(isOn: boolean) {
    const { registers } = this.video;
    registers[Register.memory] = (registers[Register.memory] & ~LOWER_CASE) | (isOn ? LOWER_CASE : 0);
  }

  get nextInterrupt(): number {
    return this.vias[1].interruptDue;
  }

  resetVideo(): void {
    const page = this.computer.bus.ram[Cell.screenPage];
    const [columns, memory] = [22 | ((page & 2) << 6), 128 | ((page & 0x1c) << 2)];
    for (const [register, byte] of [5, 25, columns, 46, 0, memory, 0, 0, 0, 0, 0, 0, 0, 0, 0, 27].entries()) {
      this.write(VIC + register, byte);
    }
  }

  resetPorts(): void {
    for (const [address, byte] of PORTS_AT_RESET) this.viaAt(address)?.write(address & 15, byte);
  }

  acknowledge(): void {
    this.viaAt(KEYBOARD_VIA)?.read(ViaRegister.timer1);
  }

  acknowledgeUnmaskable(): void {
    this.viaAt(USER_VIA)?.write(ViaRegister.flags, 127);
  }

  read(address: number): number {
    const register = address & 15;
    const via = this.viaAt(address);
    if (address < VIAS && register === Register.raster) this.timing.turnOn();
    if (!via) return this.inspect(address);
    const isPortA = register === ViaRegister.portA || register === ViaRegister.quietPortA;
    if (via === this.vias[0] && isPortA) {
      const stick = this.computer.runtime.host.joystick();
      return STICK_LINES.reduce((lines, [bit, line]) => (stick & bit ? lines & ~line : lines), this.inspect(address));
    }
    if (via === this.vias[1] && (isPortA || register === ViaRegister.portB)) return this.keyboardLines(via, isPortA);
    this.touch(register);
    return via.read(register);
  }

  inspect(address: number): number {
    if (address < VIAS) return this.video.read(address & 15, this.timing.cycles);
    if (address >= COLOURS && address < END) return this.computer.colours[address - COLOURS];
    const byte = this.viaAt(address)?.inspect(address & 15) ?? address >> 8;
    const isSerial = address === USER_VIA + ViaRegister.portA || address === USER_VIA + ViaRegister.quietPortA;
    return isSerial ? byte & ~CLOCK_LINE : byte;
  }

  write(address: number, byte: number): void {
    const register = address & 15;
    if (address < VIAS) {
      this.video.registers[register] = byte;
      if (register < FIRST_VOICE || register > Register.volume) return;
      this.sound.catchUp();
      this.voices.write(register, byte);
    } else if (address < COLOURS) {
      this.touch(register);
      this.viaAt(address)?.write(register, byte);
    } else if (address < END) this.computer.colours[address - COLOURS] = byte & 15;
  }

  /** A timer needs the machine's time, and may move the next interrupt. */
  private touch(register: number): void {
    if (register >= ViaRegister.timer1 && register <= ViaRegister.timer2High) this.timing.turnOn();
    this.computer.cpu.stop();
  }

  private viaAt(address: number): Via | undefined {
    if (address < VIAS || address >= COLOURS || !(address & 0x30)) return undefined;
    const via = this.vias[address & 0x10 ? 0 : 1];
    via.advanceTo(this.timing.cycles);
    return via;
  }

  /** Port B drives the matrix, and port A reads it. */
  private keyboardLines(via: Via, isPortA: boolean): number {
    const [a, b] = [via.output(ViaRegister.portA), via.output(ViaRegister.portB)];
    const down = this.computer.keysDown();
    if (isPortA) return a & sensed(down, b);
    const isRight = this.computer.runtime.host.joystick() & JOYSTICK.right;
    return b & sensedBackwards(down, a) & ~(isRight ? RIGHT_LINE : 0);
  }
}
