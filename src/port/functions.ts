import { constantOf } from '../analysis/nodes.ts';
import { OVERWRITE } from '../syntax/language.ts';
import type { Call, Expression, Slice } from '../syntax/tree.ts';
import { characters, code, expr, number, plus, string } from './build.ts';
import { type Context, Unportable } from './context.ts';
import { callFormula, callRoutine, clamped, rounded, truncated } from './routines.ts';

type Rule = (args: readonly Expression[], context: Context) => Expression;

/** The bits of `CVT$$`'s second argument that need more than its subroutine. */
const EDIT = { trailing: 128, spareQuoted: 256 };
/** The functions that mean the same on the target. */
const SHARED = new Set('ABS SGN INT SQR EXP LOG SIN COS TAN ATN LEN VAL STR$'.split(' '));

const repeated = (A$: Expression, N: Expression, context: Context): Expression =>
  callRoutine('repeat', { A$, N }, context);

/** The characters of a string from one position to another, or to its end. */
export const segment: Rule = ([text, from, to], context) => {
  const front = to ? expr`LEFT$(${context.port(text)},${clamped(to, 0, context)})` : context.port(text);
  return expr`MID$(${front},${clamped(from, 1, context)})`;
};

const middle: Rule = ([text, from, count], context) => {
  const [whole, start] = [context.port(text), clamped(from, 1, context)];
  return count ? expr`MID$(${whole},${start},${clamped(count, 0, context)})` : expr`MID$(${whole},${start})`;
};

const search: Rule = (args, context) => {
  if (args.length === 1) return constantOf(args[0]) === 0 ? expr`POS(0)` : context.lacks('POS for a file');
  const ported = args.map(context.port);
  const [A$, B$] = ported.filter(({ type }) => type === 'string');
  return callRoutine('search', { A$, B$, N: ported.find(({ type }) => type !== 'string') ?? number(1) }, context);
};

function edited(text: Expression, bits: number | undefined, context: Context): Expression {
  if (bits === undefined || bits & EDIT.spareQuoted) {
    throw new Unportable(`CVT$$ can be ported only with a constant below ${EDIT.spareQuoted}`);
  }
  const [others, ported] = [bits & ~EDIT.trailing, context.port(text)];
  const A$ = others ? callRoutine('edit', { A$: ported, N: number(others) }, context) : ported;
  return bits & EDIT.trailing ? callRoutine('trim', { A$ }, context) : A$;
}

const random: Rule = ([x], context) => {
  if (x && Number(constantOf(x)) > 0) return expr`RND(${context.port(x)})`;
  context.note('RND becomes RND(1)');
  return expr`RND(1)`;
};

const stringOf: Rule = (args, context) => {
  const [count, what] = args.map(context.port);
  return repeated(what.type === 'string' ? expr`LEFT$(${what},1)` : expr`CHR$(${what})`, count, context);
};

const bareNumber: Rule = ([x], context) => {
  const value = context.reusable(context.port(x));
  return expr`MID$(STR$(${value}),2+(${value}<0))`;
};

const key: Rule = (_, context) => {
  const pressed = context.temporary('string');
  context.emit(code`GET ${pressed}`);
  return pressed;
};

const time: Rule = ([which]) => {
  const jiffies = [60, 6, 3600][constantOf(which) ?? -1];
  if (!jiffies) throw new Unportable('TIME can be ported only as TIME(0), TIME(1) or TIME(2)');
  return expr`INT(TI/${jiffies})`;
};

const character: Rule = ([x], context) => {
  const value = constantOf(x);
  return expr`CHR$(${value !== undefined && (value < 0 || value > 255) ? value & 255 : context.port(x)})`;
};

export function remainder(dividend: Expression, divisor: Expression, lowest: number, context: Context): Expression {
  const [a, b] = [context.reusable(dividend), context.reusable(divisor)];
  return expr`${a}-${b}*${truncated(expr`${a}/${b}`, lowest, context)}`;
}

/** A position in a string, as a whole number that can be used again. */
function position(at: Expression, ported: Expression, context: Context): Expression {
  return context.reusable(context.values.isWhole(at) ? ported : expr`INT(${ported})`);
}

/** The string after `MID$(A$,I,N)=B$`, which keeps its length. */
const overwritten: Rule = ([text, from, ...rest], context) => {
  const [whole, start] = [context.reusable(context.port(text)), position(from, context.port(from), context)];
  const value = context.port(rest[rest.length - 1]);
  const wanted = rest.length > 1 ? expr`LEFT$(${value},${clamped(rest[0], 0, context)})` : value;
  const piece = context.keep(expr`LEFT$(${wanted},LEN(${whole})+1-${start})`);
  return expr`LEFT$(${whole},${plus(start, number(-1))})+${piece}+MID$(${whole},${start}+LEN(${piece}))`;
};

