/** The signals that end a process. Whoever has changed the terminal restores it on each. */
export const ENDING_SIGNALS = ['SIGHUP', 'SIGTERM', 'SIGQUIT'] as const;

type Process = Pick<NodeJS.Process, 'pid' | 'kill' | 'platform'>;

/** Ends the process as the signal would have, once nothing listens for it. Windows can send only some signals. */
export function endBy(signal: NodeJS.Signals, host: Process = process): void {
  host.kill(host.pid, host.platform === 'win32' ? 'SIGTERM' : signal);
}

/** Tidies up when a signal ends the process, unless the function that it returns has been called. */
export function onTermination(tidy: () => void): () => void {
  const cancel = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, end);
  };
  const end = (signal: NodeJS.Signals): void => {
    tidy();
    cancel();
    endBy(signal);
  };
  for (const signal of ENDING_SIGNALS) process.on(signal, end);
  return cancel;
}

/** Windows has no job control, so there Ctrl-Z does nothing. */
export function canSuspend(host: Process = process): boolean {
  return host.platform !== 'win32';
}
