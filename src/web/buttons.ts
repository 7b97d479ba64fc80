import { h } from './dom.ts';

/** Outlines on a grid of 24 by 24. */
const ICONS = {
  run: 'M7 4.5v15l12-7.5z',
  stop: 'M6.5 6.5h11v11h-11z',
  resume: 'M5 5v14M10 5v14l10-7z',
  restart: 'M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4v5h5',
  step: 'M9 5l7 7-7 7',
  back: 'M15 5l-7 7 7 7',
  reverse: 'M12 6l-6 6 6 6M19 6l-6 6 6 6',
  next: 'M4 14a8 8 0 0 1 15-3M20 5.5V11h-5.5M12 17.5v1',
  finish: 'M12 15V4M7 9l5-5 5 5M12 19v1',
  sound: 'M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM15.5 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12',
  muted: 'M4 9.5v5h3.5l4.5 4v-13l-4.5 4zM16 9.5l5 5M21 9.5l-5 5',
  keyboard: 'M3 6h18v12H3zM7 10h.1M10.3 10h.1M13.6 10h.1M17 10h.1M8 14.5h8',
  joystick: 'M5 16h14v4H5zM12 16V9M12 9a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  expand: 'M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5',
  fast: 'M13 3L5 13.5h6L10 21l9-11h-6z',
  prompt: 'M5 7l5 5-5 5M13 17h6',
  library: 'M3.5 5.5h6l2 2.5h9v11h-17z',
  share: 'M10 14a4 4 0 0 0 5.7 0l3-3A4 4 0 0 0 13 5.3l-1 1M14 10a4 4 0 0 0-5.7 0l-3 3A4 4 0 0 0 11 18.7l1-1',
  download: 'M12 4v11M7 10.5l5 5 5-5M5 20h14',
  more: 'M4 7h16M4 12h16M4 17h16',
  close: 'M6 6l12 12M18 6L6 18',
  remove: 'M5 7h14M10 4h4M7 7l1 13h8l1-13',
  add: 'M12 5v14M5 12h14',
  undo: 'M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3',
  screen: 'M3.5 5h17v12h-17zM9 20.5h6',
  listing: 'M4 6h2M10 6h10M4 12h2M10 12h7M4 18h2M10 18h9',
  inspect: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L20 20',
  picture: 'M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.1',
  flag: 'M7 21V4l11 4.5L7 13',
  mine: 'M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10M12 3v18M3 12h18M6 6l12 12M18 6L6 18',
} as const;

export type Icon = keyof typeof ICONS;

const SVG = 'http://www.w3.org/2000/svg';

export function drawing(path: string, width: number, height: number): SVGElement {
  const picture = document.createElementNS(SVG, 'svg');
  picture.setAttribute('viewBox', `0 0 ${width} ${height}`);
  picture.setAttribute('aria-hidden', 'true');
  picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', path);
  return picture;
}

export function icon(name: Icon): SVGElement {
  const picture = drawing(ICONS[name], 24, 24);
  picture.classList.add('icon', `icon-${name}`);
  return picture;
}

export function button(label: string, onclick?: () => void, look = '', picture?: Icon): HTMLButtonElement {
  return h('button', { type: 'button', class: look, onclick }, picture && icon(picture), h('span', {}, label));
}

export function iconButton(picture: Icon, label: string, onclick?: () => void, shortcut?: string): HTMLButtonElement {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return h('button', { type: 'button', class: 'quiet square', 'aria-label': label, title, onclick }, icon(picture));
}

export function isPressed(toggle: Element): boolean {
  return toggle.ariaPressed === 'true';
}

export function toggleButton(picture: Icon, label: string, changed?: (isOn: boolean) => void): HTMLButtonElement {
  const toggle = iconButton(picture, label, () => {
    toggle.ariaPressed = String(!isPressed(toggle));
    changed?.(isPressed(toggle));
  });
  toggle.ariaPressed = 'false';
  return toggle;
}
