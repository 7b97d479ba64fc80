import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { type Explanation, explain } from '../check/explain.ts';
import { DEFAULT_DIALECT, DIALECTS } from '../machines/index.ts';
import { portTargets } from '../port/targets.ts';
import { EMPTY_LISTING, parseProgram } from '../session/index.ts';
import { type PromptHelp, PromptSession } from '../session/prompt-session.ts';
import { expects } from '../syntax/syntax-fault.ts';
import { hasScreen } from '../terminal/terminal.ts';
import { UsageError } from './exit.ts';
import { listingPath } from './files.ts';
import { folderPath, saveFiles } from './host/data-files.ts';
import { DiskListingStore } from './host/listing-store.ts';
import { ProcessHost } from './host/process-host.ts';
import { loadProgram } from './load-program.ts';
import { exitStatusOf, helpFor } from './outcome.ts';
import { formatReport } from './report.ts';
import { addRunOptions, type RunOptions } from './run-options.ts';
import { ownWords } from './streams.ts';

const EXAMPLES = `
Examples:
  basic repl game.bas                   edit and run it; SAVE writes it back
  basic repl --pet                      the PET, with its screen editor
  echo 'PRINT 7^2' | basic repl --pet   type at the prompt from a pipe`;

const NO_FILE = 'basic';
const COMMANDS = 'RUN, LIST or SAVE "NAME". Ctrl-D leaves.';
const GREETING = `Type numbered lines, then ${COMMANDS}`;
const BARE_WORD = /^\s*[a-z]+\s*$/i;

function wordsFor(help: PromptHelp, { program, file }: PromptSession): Explanation | string {
  if (help.kind === 'greeting') return GREETING;
  if (help.kind === 'sentence') return help.text;
  if (help.kind === 'break') return `Stopped at line ${help.line}. CONT goes on.`;
  const explanation = explain(help.failure, program, file);
  if (explanation.line) return explanation;
  // Whoever types DIR is not trying to assign to it.
  const isWord =
    help.failure.fault.code === 'syntax' &&
    BARE_WORD.test(help.typed) &&
    program.parser
      .statements(help.typed)
      .some((statement) => statement.kind === 'unparsed' && expects(statement.fault, '='));
  // The notes speak of listings and carets, and a line that has just been typed has neither.
  return isWord ? `${help.typed.trim().toUpperCase()} is no command. Try ${COMMANDS}` : explanation.message;
}

function showHelp(help: PromptHelp | undefined, { session, screen, output }: ProcessHost<PromptSession>): void {
  const words = help && wordsFor(help, session);
  if (screen) screen.annotate(words === undefined ? [] : typeof words === 'string' ? [words] : paragraphsOf(words));
  else if (typeof words === 'string') output.help(ownWords(words));
  else if (words)
    output.help(formatReport({ ...words, file: session.file ?? NO_FILE, severity: 'error' }, process.stderr));
}

/** The help without its carets, which need more width than the margin of a machine's screen has. */
function paragraphsOf({ line, span, message, notes }: Explanation): string[] {
  const piece = line?.text.slice(span.start, span.end);
  return [message, ...(piece ? [`at: ${piece}`] : []), ...notes.map(({ label, text }) => `${label}: ${text}`)];
}

async function repl(file: string | undefined, options: RunOptions): Promise<void> {
  if (file === '-') throw new UsageError('the prompt reads its commands from standard input, so name a file');
  const dialect = options.dialect ? DIALECTS[options.dialect] : options.port ? portTargets()[0] : DEFAULT_DIALECT;
  const program = file === undefined ? parseProgram(EMPTY_LISTING, dialect) : await loadProgram(file, options, false);
  const path = file === undefined ? NO_FILE : listingPath(file);
  // A bundled program is saved as a copy in the current folder.
  const copy = file !== undefined && !existsSync(basename(path)) ? basename(path) : undefined;
  const isInteractive = hasScreen();
  const host: ProcessHost<PromptSession> = new ProcessHost(
    program.dialect,
    path,
    options,
    (world, settings) =>
      new PromptSession(program, world, {
        ...settings,
        isInteractive,
        store: new DiskListingStore(program.dialect),
        file: path === file ? file : copy,
        onHelp: (help) => showHelp(help, host),
        onRun(isRunning) {
          const current = host.session.file ?? NO_FILE;
          if (isRunning) host.folder.moveTo(folderPath(current, options), current);
          else saveFiles(host.folder);
        },
      }),
  );
  host.survivesInterruption = isInteractive;
  await host.complete(host.session.converse(), async (arrival) => {
    if (!arrival.cut) return '';
    process.exitCode = exitStatusOf(arrival, host.session);
    return helpFor(arrival, host.session, NO_FILE);
  });
}

export function addReplCommand(program: Command): void {
  addRunOptions(program.command('repl'))
    .description("type, edit and run programs at the machine's own prompt")
    .argument('[file]', 'a listing to start with')
    .addHelpText('after', EXAMPLES)
    .action(repl);
}
