import { JOYSTICK } from '../../../hardware/host.ts';
import { SoundOutput } from '../../../hardware/sound-output.ts';
import type { Processor } from '../../microsoft/processor.ts';
import { Cia, CiaRegister } from '../chips/cia.ts';
import type { Chips, ColourComputer } from '../colour/computer.ts';
import type { TextVideo } from '../colour/display.ts';
import { sensed, sensedBackwards } from '../colour/matrix.ts';
import { CYCLES_A_SECOND } from '../colour/model.ts';
import { Sid } from './sid.ts';
import { textVideo } from './text-video.ts';
import { VicII } from './vic-ii.ts';
import { CYCLES_A_LINE, LINES, Register, Video } from './video.ts';

const [VIC, SID, COLOURS, CIAS, EXPANSION] = [0xd000, 0xd400, 0xd800, 0xdc00, 0xde00];
const VOICE_3_OUTPUTS = [27, 28];
const LOWER_CASE = 2;
// biome-ignore format: a table
const MOVING: readonly number[] = [
  Register.vertical, Register.raster, Register.flags, Register.spriteCollisions, Register.graphicsCollisions,
];

/** What the KERNAL writes to the registers. The first CIA's timer interrupts sixty times a second. */
const CONTROLS_AT_RESET: Readonly<Partial<Record<number, number>>> = {
  [Register.vertical]: 0x9b,
  [Register.raster]: 55,
  [Register.horizontal]: 8,
  [Register.memory]: 0x14,
  [Register.flags]: 15,
};
const COLOURS_AT_RESET = [14, 6, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7, 12];
// biome-ignore format: a table
const PORTS_AT_RESET = [
  [0xdc0d, 0x7f], [0xdd0d, 0x7f], [0xdc0e, 8], [0xdc0f, 8], [0xdd0e, 8], [0xdd0f, 8], [0xdc00, 0x7f], [0xdc02, 255],
  [0xdc03, 0], [0xdd00, 0x17], [0xdd02, 0x3f], [0xdd03, 0], [0xdc04, 0x95], [0xdc05, 0x42], [0xdc0d, 0x81],
  [0xdc0e, 0x11], [0xd418, 0],
];

/** The keys of the first joystick, when a program reads both. */
// biome-ignore format: a table
const OTHER_STICK: Readonly<Partial<Record<string, number>>> = {
  W: JOYSTICK.up, S: JOYSTICK.down, A: JOYSTICK.left, D: JOYSTICK.right, F: JOYSTICK.fire,
};
const BOTH_STICKS =
  'the program reads both joysticks: the arrow keys and Space are joystick 2, and W, A, S, D and F are joystick 1';
const BOTH_PORTS = 3;

/** The 4 KB from 53248: the VIC-II, the SID, colour memory, and the CIAs with the keyboard and the joysticks. */
export class C64Chips implements Chips {
  readonly video: TextVideo;
  readonly sound: SoundOutput;
  private readonly vic: VicII;
  private readonly sid = new Sid();
  private readonly cias = [new Cia(CYCLES_A_SECOND), new Cia(CYCLES_A_SECOND)];
  readonly unmaskableTimers = this.cias[1];
  private readonly timing: Processor;
  /** `sticksRead` has a bit for each of the first CIA's ports that has been read for its joystick. */
  readonly state: { sticksRead: number; vic: object; sid: object; cias: object };

  constructor(private readonly computer: ColourComputer) {
    const { bus, colours, timing } = computer;
    this.timing = timing;
    this.vic = new VicII(new Video(bus.ram, colours, () => computer.characters()));
    this.video = textVideo(this.vic, timing);
    this.sound = new SoundOutput(this.sid, () => timing.cycles);
    this.state = { sticksRead: 0, vic: this.vic.state, sid: this.sid.state, cias: this.cias.map((cia) => cia.state) };
  }

  get lowerCase(): boolean {
    return (this.vic.video.settings[Register.memory] & 14) === 6;
  }

  set lowerCase(isOn: boolean) {
    const memory = this.vic.video.settings[Register.memory];
    this.write(VIC + Register.memory, isOn ? memory | LOWER_CASE : memory & ~LOWER_CASE);
  }

  get nextInterrupt(): number {
    const { vic, timing } = this;
    const [cia] = this.cias;
    const due = Math.min(vic.interruptDue, cia.interruptDue);
    if (due > timing.cycles) return due;
    vic.advanceTo(timing.cycles);
    cia.advanceTo(timing.cycles);
    return Math.min(vic.interruptDue, cia.interruptDue);
  }

