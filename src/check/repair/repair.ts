import { isAscending, type SourceLine } from '../../listing/listing.ts';
import { isPlainNumber, writtenNumber } from '../../listing/written-number.ts';
import type { Proofreader } from '../checksums.ts';
import type { Edit } from '../edit.ts';
import { parseDamaged } from '../parse.ts';
import { Survey } from '../survey.ts';
import { CREDIT } from './credit.ts';
import type { Budget } from './decode.ts';
import { Knowledge, NAIVE_WEIGHT, type Ranked } from './knowledge.ts';
import { type NumberReading, readNumbers } from './line-numbers.ts';
import { rank } from './rank.ts';
import type { Reading, Word } from './words.ts';

/** What a line may have been. It may be the line as it stands. */
export interface Candidate {
  readonly number: number;
  readonly text: string;
  /** Of the text. */
  readonly edits: readonly Edit[];
  readonly confidence: number;
}

/**
 * What the rules made of a line. An `unused` one only sets what is never read. A `foreign` one is sound on another
 * machine, and an `ambiguous` one may be. An `ignored` one is too long, or came after too many faults.
 */
export type Verdict = 'sound' | 'unused' | 'suspect' | 'faulty' | 'ambiguous' | 'foreign' | 'ignored';

export interface Repairs {
  /** By row, likeliest first. */
  readonly candidates: ReadonlyMap<number, readonly Candidate[]>;
  /** Whether the listing is damaged throughout. */
  readonly isScan: boolean;
  /** Whether the budget ran out before each faulty line had its turn. */
  readonly gaveUp: boolean;
}

export interface Scope {
  /** The most work that the search may do. */
  readonly budget: number;
  /** If set, only the line in this row is searched. */
  readonly row?: number;
}

/** Each pass learns from the one before. */
const PASSES = 3;
/** No machine took a longer line. */
export const LONGEST_LINE = 300;
/** The share of lines that are damaged in the scans from which the rates of slips come. */
const USUAL_DAMAGE = 0.2;
const LEAST_NOISE = 0.02;
/** A scan has at least this many damaged lines, and this share. */
const SCAN = { lines: 4, share: 0.04 };
/** For each pass, how little doubt the one before must have left in a line for it to be passed over. */
const SETTLED = [0, 0.005, 0.04];
/** How much likelier a line's number is if a jump names it, or the line's checksum confirms it. */
const SUPPORT = { jump: 40, checksum: 500 };
/** In a scan of more lines than this, a line with no mark against it is searched only once. */
const LONG_SCAN = 200;
const WORK_TO_LEARN = 150;
const WORK_FOR_A_NUMBER = 600;
const ORDER: readonly Verdict[] = ['faulty', 'suspect', 'unused', 'ambiguous', 'sound'];

/** Whether a line only prints or remarks, with nothing in its text that could be a quote. */
function isPlainText({ words, line }: Reading): boolean {
  const isPlain = ({ kind, text }: Word): boolean =>
    ['PRINT', 'RETURN', ';', 'string'].includes(kind) || text === 'REM';
  return words.every(isPlain) && words.length < 4 && !/['°*].*[;:]|[;:].*['°*]/.test(line.text.slice(3, -2));
}

/** Finds what the lines of a program most likely were. Each pass reads the numbers, and then the lines one by one. */
export class Repairer {
  private readonly lines: readonly SourceLine[];
  private readonly knowledge: Knowledge;
  private readonly rankings: (Ranked[] | undefined)[] = [];
  private numbers: NumberReading[][] = [];
  /** How many lines seem to have a scanner's slips. */
  private damaged: number;
  private readonly budget: Budget;
  private gaveUp = false;

  /** `verdicts` go with the survey's lines. */
  constructor(
    private readonly survey: Survey,
    private readonly verdicts: readonly Verdict[],
    private readonly scope: Scope,
    private readonly proofreader: Proofreader | undefined,
  ) {
    this.budget = { left: scope.budget };
    this.lines = survey.lines.map(({ line }) => line);
    const isBroken = (at: number): boolean => verdicts[at] === 'faulty' || verdicts[at] === 'ignored';
    this.damaged = this.lines.filter((line, at) => isBroken(at) || !isPlainNumber(line)).length;
    // On a small budget, the model learns from a sample of the lines.
    const stride = Math.ceil((this.lines.length * WORK_TO_LEARN) / scope.budget);
    const trust = (at: number): number => (isBroken(at) || at % stride > 0 ? 0 : this.isScan ? NAIVE_WEIGHT : 1);
    this.knowledge = new Knowledge(survey, trust);
  }

  repair(): Repairs {
    const { lines, knowledge, scope } = this;
    for (let pass = 0; pass < PASSES && this.budget.left > 0; pass++) {
      const { isScan, damaged } = this;
      // At first only the slips that break a line are known, which is about half of them.
      const share = (damaged * (pass === 0 && isScan ? 2 : 1) + 0.3) / (lines.length + 1);
      knowledge.channel.noise = Math.min(1, Math.max(LEAST_NOISE, share / USUAL_DAMAGE));
      this.readNumbers();
      knowledge.update(this.surveyOfMended(), pass === 0 && isScan && scope.row === undefined);
      for (const verdict of ORDER) {
        for (const at of lines.keys()) if (this.verdicts[at] === verdict) this.readLine(at, pass);
      }
      if (scope.row !== undefined || this.budget.left <= 0) break;
      this.damaged = lines.filter((_, at) => this.showsScan(at)).length;
      if (!isScan && !this.isScan && (this.damaged === 0 || pass > 0)) break;
    }
    const credit = this.seemsForeign ? CREDIT.little : CREDIT.full;
    const candidates = new Map(lines.map(({ row }, at) => [row, this.candidatesFor(at, credit)]));
    return { candidates, isScan: this.isScan, gaveUp: this.gaveUp };
  }

