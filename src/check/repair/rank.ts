import { applyEdits } from '../../listing/traced.ts';
import { slipsAmong } from '../edit.ts';
import type { Code, LineFinding } from '../finding.ts';
import { faultsIn } from '../rules/index.ts';
import type { Survey } from '../survey.ts';
import { creditFor } from './credit.ts';
import { type Budget, decode, type Path } from './decode.ts';
import type { Knowledge, Ranked } from './knowledge.ts';
import { Lattice } from './lattice.ts';
import { Speller } from './spellings.ts';
import { withOneMoreSlip } from './variants.ts';
import type { Reading } from './words.ts';

/** What else is known of a line. */
interface LineEvidence {
  /** Whether rare slips are to be expected in it. */
  readonly isScanned: boolean;
  /** If the page has a checksum for it, whether a text agrees with that. */
  readonly confirms?: (text: string) => boolean;
}

/** A fix must leave none of these. */
const FATAL: ReadonlySet<Code> = new Set([
  'syntax',
  'argument-count',
  'type-mismatch',
  'ignored-text',
  'bad-character',
]);
/** What it costs to believe that a line was printed with a fault, or that it is right although its checksum is not. */
const FAULT_COSTS = { any: 7, jump: 4, sharedJump: -1, checksum: 9 };
/** What parses is sound, however rare its form. */
const MOST_KIND_COST = 10;
/** Slips that cost more than this, for the line and for each of them, are no explanation. */
const MOST_COST = { line: 11, slip: 5 };
/** What is taken off the cost of the unchanged line, so that a change must be clearly better. */
const AS_IT_STANDS = 1;
/** A path that costs this much more than the best is not worth parsing. */
const MOST_BEHIND = 8;
const MOST_TRIALS = 10;
/** In the units of the beam search: the work of parsing one character, and of adding it to a checksum. */
const WORK = { parse: 8, checksum: 1 };

function faultCost({ code, line, span }: LineFinding, { jumpedTo }: Survey): number {
  if (code !== 'no-such-line') return FAULT_COSTS.any;
  // If other lines jump to the same missing line, it is that line which is lost.
  const sources = jumpedTo.get(Number(line.text.slice(span.start, span.end))) ?? [];
  return sources.some(({ row }) => row !== line.row) ? FAULT_COSTS.sharedJump : FAULT_COSTS.jump;
}

/** Readings that differ only in blanks or in the case of their code are one. */
function meaningOf({ words, line }: Reading): string {
  return words
    .map(({ text, content, start, end }) => (content ? text + line.text.slice(start + text.length, end) : text))
    .join(' ');
}

function inLowerCase(path: Path): Path {
  return { ...path, edits: path.edits.map((edit) => ({ ...edit, text: edit.text.toLowerCase() })) };
}

/**
 * The readings of a line, likeliest first. The beam search proposes them, and the parser and the rules then judge each.
 * What their confidences leave of 1 is the chance that none is right.
 */
export function rank(
  index: number,
  knowledge: Knowledge,
  { isScanned, confirms }: LineEvidence,
  budget: Budget,
): Ranked[] {
  const { channel, model, fit, survey } = knowledge;
  const original = knowledge.originals[index];
  const { line } = original;
  const surcharge = -Math.log(channel.noise);
  const costOf = (reading: Reading, faults: readonly LineFinding[]): number =>
    model.costOf(reading.words, MOST_KIND_COST) +
    fit.costOf(index, reading) * (model.isNaive ? 0.3 : 1) +
    faults.reduce((sum, fault) => sum + surcharge + faultCost(fault, survey), 0) +
    (confirms?.(reading.line.text) === false ? surcharge + FAULT_COSTS.checksum : 0);

  const faults = faultsIn(original, survey);
  const speller = new Speller(line.text, channel);
  const hasBadJump = faults.some(({ code }) => code === 'no-such-line');
  const lexicon = { dialect: survey.program.dialect, names: knowledge.names, lines: knowledge.lines };
  const lattice = new Lattice(speller, lexicon, original.words, hasBadJump);
  const decoded = decode(line.text, lattice, model, budget);
  const inCase = (paths: Path[]): Path[] => (channel.letterCase === 'lower' ? paths.map(inLowerCase) : paths);
  let paths = inCase(decoded);
  if (confirms && !model.isNaive) {
    // A checksum also sees slips in strings and numbers, which the model cannot.
    const variants = inCase(decoded.slice(0, 1).flatMap((path) => withOneMoreSlip(path, speller)));
    budget.left -= variants.length * line.text.length * WORK.checksum;
    const confirmed = [...paths, ...variants].filter(({ edits }) => confirms(applyEdits(line.text, edits)));
    paths = [
      ...confirmed.sort((a, b) => a.total - b.total).map((path) => ({ ...path, total: decoded[0].total })),
      ...paths,
    ];
  }

  const caseCost = original.words.reduce((sum, word) => sum + lattice.asItStands(word).cost, 0);
  const asItStands = { reading: original, cost: costOf(original, faults) + caseCost - AS_IT_STANDS, slips: 0 };
  const found = new Map([[meaningOf(original), asItStands]]);
  const tried = new Set<string>();
  for (const { edits, cost: slips, total } of paths) {
    if (tried.size === MOST_TRIALS || total > paths[0].total + MOST_BEHIND * (found.size > 1 ? 1 : 2)) break;
    const text = applyEdits(line.text, edits);
    if (tried.has(text) || slipsAmong(edits, line.text).length === 0) continue;
    tried.add(text);
    budget.left -= WORK.parse * (text.length + 20);
    const reading = knowledge.read(line, edits);
    const left = reading.parses ? faultsIn(reading, survey) : undefined;
    if (!left || left.some(({ code }) => FATAL.has(code))) continue;
    const [meaning, cost] = [meaningOf(reading), costOf(reading, left) + slips];
    const rival = found.get(meaning);
    if (!rival || (cost < rival.cost && rival !== asItStands)) found.set(meaning, { reading, cost, slips });
  }

  const all = [...found.values()];
  const best = all.reduce((a, b) => (b.cost < a.cost ? b : a));
  const weightOf = (cost: number): number => Math.exp(best.cost - cost);
  const allowance = MOST_COST.line + (MOST_COST.slip + surcharge) * best.reading.edits.length;
  const total = all.reduce((sum, { cost }) => sum + weightOf(cost), Math.exp((best.slips - allowance) / 2));
  return all
    .map(({ reading, cost }) => {
      const isBelieved = isScanned || confirms?.(reading.line.text);
      const credit = isBelieved ? 1 : creditFor(reading, original, faults.length > 0, knowledge);
      return { reading, confidence: (credit * weightOf(cost)) / total };
    })
    .sort((a, b) => b.confidence - a.confidence);
}
