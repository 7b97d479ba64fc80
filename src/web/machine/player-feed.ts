import { Interruption } from '../../front/waiting.ts';
import { textRows } from '../../hardware/display.ts';
import type { KeyName } from '../../hardware/keymap.ts';
import type { Picture } from '../../hardware/picture.ts';
import type { Dialect } from '../../machines/index.ts';
import { type Cut, drive, type Move, SAMPLE_RATE, type Session, type Wait } from '../../session/index.ts';
import { LiveKeyboard } from '../../session/live-keyboard.ts';
import { paperRows } from '../../session/paper.ts';
import type { Frame, Input, Output } from '../player/protocol.ts';
import { TeletypeKeyboard } from './teletype-keyboard.ts';

export const PAPER = { characters: 100_000, rows: 2000 } as const;
/** The least time between frames. Text takes a browser longer to lay out than a picture to draw. */
const FRAME_MS = { screen: 15, paper: 40 } as const;
const BLINK_MS = 333;
/** A machine that waits with no deadline still gets a turn this often, for its cursor's sake. */
const IDLE_MS = 100;

function isSamePicture(a: Picture | undefined, b: Picture | undefined): boolean {
  if (!a || !b || a === b) return a === b;
  if (a.width !== b.width || a.height !== b.height || String(a.palette) !== String(b.palette)) return false;
  for (let at = 0; at < a.pixels.length; at++) if (a.pixels[at] !== b.pixels[at]) return false;
  return true;
}

/**
 * The machine's side of a player: it turns input into keys, drives a session's moves, and sends frames and sound.
 * It needs neither a page nor Node.
 */
export class PlayerFeed {
  /** For the session's host. */
  readonly keyboard: LiveKeyboard | TeletypeKeyboard;
  /** Whether the running move waits for someone to type. */
  isWaiting = false;
  private session?: Session;
  private isMoving = false;
  private readonly interruption = new Interruption();
  private last?: { readonly frame: Frame; readonly look: string };
  private sentAt = 0;
  private isBeingDrawn = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    protected readonly dialect: Dialect,
    private readonly send: (output: Output) => void,
  ) {
    const keymap = dialect.screen?.keymap;
    this.keyboard = keymap
      ? new LiveKeyboard(keymap, () => (this.session?.keysWaiting ?? 0) > 0)
      : new TeletypeKeyboard(() => this.session?.wantsCapitals ?? false);
  }

  /** For the session's options. */
  readonly onSound = (samples: Int16Array): void => {
    const isHeard = this.session?.isPaced && samples.some((sample) => sample !== 0);
    if (isHeard) this.send({ kind: 'sound', samples, sampleRate: SAMPLE_RATE });
  };

  /** Starts afresh with a session, or with a player that has just been made. */
  attach(session: Session): void {
    this.session = session;
    this.last = undefined;
    this.isBeingDrawn = false;
    const keymap = this.dialect.screen?.keymap;
    const isModifier = (name: KeyName): boolean => [...(keymap?.modifiers ?? '')].includes(keymap?.keyFor(name) ?? '');
    const keys = keymap?.rows().map((row) => row.map((cap) => ({ ...cap, isModifier: isModifier(cap.key) })));
    this.send({ kind: 'start', keys: keys ?? [] });
    this.refresh();
  }

  receive(input: Input): void {
    if (input.kind === 'drawn') {
      this.isBeingDrawn = false;
      return this.refresh();
    }
    const { keyboard } = this;
    // Keys that are pressed while the machine stands still would only surprise later.
    if (this.isMoving) this.takeKeys(input);
    if (keyboard instanceof LiveKeyboard) {
      if (input.kind === 'release') keyboard.release(this.named(input.key));
      if (input.kind === 'joystick') keyboard.stick = input.bits;
      if (input.kind === 'paddles') keyboard.paddles = input.positions;
    }
    if (this.isWaiting) this.interruption.wake();
  }

  /** Cuts the running move short. */
  interrupt(): void {
    if (this.isMoving) this.interruption.raise();
  }

  /** Carries a move out, and calls `onTurn` whenever the machine lets the world have a turn. */
  async drive<Result>(move: Move<Result>, onTurn?: () => void): Promise<Result> {
    this.isMoving = true;
    try {
      return await drive(move, (wait) => this.turn(wait, onTurn));
    } finally {
      this.isMoving = this.isWaiting = this.interruption.hasCome = false;
      this.refresh();
    }
  }

  /** Sends a frame if anything has changed, as soon as the player can take it. */
  refresh(): void {
    if (!this.session || this.isBeingDrawn || this.timer) return;
    const early = this.sentAt + FRAME_MS[this.session.display ? 'screen' : 'paper'] - performance.now();
    if (early <= 0) return this.sendFrame(this.session);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.refresh();
    }, Math.ceil(early));
  }

  /** Esc is a break on a machine that has no such key. A break also drops what a teletype has not read. */
  private takeKeys(input: Input): void {
    const { keyboard } = this;
    if (input.kind === 'type') keyboard.type(this.dialect.charset?.keysOf(input.text) ?? input.text);
    const isBreak = input.kind === 'press' && !keyboard.press(this.named(input.key)) && input.key === 'escape';
    if (!isBreak && input.kind !== 'stop') return;
    if (keyboard instanceof TeletypeKeyboard) keyboard.clear();
    this.interrupt();
  }

  /** A machine that has a Control key of its own sees that held, and the other key by itself. */
  private named(key: KeyName): KeyName {
    return this.dialect.screen?.keymap.keyFor('ctrl') ? key.replace(/^ctrl-/, '') : key;
  }

  private async turn(wait: Wait | undefined, onTurn?: () => void): Promise<Cut | undefined> {
    this.isWaiting = wait?.reason === 'input';
    this.refresh();
    onTurn?.();
    await this.interruption.sleep(wait ? (wait.milliseconds ?? IDLE_MS) : 0);
    return this.interruption.take();
  }

  private sendFrame({ display, paper, position }: Session): void {
    const { keyboard, isWaiting, last } = this;
    const { joystick = false, paddles = false } = keyboard instanceof LiveKeyboard ? keyboard.uses : {};
    const blink = !this.isMoving || Math.floor(performance.now() / BLINK_MS) % 2 === 0;
    const flags = [isWaiting, joystick, paddles].join();
    const draft = keyboard instanceof TeletypeKeyboard ? keyboard.draft : '';
    const look = display ? [flags, blink, display.changes, this.isMoving || position].join() : flags + paper + draft;
    if (look === last?.look) return;
    const drawn = display?.picture(blink);
    const picture = drawn && { ...drawn, pixels: drawn.pixels.slice() };
    const text = (display ? textRows(display) : paperRows(paper + draft, PAPER.rows)).join('\n');
    const frame: Frame = { kind: 'frame', text, picture, isWaiting, readsJoystick: joystick, readsPaddles: paddles };
    this.last = { frame, look };
    this.sentAt = performance.now();
    if (last?.look.startsWith(flags) && last.frame.text === text && isSamePicture(last.frame.picture, picture)) return;
    this.isBeingDrawn = true;
    this.send(frame);
  }
}
