import type { Dialect } from '../../dialects/dialect.ts';
import { foreignWordAt } from '../../dialects/foreign.ts';
import { DIALECTS } from '../../dialects/index.ts';
import type { Program } from '../../machine/program.ts';
import type { Token } from '../../syntax/lexer.ts';
import { Parser } from '../../syntax/parse.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark, Stray } from '../../syntax/tokens.ts';
import type { Line, Span, Unparsed } from '../../syntax/tree.ts';
import { mismatchesIn } from '../../syntax/types.ts';
import { vocabularyOf } from '../../syntax/vocabulary.ts';
import { nodesIn, type TreeNode } from '../../syntax/walk.ts';

/** Text that is no fault on another machine. */
export interface Stranger {
  readonly code: 'other-machine' | 'other-dialect';
  readonly span: Span;
  readonly message: string;
  /** The dialect that would run it. */
  readonly home?: Dialect;
  /** Whether a word gives it away. A mere form, such as a comma after a prompt, may as well be a typo. */
  readonly isCertain: boolean;
}

const NO_KEYWORDS = new Set([Name, Digits, Quoted, Remark, DataText, Stray, KEY.REM]);

export function isUnparsed(node: TreeNode): node is Unparsed {
  return node.kind === 'unparsed';
}

export function fromOtherMachine(text: string, start: number, role: 'statement' | 'function'): Stranger | undefined {
  const found = foreignWordAt(text.slice(start), role);
  if (!found) return undefined;
  const message = `${found.word} is a ${role} of ${found.machines}, and is not emulated`;
  return { code: 'other-machine', span: { start, end: start + found.length }, message, isCertain: true };
}

/** Tells the faults of a program that only show it to be written for another machine. */
export class Strangers {
  private readonly parsers = new Map<Dialect, Parser>();

  constructor(private readonly program: Program) {}

  /** `from` is where the faulty statement starts. */
  at(line: Line, fault: Span, from: number): Stranger | undefined {
    const colons = this.program.parser.tokens(line.text).filter(({ tokenType }) => tokenType === KEY[':']);
    const start = colons.findLast(({ endOffset }) => endOffset <= from)?.endOffset ?? 0;
    const end = colons.find(({ startOffset }) => startOffset >= fault.start)?.startOffset ?? line.text.length;
    const others = [DIALECTS.generic, DIALECTS.pet].filter(({ words }) => words !== this.program.dialect.words);
    const [stranger] = others.flatMap((other) => this.fromDialect(other, line.text, { start, end }, fault) ?? []);
    if (stranger?.isCertain) return stranger;
    return (
      fromOtherMachine(line.text, from, 'statement') ?? fromOtherMachine(line.text, fault.start, 'function') ?? stranger
    );
  }

  private fromDialect(home: Dialect, text: string, { start, end }: Span, fault: Span): Stranger | undefined {
    const { dialect, listing } = this.program;
    const parser = this.parsers.get(home) ?? new Parser(home, listing.lines);
    this.parsers.set(home, parser);
    const faults = parser
      .statements(text)
      .flatMap((statement) => [...nodesIn(statement).filter(isUnparsed), ...mismatchesIn(statement, home)]);
    if (faults.some((other) => other.start >= start && other.start <= end)) return undefined;
    const token = parser
      .tokens(text)
      .find((token) => token.startOffset >= start && token.startOffset < end && this.lacks(token, text, home));
    const word = token?.image.toUpperCase();
    const owner = word && vocabularyOf(DIALECTS['basic-plus']).get(word) ? DIALECTS['basic-plus'] : home;
    return {
      code: 'other-dialect',
      span: token ? { start: token.startOffset, end: token.endOffset } : fault,
      message: `${word ?? 'This form'} is not ${dialect.title}, but ${owner.title}`,
      home,
      isCertain: /^[A-Z]/.test(word ?? ''),
    };
  }

  /** Whether a token is a keyword that this dialect does not have. A shortened one is more likely a typo. */
  private lacks({ tokenType, image, startOffset }: Token, text: string, home: Dialect): boolean {
    if (NO_KEYWORDS.has(tokenType) || Object.hasOwn(home.abbreviations, image.toUpperCase())) return false;
    const own = vocabularyOf(this.program.dialect).wordAt(text.slice(startOffset).toUpperCase(), 0);
    return !own || own.end < image.replace(/[(#]$/, '').length;
  }
}

/** The commands that would run a listing which holds a stranger. */
export function remedyFor({ home }: Pick<Stranger, 'home'>, dialect: Dialect, file: string): string | undefined {
  if (!home) return undefined;
  const run = `basic run ${/^[\w./-]+$/.test(file) ? file : `'${file.replaceAll("'", String.raw`'\''`)}'`} --dialect`;
  if (!dialect.petscii) return `${run} ${home.name}`;
  return `${run} ${dialect.name} --port (or keep a ported copy, with basic port)`;
}
