import type { Program } from '../../interpreter/program.ts';
import type { Runtime } from '../../interpreter/runtime.ts';
import type { Operation, Step } from '../../interpreter/steps.ts';
import type { Variable } from '../../interpreter/variables.ts';
import type { Command, Expression, Line, PrintItem } from '../../syntax/tree.ts';
import { isExpression, nodesIn, type TreeNode } from '../../syntax/walk.ts';

/** The cycles that a machine's ROM takes. Its console and its commands add their own as they work. */
export interface Costs {
  /** By the name of an operator, a function or a command, or else by the kind of node. */
  readonly nodes: Readonly<Partial<Record<string, number>>>;
  /** How much longer than those and `PARTS` everything takes, for its interrupts and its stolen cycles. */
  readonly factor: number;
  /** Whether the tokeniser leaves blanks out, so that they take no time. */
  readonly dropsBlanks?: boolean;
}

/** As measured on the PET's BASIC 2. */
export const MICROSOFT_COSTS: Costs = {
  // biome-ignore format: a table
  nodes: {
    let: 160, branch: 70, goto: 100, gosub: 350, return: 100, on: 1200, for: 1300, next: 720, print: 250, get: 950,
    read: 2500, command: 1000, group: 400, string: 450, element: 550, fn: 1300, spacing: 800, mark: 130,
    unary: 500, binary: 1050, '+': 750, '-': 850, '*': 2300, '/': 2700, '^': 52_000, AND: 1850, OR: 1850,
    call: 950, INT: 1400, ABS: 550, TI: 1000, TI$: 3900, CHR$: 1450, LEFT$: 2200, RIGHT$: 2200, MID$: 2900, RND: 4100,
    VAL: 3900, STR$: 9700, LOG: 23_000, EXP: 26_500, SIN: 27_500, COS: 28_500, ATN: 45_000, SQR: 52_000, TAN: 54_000,
  },
  factor: 1,
};

// biome-ignore format: a table
const PARTS = {
  statement: 290, blank: 25, characterPassed: 22, linePassed: 46, lineNumberDigit: 130,
  variable: 400, variablePassed: 38, subscript: 1720, firstDigit: 900, digit: 1220, decimalPlace: 2700,
  characterCopied: 20, numberPrinted: 9500, byteCleared: 12, byteMoved: 17,
} as const;

const JUMPS: readonly Operation['kind'][] = ['goto', 'gosub', 'on', 'branch'];

/** What the cost of the next statement depends on. */
export interface CostState {
  previousStep: number;
  allocated: number;
  scalarBytes: number;
  arrayBytes: number;
}

interface StepCost {
  readonly fixed: number;
  /** The ROM searches for each of these, in the order in which they were made. */
  readonly variables: readonly Variable[];
}

/** Works out the time that the ROM would take over each statement. */
export class CostModel {
  readonly state: CostState = { previousStep: -1, allocated: 0, scalarBytes: 0, arrayBytes: 0 };
  private stepCosts = new WeakMap<Step, StepCost>();
  private linePlaces = new Map<Line, number>();
  private known?: { program: Program; definitions: unknown };

  constructor(
    private readonly runtime: Runtime,
    private readonly costs: Costs,
  ) {}

  /** It includes the way to this statement from the last, and the strings that the last one copied. */
  costOf(step: Step): number {
    const { state, runtime } = this;
    const { scalars, usage } = runtime.variables;
    if (this.known?.program !== runtime.program || this.known.definitions !== runtime.definitions) this.survey();
    const known = this.stepCosts.get(step) ?? this.measure(step);
    const previous = runtime.code.steps[state.previousStep];
    let cost = known.fixed + (previous && step.beginsLine ? this.travelCost(previous, step) : 0);
    for (const variable of known.variables)
      cost += PARTS.variablePassed * (variable.exists ? scalars.indexOf(variable) : scalars.length);
    cost += PARTS.characterCopied * Math.max(0, Math.min(usage.allocated - state.allocated, usage.characters));
    // A new array is cleared, and a new variable moves all the arrays up.
    cost += PARTS.byteCleared * Math.max(0, usage.arrayBytes - state.arrayBytes);
    if (usage.scalarBytes > state.scalarBytes) cost += PARTS.byteMoved * state.arrayBytes;
    state.scalarBytes = usage.scalarBytes;
    state.arrayBytes = usage.arrayBytes;
    state.previousStep = step.index;
    state.allocated = usage.allocated;
    return Math.round(cost * this.costs.factor);
  }