  resetVideo(): void {
    for (let register = 0; register < Register.border; register++)
      this.store(VIC + register, CONTROLS_AT_RESET[register] ?? 0);
    for (const [at, colour] of COLOURS_AT_RESET.entries()) this.store(VIC + Register.border + at, colour);
  }

  resetPorts(): void {
    for (const [address, byte] of PORTS_AT_RESET) this.store(address, byte);
  }

  acknowledge(): void {
    this.ciaAt(CIAS).read(CiaRegister.interrupts);
  }

  acknowledgeUnmaskable(): void {
    this.ciaAt(CIAS + 256).read(CiaRegister.interrupts);
  }

  willChange(): void {
    if (this.vic.showsSprites) this.vic.advanceTo(this.timing.cycles);
  }

  read(address: number): number {
    if (address < SID) {
      if (MOVING.includes(address & 63)) this.keepTime();
      this.vic.advanceTo(this.timing.cycles);
      return this.vic.read(address & 63);
    }
    if (address < COLOURS && VOICE_3_OUTPUTS.includes(address & 31)) {
      this.keepTime();
      this.sound.catchUp();
    }
    if (address < CIAS || address >= EXPANSION) return this.inspect(address);
    const register = address & 15;
    if (address < CIAS + 256 && register <= CiaRegister.portB) return this.controls(register as 0 | 1);
    if (register < CiaRegister.timerA || register >= CiaRegister.controlA) return this.inspect(address);
    this.keepTime();
    this.computer.cpu.stop();
    return this.ciaAt(address).read(register);
  }

  inspect(address: number): number {
    if (address < SID) return this.vic.inspect(address & 63, this.timing.cycles);
    if (address < COLOURS) return this.sid.read(address & 31);
    if (address < CIAS) return this.computer.colours[address - COLOURS];
    if (address >= EXPANSION) return 0;
    const byte = this.ciaAt(address).inspect(address & 15);
    // The serial bus reads back low where the machine itself pulls it low.
    return address >= CIAS + 256 && (address & 15) === CiaRegister.portA ? byte & ~((byte & 0x30) << 2) : byte;
  }

  write(address: number, byte: number): void {
    const isTimer = address >= CIAS && (address & 15) >= CiaRegister.timerA && (address & 15) <= CiaRegister.hours;
    if (isTimer) this.keepTime();
    this.store(address, byte);
  }

  private store(address: number, byte: number): void {
    const { vic, timing } = this;
    if (address < SID) {
      vic.advanceTo(timing.cycles);
      vic.write(address & 63, byte);
      this.computer.cpu.stop();
    } else if (address < COLOURS) {
      this.sound.catchUp();
      this.sid.write(address & 31, byte);
    } else if (address < CIAS) {
      this.computer.colours[address - COLOURS] = byte & 15;
    } else if (address < EXPANSION) {
      this.ciaAt(address).write(address & 15, byte);
      this.computer.cpu.stop();
      if (address < CIAS + 256) return;
      vic.advanceTo(timing.cycles);
      vic.setBank(~this.cias[1].output(0) & 3);
    }
  }

  /** Time starts at the first look. A frame has passed by then, in which sprites may have met. */
  private keepTime(): void {
    if (this.timing.isOn) return;
    this.timing.turnOn();
    this.computer.cpu.cycles += LINES * CYCLES_A_LINE;
    this.acknowledge();
  }

  private ciaAt(address: number): Cia {
    const cia = this.cias[(address >> 8) & 1];
    cia.advanceTo(this.timing.cycles);
    return cia;
  }

  /** Port A has joystick 2 and drives the keyboard's matrix. Port B has joystick 1 and reads it. */
  private controls(port: 0 | 1): number {
    const [a, b] = [this.cias[0].output(0), this.cias[0].output(1)];
    const down = this.computer.keysDown();
    const lines = port === 0 ? a & sensedBackwards(down, b) : b & sensed(down, a);
    const isScanning = (a & 127) !== 127;
    return isScanning ? lines : lines & ~(this.joystick(port) & 31);
  }

  private joystick(port: 0 | 1): number {
    const { host } = this.computer.runtime;
    const earlier = this.state.sticksRead;
    this.state.sticksRead |= 1 << port;
    if (this.state.sticksRead === BOTH_PORTS && earlier !== BOTH_PORTS) host.note(BOTH_STICKS);
    if (port === 0 || this.state.sticksRead !== BOTH_PORTS) return host.joystick();
    return [...host.heldKeys()].reduce((bits, key) => bits | (OTHER_STICK[key] ?? 0), 0);
  }
}
