import { type Command, Option } from 'commander';
import { DIALECTS, type Dialect } from '../machines/index.ts';
import type { SessionOptions } from '../session/index.ts';
import { addDialectOptions, type DialectOptions } from './dialect-option.ts';
import { UsageError } from './exit.ts';
import { lineRange, programOption, wholeNumber } from './flags.ts';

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
  readonly dumpMemory?: string;
  readonly screenshot?: string;
  readonly sound?: string;
  readonly expansion?: number;
  readonly program?: string;
  readonly port?: boolean;
  readonly files?: string;
}

export function addRunOptions(command: Command): Command {
  const speed = new Option('--speed <speed>', "a live screen runs at its machine's own speed, and all else at max");
  const traceLines = new Option('--trace-lines <range>', 'trace only these lines, such as 400-660');
  const sizes = Object.values(DIALECTS).flatMap(({ name, expansions }) =>
    expansions ? `${expansions.join(', ')} on ${name}` : [],
  );
  return addDialectOptions(command)
    .option('--seed <n>', "repeat a run; 0 is the machine's power-on sequence", wholeNumber(0, 2 ** 32 - 1))
    .option('--virtual-clock', 'time moves one jiffy at each reading, and nothing sleeps')
    .option('--trace', 'show each line as it starts, and what it assigns')
    .addOption(traceLines.argParser(lineRange).implies({ trace: true }))
    .option('--max-steps <n>', 'stop after this many statements', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option('--width <n>', 'a teletype that starts a new line after this many characters', wholeNumber(1, 10_000))
    .addOption(speed.choices(['original', 'max']))
    .option('--dump-screen <file>', 'when the machine stops, write the codes of its screen here')
    .option('--dump-memory <file>', 'likewise its 65,536 bytes')
    .option('--screenshot <file>', 'likewise its picture, as a PNG')
    .option('--sound <file>', 'write all its sound here, as a WAV')
    .option('--expansion <kb>', `extra memory: ${sizes.join('; ')}`, wholeNumber(0, 64))
    .addOption(programOption())
    .option('--port', 'port the listing in memory first, to the PET unless --dialect names another')
    .option('--files <folder>', "the only place for the program's data files (default: NAME.files)");
}

/**
 * Compiled code returns often, so V8 need not also optimise it in mid-loop, which doubles the time and memory that
 * optimising takes. More inlining keeps the 40-bit arithmetic from boxing its numbers.
 */
const V8_FLAGS = '--no-use-osr --max-inlined-bytecode-size-cumulative=6000 --max-inlined-bytecode-size-absolute=12000';

/** The flags as a session takes them. `BASIC_COMPILER=off` or `always` lets the two tiers be compared. */
export function sessionOptions(
  options: RunOptions,
  { expansions, title }: Dialect,
  hasLiveScreen: boolean,
): SessionOptions {
  const { seed, virtualClock, width, expansion, maxSteps, trace, traceLines, speed } = options;
  if (expansion !== undefined && !expansions?.includes(expansion)) {
    throw new UsageError(
      expansions ? `--expansion must be one of ${expansions.join(', ')}` : `${title} takes no --expansion`,
    );
  }
  return {
    ...{ seed, virtualClock, width, expansion, maxSteps, trace, traceLines },
    isPaced: !virtualClock && (speed ? speed === 'original' : hasLiveScreen),
    isTimed: options.screenshot !== undefined,
    compiler: (['off', 'always'] as const).find((choice) => choice === process.env.BASIC_COMPILER),
    onCompile: () => void import('node:v8').then(({ setFlagsFromString }) => setFlagsFromString(V8_FLAGS)),
  };
}
