import { Fault, type FaultCode } from '../../fault.ts';
import type { Dialect } from '../../interpreter/dialect.ts';
import {
  type Builtin,
  type Command,
  command,
  type Environment,
  type Location,
  observing,
  pure,
  waiting,
} from '../../interpreter/environment.ts';
import { substring } from '../../interpreter/strings.ts';
import { doubles, nearestWhole } from '../../numbers/doubles.ts';
import { OVERWRITE } from '../../syntax/language.ts';
import { radixNumberAt } from '../../syntax/radix.ts';
import type { Expression, Line, Statement, Value } from '../../syntax/tree.ts';
import { nodesIn } from '../../syntax/walk.ts';
import { capitals } from '../../syntax/words.ts';
import { BASIC_PLUS, DEC_FEATURES } from '../dec/basic-plus.ts';
import {
  character,
  DAY_MS,
  DEC_COMMANDS,
  DEC_FUNCTIONS,
  DEC_NUMERAL,
  middle,
  position,
  repeated,
} from '../dec/functions.ts';
import { decMessages } from '../dec/messages.ts';
import { DecPrompt } from '../dec/prompt.ts';
import { adaptable } from './later-microsoft.ts';
import { genericReference } from './reference.ts';

/** What `FRE` reports: as much as a listing for a small machine can hope for. */
const ALWAYS_FREE = 32767;
const WARNINGS: readonly FaultCode[] = ['overflow', 'exponent-too-large', 'integer-overflow', 'division-by-zero'];

function scientific(digits: string, exponent: number): string {
  const power = String(Math.abs(exponent - 1)).padStart(2, '0');
  return `${digits[0]}${digits.length > 1 ? '.' : ''}${digits.slice(1)}E${exponent > 0 ? '+' : '-'}${power}`;
}

/** Machines differ on whether the place to start from comes first or last. */
function search(...args: Value[]): number {
  const [text, wanted] = args.filter((argument) => typeof argument === 'string');
  return position(args.find((argument) => typeof argument === 'number') ?? 1, text, wanted);
}

function columnOrSearch(environment: Environment): (...args: Value[]) => Value {
  const column = DEC_FUNCTIONS.POS.bind(environment) as (channel: Value) => Value;
  return (...args) => (args.length === 1 ? column(args[0]) : search(...args));
}

/** The string keeps its length, and no more of it changes than there is new text for. */
function overwritten(text: string, from: number, ...rest: Value[]): string {
  const start = Math.trunc(from) - 1;
  if (start < 0 || start >= text.length) {
    throw new Fault('bad-subscript', `MID$ cannot start at ${start + 1} in a string of ${text.length} characters`);
  }
  const most = Math.min(text.length - start, rest.length > 1 ? Number(rest[0]) : Infinity);
  const piece = middle(String(rest.at(-1)), 1, most);
  return text.slice(0, start) + piece + text.slice(start + piece.length);
}

function numeralAtStart(text: string): string {
  const code = capitals(text.replaceAll(' ', ''));
  return radixNumberAt(code, 0)?.digits ?? DEC_NUMERAL.exec(code.replace('D', 'E'))?.[0] ?? '0';
}

/** A negative number shows as its 16 bits. */
function inBase(base: number): Builtin {
  return pure('n>s', () => (x: number) => (nearestWhole(x) & 0xffff).toString(base).toUpperCase());
}

/** HP's `TIM`: the minute, the hour, the day of the year, the year of the century, or the second. */
function calendar({ clock }: Environment): (part: number) => number {
  return (part) => {
    const date = new Date(clock.now());
    const year = date.getUTCFullYear();
    const day = Math.floor((date.getTime() - Date.UTC(year, 0, 0)) / DAY_MS);
    return [date.getUTCMinutes(), date.getUTCHours(), day, year % 100, date.getUTCSeconds()][Math.trunc(part)] ?? 0;
  };
}

function exchange(first: Location, second: Location): void {
  first.set(second.value);
  second.set(first.value);
}

