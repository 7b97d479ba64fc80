import type { Code } from '../interpreter/link.ts';
import type { Step } from '../interpreter/steps.ts';
import type { Place } from '../syntax/effects.ts';
import type { AnyNode, Span, Statement } from '../syntax/tree.ts';
import { effectsOfOperation, FlowGraph } from './graph.ts';
import { append } from './maps.ts';
import { allNodes, isVariable } from './nodes.ts';

/** The flow graph with the edges back from subroutines, which following a variable's value needs. */
export class DataFlow extends FlowGraph {
  /** For each `RETURN`, where it can go back to. */
  private readonly returns = new Map<number, number[]>();
  private readonly sources = new Map<number, number[]>();
  private readonly bySpan = new Map<Span, Step[]>();
  private readonly nodes: (readonly AnyNode[])[] = [];

  constructor(code: Code) {
    super(code);
    const backs = new Map<number, number[]>();
    for (const step of this.steps) {
      append(this.bySpan, step.span, step);
      for (const entry of this.calls(step.index)) append(backs, entry, step.index + 1);
    }
    for (const [entry, places] of backs) {
      for (const index of this.reach([entry])) {
        const { kind } = this.steps[index].operation;
        if (kind === 'return' || kind === 'fnend') for (const place of places) append(this.returns, index, place);
      }
    }
    for (const { index } of this.steps) {
      const onward = this.alwaysCalls(index) ? [] : (this.returns.get(index) ?? this.successors(index));
      for (const next of [...this.calls(index), ...onward]) append(this.sources, next, index);
    }
  }

  stepsOf(statement: Statement): readonly Step[] {
    return this.bySpan.get(statement) ?? [];
  }

  /** The steps that can run just before this one. */
  predecessors(index: number): readonly number[] {
    return this.sources.get(index) ?? [];
  }

  sets(index: number): readonly Place[] {
    return effectsOfOperation(this.steps[index].operation).sets;
  }

  /** Whether a step makes every variable zero. */
  clears(index: number): boolean {
    const { operation } = this.steps[index];
    if (operation.kind !== 'command') return operation.kind === 'run';
    return this.code.dialect.commands[operation.name]?.effect === 'clears';
  }

  /** Every node that a step evaluates, those in the functions that it calls included. */
  nodesAt(index: number): readonly AnyNode[] {
    if (this.nodes[index]) return this.nodes[index];
    const nodes = new Set(allNodes([this.steps[index].operation]));
    for (const node of nodes) {
      const body = node.kind === 'fn' ? this.code.definitions.get(node.name)?.def.body : undefined;
      if (body) for (const inner of allNodes([body])) nodes.add(inner);
    }
    this.nodes[index] = [...nodes];
    return this.nodes[index];
  }

  /** Whether a path from one of `starts` can come to a goal without passing a barrier. */
  leads(
    starts: readonly number[],
    isGoal: (index: number) => boolean,
    isBarrier?: (index: number) => boolean,
  ): boolean {
    // Inside a subroutine that the path itself has called, a RETURN leads nowhere new.
    const [outer, inner] = [new Set(starts), new Set<number>()];
    for (const seen of [outer, inner]) {
      for (const index of seen) {
        if (isGoal(index)) return true;
        if (isBarrier?.(index)) continue;
        for (const entry of this.calls(index)) inner.add(entry);
        for (const next of (seen === outer && this.returns.get(index)) || this.successors(index)) seen.add(next);
      }
    }
    return false;
  }

  canRepeat(index: number): boolean {
    return this.leads(this.successors(index), (other) => other === index);
  }

  /** Whether the value that a variable has before this step can still be read. */
  isLive(name: string, start: number): boolean {
    const isIt = (node: AnyNode): boolean => isVariable(node, name);
    const reads = (index: number): boolean => {
      const { operation } = this.steps[index];
      if (operation.kind === 'next') return this.counterOf(index) === name;
      const { reads, sets } = effectsOfOperation(operation);
      const overwritten: AnyNode[] = sets.filter((place) => !reads.includes(place));
      return this.nodesAt(index).some((node) => isIt(node) && !overwritten.includes(node));
    };
    return this.leads([start], reads, (index) => this.sets(index).some(isIt));
  }

  /** The variable that a `FOR` or a `NEXT` counts with. */
  counterOf(index: number): string | undefined {
    const { operation } = this.steps[index];
    if (operation.kind !== 'for' && operation.kind !== 'next') return undefined;
    if (operation.variable) return operation.variable.name;
    return operation.kind === 'next' && operation.partner !== undefined ? this.counterOf(operation.partner) : undefined;
  }

  /** Whether the next step is reached only by way of a subroutine. */
  private alwaysCalls(index: number): boolean {
    const { kind } = this.steps[index].operation;
    const mayNot = kind === 'on-error' || (kind === 'on' && this.code.dialect.rules.onFallsThrough);
    return !mayNot && this.calls(index).length > 0;
  }
}
