import { withCommas } from '../../front/wording.ts';
import { button, type Icon, icon, iconButton, isPressed, toggleButton } from '../buttons.ts';
import { fill, h, setText } from '../dom.ts';
import type { Move, State } from '../machine/messages.ts';
import type { Stage } from './stage.ts';

const STEPS: readonly (readonly [Move & Icon, label: string, shortcut?: string])[] = [
  ['reverse', 'Run backwards'],
  ['back', 'Step back', 'Shift+F10'],
  ['step', 'Step', 'F11'],
  ['next', 'Next line', 'F10'],
  ['finish', 'Finish the subroutine', 'Shift+F11'],
];

/** The buttons that run and step, and the slider that scrubs through the run. */
export class Transport {
  readonly element: HTMLElement;
  private readonly run = button('Run', () => this.stage.start(false), 'primary', 'run');
  private readonly halt = button(
    'Stop',
    () => (this.state?.phase === 'running' ? this.stage.send({ kind: 'stop' }) : this.stage.move('run')),
    'halt wordy',
    'stop',
  );
  private readonly steps = STEPS.map(([move, label, shortcut]) =>
    iconButton(move, label, () => this.stage.move(move), shortcut),
  );
  private readonly shortcuts = new Map([
    ['Ctrl+Enter', this.run],
    ['Ctrl+.', this.halt],
    ...STEPS.map(([, , shortcut], at) => [shortcut, this.steps[at]] as const),
  ]);
  private readonly fast = toggleButton('fast', 'Full speed', () => this.sendSpeed());
  private readonly status = h('span', { class: 'status', role: 'status' });
  private readonly slider = h('input', { type: 'range', min: 0, 'aria-label': 'Position in the run' });
  private state?: State;
  /** Where the user has put the slider, until the machine is there. */
  private sought?: number;

  constructor(
    private readonly stage: Stage,
    playerControls: HTMLElement,
  ) {
    const prompt = button('Prompt', () => stage.start(true), 'quiet wordy', 'prompt');
    prompt.title = "Type at the machine's own prompt";
    this.run.title = 'Run from the start (Ctrl+Enter)';
    this.fast.onmousedown = (event) => event.preventDefault();
    this.slider.oninput = () => {
      this.sought = this.slider.valueAsNumber;
      stage.send({ kind: 'seek', position: this.sought });
    };
    this.element = h(
      'div',
      { class: 'transport' },
      h(
        'div',
        {},
        this.run,
        this.halt,
        h('span', { class: 'moves' }, ...this.steps),
        h('span', { class: 'spacer' }),
        prompt,
      ),
      h('div', {}, this.status, this.slider, this.fast, playerControls),
    );
    addEventListener('keydown', (event) => this.pressKey(event), { capture: true });
  }

  sendSpeed(): void {
    this.stage.send({ kind: 'speed', isOriginal: !isPressed(this.fast) });
  }

  show(state: State | undefined, hasScreen: boolean, remark = ''): void {
    const { phase, position = 0, furthest = 0, summary = 'Ready' } = state ?? {};
    const isPaused = phase === 'paused';
    if (isPaused !== (this.state?.phase === 'paused'))
      fill(this.halt, icon(isPaused ? 'resume' : 'stop'), h('span', {}, isPaused ? 'Continue' : 'Stop'));
    this.state = state;
    const isOver = phase === 'ended' || phase === 'failed';
    this.halt.disabled = isOver || !state;
    for (const [at, [move]] of STEPS.entries())
      this.steps[at].disabled =
        move === 'back' || move === 'reverse' ? position === 0 : (isOver && furthest > 0) || state?.isPrompt === true;
    this.fast.hidden = !hasScreen;
    this.status.dataset.phase = phase;
    this.status.title = summary + remark;
    setText(this.status, this.status.title);
    if (position === this.sought || !this.slider.matches(':focus')) this.sought = undefined;
    Object.assign(this.slider, { max: furthest, value: this.sought ?? position, disabled: furthest === 0 });
    this.slider.title = `Statement ${withCommas(position)} of ${withCommas(furthest)}`;
  }

  private pressKey(event: KeyboardEvent): void {
    const name = `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.shiftKey ? 'Shift+' : ''}${event.key}`;
    const pressed = this.shortcuts.get(name);
    if (!pressed || document.querySelector('dialog')) return;
    event.preventDefault();
    event.stopPropagation();
    pressed.click();
  }
}
