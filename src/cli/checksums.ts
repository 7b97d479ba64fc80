import { Option } from 'commander';
import { allChecksums, Proofreader, proofreaderFor, withoutChecksumRemarks } from '../check/checksums.ts';
import { rowOf } from '../check/finding.ts';
import { withMistypedRows } from '../check/parse.ts';
import { type Listing, visible } from '../listing/listing.ts';
import { EXIT, UsageError } from './exit.ts';
import { say } from './streams.ts';

export function checksumsOption(): Option {
  return new Option(
    '--checksums [magazine]',
    "print each line's checksum, to compare with the page; by default, the sort that it carries",
  )
    .choices(allChecksums().map(({ name }) => name))
    .conflicts(['fix', 'json']);
}

/** Prints each line after its code, and marks those that the listing's own codes contradict. */
export function printChecksums(read: Listing, magazine: string | true): void {
  const { listing } = withoutChecksumRemarks(withMistypedRows(read));
  const chosen = allChecksums().find(({ name }) => name === magazine);
  const proofreader = chosen ? new Proofreader(chosen, listing) : proofreaderFor(listing);
  if (!proofreader) {
    const choices = allChecksums().map(({ name, title }) => `\n  ${name.padEnd(16)} ${title}`);
    throw new UsageError(
      `the listing does not show whose checksums it needs, so name one after --checksums:${choices.join('')}`,
    );
  }
  if (!chosen) say(`using --checksums ${proofreader.checksum.name}: the listing carries its codes`);
  const rows = listing.lines.map((line) => {
    const differs = proofreader.checksum.form.test(line.checksum ?? '') && !proofreader.confirms(line);
    if (differs) process.exitCode = EXIT.error;
    return `${(proofreader.codeOf(line) ?? '?').padStart(3)} ${rowOf(line)}${differs ? `   <- the page has ${line.checksum}` : ''}\n`;
  });
  process.stdout.write(visible(rows.join('')));
}
