import type { Dialect } from '../../machines/index.ts';
import { button, iconButton, toggleButton } from '../buttons.ts';
import { fill, h, setText } from '../dom.ts';
import { Editor } from '../editor/editor.ts';
import { jobs } from '../jobs/queue.ts';
import { attempt, notify, withMenu } from './overlays.ts';
import { tools } from './tools.ts';
import type { Workbench } from './workbench.ts';

/** The editor, with the listing's name and the palette of keys above it, and how things stand below. */
export class ListingPane {
  readonly element: HTMLElement;
  readonly editor: Editor;
  private readonly name = h('input', { class: 'work-name', 'aria-label': 'Name', maxlength: 100, spellcheck: 'false' });
  private readonly palette = h('div', { class: 'palette', role: 'group', 'aria-label': 'Key names', hidden: true });
  private readonly paletteToggle = toggleButton('keyboard', 'Key names', (isOn) => this.showPalette(isOn));
  private readonly machine = h('span', { class: 'spacer' });
  private readonly jumper = h('span');
  private readonly stored = h('span');
  private dialect?: Dialect;

  constructor(bench: Workbench) {
    this.editor = new Editor({
      edited: () => bench.change({ text: this.editor.text }),
      breakpointsChanged: () => bench.stage.inspector.watches.update(),
      jump: this.goToLine,
      moved: (line) =>
        fill(this.jumper, line !== undefined && button(`Go to line ${line}`, () => this.goToLine(line), 'quiet small')),
    });
    this.name.onchange = () => bench.change({ name: this.name.value.trim() || 'untitled' });
    const picture = iconButton('picture', 'Printed page', () => bench.page.toggle());
    const menu = withMenu(button('Tools', undefined, 'quiet'), () => tools(bench));
    this.element = h(
      'section',
      { class: 'listing', 'aria-label': 'Editor' },
      h('div', { class: 'pane-bar' }, this.name, this.paletteToggle, picture, menu),
      this.palette,
      this.editor.view.dom,
      h('div', { class: 'listing-foot' }, this.machine, this.jumper, this.stored),
    );
  }

  readonly goToLine = (line: number): Promise<void> =>
    attempt(async () => {
      const row = await jobs.run('rowOfLine', this.editor.text, line);
      if (row === undefined) return notify('edit', `There is no line ${line}.`);
      this.editor.reveal({ row, column: 1 });
      this.editor.view.focus();
    });

  showName(name: string): void {
    this.name.value = name;
    document.title = `${name} · basic`;
  }

  showMachine(dialect: Dialect, why: string): void {
    this.editor.setDialect(dialect);
    this.machine.title = `${dialect.title}: ${why}`;
    setText(this.machine, this.machine.title);
    if (dialect === this.dialect) return;
    this.dialect = dialect;
    this.paletteToggle.hidden = !dialect.reference?.().keys?.length;
    this.showPalette(!this.palette.hidden && !this.paletteToggle.hidden);
  }

  showStored(text: string, isProblem = false): void {
    setText(this.stored, text);
    this.stored.classList.toggle('error', isProblem);
  }

  private showPalette(isShown: boolean): void {
    const keys = (isShown && this.dialect?.reference?.().keys) || [];
    const cap = ([spelling, title]: readonly [string, string]): HTMLElement =>
      h('button', { type: 'button', class: 'small', title, onclick: () => this.editor.insert(spelling) }, spelling);
    fill(this.palette, ...keys.map(cap));
    this.palette.hidden = !isShown;
    this.paletteToggle.ariaPressed = String(isShown);
  }
}