  /** For an expression that machine code asks the ROM to work out. */
  costOfExpression(root: Expression): number {
    return Math.round(this.nodesRun(root).reduce((total, node) => total + this.nodeCost(node), 0) * this.costs.factor);
  }

  private survey(): void {
    const { program, definitions } = this.runtime;
    this.known = { program, definitions };
    this.stepCosts = new WeakMap();
    this.linePlaces = new Map(program.lines.map((line, place) => [line, place]));
  }

  private measure(step: Step): StepCost {
    const { operation, line, span } = step;
    const isPassedOver = operation.kind === 'nothing' || operation.kind === 'def';
    const nodes = isPassedOver ? [] : this.nodesRun(operation);
    const text =
      line?.text.slice(span.start, operation.kind === 'branch' ? operation.test.condition.end : span.end) ?? '';
    const blanksIn = (piece: string): number => piece.split(' ').length - 1;
    const blanks = nodes.reduce(
      (count, node) => count - (node.kind === 'string' ? blanksIn(node.value) : 0),
      blanksIn(text),
    );
    const items: readonly PrintItem[] = operation.kind === 'print' ? operation.items : [];
    const numbers = items.filter((item) => isExpression(item) && item.type !== 'string').length;
    const reading = isPassedOver
      ? text.length * PARTS.characterPassed
      : Math.max(0, this.costs.dropsBlanks ? 0 : blanks) * PARTS.blank;
    const cost = {
      fixed: nodes.reduce(
        (total, node) => total + this.nodeCost(node),
        PARTS.statement + reading + numbers * PARTS.numberPrinted,
      ),
      variables: nodes.flatMap((node) =>
        node.kind === 'variable' ? this.runtime.variables.named(node.name, false) : [],
      ),
    };
    this.stepCosts.set(step, cost);
    return cost;
  }

  /** With those of the formulas that it calls itself. */
  private nodesRun(root: TreeNode): (Expression | Command)[] {
    return (nodesIn(root) as Expression[]).flatMap((node) => {
      const body = node.kind === 'fn' && this.runtime.definition(node.name)?.def.body;
      return body ? [node, ...(nodesIn(body) as Expression[])] : node;
    });
  }

  private nodeCost(node: Expression | Command): number {
    const { nodes } = this.costs;
    const name =
      node.kind === 'binary' ? node.operator : node.kind === 'call' || node.kind === 'command' ? node.name : node.kind;
    const cost = nodes[name] ?? nodes[node.kind] ?? 0;
    if (node.kind === 'number') return literalCost(node.digits);
    if (node.kind === 'string') return cost + node.value.length * PARTS.characterPassed;
    if (node.kind === 'element') return cost + node.subscripts.length * PARTS.subscript;
    return node.kind === 'variable' ? PARTS.variable : cost;
  }

  /** Reaching a line: by passing over the rest of a failed `IF`, or by a search. */
  private travelCost({ operation, line: from, span }: Step, { line: to, index }: Step): number {
    if (!from || !to || !JUMPS.includes(operation.kind)) return 0;
    if (operation.kind === 'branch' && index === operation.otherwise) {
      return (from.text.length - Math.max(span.start, operation.test.condition.end)) * PARTS.characterPassed;
    }
    // The search goes on from here only if the number's high byte is greater. Otherwise it starts at the top.
    const start = to.number >> 8 > from.number >> 8 ? (this.linePlaces.get(from) ?? 0) : 0;
    const passed = (this.linePlaces.get(to) ?? 0) - start + 1;
    return String(to.number).length * PARTS.lineNumberDigit + passed * PARTS.linePassed;
  }
}

/** The ROM reads a number's digits each time that it meets them. */
function literalCost(digits: string): number {
  const [whole, fraction = ''] = digits.replace(/E.*/i, '').split('.');
  const count = whole.length + fraction.length;
  return count === 0 ? 0 : PARTS.firstDigit + (count - 1) * PARTS.digit + fraction.length * PARTS.decimalPlace;
}
