import { isUnparsed } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import type { Program } from '../interpreter/program.ts';
import type { SourceLine } from '../listing/listing.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS } from '../machines/index.ts';
import type { Token } from '../syntax/tokens.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark, Stray } from '../syntax/tokens.ts';
import type { AnyNode, Span } from '../syntax/tree.ts';
import { mismatchesIn } from '../syntax/types.ts';
import { vocabularyOf } from '../syntax/vocabulary.ts';
import { nodesIn } from '../syntax/walk.ts';
import { type Facts, unparsedAt } from './facts.ts';
import { type Code, error, type ForeignFinding, type LineFinding, touch } from './finding.ts';
import { fromOtherMachine, type Sign, signsIn } from './other-machines.ts';
import { TolerantParser } from './parse.ts';

/** A line as another dialect reads it. */
interface OtherReading {
  readonly home: Dialect;
  readonly tokens: readonly Token[];
  /** From each fault to the end of its statement. */
  readonly unread: readonly Span[];
}

/** The faults that another machine's wording can cause. */
const WORDING: ReadonlySet<Code> = new Set(['syntax', 'ignored-text', 'argument-count', 'type-mismatch', 'refused']);
const NO_KEYWORDS = new Set([Name, Digits, Quoted, Remark, DataText, Stray, KEY.REM]);

/** Tells the faults of a program that another machine would accept. */
export class ForeignCode {
  private parsers?: (readonly [Dialect, TolerantParser])[];
  private likeliest?: Dialect;
  /** Line by line, the signs that have been seen of machines that are not emulated. */
  readonly signsByLine: Sign[][] = [];

  constructor(private readonly program: Program) {}

  /** For each fault of a line, what to say instead if another machine would accept it. */
  explain(facts: Facts, faults: readonly LineFinding[]): (ForeignFinding | undefined)[] {
    const { line, nodes } = facts;
    const hasWordingFault = faults.some(({ code }) => WORDING.has(code));
    if (!hasWordingFault && !nodes.some(runsItemsTogether)) return [];
    const tokens = this.program.parser.tokens(line.text);
    const matches = signsIn(line, tokens);
    if (!hasWordingFault) {
      this.signsByLine.push(matches.map(({ sign }) => sign));
      return [];
    }
    const colons = tokens.filter(({ tokenType }) => tokenType === KEY[':']);
    const readings = this.read(line);
    const signs: Sign[] = [];
    const findings = faults.map((fault): ForeignFinding | undefined => {
      if (!WORDING.has(fault.code)) return undefined;
      const from = unparsedAt(facts, fault.span)?.from ?? fault.span.start;
      const statement = {
        start: colons.findLast(({ endOffset }) => endOffset <= from)?.endOffset ?? 0,
        end: colons.find(({ startOffset }) => startOffset >= fault.span.start)?.startOffset ?? line.text.length,
      };
      const emulated = this.fromDialect(readings, fault, statement);
      const within = matches.filter((it) => touch(it, statement));
      // Text that is never run may be any words at all.
      if (fault.code === 'ignored-text') return emulated;
      signs.push(...within.map(({ sign }) => sign));
      const match = within.find(({ sign }) => !sign.mayBeSlip) ?? within[0];
      // Of `CALL` and `CALL HCHAR`, the longer says more.
      const isEmulated =
        emulated?.isCertain && !(match?.start === emulated.span.start && match.end > emulated.span.end);
      return isEmulated || !match ? emulated : fromOtherMachine(line, match);
    });
    if (findings.some((it) => it?.code === 'other-machine')) this.signsByLine.push(signs);
    return findings;
  }

  private read({ text }: SourceLine): OtherReading[] {
    const { lines, layout } = this.program.listing;
    this.parsers ??= Object.values(DIALECTS)
      .filter(({ name }) => name !== this.program.dialect.name)
      .map((home) => [home, new TolerantParser(home, lines, layout?.extension)]);
    return this.parsers.flatMap(([home, parser]) => {
      const tokens = parser.tokens(text);
      // A tokeniser accepts much that nobody would write on purpose, so the line must hold a keyword of that machine.
      const hasKeyword = (): boolean => tokens.some((it) => /^[A-Z]/i.test(it.image) && this.lacks(it, text, home));
      if (parser.refusals.has(text) || (home.tokeniser && !hasKeyword())) return [];
      const faults = parser
        .statements(text)
        .flatMap((statement) => [...nodesIn(statement).filter(isUnparsed), ...mismatchesIn(statement, home)]);
      const colons = tokens.filter(({ tokenType }) => tokenType === KEY[':']).map(({ startOffset }) => startOffset);
      const unread = faults.map(({ start }) => ({ start, end: colons.find((colon) => colon >= start) ?? Infinity }));
      return { home, tokens, unread };
    });
  }

  private fromDialect(readings: OtherReading[], fault: LineFinding, { start, end }: Span): ForeignFinding | undefined {
    const { line, severity } = fault;
    const found = readings.flatMap(({ home, tokens, unread }): ForeignFinding | ForeignFinding[] => {
      if (unread.some((other) => touch(other, { start, end }))) return [];
      const token = tokens.find(
        (it) => it.startOffset >= start && it.startOffset < end && this.lacks(it, line.text, home),
      );
      const word = token && spellingOf(token);
      const isCertain = /^[A-Z]/.test(word ?? '');
      if (!isCertain && home.tokeniser) return [];
      if (!token && fault.code !== 'syntax') return { ...fault, home, isCertain };
      const span = token
        ? { start: token.startOffset, end: token.startOffset + token.image.trimEnd().length }
        : fault.span;
      const message = `${word ?? 'This form'} is not ${this.program.dialect.title}, but ${home.title}`;
      return { ...error('other-dialect', line, span, message), severity, home, isCertain };
    });
    const certain = found.filter(({ isCertain }) => isCertain);
    if (certain.length > 1) this.likeliest ??= detectDialect(this.program.listing).dialect;
    return certain.find(({ home }) => home === this.likeliest) ?? certain[0] ?? found[0];
  }

  /** Whether a token is a keyword that this dialect does not have. A shortened one is more likely a typo. */
  private lacks(token: Token, text: string, home: Dialect): boolean {
    const { tokenType, startOffset } = token;
    const spelling = spellingOf(token);
    if (NO_KEYWORDS.has(tokenType) || Object.hasOwn(home.abbreviations, spelling)) return false;
    const vocabulary = vocabularyOf(this.program.dialect);
    if (vocabulary.get(spelling)) return false;
    const own = vocabulary.wordAt(text.slice(startOffset, startOffset + 40).toUpperCase(), 0);
    return !own || own.end < spelling.replace(/[(#]$/, '').length;
  }
}

/** Some tokenisers take the blanks in and after a keyword as part of it. */
function spellingOf({ image }: Token): string {
  return image.toUpperCase().replaceAll(' ', '');
}

/** `PRINT AT 5,3` parses, as a variable with a number after it. */
function runsItemsTogether(node: AnyNode): boolean {
  const isValue = (item: AnyNode | undefined): boolean => item?.kind === 'number' || item?.kind === 'variable';
  return (
    node.kind === 'print' && node.items.some((item, at) => item.kind === 'variable' && isValue(node.items[at + 1]))
  );
}
