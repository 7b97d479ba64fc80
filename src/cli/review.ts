import { createInterface } from 'node:readline';
import { percent } from '../check/advice.ts';
import type { Doubt } from '../check/doubts.ts';
import { rowOf } from '../check/finding.ts';
import type { Fix } from '../check/index.ts';
import { visible } from '../listing/listing.ts';

function questionFor({ choices }: Doubt): string {
  const picks =
    choices.length === 0 ? [] : ['[a]ccept 1', ...(choices.length > 1 ? [`choose [1-${choices.length}]`] : [])];
  return `${[...picks, '[e]dit', '[s]kip', '[q]uit and save'].join(', ')}? `;
}

/** Asks about each doubt on standard error. Gives the user's fixes, or nothing after Ctrl-C. */
export async function review(doubts: readonly Doubt[], show: (doubt: Doubt) => string): Promise<Fix[] | undefined> {
  const { stdin, stderr } = process;
  const terminal = createInterface({ input: stdin, output: stderr, terminal: stdin.isTTY && stderr.isTTY });
  const answers = terminal[Symbol.asyncIterator]();
  let isInterrupted = false;
  terminal.on('SIGINT', () => {
    isInterrupted = true;
    terminal.close();
  });

  const ask = async (question: string, draft = ''): Promise<string | undefined> => {
    terminal.setPrompt(question);
    terminal.prompt();
    if (terminal.terminal) terminal.write(draft);
    const { value, done } = await answers.next();
    if (done || !terminal.terminal) stderr.write('\n');
    return done ? undefined : value.trim();
  };

  /** The line's new text, an empty one to skip it, or nothing to stop. */
  const decide = async (doubt: Doubt): Promise<string | undefined> => {
    for (;;) {
      const answer = (await ask(questionFor(doubt)))?.toLowerCase();
      if (answer === undefined || /^q/.test(answer)) return undefined;
      if (/^[sn]/.test(answer)) return '';
      const choice = doubt.choices[/^[ay]/.test(answer) ? 0 : Number(answer) - 1];
      if (choice) return rowOf(choice);
      if (!/^e/.test(answer)) continue;
      const edited = await ask('> ', visible(doubt.text));
      if (edited === undefined || /^\d{1,6}(?!\d) *\S/.test(edited)) return edited;
      stderr.write('A line is its number and then its text, so nothing was changed.\n');
    }
  };

  const fixes: Fix[] = [];
  for (const [at, doubt] of doubts.entries()) {
    stderr.write(`\n(${at + 1} of ${doubts.length}) ${show(doubt)}`);
    for (const [index, choice] of doubt.choices.entries()) {
      stderr.write(`  ${index + 1}. ${visible(rowOf(choice))}   (${percent(choice)})\n`);
    }
    const fix = await decide(doubt);
    if (fix === undefined) break;
    if (fix !== '') fixes.push({ row: doubt.findings[0].line.row, fix });
  }
  terminal.close();
  return isInterrupted ? undefined : fixes;
}
