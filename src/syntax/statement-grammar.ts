import { EOF } from 'chevrotain';
import { countOf } from './expression-grammar.ts';
import { Refusal } from './grammar-base.ts';
import { IoGrammar } from './io-grammar.ts';
import type { Language } from './language.ts';
import type { Token } from './lexer.ts';
import { CommandName, DataText, Digits, KEY, Name, Remark } from './tokens.ts';
import type { Expression, For, Guard, LineReference, Statement, Test, Unparsed, Variable, While } from './tree.ts';

/** Statements that may follow a condition directly, where the grammar is hospitable. */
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

const SELECTOR_ENDS = new Set([EOF, KEY[':'], KEY.ELSE, KEY.OF]);

/** Of `IF`s inside one another, and of modifiers after one statement. */
const MOST_NESTED = 100;

/** The last layer of the grammar: control, and lines. A fault becomes a node, and parsing goes on after it. */
export class StatementGrammar extends IoGrammar {
  private branches = 0;

  constructor(language: Language, validate = false) {
    super(language, validate);
    this.performSelfAnalysis();
  }

  parseLine(tokens: Token[], language: Language): Statement[] {
    this.language = language;
    this.input = tokens;
    return this.block(false);
  }

  parseExpression(tokens: Token[], language: Language): Expression | Unparsed {
    this.language = language;
    this.input = tokens;
    return this.wholeExpression();
  }

  /** Statements up to the end of the line, or up to the `ELSE` of the `IF` that they belong to. */
  private block = this.RULE('block', (inIf: boolean): Statement[] => {
    const statements: Statement[] = [];
    if (this.RECORDING_PHASE) return [this.SUBRULE(this.statement)];
    let separated = true;
    while (!this.sees(EOF) && !(inIf && this.sees(KEY.ELSE))) {
      const trailing: boolean = !separated && !this.sees(Remark);
      separated = this.skips(':');
      if (separated && this.isStrict() && (this.sees(EOF) || this.sees(KEY[':'])))
        statements.push(this.orUnparsed(false, () => this.SUBRULE(this.statement)));
      if (separated) continue;
      this.partial = undefined;
      const parsed = this.orUnparsed(trailing, () => {
        if (trailing) this.refuse('the end of the statement');
        return this.SUBRULE(this.statement);
      });
      if (parsed.kind === 'unparsed' && this.partial) statements.push(this.partial);
      statements.push(parsed);
    }
    // A copy has no spare room, which counts in a listing of many lines.
    return statements.slice();
  });