function isAtEnd({ channels }: Environment): (channel: number) => number {
  return (channel) => {
    const { text, position } = channels.reading(Math.trunc(channel));
    return position >= text.length ? -1 : 0;
  };
}

/** Without a declaration, the call would pass for an array's element and quietly give 0. */
function unsupported(name: string, advice: string): Builtin {
  return observing('n|nn>n', () => () => {
    throw new Fault('unsupported', `${name} ${advice}`);
  });
}

// biome-ignore format: a table
const FUNCTIONS: Readonly<Record<string, Builtin>> = {
  ...DEC_FUNCTIONS,
  MID: pure('sn|snn>s', () => middle),
  [OVERWRITE]: pure('sns|snns>s', () => overwritten),
  RIGHT$: pure('sn>s', () => (text: string, count: number) => middle(text, text.length - Math.trunc(count) + 1)),
  SEG$: pure('snn>s', () => (text: string, from: number, to: number) => middle(middle(text, 1, to), from)),
  STR$: pure('n>s', ({ numbers }) => numbers.format),
  VAL: pure('s>n', ({ numbers }) => (text: string) => numbers.parse(numeralAtStart(text))),
  STRING$: pure('nn|ns>s', () => (count: number, what: number | string) => repeated(typeof what === 'number' ? character(what) : what.charAt(0), count)),
  TRM$: pure('s>s', () => (text: string) => substring(text, 0, text.trimEnd().length)),
  UPS$: pure('s>s', () => (text: string) => text.toUpperCase()),
  LCASE$: pure('s>s', () => (text: string) => text.toLowerCase()),
  LTRIM$: pure('s>s', () => (text: string) => substring(text, text.length - text.trimStart().length)),
  HEX$: inBase(16),
  OCT$: inBase(8),
  CINT: pure('n>n', () => nearestWhole),
  CDBL: pure('n>n', () => (x: number) => x),
  MOD: pure('nn>n', ({ numbers }) => (x: number, y: number) => (y === 0 ? numbers.divide(x, y) : x % y)),
  TIMER: observing('>n', ({ clock }) => () => (clock.now() % DAY_MS) / 1000),
  EOF: observing('n>i', isAtEnd),
  TIM: observing('n>n', calendar),
  FRE: observing('?>n', () => () => ALWAYS_FREE),
  LIN: pure('n>s', () => (count: number) => repeated('\r\n', Math.abs(count))),
  COT: pure('n>n', ({ numbers }) => (x: number) => numbers.divide(1, Math.tan(x))),
  INSTR: pure('nss|ss|ssn>i', () => search),
  POS: observing('n|ss|ssn>i', columnOrSearch),
  TIME$: { ...DEC_FUNCTIONS.TIME$, takes: ['', 'n'] },
  DATE$: { ...DEC_FUNCTIONS.DATE$, takes: ['', 'n'] },
  INKEY$: waiting('>s', ({ console, control }) => () => console.readKey() ?? control.continueLater('input')),
  PEEK: unsupported('PEEK', "reads one machine's memory. If the listing is for the Commodore PET, add --dialect pet"),
  USR: unsupported('USR', 'calls machine code, which is not supported'),
  POINT: unsupported('POINT', 'reads the screen of the TRS-80, which is not emulated'),
  SCRN: unsupported('SCRN', 'reads the screen of the Apple II, which is not emulated'),
};

// biome-ignore format: a table
const COMMANDS: Readonly<Record<string, Command>> = {
  ...DEC_COMMANDS,
  RANDOMIZE: command('|n', DEC_COMMANDS.RANDOMIZE.bind),
  CLEAR: command('|n', ({ control }) => () => control.zeroVariables(), 'clears'),
  CLS: command('', ({ console }) => () => console.clear()),
  SWAP: command('vv', () => exchange),
  TRON: command('', ({ control }) => () => control.trace(true)),
  TROFF: command('', ({ control }) => () => control.trace(false)),
};

