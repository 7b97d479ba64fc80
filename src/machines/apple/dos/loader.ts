import { Fault } from '../../../fault.ts';
import { ADDRESS_SPACE } from '../../../hardware/bus.ts';
import { bytesOf, stringOf } from '../../../hardware/bytes.ts';
import type { Listing } from '../../../listing/listing.ts';
import type { Line } from '../../../syntax/tree.ts';
import { FIRST_OF_DOS, HIGH_BIT, PROGRAM_START } from '../addresses.ts';
import { spell } from '../charset.ts';
import type { Apple } from '../hardware.ts';
import { listingText } from '../program-file.ts';
import { type DosCommand, dosSyntaxError, startsCommand } from './command.ts';
import type { DosClient, MachineVerb } from './dos.ts';

/** The command that a line for DOS becomes at the prompt. No program can spell its name. */
export const TYPED_COMMAND = 'a DOS command';

/** Where DOS notes the length and the address of the last BLOAD. */
const LAST_BLOAD = { length: 0xaa60, address: 0xaa72 } as const;

/** A typed line as a statement, if it is one for DOS. */
export function dosLine(text: string): Line | undefined {
  if (!startsCommand(text)) return undefined;
  const span = { start: 0, end: text.length };
  const args = [{ kind: 'string', value: text, type: 'string', ...span }] as const;
  const statement = { kind: 'command', name: TYPED_COMMAND, args, separators: [''], ...span } as const;
  return { number: 0, text: spell(text), prefix: '', row: 0, statements: [statement] };
}

/** The commands of DOS that load and save the machine's memory. */
export class Loader implements DosClient {
  /** What a command leaves to be done when the statement that printed it is over. */
  deferred?: () => void;

  constructor(private readonly apple: Apple) {}

  show(text: string): void {
    for (const character of text) this.apple.console.show(character.charCodeAt(0) | HIGH_BIT);
  }

  obey(verb: MachineVerb, command: DosCommand): void {
    const { runtime, dos, timing } = this.apple;
    const { name, options } = command;
    switch (verb) {
      case 'LOAD':
      case 'RUN':
        return this.load(this.program(name), verb === 'RUN');
      case 'CHAIN':
        throw new Fault('other-language', 'CHAIN is only for Integer BASIC');
      case 'SAVE':
        return dos.drive.write({ name, type: 'A', contents: listingText(runtime.program.lines) });
      case 'BLOAD':
        this.loadBinary(command);
        return;
      case 'BRUN': {
        const address = this.loadBinary(command);
        this.deferred = () => {
          timing.begin(address);
          timing.finish();
        };
        return;
      }
      case 'BSAVE':
        return this.saveBinary(command);
      case 'FP':
        this.deferred = () => this.restart();
        return;
      case 'PR#':
      case 'IN#':
        return this.apple.useSlot(verb, options.n ?? 0);
    }
  }

  /** Runs a statement that may give DOS a command, and then whatever that has left to do. Gives any step to go to. */
  around(statement: () => void): number | undefined {
    const { runtime, timing } = this.apple;
    const { progress } = runtime;
    runtime.jump = undefined;
    if (progress.isContinuing) {
      progress.isContinuing = false;
      timing.finish();
    } else statement();
    const { deferred } = this;
    this.deferred = undefined;
    deferred?.();
    return runtime.jump;
  }

  /** Starts Applesoft afresh. */
  restart(): void {
    const { memory, map, runtime } = this.apple;
    memory.setPointer('text', PROGRAM_START);
    memory.setPointer('top', map.top);
    runtime.erase();
  }

  private load(listing: Listing, runs: boolean): void {
    const { runtime, dos, errorTrap } = this.apple;
    dos.closeAll();
    this.deferred = () => {
      errorTrap.disarm();
      runtime.reset();
      runtime.overlay(listing);
      if (!runs) runtime.jump = runtime.code.end;
    };
  }

  /** It may also be a listing that stands beside this one. */
  private program(name: string): Listing {
    const { runtime, dos, memory } = this.apple;
    if (dos.drive.find(name)) return dos.drive.program(name);
    const neighbour = runtime.host.files.listing(name);
    if (neighbour) return runtime.read(neighbour, name);
    // A program moves itself above the graphics by changing this pointer and running itself, by its name on a disk.
    if (memory.pointer('text') === memory.textStart) return dos.drive.program(name);
    runtime.host.note(
      `there is no "${spell(name)}", and the program has just moved its start, so it is taken to mean itself`,
    );
    return runtime.program.listing;
  }

  private loadBinary({ name, options }: DosCommand): number {
    const { bus, dos, map } = this.apple;
    const { contents, address: saved } = dos.drive.read(name, 'B');
    const address = options.A ?? saved;
    if (address === undefined) {
      throw new Fault('file-type', `"${spell(name)}" was not made by BSAVE, so it needs an address, as in ,A$2000`);
    }
    bus.writeBytes(address, bytesOf(contents.slice(0, ADDRESS_SPACE)));
    if (map.top === FIRST_OF_DOS) {
      bus.setWord(LAST_BLOAD.address, address);
      bus.setWord(LAST_BLOAD.length, contents.length);
    }
    return address;
  }

  private saveBinary({ name, options: { A: address, L: length } }: DosCommand): void {
    const { bus, dos } = this.apple;
    if (address === undefined || length === undefined) throw dosSyntaxError(`BSAVE ${name}`, 'it needs A and L');
    dos.drive.write({ name, type: 'B', address, contents: stringOf(bus.inspectBytes(address, length)) });
  }
}
