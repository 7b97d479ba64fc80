import { Code } from '../../machine/link.ts';
import type { Step } from '../../machine/steps.ts';
import { Digits } from '../../syntax/tokens.ts';
import type { Line, LineReference } from '../../syntax/tree.ts';
import { looseTokens } from './facts.ts';
import type { Survey } from './survey.ts';

const LAST_COMMANDS = new Set(['END', 'STOP', 'NEW', 'CHAIN']);

/** Where a program can go from each of the machine's steps, if any condition may hold or fail. */
export class Flow {
  readonly steps: readonly Step[];
  private readonly code: Code;
  /** Where each line that does not parse might have led. */
  private readonly guesses = new Map<Line | undefined, number[]>();

  constructor(readonly survey: Survey) {
    const { program } = survey;
    this.code = new Code({ ...program, dialect: { ...program.dialect, refusals: undefined } });
    this.steps = this.code.steps;
    const following = new Map(program.lines.map((line, at) => [line, program.lines[at + 1]?.number]));
    for (const facts of survey.lines) {
      if (!facts.nodes.some(({ kind }) => kind === 'unparsed')) continue;
      const loose = looseTokens(facts, program.parser).filter(({ tokenType }) => tokenType === Digits);
      const numbers = [following.get(facts.line) ?? -1, ...loose.map(({ payload }) => Number(payload))];
      this.guesses.set(facts.line, this.entriesOf(numbers.map((number) => ({ number }))));
    }
  }

  isBroken({ line }: Step): boolean {
    return this.guesses.has(line);
  }

  /** The steps that can come next, with each subroutine taken to return. */
  after({ operation, index, line, beginsLine }: Step): number[] {
    const next = index + 1;
    const guesses = (beginsLine && this.guesses.get(line)) || [];
    const ways = (): number[] => {
      switch (operation.kind) {
        case 'goto':
          return this.entriesOf([operation.target]);
        case 'on': {
          const goesOn = operation.subroutine || this.survey.program.dialect.rules.onFallsThrough;
          return [...(goesOn ? [next] : []), ...this.entriesOf(operation.subroutine ? [] : operation.targets)];
        }
        case 'branch':
          return [next, operation.otherwise];
        case 'jump':
          return [operation.to < 0 ? next : operation.to];
        case 'for':
          // A loop that is skipped leaves by its NEXT.
          return [next, this.survey.program.dialect.rules.loops === 'stacked' ? -1 : (operation.exit ?? -1)];
        case 'run':
        case 'resume':
          return this.entriesOf(operation.target ? [operation.target] : []);
        case 'command':
          return LAST_COMMANDS.has(operation.name) ? [] : [next];
        case 'return':
        case 'fnend':
        case 'halt':
          return [];
        default:
          return [next];
      }
    };
    return [...ways(), ...guesses].filter((way) => way >= 0);
  }

  /** The subroutines, functions and error traps that a step leads into. */
  calledBy({ operation, line, beginsLine }: Step): number[] {
    const guesses = (beginsLine && this.guesses.get(line)?.slice(1)) || [];
    if (operation.kind === 'on' && operation.subroutine) return [...guesses, ...this.entriesOf(operation.targets)];
    if (operation.kind === 'invoke') return [...guesses, this.code.definitions.get(operation.call.name)?.entry ?? 0];
    const isCall = operation.kind === 'gosub' || operation.kind === 'on-error';
    return isCall && operation.target ? [...guesses, ...this.entriesOf([operation.target])] : guesses;
  }

  /** Every step that the ways lead to, the starts included. */
  reach(starts: Iterable<number>, ways: (step: Step) => number[]): Set<number> {
    const reached = new Set(starts);
    for (const index of reached) for (const way of ways(this.steps[index])) reached.add(way);
    return reached;
  }

  private entriesOf(targets: readonly Pick<LineReference, 'number'>[]): number[] {
    return targets.flatMap(({ number }) => this.code.entries.get(number) ?? []);
  }
}