/** Whether the program must have come from a machine that did not need `RANDOMIZE`. */
function onlyCallsRndOfOne(lines: readonly Line[]): boolean {
  const statements = lines.filter(({ text }) => /RND|RAN/i.test(text)).flatMap((line) => line.statements);
  const nodes = statements.flatMap(nodesIn) as (Statement | Expression)[];
  if (nodes.some((node) => node.kind === 'command' && node.name === 'RANDOMIZE')) return false;
  const args = nodes.flatMap((node) => (node.kind === 'call' && node.name === 'RND' ? [node.args[0]] : []));
  return args.length > 0 && args.every((argument) => argument?.kind === 'number' && Number(argument.digits) === 1);
}

/** BASIC-PLUS made lenient, so that a listing of unknown origin runs. */
export const GENERIC: Dialect = adaptable({
  ...BASIC_PLUS,
  name: 'generic',
  title: 'generic BASIC',
  unsupported: ['PEEK', 'USR', 'POINT', 'SCRN'],
  reference: genericReference,
  words: 'spaced',
  // biome-ignore format: a table
  keywords: [
    ...BASIC_PLUS.keywords, '[', ']', 'MIN', 'MAX', 'MOD', 'OF', 'LINPUT', 'INPUT $', 'WEND', 'OPTION BASE',
    'RUN', 'DEFINT', 'LINE INPUT',
  ],
  // biome-ignore format: a table
  synonyms: {
    '\\': ':', '**': '^', '< >': '<>', '> <': '<>', '< =': '<=', '= <': '<=', '> =': '>=', '= >': '>=', '?': 'PRINT',
    'AS #': 'AS FILE', RANDOM: 'RANDOMIZE', RANDOMISE: 'RANDOMIZE', 'RANDOMIZE TIMER': 'RANDOMIZE',
    CHAIN$: 'CHAIN', LEFT$: 'LEFT', MID$: 'MID', ASC: 'ASCII', SPC: 'SPACE$', SPA: 'SPACE$', SQRT: 'SQR', CLG: 'LOG10',
    LN: 'LOG', PNT: 'CHR$', UCASE$: 'UPS$', RTRIM$: 'TRM$', CSNG: 'CDBL', CLK$: 'TIME$', DAT$: 'DATE$',
    LPRINT: 'PRINT', DEFSTR: 'DEFINT', DEFSNG: 'DEFINT', DEFDBL: 'DEFINT', SYSTEM: 'END',
  },
  // biome-ignore format: a table
  abbreviations: {
    PRI: 'PRINT', INP: 'INPUT', GOT: 'GO TO', GOS: 'GO SUB', RET: 'RETURN', NEX: 'NEXT', THE: 'THEN', STE: 'STEP',
    REA: 'READ', DAT: 'DATA', RES: 'RESTORE', RAN: 'RANDOMIZE', STO: 'STOP',
  },
  functions: FUNCTIONS,
  commands: COMMANDS,
  highestLine: 999_999,
  // biome-ignore format: a table
  features: new Set([
    ...DEC_FEATURES, 'empty-statements', 'chained-assignment', 'next-lists', 'optional-then', 'computed-goto',
    'restore-line', 'resume-next', 'semicolon-before-items', 'slices', 'other-operators', 'character-codes',
    'apostrophe-remarks', 'data-ends-at-statement', 'type-marks', 'radix-numbers', 'integer-division',
  ]),
  numbers: (raise) => doubles({ smallest: 0, largest: Number.MAX_VALUE, saturates: true, scientific }, raise),
  compileErrors: undefined,
  prompt: (interpreter, workspace) => new DecPrompt(interpreter, workspace, true),
  rules: {
    ...BASIC_PLUS.rules,
    loops: 'forgiving',
    flatSubscripts: false,
    padsStrings: false,
    lenientInput: true,
    lenientMatrices: true,
    startsRandomized: onlyCallsRndOfOne,
  },
  messages: decMessages('?Syntax error', WARNINGS, (message, code) =>
    WARNINGS.includes(code) || code === 'bad-data' ? message : message.replace('%', '?'),
  ),
});
