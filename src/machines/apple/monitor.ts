import { disassemble, hexDigits } from '../../hardware/cpu/disassemble.ts';
import type { Routines } from '../microsoft/processor.ts';
import { CELL, ROM } from './addresses.ts';
import { KEY, plainString } from './charset.ts';
import type { Apple } from './hardware.ts';
import { showText } from './screen/modes.ts';

const ENTRY = {
  withBell: 0xff65,
  prompt: 0xff69,
  line: 0xff70,
  item: 0xff73,
  readLine: 0xfd67,
  basic: 0xe003,
} as const;
/** The last `:`, `.`, `+` or `-`, its place in the line, and where L and `:` go on. */
const OWN = { mode: 0x31, place: 0x34, nextListed: 0x3a, nextStored: 0x40 } as const;
const PROMPT = 0xaa;
const ROW_BYTES = 8;
const LISTED_LINES = 20;

/**
 * The monitor's own prompt, `*`. Each command is one character, after any number in hexadecimal. Many listings put
 * their machine code in the input buffer as such a line, and CALL -144.
 */
export class Monitor {
  private readonly ram: Uint8Array;

  constructor(private readonly apple: Apple) {
    this.ram = apple.bus.ram;
  }

  routines(): Routines {
    return {
      [ROM.monitor]: () => {
        this.ram[CELL.inverse] = 0xff;
        showText(this.apple);
        this.apple.useSlot('PR#', 0);
        return ENTRY.withBell;
      },
      [ENTRY.withBell]: () => {
        this.print('\x07');
        return ENTRY.prompt;
      },
      [ENTRY.prompt]: () => {
        this.ram[CELL.prompt] = PROMPT;
        return this.call(ENTRY.readLine, ENTRY.line);
      },
      [ENTRY.line]: () => {
        this.ram[OWN.place] = this.ram[OWN.mode] = 0;
        return ENTRY.item;
      },
      [ENTRY.item]: () => this.nextCommand() ?? ENTRY.item,
    };
  }

  /** Gives the address to go on at, if that is not its own next command. */
  private nextCommand(): number | undefined {
    const { bus } = this.apple;
    const { ram } = this;
    const unread = ram.subarray(CELL.inputBuffer + ram[OWN.place], CELL.inputBuffer + 0xff);
    const [read, number, command] = /^([\dA-F]*)(.?)/s.exec(plainString(unread)) ?? [''];
    const value = number ? Number.parseInt(number.slice(-4), 16) : 0;
    const mode = String.fromCharCode(ram[OWN.mode]);
    bus.setWord(CELL.moveLast, value);
    if (number && ram[OWN.mode] === 0) for (const cell of [CELL.moveFirst, OWN.nextStored]) bus.setWord(cell, value);
    const first = bus.word(CELL.moveFirst);
    ram[OWN.place] += read.length;
    if (command !== ' ' || (number && mode !== ':')) ram[OWN.mode] = 0;
    switch (command) {
      case ' ':
      case '\r':
        if (number) this.takeNumber(mode, first, value);
        else if (command === '\r' && ram[OWN.place] === 1) this.show(first, first | (ROW_BYTES - 1), false);
        return command === ' ' ? undefined : ENTRY.prompt;
      case ':':
      case '.':
      case '+':
      case '-':
        ram[OWN.mode] = command.charCodeAt(0);
        return undefined;
      case '<':
        bus.setWord(CELL.moveTo, value);
        return undefined;
      case 'M':
        this.apple.cpu.y = 0;
        return this.call(ROM.move);
      case 'G':
        return this.call(number ? first : bus.word(OWN.nextListed));
      case 'L':
        this.list(number ? first : bus.word(OWN.nextListed));
        return undefined;
      case 'I':
      case 'N':
        ram[CELL.inverse] = command === 'I' ? 0x3f : 0xff;
        return undefined;
      case 'R':
      case 'W':
        this.apple.runtime.host.note(
          `the monitor's ${command} is for a tape, and does nothing here; use BLOAD and BSAVE`,
        );
        return undefined;
      default:
        return command === String.fromCharCode(KEY.interrupt) ? ENTRY.basic : ENTRY.withBell;
    }
  }

  private takeNumber(mode: string, first: number, value: number): void {
    const { bus } = this.apple;
    if (mode === ':') {
      bus.write(bus.word(OWN.nextStored), value & 0xff);
      bus.setWord(OWN.nextStored, bus.word(OWN.nextStored) + 1);
    } else if (mode === '+' || mode === '-')
      this.print(`=${hexDigits((first + (mode === '+' ? value : -value)) & 0xff, 2)}`);
    else this.show(first, Math.max(first, value), true);
  }

  private show(first: number, last: number, startsRow: boolean): void {
    const { bus } = this.apple;
    for (let at = first; at <= last; at++) {
      if (at % ROW_BYTES === 0 || (startsRow && at === first)) this.print(`\r${hexDigits(at, 4)}-`);
      this.print(` ${hexDigits(bus.read(at), 2)}`);
    }
    bus.setWord(CELL.moveFirst, last + 1);
  }

  private list(first: number): void {
    const { bus } = this.apple;
    let address = first;
    for (let line = 0; line < LISTED_LINES; line++) {
      const { bytes, text } = disassemble((at) => bus.inspect(at), address);
      const code = bytes.map((byte) => hexDigits(byte, 2)).join(' ');
      this.print(`\r${hexDigits(address, 4)}-   ${code.padEnd(12)}${text.replace(/ A$/, '').replace(' ', '   ')}`);
      address = (address + bytes.length) & 0xffff;
    }
    bus.setWord(OWN.nextListed, address);
  }

  private call(address: number, returnAddress: number = ENTRY.item): number {
    this.apple.cpu.call(address, returnAddress);
    return address;
  }

  private print(text: string): void {
    this.apple.console.sendText(text);
  }
}
