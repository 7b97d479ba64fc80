import { Fault } from '../../../fault.ts';
import { spell } from '../charset.ts';
import type { DosCommand } from './command.ts';
import type { Drive } from './drive.ts';

export interface OpenFile {
  readonly name: string;
  readonly recordLength: number;
  text: string;
  position: number;
  /** Its name in the folder, once it has been written to. */
  path?: string;
  /** Whether text was written over, which the folder has not yet been told. */
  isAhead: boolean;
}

export const USUAL_FILES = 3;
/** What an empty disk holds. */
const MOST_BYTES = 496 * 256;

/** DOS's open text files, sequential and random. A zero byte, or the end, is END OF DATA. */
export class TextFiles {
  /** The open files by name in capitals, and how many there may be. */
  readonly state: { open: Record<string, OpenFile>; most: number } = { open: {}, most: USUAL_FILES };

  constructor(private readonly drive: Drive) {}

  /** As OPEN: a file that is not there is made. */
  open(name: string, recordLength = 1): OpenFile {
    this.close(name);
    const { open, most } = this.state;
    if (Object.keys(open).length >= most) {
      throw new Fault('too-many-files', `${most} files are open already; MAXFILES allows up to 16`);
    }
    const text = this.drive.find(name) ? this.contents(name) : '';
    open[name.toUpperCase()] = { name, recordLength, text, position: 0, isAhead: false };
    return open[name.toUpperCase()];
  }

  /** Opens a file that must exist, unless it is open already. */
  use(name: string): OpenFile {
    return this.state.open[name.toUpperCase()] ?? this.open(this.drive.expect(name, 'T').name);
  }

  /** A file that an editor has saved ends its lines otherwise than DOS does. */
  contents(name: string): string {
    const { contents } = this.drive.read(name, 'T');
    return contents.includes('\r') && !contents.endsWith('\r\n') ? contents : contents.replace(/\r?\n/g, '\r');
  }

  seek({ name, options: { R, B } }: DosCommand): OpenFile {
    const file = this.use(name);
    if (R !== undefined || B !== undefined) file.position = (R ?? 0) * file.recordLength + (B ?? 0);
    return file;
  }

  skipFields(file: OpenFile, count: number): void {
    for (let passed = 0; passed < count; ) if (this.read(file) === '\r') passed++;
  }

  seekEnd(file: OpenFile): void {
    file.position = `${file.text}\0`.indexOf('\0');
  }

  read(file: OpenFile): string {
    const character = file.text[file.position] ?? '\0';
    if (character === '\0') {
      throw new Fault('end-of-file', `Nothing was ever written at byte ${file.position} of "${spell(file.name)}"`);
    }
    file.position++;
    return character;
  }

  /** What is written goes to the folder at once, or with its line, so that a program that stops loses nothing. */
  write(file: OpenFile, character: string): void {
    const { text, position } = file;
    if (position >= MOST_BYTES) throw new Fault('disk-full', `"${spell(file.name)}" would be bigger than a disk`);
    file.path ??= this.drive.begin({ name: file.name, type: 'T', contents: text });
    if (position < text.length) {
      file.text = text.slice(0, position) + character + text.slice(position + 1);
      file.isAhead = true;
    } else {
      const added = character.padStart(position + 1 - text.length, '\0');
      file.text += added;
      this.drive.files.append(file.path, added);
    }
    file.position++;
    if (character === '\r') this.catchUp(file);
  }

  close(name: string): void {
    const file = this.state.open[name.toUpperCase()];
    if (!file) return;
    delete this.state.open[name.toUpperCase()];
    this.catchUp(file);
    if (file.path) this.drive.files.close(file.path);
    else if (!this.drive.find(name)) this.drive.write({ name: file.name, type: 'T', contents: '' });
  }

  closeAll(): void {
    // A restored state may have them in another order, and a replay must not depend on that.
    for (const name of Object.keys(this.state.open).sort()) this.close(name);
  }

  private catchUp(file: OpenFile): void {
    if (file.isAhead) this.drive.begin({ name: file.name, type: 'T', contents: file.text });
    file.isAhead = false;
  }
}
