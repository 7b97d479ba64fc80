export const EXIT = { ok: 0, error: 1, usage: 2, noInput: 3, maxSteps: 4, interrupted: 130 } as const;

/** A request that cannot be met. The command prints the message and exits with `EXIT.usage`. */
export class UsageError extends Error {}
