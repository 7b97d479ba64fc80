import { constantOf } from '../analysis/nodes.ts';
import type { Def, Expression, Target, ValueType, Variable } from '../syntax/tree.ts';
import { substitute } from '../syntax/walk.ts';
import { code, expr, number, type Piece, parsed, plus, remark } from './build.ts';
import type { Context } from './context.ts';

/** Subroutines that stand in for built-ins. The variables get spare names, and a jump names a row, counting from 1. */
const ROUTINES = {
  search: {
    does: 'FIND A STRING IN ANOTHER',
    result: 'N',
    rows: [
      'N=INT(N):IF N<1 THEN N=1',
      'IF N+LEN(B$)>LEN(A$)+1 THEN N=0:RETURN',
      'IF MID$(A$,N,LEN(B$))<>B$ THEN N=N+1:GOTO 2',
      'RETURN',
    ],
  },
  compare: {
    does: 'COMPARE STRINGS, PADDED WITH BLANKS',
    result: 'N',
    rows: [
      'IF LEN(A$)<LEN(B$) THEN A$=A$+" ":GOTO 1',
      'IF LEN(B$)<LEN(A$) THEN B$=B$+" ":GOTO 2',
      'N=(A$<B$)-(A$>B$):RETURN',
    ],
  },
  repeat: {
    does: 'REPEAT A STRING',
    result: 'C$',
    rows: ['C$="":IF N>=1 THEN FOR I=1 TO N:C$=C$+A$:NEXT I', 'RETURN'],
  },
  trim: {
    does: 'DROP TRAILING BLANKS',
    result: 'A$',
    rows: ['IF RIGHT$(A$,1)=" " THEN A$=LEFT$(A$,LEN(A$)-1):GOTO 1', 'RETURN'],
  },
  edit: {
    does: 'EDIT A STRING AS CVT$$ DOES',
    result: 'B$',
    rows: [
      'B$=""',
      'IF A$="" THEN RETURN',
      'I=ASC(A$) AND 255-128*(N AND 1):A$=MID$(A$,2)',
      'IF (N AND 4)>0 AND (I=0 OR I=10 OR I=12 OR I=13) THEN 2',
      'IF (N AND 4)>0 AND (I=27 OR I=127) THEN 2',
      'IF I=9 AND (N AND 18)>0 THEN I=32',
      'IF I=32 AND ((N AND 2)>0 OR (N AND 8)>0 AND B$="") THEN 2',
      'IF I=32 AND (N AND 16)>0 AND RIGHT$(B$,1)=" " THEN 2',
      'IF (N AND 32)>0 AND I>96 AND I<123 THEN I=I-32',
      'IF (N AND 64)>0 AND (I=91 OR I=93) THEN I=(I-11)/2',
      'B$=B$+CHR$(I):GOTO 2',
    ],
  },
  line: {
    does: 'READ A WHOLE LINE, EVEN AN EMPTY ONE',
    result: 'A$',
    rows: [
      'A$=""',
      'GET C$:IF C$="" OR C$=CHR$(20) AND A$="" THEN 2',
      'IF C$=CHR$(20) THEN PRINT C$;:A$=LEFT$(A$,LEN(A$)-1):GOTO 2',
      'IF (ASC(C$) AND 127)>31 THEN PRINT C$;:A$=A$+C$',
      'IF C$<>CHR$(13) THEN 2',
      'PRINT:RETURN',
    ],
  },
};

const FORMULAS = {
  truncate: ['DEF FNA(X)=SGN(X)*INT(ABS(X))', 'cuts a fraction towards 0, where the machine would round it down'],
  round: ['DEF FNA(X)=SGN(X)*INT(ABS(X)+.5)', 'rounds to the nearest whole number'],
  atLeast0: ['DEF FNA(X)=-X*(X>0)', 'turns a negative count into 0, where the machine would stop'],
  atLeast1: ['DEF FNA(X)=X+(X<1)*(X-1)', 'turns a position below 1 into 1, where the machine would stop'],
};

/** Emits a call of a subroutine, which is added to the program at its first use. Gives the variable with the result. */
export function callRoutine(
  name: keyof typeof ROUTINES,
  args: Partial<Record<'A$' | 'B$' | 'N', Expression>>,
  context: Context,
): Variable {
  const { does, result, rows } = ROUTINES[name];
  const spare = (key: string): Variable => context.names.spare(`routine ${key}`);
  context.once(rows, () => {
    const named = new Set<number>();
    const bodies = substitute(rows.map(parsed), (node) => {
      if (node.kind !== 'line') return node.kind === 'variable' && spare(node.name);
      named.add(node.number - 1);
      return context.label(rows[node.number - 1] + name);
    });
    const labelled = bodies.flatMap<Piece>((body, at) =>
      named.has(at) ? [context.label(rows[at] + name), ...body] : body,
    );
    context.epilogue.push(context.label(rows), remark(does), ...labelled);
  });
  for (const [key, value] of Object.entries(args)) context.emit(code`${spare(key)}=${value}`);
  context.emit(code`GOSUB ${context.label(rows)}`);
  return context.keep(spare(result));
}

/** A call of a small function, which is defined before the first line. */
export function callFormula(formula: keyof typeof FORMULAS, argument: Expression, context: Context): Expression {
  const [definition, does] = FORMULAS[formula];
  const { name, spelling, ...spare } = context.names.spare(formula, 'FN');
  context.once(definition, () => context.prologue.push({ ...(parsed(definition)[0] as Def), name, spelling }));
  context.note(`${name} ${does}`);
  return { ...spare, kind: 'fn', name, spelling, args: [argument] };
}

/** A count or a position in a string, held to what the target accepts. */
export function clamped(expression: Expression, least: 0 | 1, context: Context): Expression {
  const [constant, most] = [constantOf(expression), context.target.limits.stringLength];
  if (constant !== undefined && (constant < least || constant > most)) {
    context.note(`a count or a position is held between ${least} and ${most}`);
    return number(constant < least ? least : most);
  }
  const ported = context.port(expression);
  return context.lowest(expression) >= least ? ported : callFormula(`atLeast${least}`, ported, context);
}

export function truncated(ported: Expression, lowest: number, context: Context): Expression {
  return lowest >= 0 ? expr`INT(${ported})` : callFormula('truncate', ported, context);
}

export function rounded(value: Expression, context: Context, ported = context.port(value)): Expression {
  if (context.values.isWhole(value)) return ported;
  return context.lowest(value) >= 0 ? expr`INT(${ported}+.5)` : callFormula('round', ported, context);
}

/** The target drops any fraction of a subscript. */
export function subscript(value: Expression, context: Context): Expression {
  if (!context.rounds || context.values.isWhole(value)) return context.port(value);
  context.note('a subscript is rounded');
  return plus(context.port(value), number(0.5));
}

/** A value as a variable of that type would hold it. If `place` is an integer too, the target may do the work. */
export function stored(
  value: Expression,
  type: ValueType,
  context: Context,
  place?: Pick<Target, 'type'>,
  ported = context.port(value),
): Expression {
  if (type !== 'integer' || context.values.isWhole(value)) return ported;
  if (context.rounds) return rounded(value, context, ported);
  const lowest = context.lowest(value);
  return lowest >= 0 && place?.type === 'integer' ? ported : truncated(ported, lowest, context);
}