  /** Each reading of a line's number, with each of its text. */
  private candidatesFor(at: number, credit: number): Candidate[] {
    const rankings = this.rankings[at] ?? [{ reading: this.knowledge.originals[at], confidence: 1 }];
    const candidates = this.numbers[at].flatMap(({ number, confidence: ofNumber }) =>
      rankings.map(({ reading: { line, edits }, confidence }) => {
        return { number, text: line.text, edits, confidence: confidence * ofNumber * credit };
      }),
    );
    return candidates.sort((a, b) => b.confidence - a.confidence);
  }

  private get isScan(): boolean {
    return this.damaged >= Math.max(SCAN.lines, SCAN.share * this.lines.length);
  }

  private showsScan(at: number): boolean {
    const { channel, best } = this.knowledge;
    const [line, [number], { reading, confidence }] = [this.lines[at], this.numbers[at], best[at]];
    return (
      (number.confidence > 0.5 && channel.showsScan(writtenNumber(line), number.edits)) ||
      (confidence > 0.5 && channel.showsScan(line.text, reading.edits))
    );
  }

  private readNumbers(): void {
    const { lines, proofreader } = this;
    const { channel, best } = this.knowledge;
    const teach = (sign: number): void => {
      for (const [at, [{ edits, confidence }]] of this.numbers.entries())
        channel.learn(writtenNumber(lines[at]), edits, sign * confidence);
    };
    const doubtsAll = this.isScan && lines.length * WORK_FOR_A_NUMBER < this.scope.budget / 10;
    const inDoubt = (at: number): boolean => {
      const isOdd = !isPlainNumber(lines[at]) || !isAscending(lines.slice(Math.max(0, at - 1), at + 2));
      if (!(isOdd || doubtsAll || proofreader?.confirms(lines[at]) === false) || this.budget.left < 0) return false;
      this.budget.left -= WORK_FOR_A_NUMBER;
      return true;
    };
    const targets = new Set(
      best.flatMap(({ reading }) => reading.words.flatMap(({ kind, text }) => (kind === 'line' ? Number(text) : []))),
    );
    const support = (at: number, number: number): number =>
      (targets.has(number) ? SUPPORT.jump : 1) *
      (proofreader?.confirms({ ...best[at].reading.line, number }) ? SUPPORT.checksum : 1);
    const numbers = readNumbers(lines, channel, inDoubt, support);
    teach(-1);
    this.numbers = numbers;
    teach(1);
  }

  /** A few mended lines hardly change what the others are judged by, so only a scan's count. */
  private surveyOfMended(): Survey {
    const { listing, dialect } = this.survey.program;
    const { best } = this.knowledge;
    const lines = this.lines.map((line, at) => ({
      ...line,
      number: this.numbers[at][0].number,
      text: this.isScan ? best[at].reading.line.text : line.text,
    }));
    const isSame = lines.every(
      ({ number, text }, at) => number === this.lines[at].number && text === this.lines[at].text,
    );
    return isSame ? this.survey : new Survey(parseDamaged({ listing: { ...listing, lines }, dialect }));
  }

  /** Whether the pass before left too little doubt in a line for another look to be worth its time. */
  private isSettled(at: number, pass: number): boolean {
    const top = this.rankings[at]?.[0];
    const isUnmarked = this.verdicts[at] === 'sound' && !this.knowledge.isSmudged(at) && !top?.reading.edits.length;
    if (isUnmarked && this.lines.length > LONG_SCAN && pass !== 1) return true;
    if (!top || 1 - top.confidence >= SETTLED[pass] || this.lines[at].checksum) return false;
    const { model } = this.knowledge;
    return pass > 1 || (top.reading.edits.length === 0 && !top.reading.words.some((word) => model.isRareName(word)));
  }

  /** Many faults that no slip explains show a dialect that is not known, in which the other faults may be sound too. */
  private get seemsForeign(): boolean {
    const faulty = this.verdicts.flatMap((verdict, at) =>
      verdict === 'faulty' || verdict === 'foreign' ? [this.rankings[at]?.[0]] : [],
    );
    const explained = faulty.filter((top) => top && top.reading.edits.length > 0 && top.confidence > 0.8).length;
    return !this.isScan && this.scope.row === undefined && faulty.length - explained > Math.max(3, 2 * explained);
  }

  private readLine(at: number, pass: number): void {
    const { knowledge, proofreader, scope, isScan } = this;
    const verdict = this.verdicts[at];
    const line = { ...this.lines[at], number: this.numbers[at][0].number };
    if ((scope.row ?? line.row) !== line.row) return;
    const isConfirmed = verdict !== 'faulty' && proofreader?.confirms(line);
    const isWanted =
      !isConfirmed &&
      (verdict === 'sound'
        ? knowledge.isSmudged(at) || (isScan && !isPlainText(knowledge.originals[at]))
        : isScan || verdict !== 'ambiguous');
    const top = this.rankings[at]?.[0];
    if (!isWanted) this.rankings[at] = undefined;
    else if (this.budget.left <= 0) this.gaveUp ||= verdict === 'faulty' && !top;
    else if (!this.isSettled(at, pass)) {
      const confirms =
        proofreader && line.checksum
          ? (text: string): boolean => proofreader.confirms({ ...line, text }) === true
          : undefined;
      const evidence = { isScanned: isScan && verdict !== 'ambiguous', confirms };
      this.rankings[at] = knowledge.reconsider(at, () => rank(at, knowledge, evidence, this.budget));
    }
  }
}
