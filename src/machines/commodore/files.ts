import { Fault } from '../../fault.ts';
import { bytesOf, stringOf } from '../../hardware/bytes.ts';
import type { Channel, Channels } from '../../hardware/channels.ts';
import { matchName } from '../../hardware/memory-files.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import { type Listing, ListingError } from '../../listing/listing.ts';
import type { Computer } from '../microsoft/computer.ts';

export const DEVICE = { keyboard: 0, tape: 1, secondTape: 2, screen: 3, firstDisk: 8 };
const MOST_FILES = 10;
const COMMAND_CHANNEL = 15;
const REPORTS = { ok: '00, OK,00,00\r', missing: '62,FILE NOT FOUND,00,00\r' };

const withoutDrive = (title: string): string => title.replace(/^@?\d?:/, '');

/** A disk file's name may carry a drive, a type and a mode, as in `@0:SCORES,S,W`. */
function fileUse(
  device: number,
  secondary: number,
  title: string,
): Pick<Channel, 'name' | 'writes'> & { appends?: boolean } {
  if (device < DEVICE.firstDisk) return { name: title || 'TAPE', writes: secondary > 0 };
  const [name, ...options] = withoutDrive(title).split(',');
  const has = (letter: string): boolean => options.some((option) => option.startsWith(letter));
  return { name, writes: secondary === 1 || has('W') || has('A'), appends: has('A') };
}

/** Puts a drive's report on its open command channels, and says whether there is one. */
function report({ state }: Channels, text: string): boolean {
  const listening = [...state.open.values()].filter(({ device }) => device === 'commands');
  for (const channel of listening) Object.assign(channel, { text, position: 0 });
  return listening.length > 0;
}

/** Of a drive's commands only scratching has any effect, and only in the files folder. */
export function driveCommand({ host }: Runtime, text: string): void {
  const name = /^S[^:]*:([^\r]+)/.exec(text)?.[1];
  if (name) host.files.remove(name);
}

/** A file that the program has written, or else one of the disk or tape that it came from, a character for each byte. */
function contentsOf({ host, medium }: Runtime, name: string, type?: string): string | undefined {
  const written = matchName(host.files.names(), name) !== undefined;
  const file = written ? undefined : medium?.find(name, type);
  if (!file) return medium && !written ? undefined : host.files.read(name);
  try {
    return stringOf(file.read());
  } catch (error) {
    throw error instanceof ListingError ? new Fault('device-failed', error.message) : error;
  }
}

export function openFile(runtime: Runtime, number: number, device: number, secondary: number, title: string): void {
  const { channels } = runtime;
  if (number === 0) throw new Fault('syntax', 'File numbers start at 1');
  if (channels.state.open.has(number)) throw new Fault('file-open', `File ${number} is open already`);
  if (channels.state.open.size >= MOST_FILES) throw new Fault('too-many-files', `${MOST_FILES} files are open already`);
  const both = { name: title, reads: true, writes: true };
  if (device === DEVICE.keyboard) return channels.open(number, { ...both, device: 'keyboard', writes: false });
  if (device === DEVICE.screen) return channels.open(number, { ...both, device: 'screen' });
  if (device > DEVICE.secondTape && device < DEVICE.firstDisk)
    return channels.open(number, { ...both, device: 'absent' });
  if (device >= DEVICE.firstDisk && secondary === COMMAND_CHANNEL) {
    driveCommand(runtime, title);
    return channels.open(number, { ...both, device: 'commands' }, REPORTS.ok);
  }
  const { name, writes, appends } = fileUse(device, secondary, title);
  const found = writes && !appends ? '' : contentsOf(runtime, name);
  if (writes && (!appends || runtime.medium)) {
    channels.files.create(name);
    if (found) channels.files.append(name, found);
  }
  // A program that listens to the drive is told of a missing file there, and goes on.
  const isTold =
    device >= DEVICE.firstDisk && report(channels, writes || found !== undefined ? REPORTS.ok : REPORTS.missing);
  if (found === undefined && !writes && !isTold) throw notFound(runtime, name);
  return channels.open(number, { device: 'file', name, reads: !writes, writes }, writes ? '' : found);
}

