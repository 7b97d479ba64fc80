import type { Finding, Fix } from '../../check/index.ts';
import { button } from '../buttons.ts';
import { empty, fill, h } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import { attempt } from './overlays.ts';

interface ReviewEvents {
  /** Says whether the listing has changed. */
  apply(fix: Fix): Promise<boolean>;
  showPicture(): void;
  close(): void;
}

/** For each line that is in doubt, its findings. */
export function doubtfulIn(findings: readonly Finding[]): Finding[][] {
  const groups: Finding[][] = [];
  for (const finding of findings.filter(({ sure }) => !sure)) {
    const last = groups.at(-1);
    if (last?.[0].line === finding.line) last.push(finding);
    else groups.push([finding]);
  }
  return groups;
}

/** Goes through the doubtful lines: accept the likeliest reading, choose another, edit it, or skip. */
export class Review {
  readonly element = h('form', {
    class: 'review',
    'aria-label': 'Review',
    onsubmit: (event: Event) => event.preventDefault(),
  });
  private findings: readonly Finding[] = [];
  /** The last row of each line that has been dealt with, and the listing after it if that changed. */
  private readonly done: { row: number; result?: string }[] = [];

  constructor(
    private readonly editor: Editor,
    private readonly events: ReviewEvents,
  ) {}

  show(findings: readonly Finding[] = this.findings): void {
    this.findings = findings;
    const [next, ...later] = doubtfulIn(findings).filter(([{ row }]) => row > (this.done.at(-1)?.row ?? 0));
    const undo = button('Undo', () => this.undo(), 'small quiet', 'undo');
    undo.disabled = this.done.length === 0;
    const bar = h(
      'div',
      { class: 'panel-bar' },
      h('span', { class: 'spacer faint' }, next && `Line ${next[0].line}, and ${later.length} more`),
      undo,
      button('Printed page', this.events.showPicture, 'small quiet', 'picture'),
      button('Done', this.events.close, 'small'),
    );
    const isBeingEdited = this.editor.view.hasFocus;
    fill(this.element, bar, next ? this.question(next) : empty('That was the last doubtful line.'));
    if (!next || isBeingEdited) return;
    const [first] = next;
    this.editor.reveal(first);
    const field = this.element.querySelector('input');
    field?.setSelectionRange(first.column - 1, first.column - 1);
    if (matchMedia('(pointer: fine)').matches) field?.focus({ preventScroll: true });
  }

  private question(group: readonly Finding[]): HTMLElement {
    const proposing = group.find(({ fix, alternatives }) => fix !== undefined || alternatives?.length);
    const { fix, confidence = 0, alternatives = [], row } = proposing ?? group[0];
    const lastRow = Math.max(...group.map(({ endRow }) => endRow));
    const field = h('input', {
      'aria-label': 'The line as it should be',
      spellcheck: 'false',
      value: fix ?? this.editor.rowText(row),
    });
    const readings = fix === undefined ? alternatives : [{ fix, confidence }, ...alternatives];
    const choices = readings.map((reading) => {
      const onclick = (): void => {
        field.value = reading.fix;
        field.focus();
      };
      const chance = h('span', { class: 'faint' }, `${Math.round(100 * reading.confidence)}%`);
      return h('button', { type: 'button', class: 'quiet reading', onclick }, chance, h('code', {}, reading.fix));
    });
    const accept = async (): Promise<void> => {
      const isChanged = await this.events.apply({ row, fix: field.value });
      this.done.push({ row: isChanged ? row : lastRow, result: isChanged ? this.editor.text : undefined });
      if (!isChanged) this.show();
    };
    const skip = (): void => {
      this.done.push({ row: lastRow });
      this.show();
    };
    const submit = h('button', { class: 'primary', onclick: () => attempt(accept) }, 'Accept');
    const reasons = group.map(({ message }) => h('p', {}, message));
    return h(
      'div',
      { class: 'question' },
      ...reasons,
      h('div', { class: 'field-row' }, field, submit, button('Skip', skip)),
      ...choices,
    );
  }

  /** An edit that the user has made since is not the review's to take back. */
  private undo(): void {
    if (this.done.pop()?.result === this.editor.text) this.editor.undo();
    else this.show();
  }
}
