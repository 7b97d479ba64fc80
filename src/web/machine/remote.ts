import { EngineWorker } from '../scripts.ts';
import { type Command, type Report, switchedOff } from './messages.ts';

/** A machine answers within a slice. One that takes this long is stuck, and is switched off. */
const TIMEOUT_MS = { running: 3000, loading: 500 } as const;

/** The machine in its worker, where nothing that it does can hold up the page. */
export class RemoteMachine {
  private worker?: EngineWorker<Report>;
  private watchdog = 0;
  private isLoading = false;

  constructor(
    private readonly script: () => Promise<string>,
    private readonly receive: (report: Report) => void,
  ) {}

  get isOn(): boolean {
    return this.worker !== undefined;
  }

  send(command: Command): void {
    if (command.kind === 'load') this.switchOn();
    this.worker?.post(command);
    if (command.kind !== 'stop' || !this.worker) return;
    this.watchdog ||= window.setTimeout(() => this.giveUp(), TIMEOUT_MS[this.isLoading ? 'loading' : 'running']);
  }

  switchOff(): void {
    this.worker?.end();
    this.worker = undefined;
    this.answered();
  }

  private switchOn(): void {
    this.switchOff();
    this.isLoading = true;
    const receive = (report: Report): void => {
      if (report.kind === 'state') this.answered();
      this.receive(report);
    };
    this.worker = new EngineWorker('machine', this.script(), receive, (cause) => this.giveUp(cause));
  }

  private answered(): void {
    clearTimeout(this.watchdog);
    this.watchdog = 0;
    this.isLoading = false;
  }

  private giveUp(cause?: string): void {
    this.switchOff();
    this.receive(switchedOff(cause));
  }
}
