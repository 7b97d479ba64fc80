import type { Fix } from '../../check/index.ts';
import { button } from '../buttons.ts';
import { fill, h } from '../dom.ts';
import { Inspector } from '../inspector/inspector.ts';
import { jobs } from '../jobs/queue.ts';
import type { Command, Move, Report, State } from '../machine/messages.ts';
import { RemoteMachine } from '../machine/remote.ts';
import { Player } from '../player/player.ts';
import { loadPart } from '../scripts.ts';
import { showView } from './chrome.ts';
import { openDraft } from './opening.ts';
import { attempt, notify } from './overlays.ts';
import { Transport } from './transport.ts';
import { Welcome } from './welcome.ts';
import type { Workbench } from './workbench.ts';

const LOADING: State = { kind: 'state', phase: 'running', summary: 'Loading', position: 0, furthest: 0 };

/** The machine, with all that drives it and looks into it. */
export class Stage {
  readonly element: HTMLElement;
  readonly inspector: Inspector;
  private readonly machine = new RemoteMachine(
    () => loadPart('engine'),
    (report) => this.receive(report),
  );
  readonly send = (command: Command): void => this.machine.send(command);
  private readonly player = new Player(this.send);
  private readonly verdict = h('div', { class: 'verdict', role: 'alert', hidden: true });
  private readonly transport = new Transport(this, this.player.controls);
  private readonly welcome: Welcome;
  private state?: State;

  constructor(private readonly bench: Workbench) {
    this.inspector = new Inspector(bench, this.send);
    this.welcome = new Welcome(bench);
    this.element = h(
      'main',
      { class: 'stage' },
      this.player.element,
      this.welcome.element,
      this.verdict,
      this.transport.element,
    );
  }

  get seed(): number | undefined {
    return this.state?.seed;
  }

  get isAtPrompt(): boolean {
    return this.state?.isPrompt === true && this.state.phase === 'running';
  }

  /** For another listing. */
  reset(): void {
    this.machine.switchOff();
    this.inspector.reset();
    this.welcome.show();
    this.show(undefined);
  }

  workChanged(isOtherMachine: boolean): void {
    if (!this.state) this.welcome.show();
    else if (isOtherMachine) this.start(this.state.isPrompt);
    else this.showTransport();
  }

  /** Begins a new run, or a session at the prompt. */
  start(isPrompt = false, move: Move = 'run'): void {
    const { work, current, editor } = this.bench;
    const { text, dialect, seed, medium } = work;
    this.send({ kind: 'load', text, dialect, seed, medium, files: current.files, isPrompt });
    this.transport.sendSpeed();
    this.inspector.sendFocus();
    editor.markAsRunning();
    this.welcome.element.hidden = true;
    this.show(LOADING);
    this.move(move);
  }

  move(move: Move): void {
    if (!this.machine.isOn) return this.start(false, move);
    this.send({ kind: 'move', move });
    if (move === 'run') {
      showView('screen');
      this.player.focus();
    } else if (this.inspector.tabs.current === 'Findings') this.inspector.tabs.show('Variables');
  }

  private receive(report: Report): void {
    if (report.kind === 'state') this.show(report);
    else if (report.kind === 'file') this.bench.current.writeFile(report.name, report.text);
    else if (report.kind === 'note') notify('machine', report.text);
    else if (report.kind === 'listing') this.takeListing(report.text, report.isAnother);
    else this.player.receive(report);
  }

  private takeListing(text: string, isAnother: boolean): void {
    const { editor } = this.bench;
    const take = (): void => {
      editor.replace(text);
      editor.markAsRunning();
    };
    const keep = (): unknown =>
      openDraft(this.bench, { name: 'untitled', text, dialect: this.bench.dialect.name }, 'wait');
    if (isAnother)
      notify('edit', 'The machine now holds another program, and the editor keeps yours.', [
        "Open the machine's",
        keep,
      ]);
    else if (!editor.isEditedSinceRun) take();
    else notify('edit', 'The listing has changed both at the prompt and in the editor.', ["Take the prompt's", take]);
  }

  private show(state: State | undefined): void {
    const last = this.state;
    this.state = state;
    this.showTransport();
    this.inspector.show(state?.inspection);
    const differs = (key: keyof State): boolean => JSON.stringify(state?.[key]) !== JSON.stringify(last?.[key]);
    if (differs('range') || differs('phase')) this.bench.editor.light(state?.range, state?.phase === 'failed');
    // A step that has come to an INPUT needs the keyboard.
    if (state?.isWaiting && state.range && this.transport.element.contains(document.activeElement)) this.player.focus();
    if (!differs('explanation')) return;
    const fix = state?.fix;
    const [cause, ...more] = state?.explanation ?? [];
    fill(
      this.verdict,
      h('b', {}, cause),
      ...more.map((sentence) => h('p', {}, sentence)),
      fix && button('Fix and run again', () => attempt(() => this.mend(fix)), 'small'),
    );
    this.verdict.hidden = cause === undefined;
  }

  private async mend(fix: Fix): Promise<void> {
    const { editor } = this.bench;
    const mended = await jobs.run('applyFixes', editor.text, [fix]);
    if (editor.isEditedSinceRun) throw new Error('The listing has been edited since this run. Run it again first.');
    editor.replace(mended);
    this.start();
  }

  private showTransport(): void {
    const { editor, dialect } = this.bench;
    const remark = this.state && editor.isEditedSinceRun ? '. Run again for your edits' : '';
    this.transport.show(this.state, dialect.screen !== undefined, remark);
  }
}