function notFound({ medium }: Runtime, name: string, elsewhere = ''): Fault {
  return new Fault(
    'file-not-found',
    `There is no file "${name}" ${medium ? `on the ${medium.kind} or ` : elsewhere}in the --files folder`,
  );
}

/** The bytes of a program file: one that was saved, one of the disk or tape, or a listing beside the running one. */
export function programFile(runtime: Runtime, title: string): Uint8Array {
  const name = withoutDrive(title).split(',')[0];
  const text = contentsOf(runtime, name, 'PRG');
  if (text !== undefined) return bytesOf(text);
  const bytes = runtime.medium ? undefined : runtime.host.files.listing(name.trim());
  if (!bytes) throw notFound(runtime, name, 'beside this listing or ');
  return bytes;
}

/** Puts a file's bytes into memory, at its own address unless one is given. It gives the address after the last. */
export function loadBytes({ bus }: Computer, bytes: Uint8Array, address: number = bytes[0] | (bytes[1] << 8)): number {
  const body = bytes.subarray(2, 2 + 0x10000 - address);
  bus.writeBytes(address, body);
  return (address + body.length) & 0xffff;
}

export function saveBytes({ bus, runtime }: Computer, title: string, start: number, end: number): void {
  const { files } = runtime.host;
  const name = withoutDrive(title).split(',')[0] || 'TAPE';
  const body = bus.inspectBytes(start, Math.max(0, end - start));
  files.create(name);
  files.append(name, String.fromCharCode(start & 255, start >> 8) + stringOf(body));
  files.close(name);
}

/** Undefined for machine code or data, and for a program that is to lie at some other address than BASIC's. */
function listingIn(
  { runtime, memory }: Computer,
  bytes: Uint8Array,
  name: string,
  isAbsolute: boolean,
): Listing | undefined {
  try {
    const listing = runtime.read(bytes, name);
    const distance = Math.abs((bytes[0] | (bytes[1] << 8)) - memory.pointer('text'));
    return isAbsolute && listing.tokenised && distance > 1 ? undefined : listing;
  } catch (error) {
    const isText = bytes.subarray(0, 2).every((byte) => byte >= 32 && byte < 127) && !isAbsolute && !runtime.medium;
    if (!(error instanceof Fault) || isText || bytes.length < 2) throw error;
    return undefined;
  }
}

/** In a program, `LOAD` then runs from the first line, with the variables as they were. */
export function loadProgram(computer: Computer, title: string, isAbsolute: boolean): void {
  const { runtime } = computer;
  const isTyped = !runtime.step.line;
  const name = withoutDrive(title);
  if (isTyped && runtime.settings.hasPrompt && !runtime.medium?.find(name, 'PRG')) return runtime.request('load', name);
  const bytes = programFile(runtime, title);
  const listing = listingIn(computer, bytes, name, isAbsolute);
  if (listing) runtime.overlay(listing);
  else {
    loadBytes(computer, bytes);
    computer.memory.reread();
    runtime.rewind();
  }
  if (isTyped && listing) {
    runtime.reset();
    computer.programLoaded();
  }
  runtime.jump = isTyped ? runtime.code.end : 0;
}

/** What a program saves goes to its files folder, and there is nothing for it to verify. */
export function saveProgram(computer: Computer, verb: 'save' | 'verify', title: string): void {
  const { runtime, memory } = computer;
  if (!runtime.step.line && runtime.settings.hasPrompt) runtime.request(verb, withoutDrive(title));
  else if (verb === 'save') saveBytes(computer, title, memory.pointer('text'), memory.pointer('scalars'));
}
