import { plural } from '../../front/wording.ts';
import { DIALECTS, type Dialect } from '../../machines/index.ts';
import { portTargets } from '../../port/targets.ts';
import { button } from '../buttons.ts';
import { fill, h } from '../dom.ts';
import { jobs } from '../jobs/queue.ts';
import { HIGHEST_SEED } from '../link.ts';
import { type Action, attempt, choosing, closeDialogs, dismiss, notify, openDialog, warn } from './overlays.ts';
import type { Workbench } from './workbench.ts';

const HIGHEST_LINE = 999_999;
const MOST_LISTED = 200;

function sentences(texts: readonly string[], look = ''): HTMLElement {
  return h('ul', { class: `sentences ${look}` }, ...texts.slice(0, MOST_LISTED).map((text) => h('li', {}, text)));
}

function numberField(most: number, value?: number, least = 0): HTMLInputElement {
  return h('input', { type: 'number', min: least, max: most, value, inputmode: 'numeric' });
}

function openForm(title: string, verb: string, submit: () => unknown, ...content: HTMLElement[]): void {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    attempt(submit);
  };
  const answers = h('footer', {}, button('Cancel', closeDialogs), h('button', { class: 'primary' }, verb));
  openDialog(title, '', h('form', { onsubmit }, ...content, answers))
    .querySelector('input')
    ?.focus();
}

/** Puts a rewritten listing in the editor, and gives the way back. */
function rewrite(bench: Workbench, before: Workbench['work'], text: string): Action {
  if (bench.work.text !== before.text) throw new Error('The listing was edited meanwhile, so it is left as it is.');
  bench.editor.replace(text);
  const undo = (): void => {
    if (bench.work.text !== text)
      throw new Error('The listing has been edited since. Undo in the editor, with Ctrl+Z.');
    bench.editor.replace(before.text);
    bench.change({ dialect: before.dialect });
  };
  return ['Undo', undo];
}

async function portTo(bench: Workbench, { name, title }: Dialect): Promise<void> {
  const { work } = bench;
  const { text, changes, problems } = await jobs.run('port', { text: work.text, dialect: work.dialect }, name);
  const undo = rewrite(bench, work, text);
  bench.change({ dialect: name });
  bench.run();
  const details = (): unknown =>
    openDialog(`Ported to ${title}`, 'wide', sentences(problems, 'error'), sentences(changes));
  if (problems.length > 0)
    warn('edit', `Ported to ${title}, but for ${plural(problems.length, 'problem')}.`, ['Details', details], undo);
  else if (text === work.text) notify('edit', `The listing needs no change for ${title}.`);
  else notify('edit', `Ported to ${title}, with ${plural(changes.length, 'change')}.`, ['Details', details], undo);
}

/** After the user has chosen a machine that the listing was not written for. */
export async function offerPort(bench: Workbench): Promise<void> {
  const { work, dialect } = bench;
  dismiss('edit');
  const line = await jobs.run('foreignLine', { text: work.text, dialect: dialect.name }).catch(() => undefined);
  if (line === undefined || bench.dialect !== dialect) return;
  notify('edit', `Line ${line} is not ${dialect.title}.`, ['Port the listing', () => portTo(bench, dialect)]);
}

function askPort(bench: Workbench): void {
  const targets = portTargets().map(({ name, title }) =>
    h('option', { value: name, selected: name === bench.dialect.name }, title),
  );
  const target = h('select', {}, ...targets);
  const submit = choosing(() => portTo(bench, DIALECTS[target.value]));
  const about = h(
    'p',
    { class: 'faint' },
    'Rewrites the listing so that it does on another machine what it did on its own.',
  );
  openForm('Port', 'Port', submit, about, h('label', {}, 'To', target));
}

function askRenumber(bench: Workbench): void {
  const [start, step] = [numberField(HIGHEST_LINE, 10), numberField(HIGHEST_LINE, 10, 1)];
  const [first, last] = [numberField(HIGHEST_LINE), numberField(HIGHEST_LINE)];
  start.required = step.required = true;
  const obstacles = h('div', { role: 'alert' });
  const submit = async (): Promise<void> => {
    const { work, dialect } = bench;
    const range: [number, number] = [Number(first.value), Number(last.value || Infinity)];
    const source = { text: work.text, dialect: dialect.name };
    const { text, problems } = await jobs.run('renumber', source, start.valueAsNumber, step.valueAsNumber, range);
    if (problems.length > 0)
      return fill(obstacles, h('b', {}, 'Nothing was renumbered.'), sentences(problems, 'error'));
    closeDialogs();
    notify('edit', 'Renumbered, with every jump.', rewrite(bench, work, text));
  };
  const fields = Object.entries({
    'Start at': start,
    'In steps of': step,
    'Only from line': first,
    'Only up to line': last,
  });
  openForm('Renumber', 'Renumber', submit, ...fields.map(([label, field]) => h('label', {}, label, field)), obstacles);
}

function askSeed(bench: Workbench): void {
  const seed = numberField(HIGHEST_SEED, bench.work.seed);
  const submit = (): void => {
    bench.change({ seed: seed.value === '' ? undefined : seed.valueAsNumber });
    closeDialogs();
    bench.run();
  };
  const about =
    'With a seed, every run draws the same random numbers. 0 is the machine just switched on. Leave it empty for a fresh game each time.';
  openForm('Seed', 'Run', submit, h('p', { class: 'faint' }, about), h('label', {}, 'Seed', seed));
}

export function tools(bench: Workbench): Action[] {
  const { seed } = bench.work;
  return [
    ['Port…', () => askPort(bench)],
    ['Renumber…', () => askRenumber(bench)],
    [seed === undefined ? 'Seed…' : `Seed: ${seed}…`, () => askSeed(bench)],
  ];
}
