import { DEFAULT_DIALECT, DIALECTS, type Dialect } from '../../machines/index.ts';
import { jobs } from '../jobs/queue.ts';
import { detect } from '../program.ts';
import { Database, type Work } from '../store/database.ts';
import { type Draft, newWork, OpenWork } from '../store/open-work.ts';
import { isBundled } from './bundled.ts';
import { machineChooser, showView, topBar, viewBar } from './chrome.ts';
import { Findings } from './findings.ts';
import { ListingPane } from './listing-pane.ts';
import { rememberOpen } from './opening.ts';
import { ask, dismiss, notices, warn } from './overlays.ts';
import { PrintedPage } from './printed-page.ts';
import { downloads } from './sharing.ts';
import { Stage } from './stage.ts';

const TYPING_PAUSE_MS = 300;

/** Holds the open listing, and keeps the editor, the checker, the machine and the store in step with it. */
export class Workbench {
  readonly database = new Database();
  /** The open listing, with its data files. */
  current = this.track(newWork({ name: '', text: '' }), new Map());
  readonly pane = new ListingPane(this);
  readonly editor = this.pane.editor;
  readonly findings = new Findings(this);
  readonly stage = new Stage(this);
  readonly page = new PrintedPage((picture) => this.storePicture(picture));
  private readonly chooser = machineChooser(this);
  private detected: { dialect: string; reason?: string } = { dialect: DEFAULT_DIALECT.name };
  private storeProblem?: string;
  private timer = 0;

  constructor() {
    const { stage, pane, page } = this;
    document.body.append(
      topBar(this, this.chooser),
      stage.element,
      pane.element,
      page.element,
      stage.inspector.tabs.element,
      viewBar,
      notices,
    );
    addEventListener('beforeunload', (event) => {
      if (this.current.isAtRisk) event.preventDefault();
      this.current.save();
    });
    document.addEventListener('visibilitychange', () => this.current.save());
  }

  get work(): Work {
    return this.current.work;
  }

  /** The one that was chosen, or else the one that the listing shows. */
  get dialect(): Dialect {
    return DIALECTS[this.work.dialect ?? this.detected.dialect] ?? DEFAULT_DIALECT;
  }

  /** Says whether it was opened. The user may rather keep work that could not be stored. */
  async open(work: Work, then: 'run' | 'wait'): Promise<boolean> {
    const files = await this.database.files(work.id).catch(() => new Map());
    await this.current.save();
    const question = `${this.work.name} could not be stored, because ${this.storeProblem}. Opening another listing loses your changes to it.`;
    if (this.current.isAtRisk && !(await ask('Lose your changes?', question, 'Open anyway'))) return false;
    for (const topic of ['opened', 'edit', 'failure', 'machine']) dismiss(topic);
    this.current = this.track(work, files);
    rememberOpen(work);
    this.editor.load(work.text);
    this.findings.reset();
    this.pane.showStored('');
    this.stage.reset();
    this.refresh(0);
    showView(work.text === '' ? 'listing' : 'screen');
    if (then === 'run') this.run();
    else if (work.text === '') this.editor.view.focus();
    this.page.toggle(false);
    await this.page.show(await this.database.picture(work.id).catch(() => undefined));
    return true;
  }

  change(changes: Partial<Draft>): void {
    this.current.change(changes);
    this.refresh(TYPING_PAUSE_MS);
    this.stage.workChanged('dialect' in changes);
  }

  run(): void {
    this.page.toggle(false);
    this.stage.start();
  }

  takePicture(picture: Blob): Promise<void> {
    showView('listing');
    return this.page.take(picture);
  }

  private async storePicture(picture: Blob | undefined): Promise<void> {
    this.current.change();
    await this.current.save();
    await this.database
      .savePicture(this.work.id, picture)
      .catch(() => warn('store', 'The picture could not be stored, so it lasts only for this visit.'));
  }

  private refresh(delay: number): void {
    const { work } = this;
    this.pane.showName(work.name);
    this.showMachine();
    // A bundled program is sound as it is shipped, so the first view need not load the checker.
    if (isBundled(work.text) && !work.dialect) this.findings.rest();
    else this.findings.checkSoon({ text: work.text, dialect: work.dialect });
    clearTimeout(this.timer);
    if (work.dialect) return;
    this.timer = window.setTimeout(async () => {
      const detected = isBundled(work.text)
        ? detect(work.text)
        : await jobs.run('detect', work.text).catch(() => this.detected);
      if (work.text !== this.work.text) return;
      this.detected = detected;
      this.showMachine();
    }, delay);
  }

  private showMachine(): void {
    const why = this.work.dialect
      ? 'as chosen'
      : (this.detected.reason ?? 'nothing in the listing shows another machine');
    this.chooser.value = this.dialect.name;
    // The editor may be in the middle of an update, in which it takes no other.
    queueMicrotask(() => this.pane.showMachine(this.dialect, why));
  }

  private track(work: Work, files: Map<string, string>): OpenWork {
    return new OpenWork(work, files, this.database, {
      stored: (problem) => {
        this.pane.showStored(problem ? 'Not saved' : 'Saved', problem !== undefined);
        if (problem && problem !== this.storeProblem) {
          warn('store', `Your work is not being saved: ${problem}.`, ['Download it', () => downloads(this)[0]?.[1]()]);
        } else if (!problem && this.storeProblem) dismiss('store');
        this.storeProblem = problem;
      },
      forked: () => {
        rememberOpen(this.work);
        this.pane.showName(this.work.name);
        warn(
          'fork',
          `Another tab has changed this listing. Both versions are kept, and this one is now ${this.work.name}.`,
        );
      },
    });
  }
}
