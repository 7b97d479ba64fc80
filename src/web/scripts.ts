import { h, messageOf } from './dom.ts';

// Workers start from a script's text, and late parts load as scripts, so the page works even with no server.

/** The build wraps the engine in a function of this name. */
declare const wholeScript: () => void;

export const IN_WORKER = typeof document === 'undefined';

/** The built scripts that are loaded when first needed. Each sets the global of its name to a text. */
export type LatePart = 'engine' | 'gameTemplate';

const loaded = new Map<LatePart, Promise<string>>();
const addresses = new Map<string, string>();

export function ownScript(): string {
  return `(${wholeScript})()`;
}

export function loadPart(name: LatePart): Promise<string> {
  const loading =
    loaded.get(name) ??
    new Promise<string>((resolve, reject) => {
      const onerror = (): void => {
        loaded.delete(name);
        reject(new Error('A part of the page could not be loaded. Is the page still being served?'));
      };
      document.head.append(h('script', { src: `${name}.js`, onload: () => resolve(Reflect.get(self, name)), onerror }));
    });
  loaded.set(name, loading);
  return loading;
}

/** A worker that runs the engine. It takes messages at once, though its script may still be loading. */
export class EngineWorker<Answer> {
  private readonly worker: Promise<Worker | undefined>;
  private isEnded = false;

  constructor(
    name: 'machine' | 'jobs',
    script: Promise<string>,
    receive: (answer: Answer) => void,
    fail: (cause: string) => void,
  ) {
    const start = (text: string): Worker => {
      const address = addresses.get(text) ?? URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
      addresses.set(text, address);
      const worker = new Worker(address, { name });
      worker.onmessage = ({ data }) => this.isEnded || receive(data);
      worker.onerror = ({ message }) => this.isEnded || fail(`The emulator itself has failed: ${message}`);
      return worker;
    };
    this.worker = script.then(start).catch((error) => void (this.isEnded || fail(messageOf(error))));
  }

  post(message: unknown): void {
    this.worker.then((worker) => worker?.postMessage(message));
  }

  /** Nothing more is heard of it, not even what it has sent already. */
  end(): void {
    this.isEnded = true;
    this.worker.then((worker) => worker?.terminate());
  }
}
