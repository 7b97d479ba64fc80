import { highestLoadable } from '../../interpreter/program.ts';
import type { SourceLine } from '../../listing/listing.ts';
import { isPlainNumber, numberSpan, writtenNumber } from '../../listing/written-number.ts';
import { type Code, error, type LineFinding, warning } from '../finding.ts';
import type { LineRule, ProgramRule } from '../survey.ts';

export const numberFaults: LineRule = ({ line }, { program: { dialect, listing } }) => {
  const highest = highestLoadable(listing, dialect);
  const fault = (message: string): LineFinding[] => [error('line-number', line, numberSpan(line), message)];
  if (!isPlainNumber(line))
    return fault(`${writtenNumber(line)} is no line number, so this row is not run as it is meant`);
  return line.number > highest ? fault(`This machine's line numbers end at ${highest}`) : [];
};

export const numbering: ProgramRule = ({ lines: all }) => {
  const lines: SourceLine[] = all.map(({ line }) => line);
  const numberAt = (at: number): number => lines[at]?.number ?? (at < 0 ? -1 : Infinity);
  const findings = new Map<number, LineFinding>();
  const blame = (at: number, code: Code, message: string): void => {
    if (!findings.has(at)) findings.set(at, warning(code, lines[at], numberSpan(lines[at]), message));
  };

  const seen = new Map<number, number>();
  for (const [at, { number, row }] of lines.entries()) {
    const earlier = seen.get(number);
    seen.set(number, at);
    const [before, previous, next] = [numberAt(at - 2), numberAt(at - 1), numberAt(at + 1)];
    if (earlier !== undefined) {
      blame(at, 'repeated-line', `Line ${number} comes twice, and this replaces the one in row ${lines[earlier].row}`);
      // The wider gap shows which of two neighbours has the wrong number.
      const mayBeWrong = earlier === at - 1 && at > 1 && number - before >= next - number;
      if (mayBeWrong) blame(earlier, 'repeated-line', `Line ${number} comes twice, and row ${row} replaces this one`);
    } else if (number < previous) {
      if (before < number) blame(at - 1, 'line-order', `Line ${previous} stands before line ${number}`);
      if (before >= number || previous < next) blame(at, 'line-order', `Line ${number} stands after line ${previous}`);
    }
  }
  return [...findings.values()];
};
