import type { Range } from '../../check/assist/index.ts';
import type { Fix } from '../../check/index.ts';
import type { Shown, Table } from '../../front/table.ts';
import type { Medium } from '../link.ts';
import type { Input, Output } from '../player/protocol.ts';
import type { Source } from '../program.ts';

// What the page and the machine's worker say to each other, besides what the player needs.

export type Move = 'run' | 'step' | 'next' | 'finish' | 'back' | 'reverse';

export interface Load extends Source {
  readonly kind: 'load';
  /** Whether `run` begins a session at the prompt, and not the program. */
  readonly isPrompt?: boolean;
  readonly seed?: number;
  readonly medium?: Medium;
  readonly files: ReadonlyMap<string, string>;
}

/** What the user has set in the inspector, and which part of it is in view. */
export interface Focus {
  readonly breakpoints: readonly { readonly line: number; readonly condition: string }[];
  readonly watches: readonly { readonly text: string; readonly stops: boolean }[];
  readonly view?: 'variables' | 'watches' | 'trace' | 'stack' | 'memory';
  readonly array?: string;
  /** As the user has typed it. */
  readonly address?: string;
}

export type Command =
  | Input
  | Load
  | { readonly kind: 'move'; readonly move: Move }
  | { readonly kind: 'seek'; readonly position: number }
  | { readonly kind: 'speed'; readonly isOriginal: boolean }
  | { readonly kind: 'focus'; readonly focus: Focus }
  | { readonly kind: 'assign'; readonly text: string };

/** Something that belongs to a line. */
export interface Entry {
  readonly line?: number;
  readonly text: string;
  readonly detail?: string;
}

/** Only the part that is in view is filled in. */
export interface Inspection {
  readonly variables?: readonly (Shown & { readonly name: string })[];
  readonly arrays?: readonly (Shown & { readonly name: string })[];
  readonly grid?: Table;
  /** For each watch, its value or why it has none. */
  readonly watches?: readonly (Shown & { readonly isProblem?: boolean })[];
  readonly entries?: readonly Entry[];
  readonly memory?: { readonly bytes: Table; readonly code: Table };
  /** Why there is nothing to show. */
  readonly problem?: string;
}

export interface State {
  readonly kind: 'state';
  readonly phase: 'running' | 'paused' | 'ended' | 'failed';
  /** As in "Paused in line 20". */
  readonly summary: string;
  readonly position: number;
  readonly furthest: number;
  readonly isWaiting?: boolean;
  /** The prompt has no history, and cannot be stepped. */
  readonly isPrompt?: boolean;
  readonly seed?: number;
  /** Where the current statement stands in the text that was loaded. */
  readonly range?: Range;
  /** After an error: its cause, and then the values involved and advice. */
  readonly explanation?: readonly string[];
  readonly fix?: Fix;
  readonly inspection?: Inspection;
}

export type Report =
  | Output
  | State
  /** Without a text, the file has been removed. */
  | { readonly kind: 'file'; readonly name: string; readonly text?: string }
  /** The listing, as typing at the prompt has changed it, or another that `NEW` or `LOAD` has put in its place. */
  | { readonly kind: 'listing'; readonly text: string; readonly isAnother: boolean }
  | { readonly kind: 'note'; readonly text: string };

/** The state of a machine that is gone, with the cause if that was a fault. */
export function switchedOff(cause?: string): State {
  const ending = cause ? ({ phase: 'failed', explanation: [cause] } as const) : ({ phase: 'ended' } as const);
  return { kind: 'state', summary: 'Stopped', position: 0, furthest: 0, ...ending };
}
