import { excerpt, visible } from '../../listing/listing.ts';
import { type Arrival, CommandError, type Move, type Session } from '../../session/index.ts';
import {
  describeArray,
  describeArrival,
  describeElement,
  describeInstruction,
  describeLines,
  describeMemory,
  describePlace,
  describePoint,
  describeScreen,
  describeStack,
  describeVariable,
} from './describe.ts';

export interface Reply {
  readonly rows: readonly string[];
  /** Set if the run stands somewhere else now. */
  readonly arrival?: Arrival;
  readonly isEdit?: boolean;
  readonly isHelp?: boolean;
  readonly isError?: boolean;
  readonly quits?: boolean;
}

export interface Command {
  /** Its name, and then its short forms. */
  readonly names: readonly string[];
  /** What may follow the name. */
  readonly takes: string;
  readonly does: string;
  readonly perform: (session: Session, text: string) => Reply | Move<Reply>;
}

const LINES_LISTED = 11;
const LINES_RECALLED = 10;
const MOST_SHOWN = 4096;

function wholeNumber(text: string, what: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new CommandError(text === '' ? `This needs ${what}` : `"${excerpt(text)}" is not ${what}`);
}

function countIn(text: string): number {
  const number = text === '' ? 1 : wholeNumber(text, 'a count');
  if (number === 0) throw new CommandError('A count starts at 1');
  return number;
}

function existingLine(session: Session, text: string): number {
  const number = wholeNumber(text, 'a line number');
  session.requireLine(number);
  return number;
}

function arrived(session: Session, arrival: Arrival): Reply {
  session.settle();
  return { rows: describeArrival(arrival, session), arrival };
}

function moving(start: (session: Session, text: string) => Move<Arrival>): Command['perform'] {
  return function* (session, text) {
    return arrived(session, yield* start(session, text));
  };
}

function orElse(rows: readonly string[], nothing: string): Reply {
  return { rows: rows.length > 0 ? rows : [nothing] };
}

function setBreakpoint(session: Session, text: string): Reply {
  const [, place, test] = /^(.*?)\s*(?:if\s*(.*))?$/is.exec(text) ?? [];
  const line = wholeNumber(place || String(session.line?.number ?? ''), 'a line number');
  return { rows: [describePoint(session.addBreakpoint(line, test))] };
}

function remove({ points }: Session, text: string): Reply {
  const all = points.all();
  const chosen = (text.match(/[^\s,]+/g) ?? []).map((word) => {
    const id = wholeNumber(word, 'the number of a breakpoint or watch');
    const point = all.find((other) => other.id === id) ?? points.breakpoints.find(({ line }) => line === id);
    if (!point) throw new CommandError(`There is no breakpoint or watch ${id}; info lists them`);
    return point;
  });
  const removed = text === '' ? all : chosen;
  points.remove(removed.map(({ id }) => id));
  const rows = removed.map((point) => `Deleted: ${describePoint(point)}`);
  return orElse(rows, 'There is nothing to delete');
}

function variables(session: Session): Reply {
  const rows = session.inspector.variables().map((variable) => describeVariable(variable, session));
  return orElse(rows, 'The program has set no variables so far');
}

function info(session: Session, text: string): Reply {
  if (/^(?:lo|v)/i.test(text)) return variables(session);
  if (/^[^bw]/i.test(text))
    throw new CommandError('info lists the breakpoints and watches, and info locals the variables');
  return orElse(session.points.all().map(describePoint), 'There are no breakpoints or watches');
}

function print(session: Session, text: string): Reply {
  const reading = session.inspector.read(text);
  if (reading.kind === 'array') return { rows: describeArray(reading.variable, session) };
  const { variable, index, value } = reading;
  if (!variable) return { rows: [`${visible(text)} = ${session.inspector.show(value)}`] };
  return { rows: [describeElement(variable, index, session) + (variable.exists || value ? '' : ' (never set)')] };
}

function set(session: Session, text: string): Reply {
  const hasFailed = session.halt?.reason === 'failed';
  const { variable, index } = session.assign(text.replace(/^(?:var|let)\s+(?=[a-z])/i, ''));
  const rows = variable ? [describeElement(variable, index, session)] : [];
  return hasFailed ? { rows: [...rows, 'Back before the statement that failed'], arrival: {} } : { rows, isEdit: true };
}

/** An address, and perhaps after a comma or a blank how much to show. */
function addressAndCount({ inspector }: Session, text: string, usual: number): [number, number] {
  const [, place, amount] = /^(.*?[\w)])(?:[ ,]+(\d+))?$/s.exec(text) ?? [];
  return [inspector.address(place ?? text), Math.min(amount ? countIn(amount) : usual, MOST_SHOWN)];
}

function memory(session: Session, text: string): Reply {
  const [address, count] = addressAndCount(session, text, 64);
  return { rows: describeMemory(address, session.inspector.memory(address, count)) };
}

function disassemble(session: Session, text: string): Reply {
  return { rows: session.inspector.disassemble(...addressAndCount(session, text, 10)).map(describeInstruction) };
}

