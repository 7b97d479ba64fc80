import { Interruption } from '../../front/waiting.ts';
import { typed } from '../../hardware/scripted-keyboard.ts';
import { visible } from '../../listing/listing.ts';
import type { Cut, Session, Wait } from '../../session/index.ts';
import { onTermination } from '../../terminal/signals.ts';
import { type Style, styled, wantsColour } from '../../terminal/style.ts';
import { hasScreen } from '../../terminal/terminal.ts';
import { EXIT } from '../exit.ts';
import { lineInput, waitFor } from '../host/input.ts';
import { Output } from '../host/output.ts';
import { PipedInput } from '../host/piped-input.ts';
import type { TerminalInput } from '../host/terminal-input.ts';
import { terminalEchoes } from '../streams.ts';
import type { Reply } from './commands.ts';
import { describePlace } from './describe.ts';
import { obey, questionBefore } from './execute.ts';
import { PROMPT, type Setting } from './setting.ts';

const LONGEST_ROW = 10_000;

/** The debugger line by line, on standard output. Commands and the program's answers come from the one stream. */
export class Dialogue {
  readonly session: Session;
  private readonly keyboard: PipedInput | TerminalInput;
  private readonly output = new Output();
  private readonly interruption = new Interruption();
  /** The program's unfinished row, held back so that the trace does not split it. */
  private heldRow = '';
  /** Only the program's answers become capitals, and not the commands. */
  private isRunning = false;

  constructor(private readonly setting: Setting) {
    const typing = { charset: setting.dialect.charset, capitals: () => this.isRunning && this.session.wantsCapitals };
    const write = (text: string): void => this.write(text);
    this.keyboard = lineInput(typing, this.output, this.interruption.raise, write);
    this.session = setting.start(this.keyboard, {
      write,
      note: (sentence) => this.say([visible(sentence)]),
      trace: (line) => this.say([line], { dim: true }),
    });
  }

  /** Takes commands until the user leaves, and gives the exit status. */
  async serve(): Promise<number> {
    process.on('SIGINT', this.interruption.raise);
    onTermination(() => this.keyboard.close());
    try {
      this.say(['Paused before the first statement; help lists the commands', ...describePlace(this.session)]);
      return await this.converse();
    } finally {
      this.keyboard.close();
      await this.interruption.race(this.output.finish(false));
      process.off('SIGINT', this.interruption.raise);
    }
  }

  private async converse(): Promise<number> {
    let last = '';
    let status: number = EXIT.ok;
    for (;;) {
      const command = await this.readCommand();
      if (command === undefined) return this.interruption.hasCome ? EXIT.interrupted : status;
      const asked = command.trim() || last;
      const question = hasScreen() ? questionBefore(this.session, asked) : undefined;
      if (question) this.say([question]);
      if (question && !/^y/i.test((await this.readCommand()) ?? '')) continue;
      last = asked;
      const { quits, arrival } = await this.perform(asked);
      if (quits) return EXIT.ok;
      if (arrival) status = arrival.cut === 'no-input' ? EXIT.noInput : EXIT.ok;
    }
  }

  private async perform(command: string): Promise<Reply> {
    const { session } = this;
    this.isRunning = true;
    const reply = await obey(session, this.setting, command, (wait) => this.turn(wait));
    this.isRunning = this.interruption.hasCome = false;
    this.release();
    this.say(reply.rows, reply.isError ? { colour: 'red' } : {});
    if (reply.arrival && !session.isOver) this.say(describePlace(session));
    return reply;
  }

  /** At a terminal Ctrl-C only clears the line. */
  private async readCommand(): Promise<string | undefined> {
    const { keyboard, output, interruption } = this;
    output.write(PROMPT);
    await interruption.race(output.flush());
    if (keyboard instanceof PipedInput) return this.readPiped(keyboard);
    // The first call only tells the keyboard that a line is wanted.
    keyboard.line();
    await interruption.race(keyboard.awaitInput());
    if (!interruption.take()) return keyboard.line();
    output.write('\n');
    return this.readCommand();
  }

  private async readPiped(script: PipedInput): Promise<string | undefined> {
    let line = script.nextLine();
    while (line === undefined && (await this.interruption.race(script.awaitInput()))) line = script.nextLine();
    const command = line && typed(line, { capitals: () => false });
    if (terminalEchoes() && line) this.output.rowEnded();
    else this.output.write(`${command ?? ''}\n`);
    return command;
  }

  private async turn(wait: Wait | undefined): Promise<Cut | undefined> {
    if (wait || !this.session.isTracing) this.release();
    await this.interruption.race(this.output.flush());
    return waitFor(wait, this.keyboard, this.interruption);
  }

  private write(text: string): void {
    const end = this.heldRow.length > LONGEST_ROW ? text.length : text.lastIndexOf('\n') + 1;
    if (end > 0) this.release(text.slice(0, end));
    this.heldRow += text.slice(end);
  }

  private release(more = ''): void {
    this.output.write(this.heldRow + more);
    this.heldRow = '';
  }

  private say(rows: readonly string[], style: Style = {}): void {
    this.output.endRow();
    for (const row of rows) this.output.write(`${wantsColour(process.stdout) ? styled(row, style) : row}\n`);
  }
}
