import { EngineWorker, loadPart } from '../scripts.ts';
import type { JOBS } from './jobs.ts';

type Jobs = typeof JOBS;

type Answer = { readonly result: never; readonly problem?: string };

interface Waiting {
  resolve(result: never): void;
  reject(error: Error): void;
}

/** Runs jobs in a worker, one after another. */
export class JobQueue {
  private worker?: EngineWorker<Answer>;
  private waiting: Waiting[] = [];

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  run<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
    this.worker ??= new EngineWorker('jobs', loadPart('engine'), this.receive, this.fail);
    this.worker.post([job, ...args]);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** Ends the jobs at once. Their promises are never settled. */
  abandon(): void {
    this.worker?.end();
    this.worker = undefined;
    this.waiting = [];
  }

  private readonly receive = ({ result, problem }: Answer): void => {
    if (problem === undefined) this.waiting.shift()?.resolve(result);
    else this.waiting.shift()?.reject(new Error(problem));
  };

  private readonly fail = (cause: string): void => {
    for (const job of this.waiting) job.reject(new Error(cause));
    this.abandon();
  };
}

/** For what the user has asked for. Checking has a queue of its own, so that it keeps nothing waiting. */
export const jobs = new JobQueue();
