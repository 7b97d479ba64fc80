import { capitalised } from '../../front/wording.ts';
import { LIMITS } from '../../listing/listing.ts';
import { h, takesKeys } from '../dom.ts';
import { jobs } from '../jobs/queue.ts';
import { isPacked, type Medium } from '../link.ts';
import { dialectNamed, listingOf } from '../program.ts';
import { unlessForbidden, type Work } from '../store/database.ts';
import { type Draft, digest, newWork } from '../store/open-work.ts';
import { FIRST_PROGRAM, isBundled } from './bundled.ts';
import { attempt, choiceButton, closeDialogs, notify, openDialog } from './overlays.ts';
import { stemOf } from './transfer.ts';
import type { Workbench } from './workbench.ts';

/** In the tab's own storage, so that each tab comes back to its own listing. */
const OPEN_WORK = 'open-work';
const PASTE_SAMPLE = 10_000;

export function storedWorks({ database }: Workbench): Promise<Work[]> {
  return database.works().catch(() => []);
}

export function rememberOpen({ id }: Work): void {
  unlessForbidden(() => sessionStorage.setItem(OPEN_WORK, id));
}

/** Opens a listing beside those that are stored, and never over one. If the very same is stored, that is opened. */
export async function openDraft(bench: Workbench, draft: Draft, then: 'run' | 'wait' = 'run'): Promise<boolean> {
  await bench.current.save();
  const works = await storedWorks(bench);
  const isSame = (work: Work): boolean =>
    (['name', 'text', 'dialect', 'seed'] as const).every((key) => work[key] === draft[key]);
  const stored = works.find(isSame);
  const origin = digest(draft.text);
  const edited = works.find((work) => work.origin === origin && work.text !== draft.text);
  if (!(await bench.open({ ...(stored ?? newWork(draft)), medium: draft.medium }, then))) return false;
  if (!stored && !isBundled(draft.text) && draft.text !== '') bench.change({});
  if (edited)
    notify('opened', `You also have an edited version of ${draft.name}.`, [
      'Open mine',
      () => bench.open(edited, 'wait'),
    ]);
  return true;
}

async function openProgram(
  bench: Workbench,
  { name, bytes }: Medium,
  program?: string,
  isMedium = false,
): Promise<void> {
  const { text, ...named } = await jobs.run('read', bytes, name, program);
  const detected = await jobs.run('detect', text);
  const { dialect = detected.dialect, reason = detected.reason } = named;
  const isImplied = dialect === detected.dialect;
  const medium = isMedium ? { name, bytes } : undefined;
  const isOpen = await openDraft(bench, {
    name: program ?? stemOf(name),
    text,
    dialect: isImplied ? undefined : dialect,
    medium,
  });
  if (isOpen && reason) notify('machine', `Chose ${dialectNamed(dialect).title}: ${reason}.`);
}

/** A disk or a tape shows its directory, from which the user chooses. Anything else opens at once. */
export async function openBytes(bench: Workbench, file: Medium): Promise<void> {
  const directory = await jobs.run('directory', file.bytes, file.name);
  if (!directory) return openProgram(bench, file);
  const { kind, rows, programs } = directory;
  const choice = (label: string, program?: string, look?: string): HTMLElement =>
    choiceButton(label, () => openProgram(bench, file, program, true), look);
  const choices = programs.map((name) => choice(name, name));
  if (programs.length > 0) choices.unshift(choice(`Start the ${kind}`, undefined, 'primary'));
  closeDialogs();
  openDialog(
    `${capitalised(kind)}: ${file.name}`,
    'wide',
    h(
      'div',
      { class: 'directory' },
      h('pre', { tabindex: 0 }, rows.join('\n')),
      h('div', {}, h('h3', {}, programs.length > 0 ? 'Choose a program' : 'It holds no BASIC program'), ...choices),
    ),
  );
}

export async function openFile(bench: Workbench, file: File): Promise<void> {
  if (file.type.startsWith('image/')) return bench.takePicture(file);
  const bytes = new Uint8Array(await file.slice(0, LIMITS.fileBytes + 1).arrayBuffer());
  return openBytes(bench, { name: file.name, bytes });
}

async function openLink(bench: Workbench): Promise<void> {
  const fragment = location.hash.slice(1);
  if (!isPacked(fragment)) return;
  // From here on the listing is in the store, and a reload must bring back its edits.
  history.replaceState(null, '', location.pathname + location.search);
  const shared = await jobs.run('unpack', fragment);
  dialectNamed(shared.dialect);
  await openDraft(bench, shared);
}

async function openServed(bench: Workbench, name: string): Promise<void> {
  const response = await fetch('served-file');
  if (!response.ok) throw new Error(`${name}: ${await response.text()}`);
  await openBytes(bench, { name, bytes: new Uint8Array(await response.arrayBuffer()) });
}

/** Opens what a visit asks for: a link, the command's file, or else the listing that was left open. */
export async function openFirst(bench: Workbench): Promise<void> {
  const works = await storedWorks(bench);
  const own = works.find(({ id }) => id === sessionStorage.getItem(OPEN_WORK));
  await bench.open(own ?? works[0] ?? newWork(FIRST_PROGRAM), 'wait');
  const served = document.querySelector<HTMLMetaElement>('meta[name=served-file]')?.content;
  if (isPacked(location.hash.slice(1))) return openLink(bench);
  if (!served) return;
  const open = (): Promise<void> => openServed(bench, decodeURIComponent(served));
  if (!own || digest(own.text) === own.origin) return open();
  notify('opened', 'This is the listing as you left it here.', [`Open ${decodeURIComponent(served)} afresh`, open]);
}

/** Tells a listing from answers that are pasted to a running program. */
function hasSeveralLines(text: string): boolean {
  try {
    return listingOf(text.slice(0, PASTE_SAMPLE)).lines.filter((line) => /[a-z]/i.test(line.text)).length > 1;
  } catch {
    return false;
  }
}

/** Opens what is dropped on the page, pasted where nothing else takes it, or put in the address. */
export function listenForListings(bench: Workbench): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
  const drag = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle('dropping', event.type === 'dragover');
    const file = event.type === 'drop' && event.dataTransfer?.files[0];
    if (file) attempt(() => openFile(bench, file));
  };
  for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, drag, { capture: true });
  const paste = (event: ClipboardEvent): void => {
    const { clipboardData, target } = event;
    const text = clipboardData?.getData('text/plain') ?? '';
    const isInPlayer = target instanceof Element && target.closest('.player') !== null;
    const isForPage = isInPlayer ? !bench.stage.isAtPrompt && hasSeveralLines(text) : !takesKeys(target);
    const file = text === '' ? clipboardData?.files[0] : isForPage && new File([text], 'pasted');
    if (!file) return;
    event.preventDefault();
    attempt(() => openFile(bench, file));
  };
  addEventListener('paste', paste, { capture: true });
  addEventListener('hashchange', () => attempt(() => openLink(bench)));
}
