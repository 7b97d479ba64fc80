/** Thrown for a step that is left to the interpreter. */
export const UNHANDLED = Symbol('unhandled');

/** JavaScript being written. Nothing from a listing goes into its text: such values are passed as constants. */
export class Source {
  readonly constants: unknown[] = [];
  private readonly names = new Map<unknown, string>();
  private lines: string[] = [];
  private temporaries = 0;

  /** A name by which the code can reach a value. */
  constant(value: unknown): string {
    const name = this.names.get(value) ?? `k${this.constants.push(value) - 1}`;
    this.names.set(value, name);
    return name;
  }

  call(callee: unknown, ...args: string[]): string {
    return this.temporary(`${this.constant(callee)}(${args.join(', ')})`);
  }

  /** Evaluates an expression now, and gives a name for its value. */
  temporary(expression: string): string {
    const name = `t${this.temporaries++}`;
    this.add(`const ${name} = ${expression};`);
    return name;
  }

  /** Unless the condition holds, the interpreter takes the current step, from its start. */
  require(condition: string): void {
    this.add(`if (!(${condition})) break run;`);
  }

  add(line: string): void {
    this.lines.push(line);
  }

  /** Gives what has been added, and starts afresh. */
  take(): string[] {
    const { lines } = this;
    this.lines = [];
    return lines;
  }
}
