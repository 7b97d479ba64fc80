import { orIfRefused } from '../front/wording.ts';
import { textRows } from '../hardware/display.ts';
import { hostOf } from '../hardware/host.ts';
import { MemoryFiles } from '../hardware/memory-files.ts';
import { ScriptedKeyboard } from '../hardware/scripted-keyboard.ts';
import { type Arrival, Session as Driver, finishNow, type Move } from '../session/index.ts';
import { paperRows } from '../session/paper.ts';
import { type DialectName, programOf, requireType, requireWhole, stepLimit } from './options.ts';
import { type RunOptions, type RunResult, resultOf } from './run.ts';
import { checksumOfLines, packState, type SavedState, unpackState } from './state.ts';

export interface OpenOptions extends Pick<RunOptions, 'dialect' | 'seed' | 'width'> {
  /** What `save` gave, for the same source. It brings its own dialect, seed and width. */
  readonly state?: SavedState;
}

export interface Stop extends Pick<RunResult, 'line' | 'error'> {
  /** `max-steps` is also where `step` and `back` leave a program that can go on. */
  readonly status: RunResult['status'] | 'breakpoint';
}

/** A program on its machine. The clock is virtual, and its files are in memory. */
export interface Session {
  /** The transcript up to this point of the run. */
  readonly output: string;
  /** Replaces the lines before which a run stops. */
  setBreakpoints(lines: Iterable<number>): void;
  run(maxSteps?: number): Stop;
  /** Adds to what is typed. */
  type(text: string): void;
  /** Runs or undoes that many statements, or one. */
  step(count?: number): Stop;
  back(count?: number): Stop;
  /** The value of a BASIC expression, which leaves the run as it is. */
  evaluate(expression: string): number | string;
  /** The rows of the screen, or the last 25 of a teletype's paper. */
  screen(): string[];
  save(): SavedState;
}

const PAPER_ROWS = 25;

/** A request that the session refuses is a bad argument. */
function refusing<Result>(work: () => Result): Result {
  return orIfRefused(work, (reason) => {
    throw new RangeError(`${reason}.`);
  });
}

/**
 * Opens a listing, paused before its first statement, or where `state` was saved.
 * Throws a `ListingError` if the source is no listing, and a `RangeError` for a bad option or state.
 */
export function open(source: string | Uint8Array, given: OpenOptions = {}): Session {
  requireType('options', given, 'object');
  const saved = given.state === undefined ? undefined : unpackState(given.state);
  for (const option of ['dialect', 'seed', 'width'] as const) {
    if (saved && given[option] !== undefined && given[option] !== saved.options[option]) {
      throw new RangeError(
        `${option} is ${given[option]}, and the state was saved with ${saved.options[option] ?? 'none'}.`,
      );
    }
  }
  const { seed, width } = saved?.options ?? given;
  const program = programOf(source, saved?.options ?? given);
  if (saved && saved.source !== checksumOfLines(program)) throw new RangeError('state was saved from another listing.');

  const keyboard = new ScriptedKeyboard(
    { charset: program.dialect.charset, capitals: () => driver.wantsCapitals },
    () => {},
  );
  keyboard.end();
  keyboard.state = saved?.keyboard ?? keyboard.state;
  const files = new MemoryFiles();
  for (const [name, text] of saved?.files ?? []) files.append(name, text);
  const options = { seed, width, virtualClock: true, history: true, paperLength: Infinity };
  const driver: Driver = new Driver(program, hostOf(keyboard, { files }), options, saved?.run);
  /** A breakpoint on the very first line has not been stopped at yet. */
  let isFresh = !saved;

  const stopAt = ({ hit, cut }: Arrival): Stop => {
    if (hit) return { status: 'breakpoint', line: driver.line?.number };
    return resultOf(driver, { cut: cut ?? (driver.halt ? undefined : 'max-steps') });
  };
  const forward = (move: Move<Arrival>, maxSteps?: number): Stop => {
    driver.maxSteps = stepLimit(maxSteps);
    isFresh = false;
    return stopAt(driver.isOver ? {} : finishNow(move));
  };
  const session: Session = {
    get output(): string {
      return driver.paper;
    },
    setBreakpoints(lines) {
      if (!Object(lines)[Symbol.iterator]) throw new TypeError('lines must be a list of line numbers, as in [420].');
      const numbers = [...lines];
      for (const line of numbers) requireWhole('A line number', line ?? Number.NaN, 0);
      refusing(() => numbers.map((line) => driver.requireLine(line)));
      driver.points.remove(driver.points.all().map(({ id }) => id));
      for (const line of numbers) driver.addBreakpoint(line);
    },
    run: (maxSteps) => forward(isFresh ? driver.begin() : driver.run(), maxSteps),
    type(text) {
      requireType('text', text, 'string');
      keyboard.add(text);
    },
    step(count = 1) {
      requireWhole('count', count, 0);
      return count === 0 ? stopAt({}) : forward(driver.step(count));
    },
    back(count = 1) {
      requireWhole('count', count, 0);
      if (count > 0 && driver.position > 0) driver.back(count);
      return stopAt({});
    },
    evaluate(expression) {
      requireType('expression', expression, 'string');
      return refusing(() => driver.inspector.evaluate(expression));
    },
    screen: () => (driver.display ? textRows(driver.display) : paperRows(driver.paper, PAPER_ROWS)),
    save: () =>
      packState({
        source: checksumOfLines(program),
        options: { seed, width, dialect: program.dialect.name as DialectName },
        breakpoints: driver.points.breakpoints.map(({ line }) => line),
        keyboard: keyboard.state,
        files: files.names().map((name) => [name, files.read(name) ?? '']),
        run: driver.save(),
      }),
  };
  for (const line of saved?.breakpoints ?? []) driver.points.addBreakpoint(line);
  return session;
}
