import { capitalised } from '../../front/wording.ts';
import { button, type Icon, iconButton } from '../buttons.ts';
import { type Child, fill, h, messageOf } from '../dom.ts';

export type Action = readonly [label: string, act: () => unknown];

const NOTICE_MS = 6000;

export const notices = h('div', { class: 'notices' });

export function dismiss(topic: string): void {
  notices.querySelector(`[data-topic=${topic}]`)?.remove();
}

function post(topic: string, role: string, text: string, actions: readonly Action[]): HTMLElement {
  dismiss(topic);
  const choices = actions.map(([label, act]) => {
    const choose = (): void => {
      notice.remove();
      attempt(act);
    };
    return button(label, choose, 'small');
  });
  const close = iconButton('close', 'Dismiss', () => notice.remove());
  const notice = h('div', { class: 'notice', role, 'data-topic': topic }, h('p', {}, text), ...choices, close);
  return notices.appendChild(notice);
}

/** Takes the place of the last notice on its topic. One that offers nothing to do goes away by itself. */
export function notify(topic: string, text: string, ...actions: Action[]): void {
  const notice = post(topic, 'status', text, actions);
  if (actions.length === 0) setTimeout(() => notice.remove(), NOTICE_MS);
}

export function warn(topic: string, text: string, ...actions: Action[]): void {
  post(topic, 'alert', text, actions);
}

/** Does what the user asked for, and says so if it fails. */
export async function attempt(act: () => unknown): Promise<void> {
  try {
    await act();
  } catch (error) {
    const message = messageOf(error);
    closeDialogs();
    warn('failure', /^\S+:/.test(message) ? message : capitalised(message));
  }
}

export function openDialog(title: string, look: string, ...content: Child[]): HTMLDialogElement {
  const dialog = h('dialog', { class: look, 'aria-label': title, onclose: () => dialog.remove() });
  const close = iconButton('close', 'Close', () => dialog.close());
  const heading = h('header', {}, h('h2', {}, title), close);
  fill(dialog, heading, h('div', { class: 'dialog-body' }, ...content));
  dialog.addEventListener('mousedown', ({ target }) => target === dialog && dialog.close());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}

/** For a choice that ends its dialog. That closes first, since it gives the focus back to where it was. */
export function choosing(act: () => unknown): () => void {
  return () => {
    closeDialogs();
    attempt(act);
  };
}

export function choiceButton(label: string, act: () => unknown, look?: string, picture?: Icon): HTMLElement {
  return button(label, choosing(act), look, picture);
}

/** Whether the user agrees. */
export function ask(title: string, question: string, agreement: string): Promise<boolean> {
  const agree = button(agreement, () => dialog.close('yes'), 'primary');
  const cancel = button('Cancel', () => dialog.close());
  const dialog = openDialog(title, '', h('p', {}, question), h('footer', {}, cancel, agree));
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue === 'yes')));
}

/** Makes a button open a menu, whose items are asked for each time. */
export function withMenu(opener: HTMLButtonElement, items: () => (Action | false | undefined)[]): HTMLElement {
  const menu = h('div', { class: 'menu', role: 'menu', popover: 'auto' });
  const item = ([label, act]: Action): HTMLElement => {
    const onclick = (): void => {
      menu.hidePopover();
      attempt(act);
    };
    return h('button', { type: 'button', role: 'menuitem', class: 'quiet', onclick }, label);
  };
  menu.addEventListener('beforetoggle', ({ newState }) => {
    if (newState !== 'open') return;
    fill(menu, ...items().map((action) => action && item(action)));
    menu.firstElementChild?.setAttribute('autofocus', '');
    const { bottom, right } = opener.getBoundingClientRect();
    Object.assign(menu.style, { top: `${bottom + 4}px`, right: `${Math.max(8, innerWidth - right)}px` });
  });
  menu.addEventListener('keydown', (event) => {
    const focused = document.activeElement;
    const next =
      event.key === 'ArrowDown'
        ? (focused?.nextElementSibling ?? menu.firstElementChild)
        : event.key === 'ArrowUp' && (focused?.previousElementSibling ?? menu.lastElementChild);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  });
  opener.popoverTargetElement = menu;
  opener.ariaHasPopup = 'menu';
  return h('span', { class: 'with-menu' }, opener, menu);
}