  private wholeExpression = this.RULE('wholeExpression', (): Expression | Unparsed =>
    this.orUnparsed(false, () => {
      const expression = this.SUBRULE(this.expression);
      this.requireEnd();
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
    this.OPTION(() => this.CONSUME(KEY.LET));
    const targets = [this.SUBRULE(this.target)];
    while (this.language.grammar.extended && this.skips(',')) targets.push(this.SUBRULE(this.target));
    this.CONSUME(KEY['=']);
    while (this.language.grammar.hospitable && this.seesTargetAndEquals(targets[0].type === 'string')) {
      targets.push(this.SUBRULE(this.target));
      this.CONSUME(KEY['=']);
    }
    return { kind: 'let', targets, value: this.SUBRULE(this.expression), start, end: this.behind() };
  });

  private conditional = this.RULE('conditional', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.IF);
    const condition = this.SUBRULE(this.expression);
    const end = this.behind();
    return this.ACTION(() => {
      const { hospitable } = this.language.grammar;
      if (hospitable) this.skips(',');
      const needsNoThen = this.sees(KEY['GO TO']) || (hospitable && WITHOUT_THEN.has(this.ahead().tokenType));
      if (!needsNoThen && !this.skips('THEN')) this.refuse('THEN');
      this.limitNesting(this.branches + 1, MOST_NESTED);
      this.branches++;
      const yes = this.branch();
      const no = this.skips('ELSE') ? this.branch() : undefined;
      this.branches--;
      return { kind: 'if', condition, yes, no, start, end };
    });
  });

  private jump = this.RULE('jump', (): Statement => {
    const start = this.here();
    const keyword = this.oneOf(['GO TO', 'GO SUB', 'GO']);
    if (keyword === 'GO') this.CONSUME(KEY.TO);
    const subroutine = keyword === 'GO SUB';
    if (this.language.grammar.hospitable && this.seesOf()) {
      const selector = this.SUBRULE(this.expression);
      this.CONSUME(KEY.OF);
      return { kind: 'on', selector, subroutine, targets: this.lineList(), start, end: this.behind() };
    }
    const target = this.lineReference();
    const end = this.behind();
    return subroutine ? { kind: 'gosub', target, start, end } : { kind: 'goto', target, implied: false, start, end };
  });

  private on = this.RULE('on', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.ON);
    const selector = this.SUBRULE(this.expression);
    const then = this.language.grammar.hospitable && this.skips('THEN');
    const subroutine = !then && this.oneOf(['GO TO', 'GO SUB']) === 'GO SUB';
    return { kind: 'on', selector, subroutine, targets: this.lineList(), start, end: this.behind() };
  });

  /** Statements whose line number may be left out. For the error trap, 0 says the same. */
  private optionalJump = this.RULE('optionalJump', (): Statement => {
    const start = this.here();
    const kinds = { 'ON ERROR GO TO': 'on-error', RESUME: 'resume', RESTORE: 'restore', RUN: 'run' } as const;
    const kind = kinds[this.oneOf(['ON ERROR GO TO', 'RESUME', 'RESTORE', 'RUN'])];
    const allowed = kind !== 'restore' || this.language.grammar.hospitable;
    const reference = allowed && !this.atEnd() ? this.lineReference() : undefined;
    const none = reference?.number === 0 && (kind === 'on-error' || kind === 'resume');
    return { kind, target: none ? undefined : reference, start, end: this.behind() };
  });

  private loop = this.RULE('loop', (): For | While =>
    this.OR<For | While>([{ ALT: () => this.SUBRULE(this.counted) }, { ALT: () => this.SUBRULE(this.repeated) }]),
  );

  private counted = this.RULE('counted', (): For | While => {
    const start = this.here();
    this.CONSUME(KEY.FOR);
    const variable = this.SUBRULE(this.loopVariable);
    this.CONSUME(KEY['=']);
    const from = this.SUBRULE(this.expression);
    const { extended } = this.language.grammar;
    const conditional = extended && [KEY.STEP, KEY.WHILE, KEY.UNTIL].some((type) => this.sees(type));
    const to = conditional ? undefined : this.CONSUME(KEY.TO) && this.SUBRULE2(this.expression);
    const step = this.skips('STEP') ? this.SUBRULE(this.expression) : undefined;
    if (to) return { kind: 'for', variable, from, to, step, start, end: this.behind() };
    return { kind: 'while', ...this.SUBRULE(this.test), range: { variable, from, step }, start, end: this.behind() };
  });

  private repeated = this.RULE('repeated', (): While => {
    const start = this.here();
    return { kind: 'while', ...this.SUBRULE(this.test), start, end: this.behind() };
  });

  private test = this.RULE('test', (): Test => {
    const holds = this.oneOf(['WHILE', 'UNTIL']) === 'WHILE';
    return { holds, condition: this.SUBRULE(this.expression) };
  });

  private loopVariable = this.RULE('loopVariable', (): Variable => {
    const variable = this.SUBRULE(this.variable);
    const { grammar, systemVariables } = this.language;
    if ((variable.type === 'integer' && !grammar.extended) || systemVariables[variable.name] === 'read') {
      throw new Refusal(`${variable.spelling} cannot count a loop`, variable);
    }
    return variable;
  });

  private next = this.RULE('next', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.NEXT);
    const variables: Variable[] = [];
    const { extended, hospitable } = this.language.grammar;
    while (variables.length === 0 ? !this.atEnd() : (hospitable || !extended) && this.skips(',')) {
      variables.push(this.SUBRULE(this.variable));
      this.soFar({ kind: 'next', variables, start, end: this.behind() });
    }
    return { kind: 'next', variables, start, end: this.behind() };
  });

  private definition = this.RULE('definition', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.DEF);
    const { name, spelling, type } = this.SUBRULE(this.functionName);
    const { extended } = this.language.grammar;
    const parameters: Variable[] = [];
    if (extended ? !this.skipsEmptyBrackets() && this.skips('(') : this.CONSUME(KEY['('])) {
      do parameters.push(this.SUBRULE(extended ? this.variable : this.loopVariable));
      while (extended && this.skips(','));
      this.CONSUME(KEY[')']);
    }
    const hasBody = extended ? this.skips('=') : this.CONSUME(KEY['=']);
    const body = hasBody ? this.SUBRULE(this.wholeExpression) : undefined;
    return { kind: 'def', name, spelling, type, parameters, body, start, end: this.behind() };
  });

  private command = this.RULE('command', (): Statement => {
    const { payload: name, startOffset: start } = this.take(CommandName);
    return this.ACTION(() => {
      const { takes } = this.language.commands[name];
      const most = takes === 'numbers' ? Infinity : Math.max(...takes.map((form) => form.length));
      const args: Expression[] = [];
      // DEC's own commands, such as CHAIN, need no comma between their arguments.
      const { extended } = this.language.grammar;
      while (args.length < most && !this.atEnd() && (args.length === 0 || this.skips(',') || extended)) {
        if (extended) this.skips('#');
        args.push(this.SUBRULE(this.expression));
      }
      const span = { start, end: this.behind() };
      if (most === 0) this.requireEnd();
      if (takes !== 'numbers' && !takes.some((form) => form.length === args.length)) {
        throw new Refusal(`${name} takes ${countOf(takes)}`, span);
      }
      return { kind: 'command', name, args, ...span };
    });
  });

  private list = this.RULE('list', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.LIST);
    const number = (): number | undefined => (this.sees(Digits) ? this.lineReference().number : undefined);
    const first = number();
    const last = this.skips('-') ? number() : first;
    this.requireEnd();
    return { kind: 'list', first, last, start, end: this.behind() };
  });

  private swap = this.RULE('swap', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY.SWAP);
    const first = this.SUBRULE(this.target);
    this.CONSUME(KEY[',']);
    return { kind: 'swap', targets: [first, this.SUBRULE2(this.target)], start, end: this.behind() };
  });

  private optionBase = this.RULE('optionBase', (): Statement => {
    const start = this.here();
    this.CONSUME(KEY['OPTION BASE']);
    if (!/^[01]$/.test(this.ahead().image)) this.refuse('0 or 1');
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

  private readonly texts = [DataText, KEY.REM, Remark].map((type, at) => ({ ALT: () => this.take(type, at) }));

  private text = this.RULE('text', (): Statement => {
    const { tokenType, payload: text, startOffset: start, endOffset: end } = this.OR(this.texts);
    return { kind: tokenType === DataText ? 'data' : 'rem', text, start, end };
  });

  // biome-ignore format: a table
  private readonly statementRules = [
    this.assignment, this.print, this.conditional, this.jump, this.loop, this.next, this.text, this.bare, this.ask,
    this.read, this.on, this.command, this.dim, this.definition, this.optionalJump, this.mat, this.change, this.open,
    this.swap, this.optionBase, this.list,
  ];

  private readonly statements = {
    DEF: this.statementRules.map((rule) => ({ ALT: (): Statement => this.SUBRULE<[], Statement>(rule) })),
    ERR_MSG: 'a statement',
  };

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

  private lineList(): LineReference[] {
    const references = [this.lineReference()];
    while (this.skips(',')) references.push(this.lineReference());
    return references;
  }

  private lineReference(): LineReference {
    const { grammar, highestLine } = this.language;
    const start = this.here();
    // The ROM reads digits for as long as there are any, even if that is none.
    if (!grammar.extended && !this.sees(Digits)) return { kind: 'line', number: 0, start, end: start };
    if (grammar.extended && !(this.sees(Digits) && /^\d+$/.test(this.ahead().payload))) this.refuse('a line number');
    const number = Number.parseInt(this.take(Digits).payload, 10) || 0;
    const reference = { kind: 'line', number, start, end: this.behind() } as const;
    if (number > highestLine) throw new Refusal(`A line number cannot exceed ${highestLine}`, reference);
    return reference;
  }

  /** Whether this is HP's `GOTO X OF 10,20`. */
  private seesOf(): boolean {
    let distance = 1;
    while (!SELECTOR_ENDS.has(this.ahead(distance).tokenType)) distance++;
    return this.sees(KEY.OF, distance);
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
