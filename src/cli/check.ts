import type { Command } from 'commander';
import { type CheckResult, check } from '../check/check.ts';
import { counted, type LineFinding } from '../check/finding.ts';
import { plainFinding } from '../check/index.ts';
import type { Source } from '../check/parse.ts';
import { hex, ListingError } from '../listing/listing.ts';
import { checksumsOption, printChecksums } from './checksums.ts';
import { addDialectOptions, type DialectOptions, dialectFor } from './dialect-option.ts';
import { EXIT, UsageError } from './exit.ts';
import { loadListing } from './files.ts';
import { fixListing } from './fix.ts';
import { programOption } from './flags.ts';
import { formatFinding } from './report.ts';
import { say } from './streams.ts';

const EXAMPLES = `
Examples:
  basic check scan.bas                          the faults, and likely fixes
  basic check *.bas --pet --json                   many listings, as one array
  basic check scan.bas --fix -o mended.bas      apply the sure fixes to a copy
  basic check scan.bas --fix --ask -o new.bas   and ask about doubtful lines
  basic check game.bas --checksums ahoy-1984    each line's magazine code`;

interface CheckOptions extends DialectOptions {
  readonly program?: string;
  readonly json?: boolean;
  readonly fix?: boolean;
  readonly checksums?: string | true;
  readonly ask?: boolean;
  readonly output?: string;
}

export interface Checked extends CheckResult, Source {
  readonly file: string;
}

function checkFile(file: string, options: CheckOptions): Checked {
  const listing = loadListing(file, { program: options.program, reportsMistyped: true });
  const dialect = dialectFor(listing, options);
  try {
    const checkup = check({ listing, dialect });
    if (checkup.gaveUp) say(`${file}: too many faults to seek a fix for each; is it another dialect?`);
    return { ...checkup, file, listing, dialect };
  } catch (error) {
    throw error instanceof ListingError ? new ListingError(`${file}: ${error.message}`) : error;
  }
}

function asJson({ findings, file, dialect }: Checked): string[] {
  return findings.map((finding) => {
    const json = JSON.stringify({ file, ...plainFinding(finding, dialect, file) });
    // JSON leaves the upper control characters as they are, and a terminal might obey them.
    return json.replace(/\p{Cc}/gu, (control) => `\\u${hex(control.charCodeAt(0), 4)}`);
  });
}

function asText({ file, dialect, findings }: Checked): string {
  return findings.map((finding) => `${formatFinding(finding, dialect, file, process.stdout)}\n`).join('');
}

function summaryOf(findings: readonly LineFinding[]): string {
  const errors = findings.filter(({ severity }) => severity === 'error');
  const fixable = new Set(findings.flatMap(({ line, sure }) => (sure ? line : []))).size;
  const counts = `${counted(errors.length, 'error')} and ${counted(findings.length - errors.length, 'warning')}`;
  return `Found ${counts}.${fixable > 0 ? ` --fix mends ${counted(fixable, 'line')}.` : ''}\n`;
}

async function checkFiles(files: readonly string[], options: CheckOptions): Promise<void> {
  const { json, fix, ask = false, checksums, output } = options;
  if (output !== undefined && !fix) throw new UsageError('-o writes the mended listing, so it needs --fix');
  if (ask && !fix) throw new UsageError('--ask goes through what --fix is unsure of, so it needs --fix');
  if (ask && files.includes('-'))
    throw new UsageError('--ask reads your answers from standard input, so the listing must be a file');
  if (fix && files.length > 1) throw new UsageError('--fix takes one file at a time');
  if (fix && json && (output ?? '-') === '-') throw new UsageError('--fix with --json needs -o FILE for the listing');
  if (checksums) {
    if (files.length > 1) throw new UsageError('--checksums takes one file at a time');
    return printChecksums(loadListing(files[0], { program: options.program }), checksums);
  }
  const findings: (readonly LineFinding[])[] = [];
  const objects: string[][] = [];
  for (const file of files) {
    try {
      const checked = checkFile(file, options);
      findings.push(checked.findings);
      if (fix) await fixListing(checked, output, ask);
      if (json) objects.push(asJson(checked));
      else if (!fix) process.stdout.write(asText(checked));
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof ListingError)) throw error;
      say(error.message);
      process.exitCode = EXIT.usage;
    }
  }
  if (json) process.stdout.write(`[${objects.flat().join(',\n ')}]\n`);
  else if (!fix && findings.length > 0) process.stdout.write(summaryOf(findings.flat()));
  if (findings.flat().some(({ severity }) => severity === 'error')) process.exitCode ||= EXIT.error;
}

export function addCheckCommand(program: Command): void {
  addDialectOptions(program.command('check'))
    .description('find the faults of listings without running them, and propose fixes')
    .argument('<files...>', 'listings, as text or as a machine saved them; - for standard input')
    .addOption(programOption())
    .option('--json', 'print the findings as one JSON array')
    .option('--fix', 'print the listing with the sure fixes applied, and list the doubtful lines')
    .option('--ask', 'with --fix, go through the doubtful lines: accept, choose another, edit or skip')
    .option('-o, --output <file>', 'with --fix, write the listing to this file')
    .addOption(checksumsOption())
    .addHelpText('after', EXAMPLES)
    .action(checkFiles);
}
