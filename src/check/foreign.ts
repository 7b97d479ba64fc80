import { type AnyNode, isUnparsed } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import type { Program } from '../interpreter/program.ts';
import type { SourceLine } from '../listing/listing.ts';
import { detectDialect } from '../machines/detect.ts';
import { DIALECTS } from '../machines/index.ts';
import type { Token } from '../syntax/tokens.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark, Stray } from '../syntax/tokens.ts';
import type { Span } from '../syntax/tree.ts';
import { mismatchesIn } from '../syntax/types.ts';
import { vocabularyOf } from '../syntax/vocabulary.ts';
import { nodesIn } from '../syntax/walk.ts';
import { capitals } from '../syntax/words.ts';
import type { Facts } from './facts.ts';
import { type Code, error, type LineFinding, listed } from './finding.ts';
import { foreignFormsIn, foreignWordAt, likeliestMachine, type Sighting, type Sign } from './other-machines.ts';
import { TolerantParser } from './parse.ts';

/** A fault that only shows its line to be written for another machine. */
export interface ForeignFinding extends LineFinding {
  /** A keyword shows it for sure. A symbol, or a form such as a comma after a prompt, may as well be a slip. */
  readonly isCertain: boolean;
}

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
const BEFORE_STATEMENT = new Set([KEY[':'], KEY.THEN, KEY.ELSE]);
const MOST_MACHINES_NAMED = 3;

export function fromOtherMachine(line: SourceLine, { sign, start, end }: Sighting): ForeignFinding {
  const { title, mayBeSlip, machines } = sign;
  const owners =
    machines.length > MOST_MACHINES_NAMED ? [...machines.slice(0, MOST_MACHINES_NAMED), 'others'] : machines;
  const message = `${title} belongs to ${listed(owners)}, which ${machines.length > 1 ? 'are' : 'is'} not emulated`;
  return { ...error('other-machine', line, { start, end }, message), isCertain: !mayBeSlip };
}

/** Tells the faults of a program that another machine would accept. */
export class ForeignCode {
  private parsers?: (readonly [Dialect, TolerantParser])[];
  private likeliest?: Dialect;
  /** For each line that shows any, the signs of machines that are not emulated. */
  private readonly signsByLine: Sign[][] = [];

  constructor(private readonly program: Program) {}

  /** For each fault of a line, what to say instead if another machine would accept it. */
  explain({ line, nodes }: Facts, faults: readonly LineFinding[]): (ForeignFinding | undefined)[] {
    if (!faults.some(({ code }) => WORDING.has(code))) {
      const sightings = nodes.some(runsItemsTogether) ? sightingsIn(line, this.program.parser.tokens(line.text)) : [];
      if (sightings.length > 0) this.signsByLine.push(sightings.map(({ sign }) => sign));
      return [];
    }
    const tokens = this.program.parser.tokens(line.text);
    const colons = tokens.filter(({ tokenType }) => tokenType === KEY[':']);
    const sightings = sightingsIn(line, tokens);
    const readings = this.read(line);
    const signs: Sign[] = [];
    const findings = faults.map((fault): ForeignFinding | undefined => {
      if (!WORDING.has(fault.code)) return undefined;
      const from = nodes.filter(isUnparsed).find(({ start }) => start === fault.span.start)?.from ?? fault.span.start;
      const start = colons.findLast(({ endOffset }) => endOffset <= from)?.endOffset ?? 0;
      const end = colons.find(({ startOffset }) => startOffset >= fault.span.start)?.startOffset ?? line.text.length;
      const emulated = this.fromDialect(readings, fault, { start, end });
      const within = sightings.filter((it) => it.end >= start && it.start <= end);
      // Text that is never run may be any words at all.
      if (fault.code === 'ignored-text') return emulated;
      signs.push(...within.map(({ sign }) => sign));
      const sighting = within.find(({ sign }) => !sign.mayBeSlip) ?? within[0];
      // Of `CALL` and `CALL HCHAR`, the longer says more.
      const isEmulated =
        emulated?.isCertain && !(sighting?.start === emulated.span.start && sighting.end > emulated.span.end);
      return isEmulated || !sighting ? emulated : fromOtherMachine(line, sighting);
    });
    if (findings.some((it) => it?.code === 'other-machine')) this.signsByLine.push(signs);
    return findings;
  }

  /** The sentence that names the machine, if the lines so far show the whole listing to be for one that is not emulated. */
  verdict(): string | undefined {
    const { name, signs } = likeliestMachine(this.signsByLine.flat());
    const lines = this.signsByLine.filter((seen) =>
      seen.some((sign) => !sign.mayBeSlip && signs.includes(sign)),
    ).length;
    const isPlain = signs.some(({ mayBeSlip }) => !mayBeSlip) && signs.length + lines >= 4;
    const examples = signs.slice(0, 4).map(({ title }) => title.replace(/^A /, 'a '));
    return isPlain ? `This listing is for ${name}, which is not emulated: it has ${listed(examples)}` : undefined;
  }

  private read({ text }: SourceLine): OtherReading[] {
    const { lines, layout } = this.program.listing;
    this.parsers ??= Object.values(DIALECTS)
      .filter(({ name }) => name !== this.program.dialect.name)
      .map((home) => [home, new TolerantParser(home, lines, layout?.extension)]);
    return this.parsers.flatMap(([home, parser]) => {
      const tokens = parser.tokens(text);
      // A ROM lets through much that nobody would write on purpose, so only a keyword of its own speaks for it.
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

  private fromDialect(
    readings: readonly OtherReading[],
    fault: LineFinding,
    { start, end }: Span,
  ): ForeignFinding | undefined {
    const { line, severity } = fault;
    const found = readings.flatMap(({ home, tokens, unread }): ForeignFinding | ForeignFinding[] => {
      if (unread.some((other) => other.end >= start && other.start <= end)) return [];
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

/** Words come before forms. */
function sightingsIn({ text }: SourceLine, tokens: readonly Token[]): Sighting[] {
  const characters = capitals(text).split('');
  for (const { tokenType, startOffset, endOffset, textOffset } of tokens) {
    if (tokenType === Quoted)
      characters.fill(' ', startOffset, endOffset).fill('"', startOffset, Math.min(endOffset, startOffset + 2));
    else if (tokenType === KEY.REM || tokenType === Remark || tokenType === DataText)
      characters.fill(' ', textOffset, endOffset);
  }
  const code = characters.join('');
  const words = tokens.flatMap(({ startOffset }, at) => {
    const startsStatement = at === 0 || BEFORE_STATEMENT.has(tokens[at - 1].tokenType);
    return foreignWordAt(code, startOffset, startsStatement ? 'statement' : 'function') ?? [];
  });
  return [...words, ...foreignFormsIn(code)];
}
