import { catching, type Listing, type SourceLine } from '../listing/listing.ts';
import { numberSpan } from '../listing/written-number.ts';
import type { Checksum } from '../machines/family.ts';
import { FAMILIES } from '../machines/index.ts';
import { type LineFinding, warning } from './finding.ts';

/** Compute! printed its first checksums as remarks, so that it did no harm to type them. */
const REMARK = / *[:;] ?rem ?(\d{1,3})$/i;
/** No magazine printed a longer listing. */
const MOST_LINES = 5000;
/** How many lines are tried with each magazine's sum, to tell whose the codes are. */
const SAMPLE = 60;

export function allChecksums(): Checksum[] {
  return FAMILIES.flatMap(({ checksums = [] }) => checksums);
}

/** The listing with each `:rem 123` taken off its line and made the line's checksum, and those remarks by row. */
export function withoutChecksumRemarks(listing: Listing): { listing: Listing; remarks: Map<number, string> } {
  const remarks = new Map<number, string>();
  const lines = listing.lines.map((line) => {
    const [remark, digits] = REMARK.exec(line.text.slice(-80)) ?? [];
    if (remark === undefined || remark.length === line.text.length) return line;
    remarks.set(line.row, remark);
    return { ...line, text: line.text.slice(0, -remark.length), checksum: String(Number(digits)) };
  });
  return remarks.size * 2 > lines.length
    ? { listing: { ...listing, lines }, remarks }
    : { listing, remarks: new Map() };
}

/** Works out one magazine's codes for the lines of a listing. */
export class Proofreader {
  private readonly sum: (number: number, text: string) => string;

  constructor(
    readonly checksum: Checksum,
    listing: Listing,
  ) {
    this.sum = checksum.forListing(listing);
  }

  /** A line that the machine cannot hold has none. */
  codeOf({ number, text }: Pick<SourceLine, 'number' | 'text'>): string | undefined {
    return catching(
      () => this.sum(number, text),
      () => undefined,
    );
  }

  /** Whether a line agrees with the code printed beside it, if it has one. */
  confirms(line: SourceLine): boolean | undefined {
    return line.checksum === undefined ? undefined : this.codeOf(line) === line.checksum;
  }
}

/** The proofreader whose codes a listing carries. Of several that print alike, it must confirm more than chance would. */
export function proofreaderFor(listing: Listing): Proofreader | undefined {
  const { lines } = listing;
  const sample = lines.filter(({ checksum }) => checksum !== undefined).slice(0, SAMPLE);
  if (sample.length === 0 || lines.length > MOST_LINES) return undefined;
  const scores = allChecksums()
    .filter(({ form }) => form.test(sample[0].checksum ?? ''))
    .map((checksum) => new Proofreader(checksum, listing))
    .map((proofreader) => ({ proofreader, score: sample.filter((line) => proofreader.confirms(line)).length }))
    .sort((a, b) => b.score - a.score);
  const isAlone = scores.length === 1 && sample.length < 5;
  return isAlone || scores[0]?.score > sample.length / 15 ? scores[0].proofreader : undefined;
}

export function checksumWarnings(lines: readonly SourceLine[], proofreader: Proofreader | undefined): LineFinding[] {
  if (!proofreader) {
    const first = lines.length <= MOST_LINES && lines.find(({ checksum }) => checksum !== undefined);
    const message =
      'The lines seem to carry checksums, but they fit no proofreader that is known, and are not verified';
    return first ? [warning('checksum', first, numberSpan(first), message)] : [];
  }
  return lines.flatMap((line) => {
    if (proofreader.confirms(line) !== false) return [];
    const message = `The page has the checksum ${line.checksum}, but ${proofreader.checksum.title} gives ${proofreader.codeOf(line) ?? 'none'}`;
    return warning('checksum', line, { start: 0, end: line.text.length }, message);
  });
}
