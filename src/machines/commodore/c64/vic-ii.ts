import type { Picture } from '../../../hardware/picture.ts';
import { copyOf, overwrite } from '../../../hardware/state.ts';
import { Collisions } from './collisions.ts';
import { Painter } from './painter.ts';
import { CYCLES_A_LINE, LINES, Register, SETTINGS_SIZE, type Video } from './video.ts';

const Flag = { raster: 1, graphics: 2, sprites: 4 } as const;
const REGISTERS = 47;
/** More changes than BASIC can make in one frame. */
const BUSY_FRAME = 24;
/** How many lines may pass before an interrupt for a collision is noticed. */
const COLLISION_LINES = 8;

/** Settings that held until some line, counted from power-on. */
interface Band {
  readonly end: number;
  readonly settings: Uint8Array;
}

interface VicIIState {
  /** The line that the beam is on, counted from power-on. */
  line: number;
  /** As written, but for the flags and the collisions. The raster register holds the line that interrupts. */
  settings: Uint8Array;
  /** The earlier settings of the last frame, oldest first. */
  bands: Band[];
  /** The last line on which the program read the raster. */
  watchedAt: number;
}

/** The bits that read as 1, because nothing is behind them. */
function unusedBits(register: number): number {
  if (register >= Register.border || register === Register.mask) return 0xf0;
  if (register === Register.flags) return 0x70;
  return register === Register.horizontal ? 0xc0 : register === Register.memory ? 1 : 0;
}

/** The NTSC 6567, exact to the raster line. It draws only when asked. Call `advanceTo` before each access. */
export class VicII {
  readonly state: VicIIState = { line: 0, settings: new Uint8Array(SETTINGS_SIZE), bands: [], watchedAt: -2 * LINES };
  private readonly collisions: Collisions;
  private painter: Painter | undefined;

  constructor(readonly video: Video) {
    this.collisions = new Collisions(video);
    video.settings = this.state.settings;
  }

  /** Says whether a change to memory may make or end a collision, so that the chip should catch up first. */
  get showsSprites(): boolean {
    return this.state.settings[Register.spritesOn] !== 0;
  }

  get interruptsOnRaster(): boolean {
    return (this.state.settings[Register.mask] & Flag.raster) !== 0;
  }

  /** The cycle at which the chip may next ask for an interrupt, which is past if it is asking now. */
  get interruptDue(): number {
    const { line, settings } = this.state;
    const mask = settings[Register.mask];
    if (settings[Register.flags] & mask) return line * CYCLES_A_LINE;
    let wait = this.interruptsOnRaster ? this.linesToMatch() : Infinity;
    if (mask & (Flag.graphics | Flag.sprites) && this.showsSprites) wait = Math.min(wait, COLLISION_LINES);
    return (line + wait) * CYCLES_A_LINE;
  }

  advanceTo(cycle: number): void {
    const { state } = this;
    const lines = Math.floor(cycle / CYCLES_A_LINE) - state.line;
    if (lines <= 0) return;
    if (this.showsSprites) this.findCollisions(Math.min(lines, LINES));
    const matches = this.linesToMatch() <= lines;
    state.line += lines;
    if (!matches) return;
    state.settings[Register.flags] |= Flag.raster;
    // The handler may give the sprites other shapes, which no register shows.
    if (this.interruptsOnRaster) this.endBand();
  }

  /** A register's value at some cycle, with none of the effects of catching up or of reading. */
  inspect(register: number, cycle: number): number {
    const before = copyOf(this.state);
    this.advanceTo(cycle);
    const byte = this.read(register);
    overwrite(this.state, before);
    return byte;
  }

  read(register: number): number {
    const { state } = this;
    const byte = this.shown(register);
    if (register === Register.raster) state.watchedAt = state.line;
    if (register === Register.spriteCollisions || register === Register.graphicsCollisions)
      state.settings[register] = 0;
    return byte;
  }

  write(register: number, byte: number): void {
    const { settings } = this.state;
    if (register === Register.flags) settings[register] &= ~byte;
    else if (register === Register.mask) settings[register] = byte & 15;
    else if (register >= Register.border) {
      if (register < REGISTERS) this.change(register, byte & 15);
    } else if (
      register < Register.lightPen ||
      (register >= Register.spritesOn && register < Register.spriteCollisions)
    ) {
      const matched = this.linesToMatch() === LINES;
      this.change(register, byte);
      if (!matched && this.linesToMatch() === LINES) settings[Register.flags] |= Flag.raster;
    }
  }

  /** Chooses which 16 KB the chip sees, from 0 for the lowest. */
  setBank(bank: number): void {
    this.change(Register.bank, bank);
  }

  /**
   * A program that follows the beam gets each line as it last was. Any other gets the present settings all over, so
   * that a POKE shows at once though the machine stops there.
   */
  picture(cycle = this.state.line * CYCLES_A_LINE): Picture {
    const { settings, watchedAt } = this.state;
    const now = Math.floor(cycle / CYCLES_A_LINE);
    const bands = this.state.bands.filter(({ end }) => end > now - LINES);
    const isSplit = this.interruptsOnRaster || now - watchedAt < LINES || bands.length > BUSY_FRAME;
    const lines = new Array<Uint8Array>(LINES).fill(settings);
    let line = now - LINES;
    for (const band of isSplit ? bands : []) {
      for (; line < band.end; line++) lines[(line + LINES) % LINES] = band.settings;
    }
    this.video.fetchPointers();
    this.painter ??= new Painter(this.video);
    const picture = this.painter.paint((at) => lines[at]);
    this.video.settings = settings;
    return picture;
  }

  private shown(register: number): number {
    const { settings, line } = this.state;
    if (register >= REGISTERS) return 255;
    const byte = settings[register] | unusedBits(register);
    if (register === Register.raster) return (line % LINES) & 255;
    if (register === Register.vertical) return (byte & 127) | (((line % LINES) >> 8) << 7);
    if (register === Register.flags && settings[register] & settings[Register.mask]) return byte | 128;
    return byte;
  }

  /** How many lines until the beam next comes to the line that interrupts. */
  private linesToMatch(): number {
    const { line, settings } = this.state;
    const match = settings[Register.raster] | ((settings[Register.vertical] & 128) << 1);
    return match < LINES ? (match - (line % LINES) + LINES) % LINES || LINES : Infinity;
  }

  private change(register: number, value: number): void {
    const { settings } = this.state;
    if (settings[register] === value) return;
    this.endBand();
    settings[register] = value;
  }

  private endBand(): void {
    const { line, settings, bands } = this.state;
    while (bands.length > 0 && bands[0].end <= line - LINES) bands.shift();
    if (bands.at(-1)?.end === line) return;
    this.video.fetchPointers();
    bands.push({ end: line, settings: settings.slice() });
  }

  private findCollisions(lines: number): void {
    const { collisions } = this;
    this.video.fetchPointers();
    collisions.search(this.state.line % LINES, lines);
    this.latch(Register.spriteCollisions, collisions.withSprites, Flag.sprites);
    this.latch(Register.graphicsCollisions, collisions.withGraphics, Flag.graphics);
  }

  /** Only the first collision since the register was read interrupts. */
  private latch(register: number, sprites: number, flag: number): void {
    const { settings } = this.state;
    if (sprites && settings[register] === 0) settings[Register.flags] |= flag;
    settings[register] |= sprites;
  }
}
