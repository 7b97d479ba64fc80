import { completions, hover } from '../../check/assist/index.ts';
import { applyFixes, check, type Finding } from '../../check/index.ts';
import { catching, type Position } from '../../listing/listing.ts';
import { readListing, readMedium } from '../../machines/read.ts';
import { relocated, rewrite, tokenisedBytes } from '../../machines/write.ts';
import { foreignLine, isPortTarget, port, sourceProgram } from '../../port/index.ts';
import { renumber } from '../../port/renumber.ts';
import { inPageTerms } from '../advice.ts';
import { messageOf } from '../dom.ts';
import { pack, unpack } from '../link.ts';
import { detect, dialectNamed, dialectOf, listingOf, programOf, type Source, textOf } from '../program.ts';

const MOST_FINDINGS = 500;

export interface Examination {
  /** The first few hundred. */
  readonly findings: readonly Finding[];
  readonly count: number;
  /** What the reader joined, skipped or replaced. */
  readonly notes: readonly string[];
}

/** Whatever may take long on a large listing. These run in a worker, and take and give plain data. */
export const JOBS = {
  applyFixes,
  detect,
  pack,
  unpack,

  read(bytes: Uint8Array, name: string, program?: string): { text: string; dialect?: string; reason?: string } {
    const listing = readListing(bytes, name, { program });
    return { text: textOf(listing), dialect: listing.dialect?.name, reason: listing.dialect?.reason };
  },

  /** For a disk or a tape: its rows, and the names of the files that are listings. */
  directory(bytes: Uint8Array, name: string): { kind: string; rows: string[]; programs: string[] } | undefined {
    const medium = readMedium(bytes, name);
    if (!medium) return undefined;
    const isListing = (program: string): boolean =>
      catching(
        () => readListing(bytes, name, { program }).lines.length > 0,
        () => false,
      );
    const programs = medium.files.map((file) => file.name).filter(isListing);
    return { kind: medium.kind, rows: medium.directory(), programs };
  },

  /** A `quick` search for fixes finds fewer in a badly damaged listing. */
  examine(source: Source, quick: boolean): Examination {
    const listing = listingOf(source.text);
    const findings = check({ listing, dialect: dialectOf(source, listing) }, undefined, { quick });
    const reworded = (it: Finding): Finding => ({
      ...it,
      message: inPageTerms(it.message),
      help: it.help && inPageTerms(it.help),
    });
    return { findings: findings.slice(0, MOST_FINDINGS).map(reworded), count: findings.length, notes: listing.notes };
  },

  /** A line that shows the listing to be for another machine, if a port would help. */
  foreignLine(source: Source): number | undefined {
    const program = programOf(source);
    return isPortTarget(program.dialect) ? foreignLine(program) : undefined;
  },

  hover: (source: Source, position: Position) => hover(programOf(source), position),
  completions: (source: Source, position: Position) => completions(programOf(source), position),

  rowOfLine(text: string, number: number): number | undefined {
    return listingOf(text).lines.findLast((line) => line.number === number)?.row;
  },

  port(source: Source, target: string): { text: string; changes: string[]; problems: string[] } {
    const listing = listingOf(source.text);
    const dialect = dialectNamed(target);
    const isChosen = source.dialect !== undefined && source.dialect !== target;
    const ported = port(isChosen ? programOf(source, listing) : sourceProgram(listing), dialect);
    const { text, notes } = rewrite(relocated(listing, dialect), ported.listing.lines);
    const sentence = (remark: { line: number; text: string }): string => `Line ${remark.line}: ${remark.text}`;
    return { text, changes: ported.changes.map(sentence), problems: [...ported.problems.map(sentence), ...notes] };
  },

  renumber(source: Source, start: number, step: number, range: [number, number]): { text: string; problems: string[] } {
    const program = programOf(source);
    const { lines, obstacles } = renumber(program, { start, step, range });
    const problems = obstacles.map(({ line, message }) => (line ? `Line ${line.number}: ${message}` : message));
    return { text: problems.length > 0 ? source.text : rewrite(program.listing, lines).text, problems };
  },

  tokenise(source: Source): Uint8Array {
    const { listing, dialect } = programOf(source);
    return tokenisedBytes(listing, dialect);
  },
};

export function serveJobs(): void {
  self.onmessage = ({ data: [job, ...args] }: MessageEvent<[keyof typeof JOBS, ...unknown[]]>) => {
    try {
      self.postMessage({ result: Reflect.apply(JOBS[job], undefined, args) });
    } catch (error) {
      self.postMessage({ problem: messageOf(error) });
    }
  };
}
