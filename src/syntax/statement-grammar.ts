import { EOF } from 'chevrotain';
import { ControlGrammar } from './control-grammar.ts';
import { wrongCount } from './expression-grammar.ts';
import { type Language, OVERWRITE } from './language.ts';
import { choices } from './lookahead.ts';
import { accepts, type Form, placeIn } from './signature.ts';
import type { Token } from './tokens.ts';
import { CommandName, DataText, Digits, FunctionName, KEY, Name, Quoted, Remark } from './tokens.ts';
import type { Expression, For, Guard, Statement, Unparsed, Variable, While } from './tree.ts';

/** A line with this many faults is no BASIC, and reading on would only cost time. */
const MOST_FAULTS = 40;

/** Statements that may follow a condition directly, where `THEN` is optional. */
const WITHOUT_THEN = new Set([
  KEY.PRINT,
  KEY.INPUT,
  KEY.LET,
  KEY['GO SUB'],
  KEY.RETURN,
  KEY.NEXT,
  KEY.READ,
  CommandName,
]);

/** Of `IF`s inside one another, and of modifiers after one statement. */
const MOST_NESTED = 100;

/** The last layer of the grammar: the other statements, and lines. A fault becomes a node, and parsing goes on after it. */
export class StatementGrammar extends ControlGrammar {
  private branches = 0;

  constructor(language: Language, validate = false) {
    super(language, validate);
    this.performSelfAnalysis();
  }

  parseLine(tokens: readonly Token[], language: Language): Statement[] {
    this.language = language;
    this.input = tokens as Token[];
    this.branches = 0;
    return this.block(false);
  }

  parseExpression(tokens: readonly Token[], language: Language): Expression | Unparsed {
    this.language = language;
    this.input = tokens as Token[];
    return this.wholeExpression(true);
  }

  /** Statements up to the end of the line, or up to the `ELSE` of the `IF` that they belong to. */
  private block = this.RULE('block', (inIf: boolean): Statement[] => {
    const statements: Statement[] = [];
    if (this.RECORDING_PHASE) return [this.SUBRULE(this.statement)];
    let separated = true;
    let faults = 0;
    while (!this.sees(EOF) && !(inIf && this.sees(KEY.ELSE))) {
      const trailing: boolean = !separated && !this.sees(Remark);
      separated = this.skips(':');
      if (separated && !this.has('empty-statements') && (this.sees(EOF) || this.sees(KEY[':']))) {
        statements.push(this.orUnparsed(false, () => this.SUBRULE(this.statement)));
      }
      if (separated) continue;
      this.partial = undefined;
      const parsed = this.orUnparsed(trailing, () => {
        if (trailing) this.refuse('end');
        return this.SUBRULE(this.statement);
      });
      if (parsed.kind === 'unparsed' && this.partial) statements.push(this.partial);
      statements.push(parsed);
      if (parsed.kind === 'unparsed' && ++faults === MOST_FAULTS) while (!this.sees(EOF)) this.SKIP_TOKEN();
    }
    // A copy has no spare room, which counts in a listing of many lines.
    return statements.slice();
  });

  private wholeExpression = this.RULE('wholeExpression', (endsLine = false): Expression | Unparsed =>
    this.orUnparsed(false, () => {
      const expression = this.SUBRULE(this.expression);
      if (endsLine ? !this.sees(EOF) : !this.atEnd()) this.refuse('end');
      return expression;
    }),
  );

  private statement = this.RULE('statement', (): Statement => this.modified(this.OR<Statement>(this.statements)));

  private modifier = this.RULE('modifier', (): Guard | For | While =>
    this.OR<Guard | For | While>([{ ALT: () => this.SUBRULE(this.guard) }, { ALT: () => this.SUBRULE(this.loop) }]),
  );

  private guard = this.RULE('guard', (): Guard => {
    const start = this.here();
    const holds = this.oneOf(['IF', 'UNLESS']) === 'IF';
    return { kind: 'guard', condition: this.SUBRULE(this.expression), holds, start, end: this.behind() };
  });

  private assignment = this.RULE('assignment', (): Statement => {
    const start = this.here();
    this.OPTION(() => this.take(KEY.LET));
    const targets = [this.SUBRULE(this.target)];
    while (this.has('target-lists') && this.skips(',')) targets.push(this.SUBRULE(this.target));
    this.take(KEY['=']);
    while (this.has('chained-assignment') && this.seesTargetAndEquals(targets[0].type === 'string')) {
      targets.push(this.SUBRULE(this.target));
      this.take(KEY['=']);
    }
    return { kind: 'let', targets, value: this.SUBRULE(this.expression), start, end: this.behind() };
  });

