import { chunk, partition } from 'es-toolkit';
import { arrayTable, type Shown } from '../../front/table.ts';
import { orIfRefused } from '../../front/wording.ts';
import { ADDRESS_SPACE } from '../../hardware/bus.ts';
import { hex } from '../../hardware/cpu/disassemble.ts';
import { type Session, Values, type VariableView } from '../../session/index.ts';
import type { Entry, Focus, Inspection } from './messages.ts';

const MOST = { variables: 500, rows: 60, lines: 200, detail: 60 } as const;
const MEMORY = { rows: 32, columns: 8 } as const;

/** The machine's side of the inspector. It looks into a session, and marks what has changed since `remember`. */
export class InspectorFeed {
  private values: Values;
  private bytes?: { readonly address: number; readonly values: Uint8Array };
  private watched = new Map<string, string>();

  constructor(private readonly session: Session) {
    this.values = new Values(session);
  }

  /** For the start of a move. */
  remember({ watches, address, view }: Focus): void {
    this.values = new Values(this.session);
    this.watched = new Map(watches.map(({ text }) => [text, this.watch(text).text]));
    if (view === 'memory') this.memory(address, true);
  }

  look({ view, array, watches, address }: Focus, isRunning: boolean): Inspection | undefined {
    if (view === 'variables') return this.variables(array);
    if (view === 'watches') return { watches: watches.map(({ text }) => this.watch(text)) };
    if (view === 'stack') return { entries: this.stack() };
    if (view === 'trace') return { entries: isRunning ? [] : this.trace() };
    return view && this.memory(address);
  }

  private variables(chosen: string | undefined): Inspection {
    const { session, values } = this;
    const [arrays, plain] = partition(session.inspector.variables(), ({ isArray }) => isArray);
    const listed = (variables: VariableView[], textOf: (variable: VariableView) => string): Inspection['variables'] =>
      variables.slice(0, MOST.variables).map((variable) => ({
        name: variable.name,
        text: textOf(variable),
        isChanged: values.differences(variable, 1).length > 0,
      }));
    const array = arrays.find(({ name }) => name === chosen);
    const changed = new Set(array && values.differences(array, array.size).map(({ index }) => index));
    return {
      variables: listed(plain, (variable) => session.inspector.show(variable.get(0))),
      arrays: listed(arrays, ({ name, bounds }) => `${name}(${bounds})`),
      grid: array && arrayTable(array, session, MOST.rows, changed),
    };
  }

  private watch(expression: string): Shown & { isProblem?: boolean } {
    const { inspector } = this.session;
    const show = (): Shown => {
      const reading = inspector.read(expression[0] === '$' ? `PEEK(${inspector.address(expression)})` : expression);
      const text = reading.kind === 'array' ? `${reading.variable.size} elements` : inspector.show(reading.value);
      return { text, isChanged: (this.watched.get(expression) ?? text) !== text };
    };
    return orIfRefused(show, (text) => ({ text, isProblem: true }));
  }

  private stack(): Entry[] {
    const { inspector } = this.session;
    const frames = inspector.stack().slice(0, MOST.lines);
    return frames.map((frame) => ({
      line: frame.line?.number,
      text: frame.line?.text.slice(frame.span.start, frame.span.end) ?? '',
      detail: frame.kind === 'loop' ? `${frame.variable.name}=${inspector.show(frame.variable.get(0))}` : undefined,
    }));
  }

  private trace(): Entry[] {
    const entries: { line: number; text: string; detail?: string }[] = [];
    for (const row of this.session.recentTrace()) {
      const [, line, text] = /^\[(\d+)\] (.*)/.exec(row) ?? [];
      const last = entries.at(-1);
      if (line) entries.push({ line: Number(line), text });
      else if (last && (last.detail ?? '').length < MOST.detail) last.detail = ((last.detail ?? '') + row).trim();
    }
    return entries;
  }

  private memory(typed = '0', remembers = false): Inspection {
    const { inspector } = this.session;
    const show = (): Inspection => {
      const address = inspector.address(typed);
      const values = inspector.memory(address, MEMORY.rows * MEMORY.columns);
      if (remembers) this.bytes = { address, values };
      const before = this.bytes?.address === address ? this.bytes.values : values;
      const bytes = [...values].map((value, at) => ({ text: hex(value, 2).slice(1), isChanged: value !== before[at] }));
      const label = (row: number): string => hex((address + row * MEMORY.columns) % ADDRESS_SPACE, 4);
      const rows = chunk(bytes, MEMORY.columns).map((cells, row) => ({ label: label(row), cells }));
      const code = inspector
        .disassemble(address, MEMORY.rows)
        .map((row) => ({ label: hex(row.address, 4), cells: [{ text: row.text }] }));
      return { memory: { bytes: { columns: [], rows }, code: { columns: [], rows: code } } };
    };
    return orIfRefused(show, (problem) => ({ problem }));
  }
}
