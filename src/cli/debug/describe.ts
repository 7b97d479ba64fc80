import { chunk } from 'es-toolkit';
import { arrayTable } from '../../front/table.ts';
import { describeChange, plural, withCommas } from '../../front/wording.ts';
import { type Disassembly, hex } from '../../hardware/cpu/disassemble.ts';
import { textRows } from '../../hardware/display.ts';
import { visible } from '../../listing/listing.ts';
import type { Arrival, Breakpoint, Frame, Session, VariableView, Watch } from '../../session/index.ts';
import { paperRows } from '../../session/paper.ts';
import type { Line } from '../../syntax/tree.ts';

const MOST_FRAMES = 20;
const PAPER_ROWS = 25;
const ARRAY_ROWS = 50;

/** A line's text with a column for each character, so that its spans still hold. */
export function textOf({ text }: Line): string {
  return visible(text).replaceAll('\t', ' ');
}

/** The current line, with carets under the statement unless that is its first. */
export function describePlace(session: Session): string[] {
  const { line } = session;
  if (!line) return [];
  const { start, end } = session.span;
  const front = `=> ${line.number} `;
  const carets = ' '.repeat(front.length + start) + '^'.repeat(Math.max(1, end - start));
  return [front + textOf(line), ...(start > 0 ? [carets] : [])];
}

export function describeLines(
  lines: readonly Line[],
  { points, line: current }: Session,
  marksCurrent: boolean,
): string[] {
  const width = String(lines.reduce((highest, { number }) => Math.max(highest, number), 0)).length;
  return lines.map((line) => {
    const stop = points.breakpoints.some((breakpoint) => breakpoint.line === line.number) ? '*' : ' ';
    const arrow = marksCurrent && line === current ? '=>' : '  ';
    return `${stop}${arrow} ${String(line.number).padStart(width)} ${textOf(line)}`;
  });
}

export function describePoint(point: Breakpoint | Watch): string {
  if ('label' in point) return `Watch ${point.id} on ${point.label}`;
  return `Breakpoint ${point.id} at line ${point.line}${point.condition ? ` if ${visible(point.condition.text)}` : ''}`;
}

/** Why the debugger has stopped here. A fault is the caller's to report. */
export function describeArrival({ hit, changes, cut, isBackward }: Arrival, session: Session): string[] {
  const verb = isBackward ? 'is about to change' : 'changed';
  const rows = (changes?.first ?? []).map((it) => `Watch ${it.watch.id}: ${describeChange(it, verb, session)}`);
  if (changes && changes.count > rows.length) rows.push(`... and ${withCommas(changes.count - rows.length)} more`);
  if (hit) rows.push(describePoint(hit.breakpoint) + (hit.problem ? `: the condition fails. ${hit.problem}` : ''));
  const reasons = {
    interrupted: 'Interrupted',
    'no-input': 'The program wants input, and there is none left',
    'max-steps': 'Stopped, having reached --max-steps',
    start: 'Back at the start',
  };
  if (cut) rows.push(reasons[cut]);
  if (session.halt?.reason === 'stopped') rows.push('Stopped by STOP');
  if (session.halt?.reason === 'ended' && session.halt.cause) rows.push(`Note: ${session.halt.cause}`);
  if (session.isOver && session.halt?.reason !== 'failed') {
    rows.push(`The program has ended, after ${plural(session.position, 'statement')}`);
  }
  return rows;
}

export function describeElement(variable: VariableView, index: number, { inspector }: Session): string {
  return `${variable.nameOf(index)} = ${inspector.show(variable.get(index))}`;
}

export function describeVariable(variable: VariableView, session: Session): string {
  return variable.isArray ? `DIM ${variable.name}(${variable.bounds})` : describeElement(variable, 0, session);
}

export function describeArray(array: VariableView, session: Session): string[] {
  const { columns, rows, isCut } = arrayTable(array, session, ARRAY_ROWS);
  const table = [['', ...columns], ...rows.map(({ label, cells }) => [label, ...cells.map(({ text }) => text)])];
  const widths = table[0].map((_, at) => Math.max(2, ...table.map((cells) => cells[at]?.length ?? 0)));
  const aligned = (cell: string, at: number): string => (at === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[at]));
  const text = table.map((cells) => cells.map(aligned).join(' '));
  return isCut ? [...text, `... this is only the start of ${array.name}(${array.bounds})`] : text;
}

function describeFrame(frame: Frame, { inspector }: Session): string {
  const place = `line ${frame.line?.number}`;
  if (frame.kind === 'function') return `${frame.name}, called from ${place}`;
  if (frame.kind === 'subroutine') return `GOSUB${frame.target === undefined ? '' : ` ${frame.target}`}, from ${place}`;
  const { variable, limit, step } = frame;
  const [now, to, by] = [variable.get(0), limit, step].map((value) => inspector.show(value));
  return `FOR ${variable.name} in ${place}: ${variable.name} = ${now}, going to ${to}${step === 1 ? '' : ` by ${by}`}`;
}

/** The open subroutines, functions and loops, innermost first. */
export function describeStack(session: Session): string[] {
  const frames = session.inspector.stack();
  const rows = frames.slice(0, MOST_FRAMES).map((frame) => describeFrame(frame, session));
  return frames.length > rows.length ? [...rows, `... and ${withCommas(frames.length - rows.length)} more`] : rows;
}

/** The screen or the end of the paper, without the blank rows at the bottom. */
export function describeScreen({ display, paper }: Session): string[] {
  const rows = display ? textRows(display) : paperRows(paper, PAPER_ROWS).map((row) => row.trimEnd());
  return rows.slice(0, rows.findLastIndex(Boolean) + 1).map((row) => `| ${row}`.trimEnd());
}

const placeOf = (address: number): string => `${String(address).padStart(5)} ${hex(address, 4)}`;

/** Eight bytes to a row, in decimal as DATA has them and then in hexadecimal. */
export function describeMemory(address: number, bytes: Uint8Array): string[] {
  return chunk([...bytes], 8).map((some, row) => {
    const decimal = some.map((byte) => String(byte).padStart(4)).join('');
    return `${placeOf((address + 8 * row) & 0xffff)} ${decimal.padEnd(32)}   ${some.map((byte) => hex(byte, 2).slice(1)).join(' ')}`;
  });
}

export function describeInstruction({ address, bytes, text }: Disassembly): string {
  return `${placeOf(address)}  ${text.padEnd(14)}${bytes.join(',')}`;
}
