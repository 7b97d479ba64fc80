import { clamp } from 'es-toolkit';
import { JOYSTICK } from '../../hardware/host.ts';
import { h } from '../dom.ts';
import type { Send } from './protocol.ts';
import { holdable } from './screen-keys.ts';

/** How far from its middle a stick must be, of 1, to count as pushed. */
const PUSHED = 0.35;
/** The standard gamepad's buttons, by their numbers. */
const GAMEPAD_BUTTONS = [
  [0, JOYSTICK.fire],
  [1, JOYSTICK.secondFire],
  [12, JOYSTICK.up],
  [13, JOYSTICK.down],
  [14, JOYSTICK.left],
  [15, JOYSTICK.right],
] as const;

/** A place on two axes, each from -1 to 1. */
type Tilt = readonly [x: number, y: number];

function directionsOf([x, y]: Tilt): number {
  const { up, down, left, right } = JOYSTICK;
  return (x < -PUSHED ? left : x > PUSHED ? right : 0) | (y < -PUSHED ? up : y > PUSHED ? down : 0);
}

function tiltIn(element: Element, { clientX, clientY }: PointerEvent): Tilt {
  const { left, top, width, height } = element.getBoundingClientRect();
  const within = (share: number): number => clamp(2 * share - 1, -1, 1);
  return [within((clientX - left) / width), within((clientY - top) / height)];
}

/** The joystick and paddles, worked by a touch pad, a gamepad, or the pointer on the picture. */
export class Controllers {
  readonly element: HTMLElement;
  readsPaddles = false;
  private readonly stick = h('div', { class: 'stick', role: 'img', 'aria-label': 'Joystick' });
  /** The bits that each device holds. */
  private readonly held = new Map<string, number>();
  private gamepadTilt = '0,0';
  private isPolling = false;

  constructor(
    picture: HTMLElement,
    private readonly send: Send,
  ) {
    const fire = (label: string, bit: number): HTMLElement =>
      holdable(
        h('button', { type: 'button', tabindex: -1 }, label),
        () => this.hold(label, bit),
        () => this.hold(label, 0),
      );
    this.element = h(
      'div',
      { class: 'touch-pad' },
      this.stick,
      fire('2', JOYSTICK.secondFire),
      fire('Fire', JOYSTICK.fire),
    );
    this.followStick();
    this.followPointer(picture);
  }

  /** The browser polls for gamepads as long as anyone listens, so that waits until a program has a use for one. */
  useGamepads(): void {
    if (!('getGamepads' in navigator)) return;
    addEventListener('gamepadconnected', this.startPolling);
    this.startPolling();
  }

  private readonly startPolling = (): void => {
    if (!this.isPolling) this.pollGamepads();
  };

  private hold(device: string, bits: number): void {
    if ((this.held.get(device) ?? 0) === bits) return;
    this.held.set(device, bits);
    this.send({ kind: 'joystick', bits: [...this.held.values()].reduce((all, each) => all | each) });
  }

  private turnPaddles([x, y]: Tilt): void {
    const position = (tilt: number): number => Math.round((tilt + 1) * 127.5);
    if (this.readsPaddles) this.send({ kind: 'paddles', positions: [position(x), position(y)] });
  }

  /** Where there are paddles, a stick sets them outright, and is no joystick. */
  private push(device: string, tilt: Tilt): void {
    this.turnPaddles(tilt);
    this.hold(device, this.readsPaddles ? 0 : directionsOf(tilt));
  }

  private followStick(): void {
    const { stick } = this;
    const move = (tilt: Tilt): void => {
      stick.style.setProperty('--x', String(tilt[0]));
      stick.style.setProperty('--y', String(tilt[1]));
      this.push('stick', tilt);
    };
    holdable(stick, undefined, () => move([0, 0]));
    stick.onpointermove = (event) => stick.hasPointerCapture(event.pointerId) && move(tiltIn(stick, event));
    stick.onpointerdown = (event) => move(tiltIn(stick, event));
  }

  private followPointer(picture: HTMLElement): void {
    const follow = (event: PointerEvent): void => {
      if (!this.readsPaddles) return;
      this.turnPaddles(tiltIn(picture, event));
      const buttons = event.pointerType === 'mouse' && event.type !== 'pointerleave' ? event.buttons : 0;
      this.hold('mouse', (buttons & 1 ? JOYSTICK.fire : 0) | (buttons & 2 ? JOYSTICK.secondFire : 0));
    };
    for (const type of ['pointermove', 'pointerdown', 'pointerup', 'pointerleave'] as const)
      picture.addEventListener(type, follow);
    picture.addEventListener('contextmenu', (event) => this.readsPaddles && event.preventDefault());
  }

  private pollGamepads(): void {
    const gamepad = navigator.getGamepads().find((each) => each?.connected);
    const [x = 0, y = 0] = gamepad?.axes ?? [];
    // A stick that is left alone must not fight the mouse.
    const tilt = [x, y].map((axis) => Math.round(axis * 50)).join();
    if (tilt !== this.gamepadTilt) this.push('gamepad stick', [x, y]);
    this.gamepadTilt = tilt;
    this.hold(
      'gamepad',
      GAMEPAD_BUTTONS.reduce((bits, [number, bit]) => bits | (gamepad?.buttons[number]?.pressed ? bit : 0), 0),
    );
    this.isPolling = Boolean(gamepad);
    if (gamepad) requestAnimationFrame(() => this.pollGamepads());
  }
}
