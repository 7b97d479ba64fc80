export type Child = Node | string | false | undefined;

type Listeners = { [Name in keyof HTMLElementEventMap as `on${Name}`]?: (event: HTMLElementEventMap[Name]) => void };
export type Attributes = Listeners | Record<string, string | number | boolean | undefined>;

/** Makes an element. A string child is always text, so nothing from a listing can become markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), value as EventListener);
    else if (name.startsWith('aria-') && value !== undefined) element.setAttribute(name, String(value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  fill(element, ...children);
  return element;
}

/** What a panel says in place of its content. */
export function empty(text: string): HTMLElement {
  return h('p', { class: 'empty' }, text);
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Leaves an unchanged text alone, so that it keeps its selection and is not read aloud again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Whether keys that are pressed here belong to a field, a menu or a dialog. */
export function takesKeys(target: EventTarget | null): boolean {
  const owners = 'input, textarea, select, dialog, [popover], [contenteditable=true]';
  return target instanceof Element && target.closest(owners) !== null;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
