import type { KeyName } from '../../hardware/keymap.ts';
import { isPressed } from '../buttons.ts';
import { fill, h } from '../dom.ts';
import type { Cap } from './protocol.ts';

/** Makes a button act for as long as it is held, by any number of fingers at once. */
export function holdable(element: HTMLElement, press?: () => void, release?: () => void): HTMLElement {
  element.addEventListener('pointerdown', (event) => {
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    element.classList.add('held');
    press?.();
  });
  element.addEventListener('lostpointercapture', () => {
    element.classList.remove('held');
    release?.();
  });
  // A screen reader only clicks.
  element.addEventListener('click', (event) => {
    event.stopPropagation();
    if (event.detail > 0) return;
    press?.();
    release?.();
  });
  element.addEventListener('contextmenu', (event) => event.preventDefault());
  return element;
}

/** The machine's keyboard, on the screen. A modifier stays down until the next key. */
export class ScreenKeys {
  readonly element = h('div', { class: 'screen-keys', role: 'group', 'aria-label': "The machine's keys" });
  private modifier?: { key: KeyName; cap: HTMLElement };

  constructor(private readonly act: (kind: 'press' | 'release', key: KeyName) => void) {}

  show(rows: readonly (readonly Cap[])[]): void {
    this.modifier = undefined;
    fill(this.element, ...rows.map((caps) => h('div', {}, ...caps.map((cap) => this.capFor(cap)))));
  }

  private capFor({ label, key, width = 1, isModifier }: Cap): HTMLElement {
    const cap = h(
      'button',
      { type: 'button', tabindex: -1, class: label.length > 1 && 'word', 'aria-label': label.trim() || 'space' },
      label,
    );
    cap.style.flexGrow = String(width);
    if (isModifier) return holdable(cap, () => this.latch(isPressed(cap) ? undefined : { key, cap }));
    const release = (): void => {
      this.act('release', key);
      this.latch(undefined);
    };
    return holdable(cap, () => this.act('press', key), release);
  }

  private latch(modifier: ScreenKeys['modifier']): void {
    const show = (isDown: boolean): void => {
      if (!this.modifier) return;
      this.modifier.cap.ariaPressed = String(isDown);
      this.act(isDown ? 'press' : 'release', this.modifier.key);
    };
    show(false);
    this.modifier = modifier;
    show(true);
  }
}
