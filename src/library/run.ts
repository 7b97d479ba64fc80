import { explain } from '../check/explain.ts';
import { hostOf } from '../hardware/host.ts';
import { MemoryFiles } from '../hardware/memory-files.ts';
import { ScriptedKeyboard } from '../hardware/scripted-keyboard.ts';
import { type Arrival, finishNow, Session } from '../session/index.ts';
import { type DialectName, programOf, requireType, stepLimit } from './options.ts';

export interface RunOptions {
  /** By default, what the listing shows. */
  readonly dialect?: DialectName;
  /** What is typed, with a line end after each answer. It is echoed into the output. */
  readonly input?: string;
  /** Takes the output as it comes. The result then holds none. */
  readonly output?: (text: string) => void;
  /** Makes the run repeatable. 0 is the machine's power-on sequence. */
  readonly seed?: number;
  readonly maxSteps?: number;
  /** A teletype that starts a new line after this many characters. */
  readonly width?: number;
}

export interface RunResult {
  readonly status: 'ended' | 'error' | 'no-input' | 'max-steps';
  /** What the machine printed, its own messages included. */
  readonly output: string;
  /** Unless it ended, the line at which it stopped. */
  readonly line?: number;
  /** For an error, a plain sentence on what went wrong. */
  readonly error?: string;
}

/** How a session stands after a move that the program, its input or its limit has ended. */
export function resultOf({ failure, program, line }: Session, { cut }: Arrival): Omit<RunResult, 'output'> {
  if (failure) return { status: 'error', line: failure.line?.number, error: explain(failure, program).message };
  return cut ? { status: cut === 'no-input' ? cut : 'max-steps', line: line?.number } : { status: 'ended' };
}

/**
 * Runs a listing to its end. The clock is virtual, so nothing sleeps, and files last only as long as the run.
 * Throws a `ListingError` if the source is no listing, and a `RangeError` for a bad option.
 */
export function run(source: string | Uint8Array, options: RunOptions = {}): RunResult {
  const { seed, width } = options;
  const maxSteps = stepLimit(options.maxSteps);
  const program = programOf(source, options);
  const pieces: string[] = [];
  const write = options.output ?? ((text: string): void => void pieces.push(text));
  const input = options.input ?? '';
  requireType('input', input, 'string');
  requireType('output', write, 'function');
  const keyboard = new ScriptedKeyboard(
    { charset: program.dialect.charset, capitals: () => session.wantsCapitals },
    write,
  );
  keyboard.add(input);
  keyboard.end();
  const session: Session = new Session(program, hostOf(keyboard, { write, files: new MemoryFiles() }), {
    seed,
    width,
    maxSteps,
    virtualClock: true,
  });
  const result = resultOf(session, finishNow(session.run()));
  return { ...result, output: pieces.join('') };
}