  /** Microsoft's `MID$(A$,I,N)=B$` is an assignment to all of `A$`. */
  private overwrite = this.RULE('overwrite', (): Statement => {
    const start = this.here();
    this.take(FunctionName);
    this.take(KEY['(']);
    const target = this.SUBRULE(this.target);
    this.take(KEY[',']);
    const place = [this.SUBRULE(this.expression)];
    if (this.skips(',')) place.push(this.SUBRULE(this.expression));
    this.take(KEY[')']);
    this.take(KEY['=']);
    const args = [target, ...place, this.SUBRULE2(this.expression)];
    const end = this.behind();
    const value = { kind: 'call', name: OVERWRITE, args, type: 'string', start, end } as const;
    return { kind: 'let', targets: [target], value, start, end };
  });

  private conditional = this.RULE('conditional', (): Statement => {
    const start = this.here();
    this.take(KEY.IF);
    const condition = this.SUBRULE(this.expression);
    const end = this.behind();
    return this.ACTION(() => {
      const isLoose = this.has('optional-then');
      if (isLoose) this.skips(',');
      const needsNoThen = this.sees(KEY['GO TO']) || (isLoose && WITHOUT_THEN.has(this.ahead().tokenType));
      if (!needsNoThen && !this.skips('THEN')) this.refuse('THEN');
      this.limitNesting(this.branches + 1, MOST_NESTED);
      this.branches++;
      const yes = this.branch();
      const no = this.skips('ELSE') ? this.branch() : undefined;
      this.branches--;
      return { kind: 'if', condition, yes, no, start, end };
    });
  });

  private definition = this.RULE('definition', (): Statement => {
    const start = this.here();
    this.take(KEY.DEF);
    const { name, spelling, type } = this.SUBRULE(this.functionName);
    const isFull = this.has('full-functions');
    const parameters: Variable[] = [];
    if (isFull ? !this.skipsEmptyBrackets() && this.skips('(') : this.take(KEY['('])) {
      do parameters.push(this.SUBRULE(isFull ? this.variable : this.loopVariable));
      while (isFull && this.skips(','));
      this.take(KEY[')']);
    }
    const hasBody = isFull ? this.skips('=') : this.take(KEY['=']);
    const body = hasBody ? this.SUBRULE(this.wholeExpression) : undefined;
    return { kind: 'def', name, spelling, type, parameters, body, start, end: this.behind() };
  });

  private command = this.RULE('command', (): Statement => {
    const { payload: name, startOffset: start } = this.take(CommandName);
    return this.ACTION(() => {
      let { forms } = this.language.commands[name];
      const args: Expression[] = [];
      const separators: string[] = [];
      let places: number[] | undefined;
      while (!this.atEnd()) {
        const separatorOf = (form: Form): string | undefined => form.separators[placeIn(form, args.length)];
        const separator = this.takeSeparator(forms.map(separatorOf));
        if (separator === undefined) break;
        forms = forms.filter((form) => separatorOf(form) === separator);
        separators.push(separator);
        const isPlace = forms.some((form) => form.types[placeIn(form, args.length)] === 'v');
        if (isPlace) places = [...(places ?? []), args.length];
        args.push(isPlace ? this.SUBRULE(this.target) : this.SUBRULE(this.expression));
      }
      const form = forms.find((form) => accepts(form, args.length));
      if (!form) {
        const wanted = forms[0].separators[placeIn(forms[0], args.length)];
        if (/[A-Z]/.test(wanted)) this.refuse(wanted);
        const takes = this.language.commands[name].forms.map(({ types }) => types);
        this.fail(wrongCount(name, takes), { start, end: this.behind() });
      }
      const rest = form?.hasRest ? this.restOfStatement() : undefined;
      if (!this.language.commands[name].actsAtOnce && forms.every(({ types }) => types === '')) this.requireEnd();
      return { kind: 'command', name, args, separators, places, rest, start, end: this.behind() };
    });
  });

