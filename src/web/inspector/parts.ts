import type { Table } from '../../front/table.ts';
import { button } from '../buttons.ts';
import { type Child, h } from '../dom.ts';
import type { Entry } from '../machine/messages.ts';

/** A field at the top of a panel. `use` says what the field should hold afterwards. */
export function fieldBar(
  label: string,
  verb: string,
  use: (text: string) => string,
  ...more: Child[]
): HTMLFormElement {
  const field = h('input', {
    'aria-label': label,
    placeholder: label,
    spellcheck: 'false',
    autocomplete: 'off',
    required: true,
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    field.value = use(field.value.trim());
  };
  return h('form', { class: 'panel-bar', onsubmit }, field, h('button', { class: 'small' }, verb), ...more);
}

export function table({ columns, rows }: Table, look = ''): HTMLElement {
  const heading =
    columns.length > 0 && h('tr', {}, h('th'), ...columns.map((column) => h('th', { scope: 'col' }, column)));
  const body = rows.map(({ label, cells }) => {
    const data = cells.map(({ text, isChanged }) =>
      h('td', { class: isChanged ? 'changed' : /^(?:0+|"")$/.test(text) && 'blank' }, text),
    );
    return h('tr', {}, h('th', { scope: 'row' }, label), ...data);
  });
  return h('table', { class: `grid ${look}` }, heading, ...body);
}

export function lineButton(line: number, goTo: (line: number) => void): HTMLElement {
  const place = button(String(line), () => goTo(line), 'quiet small place');
  place.ariaLabel = `Go to line ${line}`;
  return place;
}

export function entryList(entries: readonly Entry[], goTo: (line: number) => void): HTMLElement {
  const row = ({ line, text, detail }: Entry): HTMLElement =>
    h(
      'li',
      {},
      line !== undefined && lineButton(line, goTo),
      h('code', { class: 'spacer' }, text),
      detail && h('code', { class: 'changed' }, detail),
    );
  return h('ul', { class: 'rows dense' }, ...entries.map(row));
}
