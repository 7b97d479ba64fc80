import { type Command, Option } from 'commander';
import { addDialectOptions, type DialectOptions } from './dialect-option.ts';
import { lineRange, wholeNumber } from './flags.ts';

/** The flags of `run`, `debug` and `repl`. */
export interface RunOptions extends DialectOptions {
  readonly seed?: number;
  readonly virtualClock?: boolean;
  readonly trace?: boolean;
  readonly traceLines?: [number, number];
  readonly maxSteps?: number;
  readonly width?: number;
  readonly speed?: 'original' | 'max';
  readonly dumpScreen?: string;
  readonly port?: boolean;
  readonly files?: string;
}

export function addRunOptions(command: Command): Command {
  const speed = new Option('--speed <speed>', "the PET's own is the default at a terminal, and otherwise max");
  const traceLines = new Option('--trace-lines <range>', 'trace only these lines, such as 400-660');
  return addDialectOptions(command)
    .option('--seed <n>', "repeat a run; 0 is the machine's power-on sequence", wholeNumber(0, 2 ** 32 - 1))
    .option('--virtual-clock', 'time moves one jiffy at each reading, and nothing sleeps')
    .option('--trace', 'show each line as it starts, and what it assigns')
    .addOption(traceLines.argParser(lineRange).implies({ trace: true }))
    .option('--max-steps <n>', 'stop after this many statements', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--width <n>', 'a teletype that starts a new line after this many characters', wholeNumber(1, 10_000))
    .addOption(speed.choices(['original', 'max']))
    .option('--dump-screen <file>', 'when the PET stops, write its 1,000 screen codes here')
    .option('--port', 'port the listing in memory first, to the PET unless --dialect is microsoft')
    .option('--files <folder>', "the only place for the program's data files (default: NAME.files)");
}

/** Whether the run keeps to the PET's speed, which is the default where its screen is live. */
export function isPaced({ speed, virtualClock }: RunOptions, hasLiveScreen: boolean): boolean {
  return !virtualClock && (speed ? speed === 'original' : hasLiveScreen);
}
