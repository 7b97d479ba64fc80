import { Fault } from '../../../fault.ts';
import { HIGH_BIT } from '../addresses.ts';
import { KEY } from '../charset.ts';
import { type DosCommand, parseCommand, type Verb } from './command.ts';
import type { Drive } from './drive.ts';
import { TextFiles, USUAL_FILES } from './text-files.ts';

/** The commands that reach into the machine. */
export type MachineVerb = 'LOAD' | 'RUN' | 'CHAIN' | 'SAVE' | 'BLOAD' | 'BRUN' | 'BSAVE' | 'FP' | 'PR#' | 'IN#';

export interface DosClient {
  /** Prints on the screen, past DOS. */
  show(text: string): void;
  obey(verb: MachineVerb, command: DosCommand): void;
}

interface Streams {
  isAtLineStart: boolean;
  /** The command that is being printed, after its Ctrl-D. */
  command?: string;
  /** The file that takes what is printed, or that INPUT and GET read. */
  writing?: string;
  reading?: string;
  /** What an EXEC file has yet to type. */
  exec: string;
  /** Whether the next echo is of a key from that file. */
  echoesExec?: boolean;
  /** The letters that MON has turned on: commands, input and output. */
  monitored: string;
}

const LONGEST_COMMAND = 255;
const QUESTION_MARK = 0x3f;

/** DOS 3.3. BASIC knows nothing of it: it watches all that is printed for a line that starts with Ctrl-D. */
export class Dos {
  readonly state: object;
  private readonly streams: Streams = { isAtLineStart: true, exec: '', monitored: '' };
  private readonly files: TextFiles;

  constructor(
    readonly drive: Drive,
    private readonly client: DosClient,
  ) {
    this.files = new TextFiles(drive);
    this.state = { streams: this.streams, files: this.files.state, drive: drive.state };
  }

  get isExecuting(): boolean {
    return this.streams.exec !== '';
  }

  /** Says whether a printed character is kept from the screen. */
  takes(byte: number, isEcho: boolean): boolean {
    const { streams } = this;
    const code = byte & ~HIGH_BIT;
    const { isAtLineStart, command, reading, writing, monitored, echoesExec } = streams;
    if (isEcho) Object.assign(streams, { writing: undefined, echoesExec: false });
    // While a file is read, INPUT's question marks and the echo of its answers are hidden.
    const isAsking = reading !== undefined && (isEcho || (isAtLineStart && code === QUESTION_MARK));
    if (isAsking || (isEcho && echoesExec)) {
      streams.isAtLineStart ||= code === KEY.return;
      return !monitored.includes('I');
    }
    streams.isAtLineStart = code === KEY.return;
    if (command !== undefined || (isAtLineStart && code === KEY.dos && !isEcho)) {
      this.collect(code);
      return true;
    }
    if (writing === undefined || isEcho) return false;
    this.files.write(this.files.use(writing), String.fromCharCode(code));
    return !monitored.includes('O');
  }

  nextKey(): number | undefined {
    const { streams, files } = this;
    if (streams.reading !== undefined) return files.read(files.use(streams.reading)).charCodeAt(0) & ~HIGH_BIT;
    streams.echoesExec = this.isExecuting;
    if (!this.isExecuting) return undefined;
    const key = streams.exec.charCodeAt(0) & ~HIGH_BIT;
    streams.exec = streams.exec.slice(1);
    return key;
  }

  /** Any command, even an empty one, ends READ and WRITE. So does an error. */
  cancel(): void {
    Object.assign(this.streams, { command: undefined, reading: undefined, writing: undefined });
  }

  /** Carries out a line. `isTyped` says that it comes from the prompt, and not from a program. */
  execute(line: string, isTyped: boolean): void {
    this.cancel();
    if (line.trim() === '') return;
    const command = parseCommand(line);
    if (isTyped && /^(OPEN|READ|WRITE|APPEND|POSITION)$/.test(command.verb)) {
      throw new Fault('file-not-open', `${command.verb} works only in a program`);
    }
    this.carryOut(command.verb, command);
  }

  closeAll(): void {
    this.files.closeAll();
  }

  private collect(code: number): void {
    const { streams } = this;
    const line = streams.command;
    if (line === undefined) streams.command = '';
    else if (code !== KEY.return) streams.command = (line + String.fromCharCode(code)).slice(0, LONGEST_COMMAND);
    else {
      if (streams.monitored.includes('C')) this.client.show(`${line}\r`);
      this.execute(line, false);
    }
  }

  private carryOut(verb: Verb, command: DosCommand): void {
    const { streams, files, drive } = this;
    const { name, newName, options } = command;
    switch (verb) {
      case 'OPEN':
        files.open(name, options.L);
        return;
      case 'APPEND':
        files.close(name);
        return files.seekEnd(files.use(name));
      case 'READ':
      case 'WRITE':
        streams[verb === 'READ' ? 'reading' : 'writing'] = files.seek(command).name;
        return;
      case 'POSITION':
        return files.skipFields(files.use(name), options.R ?? 0);
      case 'CLOSE':
        return name === '' ? files.closeAll() : files.close(name);
      case 'EXEC':
        files.close(name);
        streams.exec = files
          .contents(name)
          .split('\0')[0]
          .replace(/[^\r]$/, '$&\r')
          .split('\r')
          .slice(options.R)
          .join('\r');
        return;
      case 'DELETE':
        files.close(name);
        return drive.remove(name);
      case 'RENAME':
        files.close(name);
        return drive.rename(name, newName);
      case 'LOCK':
      case 'UNLOCK':
        return drive.lock(name, verb === 'LOCK');
      case 'VERIFY':
        drive.read(name);
        return;
      case 'CATALOG':
        return this.client.show(`\r${drive.catalog().join('\r')}\r`);
      case 'MON':
      case 'NOMON':
        streams.monitored = [...'CIO']
          .filter((letter) => (options[letter] ? verb === 'MON' : streams.monitored.includes(letter)))
          .join('');
        return;
      case 'MAXFILES':
        files.closeAll();
        files.state.most = options.n || USUAL_FILES;
        return;
      case 'INIT':
        throw new Fault('unsupported', 'INIT would erase a disk, and no disk is ever written to');
      case 'INT':
        throw new Fault('other-language', 'INT asks for Integer BASIC, and only Applesoft is emulated');
      default:
        return this.client.obey(verb, command);
    }
  }
}
