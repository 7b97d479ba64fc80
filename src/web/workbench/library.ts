import { iconButton } from '../buttons.ts';
import { h } from '../dom.ts';
import { Minesweeper } from '../minesweeper/minesweeper.ts';
import { detect, dialectNamed } from '../program.ts';
import type { Work } from '../store/database.ts';
import { BUNDLED } from './bundled.ts';
import { openDraft, openFile, storedWorks } from './opening.ts';
import { ask, attempt, choiceButton, choosing, openDialog } from './overlays.ts';
import { chooseFile } from './transfer.ts';
import type { Workbench } from './workbench.ts';

let minesweeper: Minesweeper | undefined;

/** A game that is left goes on where it was. */
export function playMinesweeper(): void {
  minesweeper ??= new Minesweeper();
  openDialog('Minesweeper', 'full', minesweeper.element);
}

function card(name: string, detail: string, act: () => unknown): HTMLElement {
  const words = [h('b', {}, name), h('span', { class: 'faint' }, detail)];
  return h('button', { type: 'button', class: 'card', onclick: choosing(act) }, ...words);
}

export function programCards(bench: Workbench): HTMLElement {
  const cards = BUNDLED.map((draft) =>
    card(draft.name, dialectNamed(detect(draft.text).dialect).title, () => openDraft(bench, draft)),
  );
  return h('div', { class: 'cards' }, ...cards, card('minesweeper', 'mouse or touch', playMinesweeper));
}

export async function openChosenFile(bench: Workbench): Promise<void> {
  await openFile(bench, await chooseFile());
}

export function openBlank(bench: Workbench): Promise<boolean> {
  return openDraft(bench, { name: 'untitled', text: '' }, 'wait');
}

function workRow(bench: Workbench, work: Work): HTMLElement {
  const remove = async (): Promise<void> => {
    const warning = 'The listing and its data files will be gone from this browser.';
    if (!(await ask(`Delete ${work.name}?`, warning, 'Delete'))) return;
    if (work.id === bench.work.id && !(await openBlank(bench))) return;
    await bench.database.remove(work.id);
    row.remove();
  };
  const when = new Date(work.savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const open = card(work.name, when, () => bench.open(work, 'wait'));
  const remover = iconButton('remove', `Delete ${work.name}`, () => attempt(remove));
  const row = h('li', {}, open, remover);
  return row;
}

export async function openLibrary(bench: Workbench): Promise<void> {
  await bench.current.save();
  const works = await storedWorks(bench);
  openDialog(
    'Open',
    'wide',
    h(
      'div',
      { class: 'field-row' },
      choiceButton('Open a file…', () => openChosenFile(bench), 'primary'),
      choiceButton('New listing', () => openBlank(bench), '', 'add'),
      h('span', { class: 'faint' }, 'Or drop or paste one: text, a tokenised program, a disk or a tape.'),
    ),
    h('h3', {}, 'Programs'),
    programCards(bench),
    h('h3', {}, 'Your listings'),
    works.length > 0
      ? h('ul', { class: 'works' }, ...works.map((work) => workRow(bench, work)))
      : h('p', { class: 'faint' }, 'What you open or edit is kept here, in this browser.'),
  );
}
