import type { Program } from '../../interpreter/program.ts';
import type { SourceLine } from '../../listing/listing.ts';
import { applyEdits } from '../../listing/traced.ts';
import { SOMETIMES } from '../confusions.ts';
import type { Edit } from '../edit.ts';
import { type Facts, factsOf } from '../facts.ts';
import { TolerantParser } from '../parse.ts';
import type { Survey } from '../survey.ts';
import { Channel, type LetterCase } from './channel.ts';
import { Fit } from './fit.ts';
import { LineModel, numberCost } from './model.ts';
import { Trie } from './trie.ts';
import { TYPICAL_LINES } from './typical-lines.ts';
import { NAME_KINDS, nameWord, type Reading, readingOf, type Word } from './words.ts';

export interface Ranked {
  readonly reading: Reading;
  readonly confidence: number;
}

/** In the first pass over a scan, lines count for this little, so that a repeated slip does not vouch for itself. */
export const NAIVE_WEIGHT = 0.1;
const NEARBY_LINES = 4;

function letterCaseOf(readings: readonly Reading[]): LetterCase {
  const shareInLowerCase = (picks: (word: Word) => boolean): number => {
    const written = readings.flatMap(({ words, line }) =>
      words.filter(picks).map(({ start, text }) => line.text.slice(start, start + text.length)),
    );
    return written.filter((text) => /[a-z]/.test(text)).length / (written.length + 0.5);
  };
  const keywords = shareInLowerCase(({ kind, text }) => !NAME_KINDS.has(kind) && /^[A-Z]{2}/.test(text));
  if (keywords > 0.6) return 'lower';
  return keywords > 0.3 || shareInLowerCase(({ kind }) => NAME_KINDS.has(kind)) > 0.7 ? 'mixed' : 'upper';
}

/** A broken `FORI=1T05` makes `FORI` one of the listing's names, and would still do so once it is mended. */
function trialProgram({ lines, program }: Survey): Program {
  const isBrokenLoop = ({ parses, uses }: Facts): boolean => !parses && uses.some(({ key }) => key.startsWith('FOR'));
  const sound = lines.filter((facts) => !isBrokenLoop(facts)).map(({ line }) => line);
  return sound.length === lines.length
    ? program
    : { ...program, parser: new TolerantParser(program.dialect, sound, program.listing.layout?.extension) };
}

/** What a listing says of itself, by the best reading so far of each of its lines. */
export class Knowledge {
  readonly channel: Channel;
  /** The lines as they stand, in the order of the file. */
  readonly originals: readonly Reading[];
  readonly best: Ranked[];
  readonly model = new LineModel();
  readonly fit = new Fit();
  /** How much each line's best reading counts in the model. */
  private readonly weights: number[];
  private trials: Program;
  names = new Trie<Word>();
  lines = new Trie<Word>();
  private positions = new Map<string, number>();

  constructor(
    public survey: Survey,
    trust: (index: number) => number,
  ) {
    const { program } = survey;
    this.trials = program;
    this.originals = survey.lines.map((facts) => readingOf(facts, program));
    this.channel = new Channel(letterCaseOf(this.originals));
    this.best = this.originals.map((reading, at) => {
      return { reading, confidence: trust(at) === 0 || this.isSmudged(at) ? 0 : trust(at) };
    });
    this.weights = this.best.map(({ confidence }) => confidence);
    for (const [at, { words }] of this.originals.entries()) {
      this.learn(at, 1);
      this.channel.count(words.map(({ text }) => text).join('') + survey.lines[at].line.number);
    }
    for (const [weight, ...texts] of TYPICAL_LINES) {
      for (const text of program.parser.tokeniser?.isLowerCase ? texts.map((it) => it.toLowerCase()) : texts) {
        const { words, parses } = this.read({ number: 1, prefix: '', row: 0, text }, []);
        if (parses) this.model.learn(words, weight, true);
      }
    }
  }

  /** Whether a line's code holds a character that cannot have been printed. */
  isSmudged(index: number): boolean {
    const { words, line } = this.originals[index];
    return words.some(({ start, text }) =>
      [...line.text.slice(start, start + text.length)].some((it) => this.channel.isSmudge(it)),
    );
  }

  /** Takes in the program as it has been mended so far. */
  update(survey: Survey, isNaive: boolean): void {
    this.model.isNaive = isNaive;
    for (const [at, { confidence }] of isNaive ? [] : this.best.entries()) {
      if (this.weights[at] === confidence) continue;
      this.learn(at, -1);
      this.weights[at] = confidence;
      this.learn(at, 1);
    }
    this.survey = survey;
    this.trials = trialProgram(survey);
    // Where $ is read as S, a string may be misread wherever it stands, and then nothing is amiss.
    const losesDollars = this.channel.cost('$', 'S') < -Math.log(SOMETIMES);
    this.model.distrusts = (name) =>
      (isNaive || losesDollars) && name.length > 1 && name.length < 4 && name.endsWith('S');
    this.model.setStyle(this.fit.soundNames().filter((name) => !this.model.distrusts(name)));
    this.positions = new Map(survey.lines.map(({ line }, at) => [String(line.number), at]));
    this.lines = new Trie();
    for (const text of this.positions.keys()) this.lines.add(text, { kind: 'line', text });
    this.names = new Trie();
    for (const { sets } of survey.usages.values()) {
      const node = sets[0]?.node;
      if (node) this.names.add(node.spelling, nameWord(node.spelling, node.kind !== 'variable'));
    }
    for (const kind of NAME_KINDS) for (const text of this.model.names(kind)) this.names.add(text, { kind, text });
  }

  /** Has a line ranked with all that it has taught set aside, and then learns from its best reading. */
  reconsider(index: number, rank: () => Ranked[]): Ranked[] {
    this.learn(index, -1);
    const around = this.best.slice(Math.max(0, index - NEARBY_LINES), index + NEARBY_LINES + 1);
    const words = around.flatMap((it) => (it === this.best[index] || it.confidence === 0 ? [] : it.reading.words));
    this.model.focus(words, (number) => this.lineShare(number, index));
    const ranked = rank();
    this.best[index] = ranked[0];
    this.weights[index] = ranked[0].confidence * (this.model.isNaive ? NAIVE_WEIGHT : 1);
    this.learn(index, 1);
    return ranked;
  }

  read(line: SourceLine, edits: readonly Edit[]): Reading {
    const edited = this.trials.parser.line({ ...line, text: applyEdits(line.text, edits) });
    return readingOf(factsOf(edited), this.trials, edits);
  }

  /** Half of all jumps are short. */
  private lineShare(number: string, from: number): number {
    const to = this.positions.get(number);
    if (to === undefined) return Math.exp(-numberCost(number) - 1);
    return 0.5 / this.positions.size + 1 / (Math.abs(to - from) + 4) ** 2;
  }

  private learn(index: number, sign: number): void {
    const { reading, confidence } = this.best[index];
    this.fit.learn(index, reading, sign);
    if (reading.parses && this.weights[index] > 0) this.model.learn(reading.words, sign * this.weights[index]);
    this.channel.learn(this.originals[index].line.text, reading.edits, sign * confidence);
  }
}
