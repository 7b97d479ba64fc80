import { append, getOrInsert } from '../analysis/maps.ts';
import type { SourceLine } from '../listing/listing.ts';
import { DEFAULT_DIALECT } from '../machines/index.ts';
import { lexerFor } from '../syntax/listing-lexer.ts';
import type { Def, Line } from '../syntax/tree.ts';
import { type Facts, factsOf, isRead, isSet, type Use, unparsedTokens } from './facts.ts';
import type { LineFinding } from './finding.ts';
import type { DamagedProgram } from './parse.ts';

export interface Usage {
  readonly reads: Use[];
  readonly sets: Use[];
  readonly dims: Use[];
  /** The first use with each number of subscripts, and how many there are like it. */
  readonly shapes: Map<number, { readonly first: Use; count: number }>;
  /** Whether a `MAT` statement gives it a size. */
  resized: boolean;
}

/** Judges one line. The line may be a trial of a fix, and so not be among the survey's own. */
export type LineRule = (facts: Facts, survey: Survey) => LineFinding[];

export type ProgramRule = (survey: Survey) => LineFinding[];

const unused = (): Usage => ({ reads: [], sets: [], dims: [], shapes: new Map(), resized: false });

/** What a whole program sets, reads, defines and jumps to: the background against which a line is judged. */
export class Survey {
  /** In the order of the file, with lines that a later one replaces. */
  readonly lines: readonly Facts[];
  readonly numbers: ReadonlySet<number>;
  readonly usages = new Map<string, Usage>();
  readonly definitions = new Map<string, { readonly def: Def; readonly line: Line }[]>();
  /** The lines that jump to each number. */
  readonly jumpedTo = new Map<number, Line[]>();
  readonly sliced = new Set<string>();
  readonly called = new Set<string>();
  base = 0;
  /** The lines whose broken statements hold each name. */
  private readonly brokenLines = new Map<string, Line[]>();

  constructor(readonly program: DamagedProgram) {
    const kept = new Map(program.lines.map((line) => [line.number, line]));
    const parsed = (source: SourceLine): Line => {
      const line = kept.get(source.number);
      return line?.row === source.row && line.text === source.text ? line : program.parser.line(source);
    };
    this.numbers = new Set(kept.keys());
    this.lines = program.listing.lines.filter(({ text }) => text !== '').map((source) => factsOf(parsed(source)));
    for (const facts of this.lines) this.add(facts);
  }

  usageOf(key: string): Usage {
    return this.usages.get(key) ?? unused();
  }

  /** Whether a broken statement holds a name, in a line that matches. Only the first few such lines are tried. */
  isInBrokenLine(name: string, pattern = /^/, most = 100): boolean {
    return this.brokenLines.get(name)?.some(({ text }, at) => at < most && pattern.test(text)) ?? false;
  }

  /** Whether the listing seems to assign to a word, however the dialect may split it. */
  assignsTo(word: string): boolean {
    const { names } = lexerFor(DEFAULT_DIALECT, this.program.listing.lines);
    return names.has(word) || names.has(`${word}(`);
  }

  private add(facts: Facts): void {
    const { line, nodes, uses } = facts;
    for (const use of uses) this.addUse(use);
    for (const node of nodes) {
      if (node.kind === 'def') append(this.definitions, node.name, { def: node, line });
      else if (node.kind === 'line') append(this.jumpedTo, node.number, line);
      else if (node.kind === 'fn') this.called.add(node.name);
      else if (node.kind === 'slice') this.sliced.add(node.of.name);
      else if (node.kind === 'option-base') this.base = node.base;
    }
    for (const { payload } of unparsedTokens(facts, this.program.parser)) append(this.brokenLines, payload, line);
  }

  private addUse(use: Use): void {
    const { key, node, role } = use;
    const usage = getOrInsert(this.usages, key, unused);
    if (isRead(use)) usage.reads.push(use);
    if (isSet(use)) usage.sets.push(use);
    if (role === 'dim') usage.dims.push(use);
    if (node.kind === 'array' && role === 'set') usage.resized ||= use.by?.kind === 'mat' || node.size !== undefined;
    if (node.kind !== 'element') return;
    getOrInsert(usage.shapes, node.subscripts.length, () => ({ first: use, count: 0 })).count++;
  }
}