/** The string after `A$[from,to]=value`, which pads or cuts the value to fit. */
export function spliced(whole: Expression, { from, to }: Slice, value: Expression, context: Context): Expression {
  const fit = (text: Expression, length: Expression): Expression =>
    expr`LEFT$(${text}+${repeated(string(' '), length, context)},${length})`;
  const start = plus(position(from, clamped(from, 1, context), context), number(-1));
  if (!to) return expr`${fit(whole, start)}+${value}`;
  const length = context.keep(
    callFormula('atLeast0', plus(position(to, clamped(to, 0, context), context), start, -1), context),
  );
  return expr`${fit(whole, start)}+${fit(value, length)}+MID$(${whole},${start}+${length}+1)`;
}

const SUBROUTINE = 'a subroutine';
const FORMULA = 'a formula';

/** What each built-in function becomes, in words and as a tree. */
// biome-ignore format: a table
const RULES: Readonly<Record<string, readonly [string, Rule]>> = {
  RND: ['RND', random],
  PI: ['π', () => expr`π`],
  FIX: ['INT', ([x], c) => truncated(c.port(x), c.lowest(x), c)],
  LOG10: [FORMULA, ([x], c) => expr`LOG(${c.port(x)})/LOG(10)`],
  COT: [FORMULA, ([x], c) => expr`1/TAN(${c.port(x)})`],
  MOD: [FORMULA, ([x, y], c) => remainder(c.port(x), c.port(y), Math.min(c.lowest(x), c.lowest(y)), c)],
  CINT: [FORMULA, ([x], c) => rounded(x, c)],
  CDBL: ['its argument', ([x], c) => c.port(x)],
  LEFT: ['LEFT$', ([text, count], c) => expr`LEFT$(${c.port(text)},${clamped(count, 0, c)})`],
  RIGHT$: ['RIGHT$', ([text, count], c) => expr`RIGHT$(${c.port(text)},${clamped(count, 0, c)})`],
  MID: ['MID$', middle],
  RIGHT: ['MID$, as it gives the rest from a position', middle],
  [OVERWRITE]: ['an assignment that rebuilds the string', overwritten],
  SEG$: ['MID$', segment],
  ASCII: ['an ASC that gives 0 for an empty string', ([text], c) => (text.kind === 'string' && text.value ? expr`ASC(${c.port(text)})` : expr`ASC(${c.port(text)}+CHR$(0))`)],
  CHR$: ['CHR$', character],
  NUM$: ['STR$', ([x], c) => expr`STR$(${c.port(x)})+" "`],
  NUM1$: ['STR$', bareNumber],
  INSTR: [SUBROUTINE, search],
  POS: [SUBROUTINE, search],
  SPACE$: [SUBROUTINE, ([count], c) => repeated(string(' '), c.port(count), c)],
  STRING$: [SUBROUTINE, stringOf],
  TAB: [SUBROUTINE, ([column], c) => repeated(string(' '), expr`${c.port(column)}-POS(0)`, c)],
  LIN: [SUBROUTINE, ([count], c) => repeated(characters(c.target.charset?.lineEnd ?? '\r\n'), expr`ABS(${c.port(count)})`, c)],
  CVT$$: [SUBROUTINE, ([text, bits], c) => edited(text, constantOf(bits), c)],
  LTRIM$: [SUBROUTINE, ([text], c) => edited(text, 8, c)],
  UPS$: [SUBROUTINE, ([text], c) => edited(text, 32, c)],
  TRM$: [SUBROUTINE, ([text], c) => edited(text, EDIT.trailing, c)],
  INKEY$: ['GET', key],
  TIME: ['TI', time],
  TIMER: ['TI', () => expr`TI/60`],
};

export function portCall(call: Call, context: Context): Expression {
  const { name, args } = call;
  if (SHARED.has(name)) return { ...call, args: args.map(context.port) };
  const word = context.wordAt(call);
  const [becomes, rule] = Object.hasOwn(RULES, name) ? RULES[name] : context.lacks(word);
  const ported = rule(args, context);
  if (ported.kind !== 'call' || ported.name !== word || name === 'ASCII') context.note(`${word} becomes ${becomes}`);
  return ported;
}