  private list = this.RULE('list', (): Statement => {
    const start = this.here();
    this.take(KEY.LIST);
    const number = (): number | undefined => (this.sees(Digits) ? this.lineReference().number : undefined);
    const first = number();
    const last = this.skips('-') || (this.has('list-comma') && this.skips(',')) ? number() : first;
    this.requireEnd();
    return { kind: 'list', first, last, start, end: this.behind() };
  });

  private optionBase = this.RULE('optionBase', (): Statement => {
    const start = this.here();
    this.take(KEY['OPTION BASE']);
    if (!/^[01]$/.test(this.ahead().image)) this.refuse('0', '1');
    return { kind: 'option-base', base: Number(this.take(Digits).payload), start, end: this.behind() };
  });

  private bare = this.RULE('bare', (): Statement => {
    const start = this.here();
    const kind = ({ RETURN: 'return', 'FN END': 'fnend', WEND: 'wend' } as const)[
      this.oneOf(['RETURN', 'FN END', 'WEND'])
    ];
    this.requireEnd();
    return { kind, start, end: this.behind() };
  });

  private readonly texts = [DataText, KEY.REM, Remark, KEY.DEFINT].map((type, at) => ({
    ALT: () => this.take(type, at),
  }));

  private text = this.RULE('text', (): Statement => {
    const { tokenType, payload: text, startOffset: start, endOffset: end } = this.OR(this.texts);
    return { kind: tokenType === DataText ? 'data' : 'rem', text, start, end };
  });

  // biome-ignore format: a table
  private readonly statementRules = [
    this.assignment, this.print, this.conditional, this.jump, this.loop, this.next, this.text, this.bare, this.ask,
    this.read, this.on, this.command, this.dim, this.definition, this.optionalJump, this.mat, this.change, this.open,
    this.optionBase, this.list, this.onError,
  ];

  private readonly statements = choices<Statement>(
    ['statement'],
    [
      ...this.statementRules.map((rule) => ({ ALT: (): Statement => this.SUBRULE<[], Statement>(rule) })),
      { GATE: () => this.seesOverwrite(), ALT: (): Statement => this.SUBRULE(this.overwrite) },
    ],
  );

  private modified(body: Statement): Statement {
    let statement = body;
    for (let count = 1; this.seesModifier(); count++) {
      this.partial = undefined;
      this.limitNesting(count, MOST_NESTED);
      const modifier = this.SUBRULE(this.modifier);
      statement = { kind: 'modified', body: statement, modifier, start: statement.start, end: modifier.end };
    }
    return statement;
  }

  private branch(): Statement[] {
    if (!this.sees(Digits)) return this.SUBRULE(this.block, { ARGS: [true] });
    const target = this.lineReference();
    const jump: Statement = { kind: 'goto', target, implied: true, start: target.start, end: target.end };
    return [this.modified(jump), ...this.SUBRULE(this.block, { ARGS: [true] })];
  }

  /** Takes whichever of these separators comes next, and says which it was. */
  private takeSeparator(allowed: readonly (string | undefined)[]): string | undefined {
    const isLoose = this.has('loose-arguments');
    const written = allowed.find((separator) => separator && !this.sees(Quoted) && this.ahead().payload === separator);
    const separator = written ?? allowed.find((other) => other === '' || (other === ',' && isLoose));
    if (written) this.SKIP_TOKEN();
    if (separator !== undefined && isLoose) this.skips('#');
    return separator;
  }

  private restOfStatement(): string | undefined {
    let rest: string | undefined;
    for (; !this.sees(EOF) && !this.sees(KEY[':']); this.SKIP_TOKEN()) {
      rest = (rest ?? '').padEnd((rest?.length ?? 0) + this.here() - this.behind()) + this.ahead().image;
    }
    return rest;
  }

  private seesOverwrite(): boolean {
    return OVERWRITE in this.language.functions && this.ahead().image.toUpperCase() === 'MID$';
  }

  /** Whether an assignment goes on to a further target of the same type, as in `A=B(1)=0`. */
  private seesTargetAndEquals(isString: boolean): boolean {
    if (!this.sees(Name) || this.ahead().payload.endsWith('$') !== isString) return false;
    let distance = 2;
    for (let open = 0; !this.sees(EOF, distance); distance++) {
      const { tokenType } = this.ahead(distance);
      if (tokenType === KEY['('] || tokenType === KEY['[']) open++;
      else if (open === 0) break;
      else if (tokenType === KEY[')'] || tokenType === KEY[']']) open--;
    }
    return this.sees(KEY['='], distance);
  }
}
