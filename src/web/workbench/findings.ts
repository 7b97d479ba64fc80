import { type Finding, type Fix, sureFixes } from '../../check/index.ts';
import { capitalised, plural } from '../../front/wording.ts';
import { button } from '../buttons.ts';
import { empty, fill, h, messageOf } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import type { Examination } from '../jobs/jobs.ts';
import { JobQueue, jobs } from '../jobs/queue.ts';
import type { Source } from '../program.ts';
import { attempt, notify } from './overlays.ts';
import { doubtfulIn, Review } from './review.ts';
import type { Workbench } from './workbench.ts';

type Checked = Examination & { readonly text: string };

const TYPING_PAUSE_MS = 250;
/** A check that has taken this long is given up for a newer text. A shorter one is quicker to wait for. */
const SLOW_MS = 1000;

/** Checks the listing as it changes, lists what is found, and applies fixes. */
export class Findings {
  readonly element = h('div', { class: 'findings' });
  private readonly queue = new JobQueue();
  private latest?: Checked;
  private review?: Review;
  private timer = 0;
  private turn = 0;
  private startedAt = 0;
  private readonly editor: Editor;

  constructor(private readonly bench: Workbench) {
    this.editor = bench.editor;
  }

  /** For another listing. */
  reset(): void {
    this.latest = this.review = undefined;
    this.bench.stage.inspector.tabs.setCount('Findings', 0);
    fill(this.element, empty('Checking…'));
  }

  /** For a listing that needs no check. */
  rest(): void {
    this.turn++;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.show({ text: '', findings: [], count: 0, notes: [] }));
  }

  checkSoon(source: Source): void {
    const turn = ++this.turn;
    this.element.ariaBusy = 'true';
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.check(source, turn), this.latest ? TYPING_PAUSE_MS : 0);
  }

  private async check(source: Source, turn: number): Promise<void> {
    if (this.queue.isBusy && Date.now() - this.startedAt > SLOW_MS) this.queue.abandon();
    if (!this.queue.isBusy) this.startedAt = Date.now();
    // The quick check underlines at once. If it finds anything, the full one follows with better fixes.
    for (const isQuick of [true, false]) {
      const outcome = await this.queue.run('examine', source, isQuick).catch(messageOf);
      if (turn !== this.turn) return;
      const isRefused = typeof outcome === 'string';
      const found = { text: source.text, ...(isRefused ? { findings: [], count: 1, notes: [] } : outcome) };
      if (isQuick || JSON.stringify(found.findings) !== JSON.stringify(this.latest?.findings)) this.show(found);
      if (isRefused)
        fill(this.element, h('p', { class: 'empty error' }, `This cannot be read as a listing: ${outcome}.`));
      if (found.findings.length === 0) return;
    }
  }

  private show(latest: Checked): void {
    this.latest = latest;
    this.element.ariaBusy = 'false';
    this.editor.underline(latest.findings, ({ row, fix = '' }) => attempt(() => this.apply([{ row, fix }])));
    this.bench.stage.inspector.tabs.setCount('Findings', latest.count);
    this.render();
  }

  /** Says whether the listing has changed. */
  private async apply(fixes: readonly Fix[]): Promise<boolean> {
    const checked = this.latest?.text ?? '';
    const mended = await jobs.run('applyFixes', checked, fixes);
    if (checked !== this.editor.text)
      throw new Error('The listing has changed since it was checked. Try again in a moment.');
    this.editor.replace(mended);
    return mended !== checked;
  }

  private async applySure(fixes: readonly Fix[], lines: number): Promise<void> {
    await this.apply(fixes);
    const mended = this.editor.text;
    notify('edit', `Mended ${plural(lines, 'line')}.`, [
      'Undo',
      () => this.editor.text === mended && this.editor.undo(),
    ]);
  }

  private startReview(): void {
    const close = (): void => {
      this.review = undefined;
      this.render();
    };
    const showPicture = (): void => this.bench.page.toggle(true);
    this.review = new Review(this.editor, { showPicture, apply: (fix) => this.apply([fix]), close });
    this.render();
  }

  private render(): void {
    if (!this.latest) return;
    const { findings, count, notes, text } = this.latest;
    if (this.review) {
      if (!this.review.element.isConnected) fill(this.element, this.review.element);
      return this.review.show(findings);
    }
    const sure = sureFixes(findings);
    const sureLines = new Set(findings.filter((finding) => finding.sure).map(({ line }) => line)).size;
    const doubtful = doubtfulIn(findings).length;
    const part = count > findings.length ? `The first ${findings.length} of ` : '';
    const summary = h(
      'div',
      { class: 'panel-bar' },
      h('span', { class: 'spacer faint' }, part + plural(count, 'finding')),
      sure.length > 0 &&
        button(`Fix ${plural(sureLines, 'sure line')}`, () => attempt(() => this.applySure(sure, sureLines)), 'small'),
      doubtful > 0 && button(`Review ${plural(doubtful, 'doubtful line')}`, () => this.startReview(), 'small'),
    );
    const clean = text.trim() ? 'No faults found.' : 'Faults will be listed here as you type.';
    const rows = [
      ...findings.map((finding) => this.row(finding)),
      ...notes.map((note) => h('li', { class: 'faint' }, note)),
    ];
    fill(this.element, count > 0 ? summary : empty(clean), h('ul', { class: 'rows' }, ...rows));
  }

  private row(finding: Finding): HTMLElement {
    const { row, line, severity, message, help, fix } = finding;
    const reveal = (): void => this.editor.reveal(finding);
    const place = button(String(line), reveal, `quiet small place ${severity}`);
    place.ariaLabel = `Go to the ${severity} in line ${line}`;
    const advice = fix === undefined ? help && h('p', { class: 'faint' }, capitalised(help)) : h('code', {}, fix);
    const words = h('div', { class: 'spacer', onclick: reveal }, h('p', {}, message), advice);
    const mend = fix !== undefined && button('Fix', () => attempt(() => this.apply([{ row, fix }])), 'small');
    return h('li', {}, place, words, mend);
  }
}
