import { plural } from '../../front/wording.ts';
import { button, iconButton } from '../buttons.ts';
import { type Child, empty, fill, h } from '../dom.ts';
import type { Command, Focus, Inspection } from '../machine/messages.ts';
import { openBytes } from '../workbench/opening.ts';
import { ask, attempt } from '../workbench/overlays.ts';
import { Tabs } from '../workbench/tabs.ts';
import { download } from '../workbench/transfer.ts';
import type { Workbench } from '../workbench/workbench.ts';
import { entryList, fieldBar, table } from './parts.ts';
import { Watches } from './watches.ts';

const VIEWS = { Variables: 'variables', Watches: 'watches', Trace: 'trace', Stack: 'stack', Memory: 'memory' } as const;
type Tab = keyof typeof VIEWS | 'Findings' | 'Files';

/** The panels under the editor. It tells the machine what is in view, and shows what the machine says of that. */
export class Inspector {
  readonly tabs: Tabs<Tab>;
  readonly watches: Watches;
  private readonly bodies = {
    Variables: h('div'),
    Trace: h('div'),
    Stack: h('div'),
    Memory: h('div'),
    Files: h('div'),
  };
  private array?: string;
  private address?: string;
  /** A panel that has not changed is left alone, so that it keeps the focus and can be clicked while the machine runs. */
  private shown = '';

  constructor(
    private readonly bench: Workbench,
    private readonly send: (command: Command) => void,
  ) {
    const { bodies } = this;
    this.watches = new Watches(bench.editor, () => this.sendFocus(), bench.pane.goToLine);
    const assign = fieldBar('Change a value, as in K=3', 'Set', (text) => {
      send({ kind: 'assign', text });
      return '';
    });
    const panels = {
      Findings: bench.findings.element,
      Variables: h('div', {}, bodies.Variables, assign),
      Watches: this.watches.element,
      Trace: bodies.Trace,
      Stack: bodies.Stack,
      Memory: h('div', {}, this.addressBar(), bodies.Memory),
      Files: bodies.Files,
    };
    this.tabs = new Tabs<Tab>(panels, () => {
      this.show(undefined);
      this.sendFocus();
    });
  }

  reset(): void {
    this.array = this.address = undefined;
    this.watches.reset();
    this.tabs.show('Findings');
  }

  sendFocus(): void {
    const views: Partial<Record<Tab, Focus['view']>> = VIEWS;
    const { array, address } = this;
    this.send({ kind: 'focus', focus: { ...this.watches.focus, view: views[this.tabs.current], array, address } });
  }

  show(inspection: Inspection | undefined): void {
    const tab = this.tabs.current;
    if (tab === 'Findings') return;
    if (tab === 'Watches') return this.watches.show(inspection?.watches);
    const files = tab === 'Files' && Array.from(this.bench.current.files, ([name, text]) => [name, text.length]);
    const content = JSON.stringify([tab, files || inspection, this.array]);
    if (content === this.shown) return;
    this.shown = content;
    const body = this.bodies[tab];
    fill(body, ...this.content(tab, inspection));
    if (tab === 'Trace') body.scrollTop = body.scrollHeight;
  }

  private content(tab: Tab, inspection: Inspection | undefined): Child[] {
    if (tab === 'Files') return [this.files()];
    if (!inspection) return [empty('Run or step the program to look inside it.')];
    const { entries = [], memory, problem } = inspection;
    if (problem) return [empty(problem)];
    if (tab === 'Variables') return this.variables(inspection);
    if (memory) return [h('div', { class: 'memory-views' }, table(memory.bytes, 'plain'), table(memory.code, 'plain'))];
    if (entries.length > 0) return [entryList(entries, this.bench.pane.goToLine)];
    if (tab === 'Trace') return [empty('Stop or step the program to see the lines that led here.')];
    return [empty('No subroutine, function or loop is open.')];
  }

  private variables({ variables = [], arrays = [], grid }: Inspection): Child[] {
    if (variables.length + arrays.length === 0) return [empty('The program has no variables yet.')];
    const values = variables.map(({ name, text, isChanged }) =>
      h('span', { class: isChanged && 'changed' }, h('b', {}, `${name} = `), text),
    );
    const choices = arrays.map(({ name, text, isChanged }) => {
      const choose = (): void => {
        this.array = this.array === name ? undefined : name;
        this.sendFocus();
      };
      return Object.assign(button(text, choose, isChanged ? 'small changed' : 'small'), {
        ariaPressed: String(name === this.array),
      });
    });
    return [
      h('div', { class: 'values' }, ...values, ...choices),
      grid && table(grid),
      grid?.isCut && empty('This is only the start of the array. Watch an element to see any other.'),
    ];
  }

  private addressBar(): HTMLElement {
    const show = (text: string): string => {
      this.address = text;
      this.sendFocus();
      return text;
    };
    const watch = (): void => {
      const address = bar.querySelector('input')?.value.trim();
      if (!address) return;
      this.watches.add(address.startsWith('$') ? address : `PEEK(${address})`, true);
      this.tabs.show('Watches');
    };
    const bar = fieldBar('An address, such as 826 or $033A', 'Show', show, button('Watch', watch, 'small'));
    return bar;
  }

  private files(): HTMLElement {
    const { bench } = this;
    const row = ([name, text]: [string, string]): HTMLElement => {
      const remove = async (): Promise<void> => {
        if (await ask(`Delete ${name}?`, 'The data file will be gone from this browser.', 'Delete'))
          bench.current.writeFile(name, undefined);
        this.show(undefined);
      };
      const save = (): void =>
        download(name, bench.dialect.charset ? Uint8Array.from(text, (code) => code.charCodeAt(0)) : text);
      return h(
        'li',
        {},
        h('code', { class: 'spacer' }, name),
        h('span', { class: 'faint' }, plural(text.length, 'character')),
        iconButton('download', `Download ${name}`, save),
        iconButton('remove', `Delete ${name}`, () => attempt(remove)),
      );
    };
    const { medium } = bench.work;
    const directory = medium && button('Directory', () => attempt(() => openBytes(bench, medium)), 'small');
    const image = medium && h('li', {}, h('code', { class: 'spacer' }, medium.name), directory);
    if (!image && bench.current.files.size === 0)
      return empty('Data files that the program writes are kept here, with the listing.');
    return h('ul', { class: 'rows dense' }, image, ...Array.from(bench.current.files, row));
  }
}
