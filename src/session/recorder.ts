import { Fault } from '../fault.ts';
import { type Files, type Host, PADDLE_AT_REST } from '../hardware/host.ts';

/** The answers to one question. Equal ones in a row are kept once, so polling the keys or the clock costs little. */
class Track {
  /** How many answers the run has taken. */
  taken = 0;
  answers: unknown[] = [];
  /** For each answer, what `taken` is when its repeats are used up. */
  ends: number[] = [];
  private at = 0;

  get hasMore(): boolean {
    return this.ends.length > 0 && this.taken < this.ends[this.ends.length - 1];
  }

  peek(): unknown {
    while (this.ends[this.at] <= this.taken) this.at++;
    return this.answers[this.at];
  }

  record(answer: unknown): void {
    const last = this.answers.length - 1;
    if (last >= 0 && this.answers[last] === answer) this.ends[last]++;
    else {
      this.answers.push(answer);
      this.ends.push(this.taken + 1);
    }
  }

  rewind(taken: number): void {
    this.taken = taken;
    this.at = this.ends.findLastIndex((end) => end < taken) + 1;
  }

  cut(): void {
    this.rewind(this.taken);
    if (!this.hasMore) return;
    const kept = this.taken === 0 ? 0 : this.at + 1;
    this.answers.length = this.ends.length = kept;
    if (kept > 0) this.ends[this.at] = this.taken;
  }
}

/** A place in the recording. */
export interface Mark {
  readonly taken: readonly number[];
  readonly paper: string;
}

/** Each track's answers and their ends. */
export type Recording = readonly (readonly [answers: unknown[], ends: number[]])[];

export interface RecorderOptions {
  /** Whether answers are kept at all. */
  readonly records: boolean;
  /** How many characters of the transcript are kept. */
  readonly paperLength: number;
}

/** A host that asks the real one each thing once, and gives the same answers whenever the run passes there again. */
export class Recorder implements Host {
  /** Whether what the program prints reaches the real host. */
  passesOutput = false;
  /** While a debugger works something out, no answer is used up and no key is down. */
  isInspected = false;
  /** Whether the latest answer came from the recording. */
  replayed = false;
  readonly files: Files;
  private printed = '';
  private readonly notes = new Set<string>();
  private readonly tracks: Track[] = [];
  /** A file that is read again and again is kept once. */
  private readonly texts = new Map<string | undefined, string | undefined>();
  // Saved states hold the tracks in this order.
  private readonly lines = this.track();
  private readonly keys = this.track();
  private readonly keysAhead = this.track();
  private readonly keysHeld = this.track();
  private readonly joysticks = this.track();
  private readonly paddles = this.track();
  private readonly times = this.track();
  private readonly waits = this.track();
  private readonly seeds = this.track();

  constructor(
    private readonly host: Host,
    private readonly options: RecorderOptions,
    recording: Recording = [],
  ) {
    const { files } = host;
    const [reads, writes] = [this.track(), this.track()];
    this.files = {
      names: () => this.attempt(reads, () => files.names()),
      read: (name) => this.attempt(reads, () => this.shared(files.read(name))),
      listing: (name) => this.attempt(reads, () => files.listing(name)),
      create: (name) => this.attempt(writes, () => files.create(name)),
      append: (name, text) => this.attempt(writes, () => files.append(name, text)),
      close: (name) => this.attempt(writes, () => files.close(name)),
      remove: (name) => this.attempt(writes, () => files.remove(name)),
    };
    for (const [at, [answers, ends]] of recording.entries()) Object.assign(this.tracks[at], { answers, ends });
  }

  /** The end of the transcript, as it stands at this point of the run. */
  get paper(): string {
    return this.printed.length > this.options.paperLength
      ? this.printed.slice(-this.options.paperLength)
      : this.printed;
  }

  get recording(): Recording {
    return this.tracks.map(({ answers, ends }) => [answers, ends]);
  }

  clear(): void {
    if (this.passesOutput) this.host.clear();
  }

  /** Each is said once, however often the run passes there. */
  note(sentence: string): void {
    if (!this.notes.has(sentence) && !this.isInspected) this.host.note(sentence);
    if (!this.isInspected) this.notes.add(sentence);
  }

  write(text: string): void {
    this.print(text);
    if (this.passesOutput) this.host.write(text);
  }

  /** `shown` moves the carriage, so it is called exactly once, whether or not the real host wants it. */
  line(shown = (line: string): string => line): string | undefined {
    let echo: string | undefined;
    const showOnce = (line: string): string => {
      echo ??= shown(line);
      return echo;
    };
    const line = this.answer(this.lines, () => this.host.line(showOnce));
    if (line === undefined) return undefined;
    // The real host has echoed a line that it gave.
    if (this.replayed) this.write(`${showOnce(line)}\n`);
    else this.print(`${showOnce(line)}\n`);
    return line;
  }

  key(polling: boolean): string | undefined {
    return this.isInspected ? '' : this.answer(this.keys, () => this.host.key(polling));
  }

  typedAhead(): string {
    return this.isInspected ? '' : this.answer(this.keysAhead, () => this.host.typedAhead());
  }

  heldKeys(): string {
    return this.isInspected ? '' : this.answer(this.keysHeld, () => this.host.heldKeys());
  }

  joystick(): number {
    return this.isInspected ? 0 : this.answer(this.joysticks, () => this.host.joystick());
  }

  paddle(number: number): number {
    return this.isInspected ? PADDLE_AT_REST : this.answer(this.paddles, () => this.host.paddle(number));
  }

  waited(): number {
    return this.answer(this.waits, () => this.host.waited());
  }

  now(): number {
    if (!this.isInspected) return this.answer(this.times, () => this.host.now());
    return this.times.hasMore ? (this.times.peek() as number) : this.host.now();
  }

  seed(): number {
    return this.answer(this.seeds, () => this.host.seed());
  }

  mark(): Mark {
    return { taken: this.tracks.map(({ taken }) => taken), paper: this.paper };
  }

  rewind({ taken, paper }: Mark): void {
    for (const [at, track] of this.tracks.entries()) track.rewind(taken[at]);
    this.printed = paper;
  }

  /** Forgets the answers that the run has not come to yet. */
  dropFuture(): void {
    for (const track of this.tracks) track.cut();
  }

  private track(): Track {
    const track = new Track();
    this.tracks.push(track);
    return track;
  }

  /** "Not yet" is recorded too, because the machine asks other things again when it retries. */
  private answer<Answer>(track: Track, ask: () => Answer): Answer {
    if (!this.options.records) return ask();
    this.replayed = track.hasMore;
    const answer = this.replayed ? (track.peek() as Answer) : ask();
    if (!this.replayed) track.record(answer);
    track.taken++;
    return answer;
  }

  private attempt<Answer>(track: Track, ask: () => Answer): Answer {
    const answer = this.answer(track, () => {
      try {
        return ask();
      } catch (error) {
        if (error instanceof Fault) return error;
        throw error;
      }
    });
    // The machine writes the place into a fault, so each passing gets its own.
    if (answer instanceof Fault) throw new Fault(answer.code, answer.detail);
    return answer;
  }

  private shared(text: string | undefined): string | undefined {
    if (!this.options.records) return text;
    if (!this.texts.has(text)) this.texts.set(text, text);
    return this.texts.get(text);
  }

  private print(text: string): void {
    const { paperLength } = this.options;
    if (paperLength === 0) return;
    this.printed += text.slice(-paperLength);
    if (this.printed.length > 2 * paperLength) this.printed = this.paper;
  }
}