function list(session: Session, text: string): Reply {
  const { lines } = session.program;
  const [, first, last] = /^(\d*)\s*[-,]\s*(\d*)$/.exec(text) ?? [];
  if (first !== undefined) {
    const range = lines.filter(({ number }) => number >= Number(first) && number <= Number(last || Infinity));
    return orElse(describeLines(range, session, true), 'There are no such lines');
  }
  const centre = text === '' ? (session.line?.number ?? Infinity) : wholeNumber(text, 'a line number');
  const at = lines.findLastIndex(({ number }) => number <= centre);
  const from = Math.max(0, Math.min(at - (LINES_LISTED >> 1), lines.length - LINES_LISTED));
  return { rows: describeLines(lines.slice(from, from + LINES_LISTED), session, true) };
}

function where(session: Session): Reply {
  const { rows } = orElse(describeStack(session), 'No GOSUB or FOR is open');
  return { rows: [...describePlace(session), ...rows] };
}

function history(session: Session, text: string): Reply {
  const most = text === '' ? LINES_RECALLED : countIn(text);
  return orElse(describeLines(session.recentLines().slice(-most), session, false), 'No line has run so far');
}

function trace(session: Session, text: string): Reply {
  if (!/^(?:on|off|)$/i.test(text)) throw new CommandError('Use trace on or trace off');
  if (text !== '') session.isTracing = text.toLowerCase() === 'on';
  return { rows: [`The trace is ${session.isTracing ? 'on' : 'off'}`] };
}

function restart(session: Session): Reply {
  session.restart();
  return { rows: ['A new run'], arrival: {} };
}

function help(_: Session, text: string): Reply {
  const rows = (text === '' ? COMMANDS : [commandNamed(text)]).map(({ names: [name, short = ''], takes, does }) => {
    return `${`${name} ${takes}`.padEnd(26)}${short.padEnd(5)}${does}`;
  });
  return text === '' ? { rows: [...rows, 'An empty command repeats the last.'], isHelp: true } : { rows };
}

function command(names: string, takes: string, does: string, perform: Command['perform']): Command {
  return { names: names.split(' '), takes, does, perform };
}

// biome-ignore format: a table
const COMMANDS: readonly Command[] = [
  command('step s', '[N]', 'run one statement, or N', moving((session, text) => session.step(countIn(text)))),
  command('next n', '[N]', 'run one line, passing over GOSUBs', moving((session, text) => session.next(countIn(text)))),
  command('finish fin', '', 'run until this subroutine has returned', moving((session) => session.finish())),
  command('continue c', '', 'run on', moving((session) => session.run())),
  command('until u', 'LINE', 'run to a line', moving((session, text) => session.run(existingLine(session, text)))),
  command('back rs reverse-step', '[N]', 'undo one statement, or N', (session, text) => arrived(session, session.back(countIn(text)))),
  command('reverse-continue rc', '', 'run backwards to a breakpoint or watched change', moving((session) => session.reverse())),
  command('break b', '[LINE] [if TEST]', 'stop before a line, as in: break 620 if K>3', setBreakpoint),
  command('watch wa', 'VARIABLE', 'stop when K, A(1,2) or any of A() changes, or the byte at 828', (session, text) => ({ rows: [describePoint(session.addWatch(text))] })),
  command('delete d', '[N]', 'remove a breakpoint or watch, or all', remove),
  command('info i', '[locals]', 'list the breakpoints and watches', info),
  command('print p ?', 'EXPRESSION', 'show a value, or the whole array A()', print),
  command('set', 'VARIABLE=VALUE', 'change a value, and drop the future', set),
  command('vars v', '', 'show all the variables', variables),
  command('list l', '[LINE|FROM-TO]', 'show the listing around here', list),
  command('where bt backtrace', '', 'show the open GOSUBs and loops', where),
  command('history hi', '[N]', 'show the last lines run', history),
  command('screen sc', '', "show the program's screen as it stands", (session) => orElse(describeScreen(session), 'It is blank')),
  command('memory x', 'ADDRESS [N]', 'show N bytes, as in: memory 828 16', memory),
  command('disassemble dis', 'ADDRESS [N]', 'show N instructions of machine code', disassemble),
  command('trace t', '[on|off]', 'show each line as it runs, and what it assigns', trace),
  command('restart r run', '', 'begin a new run', restart),
  command('help h', '[COMMAND]', 'show this', help),
  command('quit q exit', '', 'leave', () => ({ rows: [], quits: true })),
];

/** A name, a short form, or enough of a name to tell it from the others. */
export function commandNamed(word: string): Command {
  const name = word.toLowerCase();
  const exact = COMMANDS.find(({ names }) => names.includes(name));
  const fitting = exact ? [exact] : COMMANDS.filter(({ names }) => names[0].startsWith(name));
  if (fitting.length === 1) return fitting[0];
  if (fitting.length === 0) throw new CommandError(`There is no command "${excerpt(word)}"; help lists them`);
  throw new CommandError(`"${word}" could be ${fitting.map(({ names }) => names[0]).join(' or ')}`);
}
