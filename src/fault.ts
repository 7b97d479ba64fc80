/** What can go wrong in a running program. Each dialect has its own words for these. */
export type FaultCode = 'syntax' | 'type-mismatch' | 'overflow' | 'division-by-zero' | 'illegal-quantity';

/** Thrown to stop a program. It is no `Error`: programs trap faults in loops, and a stack trace would be wasted. */
export class Fault {
  constructor(
    readonly code: FaultCode,
    /** A plain sentence with the values involved, for our own help. */
    readonly detail?: string,
  ) {}
}
