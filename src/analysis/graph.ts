import type { Code } from '../interpreter/link.ts';
import { type Operation, type Step, UNKNOWN } from '../interpreter/steps.ts';
import { type Effects, effectsOf, NO_EFFECTS } from '../syntax/effects.ts';
import type { LineReference } from '../syntax/tree.ts';

/** Where control can go from a step, if any condition may hold or fail. Steps are known by their indexes. */
export interface Edges {
  /** Whether the next step can follow, at once or when a call has returned. */
  readonly continues: boolean;
  /** The steps that it names as its successors, the place to which its call returns among them. */
  readonly jumps: readonly number[];
  /** The subroutines, functions and error handlers that it leads into. */
  readonly calls: readonly number[];
}

/** The effects of a statement, or of an operation that the linker has made from one. */
export function effectsOfOperation(operation: Operation): Effects {
  switch (operation.kind) {
    case 'branch':
      return { ...NO_EFFECTS, reads: [operation.test.condition] };
    case 'next': {
      const variables = operation.variable ? [operation.variable] : [];
      return { ...NO_EFFECTS, reads: variables, sets: variables };
    }
    case 'invoke':
    case 'await':
      return { ...NO_EFFECTS, reads: [operation.call], sets: [operation.result] };
    case 'jump':
      return { ...NO_EFFECTS, continues: operation.to === UNKNOWN };
    case 'halt':
      return { ...NO_EFFECTS, continues: false };
    case 'fail':
    case 'nothing':
      return NO_EFFECTS;
    default:
      return effectsOf(operation);
  }
}

/** The paths that a program can take between the steps that the machine runs. It errs on the side of too many. */
export class FlowGraph {
  readonly steps: readonly Step[];
  private readonly known: Edges[];

  constructor(readonly code: Code) {
    this.steps = code.steps;
    this.known = new Array(code.steps.length);
  }

  edges(index: number): Edges {
    this.known[index] ??= this.edgesOf(this.steps[index]);
    return this.known[index];
  }

  /** The steps that can come next, with each call taken to return. */
  successors(index: number): readonly number[] {
    const { continues, jumps } = this.edges(index);
    return continues && !jumps.includes(index + 1) ? [index + 1, ...jumps] : jumps;
  }

  calls(index: number): readonly number[] {
    return this.edges(index).calls;
  }

  /** Its successors, and the steps that it calls. */
  onward(index: number): readonly number[] {
    return [...this.successors(index), ...this.calls(index)];
  }

  /** Every step that the given edges lead to, the starts included. */
  reach(starts: Iterable<number>, follow = (index: number) => this.successors(index)): Set<number> {
    const reached = new Set(starts);
    for (const index of reached) for (const next of follow(index)) reached.add(next);
    return reached;
  }

  /** The first steps of those of these lines that exist. */
  protected entriesOf(lines: readonly Pick<LineReference, 'number'>[]): number[] {
    return lines.flatMap(({ number }) => this.code.entries.get(number) ?? []);
  }

  protected edgesOf({ operation }: Step): Edges {
    const { definitions, dialect } = this.code;
    const effects = effectsOfOperation(operation);
    const entry = operation.kind === 'invoke' ? definitions.get(operation.call.name)?.entry : undefined;
    const linked = this.linkedTarget(operation) ?? UNKNOWN;
    const effect = operation.kind === 'command' ? dialect.commands[operation.name]?.effect : undefined;
    const fallsThrough = operation.kind === 'on' && dialect.rules.onFallsThrough;
    return {
      continues: fallsThrough || (effects.continues && effect !== 'ends' && effect !== 'leaves'),
      jumps: [...this.entriesOf(effects.jumps), ...(linked === UNKNOWN ? [] : [linked])],
      calls: entry === undefined ? this.entriesOf(effects.calls) : [entry],
    };
  }

  /** The step that the linker has chosen as an operation's target, where the text names no line. */
  private linkedTarget(operation: Operation): number | undefined {
    if (operation.kind === 'jump') return operation.to;
    if (operation.kind === 'branch') return operation.otherwise;
    if (operation.kind === 'for') return this.code.dialect.rules.loops === 'stacked' ? undefined : operation.exit;
    if (operation.kind === 'next') return operation.partner === undefined ? undefined : operation.partner + 1;
    return operation.kind === 'gosub' || (operation.kind === 'on' && operation.subroutine) ? operation.back : undefined;
  }
}
