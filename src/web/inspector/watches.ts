import { iconButton } from '../buttons.ts';
import { empty, fill, h, setText } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import { breakpointLines, toggleBreakpoint } from '../editor/marks.ts';
import type { Focus, Inspection } from '../machine/messages.ts';
import { fieldBar, lineButton } from './parts.ts';

interface Watch {
  readonly text: string;
  stops: boolean;
  readonly value: HTMLElement;
}

/** Expressions whose values are shown, which may stop the run when they change, and the breakpoints' conditions. */
export class Watches {
  readonly element: HTMLElement;
  private watches: Watch[] = [];
  private readonly conditions = new Map<number, string>();
  private readonly list = h('div');

  constructor(
    private readonly editor: Editor,
    private readonly changed: () => void,
    private readonly goTo: (line: number) => void,
  ) {
    const adder = fieldBar('An expression, such as A(K,J)', 'Watch', (text) => this.add(text, false));
    this.element = h('div', {}, adder, this.list);
  }

  get focus(): Pick<Focus, 'breakpoints' | 'watches'> {
    return {
      breakpoints: breakpointLines(this.editor.view.state).map(({ number }) => ({
        line: number,
        condition: this.conditions.get(number) ?? '',
      })),
      watches: this.watches.map(({ text, stops }) => ({ text, stops })),
    };
  }

  reset(): void {
    this.watches = [];
    this.conditions.clear();
    this.update();
  }

  add(text: string, stops: boolean): string {
    this.watches.push({ text, stops, value: h('code') });
    this.update();
    return '';
  }

  show(values: Inspection['watches']): void {
    for (const [at, { value }] of this.watches.entries()) {
      setText(value, values?.[at]?.text ?? '');
      value.className = values?.[at]?.isProblem ? 'faint' : values?.[at]?.isChanged ? 'changed' : '';
    }
  }

  update(): void {
    const rows = [
      ...this.watches.map((watch) => this.watchRow(watch)),
      ...breakpointLines(this.editor.view.state).map((line) => this.breakpointRow(line)),
    ];
    fill(
      this.list,
      rows.length > 0
        ? h('ul', { class: 'rows dense' }, ...rows)
        : empty('Watch an expression, or click beside a line to set a breakpoint.'),
    );
    this.changed();
  }

  private watchRow(watch: Watch): HTMLElement {
    const stops = h('input', { type: 'checkbox', checked: watch.stops });
    stops.onchange = () => {
      watch.stops = stops.checked;
      this.changed();
    };
    const remove = iconButton('close', `Remove the watch on ${watch.text}`, () => {
      this.watches = this.watches.filter((other) => other !== watch);
      this.update();
    });
    return h(
      'li',
      {},
      h('code', { class: 'faint' }, watch.text),
      watch.value,
      h('span', { class: 'spacer' }),
      h('label', {}, stops, 'Stop on change'),
      remove,
    );
  }

  private breakpointRow({ number, from }: { number: number; from: number }): HTMLElement {
    const condition = h('input', {
      'aria-label': `Condition for line ${number}`,
      placeholder: 'always',
      spellcheck: 'false',
      value: this.conditions.get(number),
    });
    condition.onchange = () => {
      this.conditions.set(number, condition.value.trim());
      this.changed();
    };
    const remove = iconButton('close', `Remove the breakpoint in line ${number}`, () =>
      toggleBreakpoint(this.editor.view, from),
    );
    return h('li', {}, lineButton(number, this.goTo), h('span', { class: 'faint' }, 'Break if'), condition, remove);
  }
}
