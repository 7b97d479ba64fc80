import { type Edges, FlowGraph } from '../analysis/graph.ts';
import { Code } from '../interpreter/link.ts';
import type { Step } from '../interpreter/steps.ts';
import { Digits } from '../syntax/tokens.ts';
import type { Line } from '../syntax/tree.ts';
import { unparsedTokens } from './facts.ts';
import type { Survey } from './survey.ts';

/** The flow graph of a program that may be faulty: a line that does not parse may lead to any line that it names. */
export class Flow extends FlowGraph {
  /** For each such line, the first step of the next line, and those of the lines that it names. */
  private readonly guesses = new Map<Line | undefined, number[]>();

  constructor(readonly survey: Survey) {
    const { program } = survey;
    super(new Code({ ...program, dialect: { ...program.dialect, compileErrors: undefined } }));
    const following = new Map(program.lines.map((line, at) => [line, program.lines[at + 1]?.number]));
    for (const facts of survey.lines) {
      if (facts.parses) continue;
      const digits = unparsedTokens(facts, program.parser).filter(({ tokenType }) => tokenType === Digits);
      const numbers = [following.get(facts.line) ?? -1, ...digits.map(({ payload }) => Number(payload))];
      this.guesses.set(facts.line, this.entriesOf(numbers.map((number) => ({ number }))));
    }
  }

  isBroken({ line }: Step): boolean {
    return this.guesses.has(line);
  }

  protected override edgesOf(step: Step): Edges {
    const edges = super.edgesOf(step);
    const guesses = step.beginsLine && this.guesses.get(step.line);
    if (!guesses) return edges;
    return { ...edges, jumps: [...edges.jumps, ...guesses], calls: [...edges.calls, ...guesses.slice(1)] };
  }
}
