import { programFormat } from '../../machines/write.ts';
import { button } from '../buttons.ts';
import { h, setText } from '../dom.ts';
import { gamePage } from '../game-page.ts';
import { jobs } from '../jobs/queue.ts';
import type { Shared } from '../link.ts';
import { loadPart } from '../scripts.ts';
import { type Action, attempt, openDialog } from './overlays.ts';
import { download } from './transfer.ts';
import type { Workbench } from './workbench.ts';

/** Chat programs and mail cut links at about this length. */
const LONG_LINK = 30_000;

function sharedOf({ work: { name, text, seed, medium }, dialect }: Workbench): Shared {
  return { name, text, seed, medium, dialect: dialect.name };
}

async function exportPage(game: Shared): Promise<void> {
  const [template, packed] = await Promise.all([loadPart('gameTemplate'), jobs.run('pack', game)]);
  download(`${game.name}.html`, gamePage(template, packed));
}

export function downloads(bench: Workbench): (Action | undefined)[] {
  const { name, text } = bench.work;
  const ending = programFormat(bench.dialect)?.endings[0];
  const tokenised = async (): Promise<void> => download(name + ending, await jobs.run('tokenise', sharedOf(bench)));
  return [
    ['Download as text', () => download(`${name}.bas`, text)],
    ending === undefined ? undefined : [`Download as ${ending}`, tokenised],
    ['Export a page that plays it', () => exportPage(sharedOf(bench))],
  ];
}

export async function share(bench: Workbench): Promise<void> {
  const seed = bench.work.seed ?? bench.stage.seed;
  const link = h('input', { readonly: true, 'aria-label': 'Link', onfocus: () => link.select() });
  const remark = h('p', { class: 'faint', role: 'status' });
  const repeats = h('input', { type: 'checkbox', checked: seed !== undefined, onchange: () => attempt(update) });
  const shared = (): Shared => ({ ...sharedOf(bench), seed: repeats.checked ? seed : undefined });
  const update = async (): Promise<void> => {
    link.value = `${location.href.split('#')[0]}#${await jobs.run('pack', shared())}`;
    const isLocal = ['', '127.0.0.1', 'localhost'].includes(location.hostname);
    const cautions = [
      'The link holds the listing, the machine and the seed. Nothing is uploaded.',
      isLocal && 'Its address is this computer, so for a friend who has no workbench, export a page.',
      link.value.length > LONG_LINK && 'It is very long, and some programs will cut it short.',
    ];
    setText(remark, cautions.filter(Boolean).join(' '));
  };
  const copy = (): void => {
    link.select();
    const say = (text: string) => (): void => setText(remark, text);
    navigator.clipboard
      ?.writeText(link.value)
      .then(say('Copied.'), say('The link is selected: copy it with the keyboard.'));
  };
  await update();
  openDialog(
    'Share',
    '',
    h('div', { class: 'field-row' }, link, button('Copy link', copy, 'primary')),
    remark,
    seed !== undefined &&
      h('label', { class: 'field-row' }, repeats, `The same random numbers each time (seed ${seed})`),
    h('h3', {}, 'Or as one file'),
    h('p', { class: 'faint' }, 'A page that plays it in any browser, with no network and no editor.'),
    h(
      'div',
      {},
      button('Export a page', () => attempt(() => exportPage(shared())), '', 'download'),
    ),
  );
}
