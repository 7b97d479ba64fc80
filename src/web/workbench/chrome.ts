import { DIALECTS } from '../../machines/index.ts';
import { button, type Icon, iconButton } from '../buttons.ts';
import { h } from '../dom.ts';
import { unlessForbidden } from '../store/database.ts';
import { openBlank, openChosenFile, openLibrary, playMinesweeper } from './library.ts';
import { attempt, openDialog, withMenu } from './overlays.ts';
import { downloads, share } from './sharing.ts';
import { offerPort } from './tools.ts';
import type { Workbench } from './workbench.ts';

export type View = 'screen' | 'listing' | 'inspect';

const VIEWS: readonly (readonly [View & Icon, string])[] = [
  ['screen', 'Screen'],
  ['listing', 'Listing'],
  ['inspect', 'Inspect'],
];

const SHORTCUTS = {
  'Ctrl+Enter': 'Run from the start',
  'Ctrl+.': 'Stop, or continue',
  'Ctrl+C': 'Stop, while the machine has the keyboard',
  'F11, Shift+F11': 'Step one statement; finish the subroutine',
  'F10, Shift+F10': 'Next line; step back',
  F9: "Set or remove a breakpoint on the cursor's line",
  'F12, Ctrl+click': "Go to a jump's target",
  'Ctrl+Space': 'Complete a keyword or a key name',
  'Ctrl+F': 'Find and replace',
  Tab: 'Leave the machine or the editor',
};

const THEME = 'theme';

function showAbout(): void {
  const rows = Object.entries(SHORTCUTS).map(([keys, does]) => h('tr', {}, h('th', {}, keys), h('td', {}, does)));
  openDialog(
    'Keys and credits',
    'wide',
    h('table', { class: 'shortcuts' }, ...rows),
    h('h3', {}, 'Credits'),
    h(
      'p',
      {},
      'The machines are written afresh, and hold no ROM. Their letters are unscii-8 by Viznut, which is in the public domain. Minefield is by Scott Bell and Simon Dowson, from Personal Computer World, March 1979. The editor is CodeMirror.',
    ),
    h('p', { class: 'faint' }, 'Everything runs and stays in this browser.'),
  );
}

/** The theme follows the system's until the user switches it. */
function themeSwitch(): () => void {
  const { style } = document.documentElement;
  unlessForbidden(() => style.setProperty('color-scheme', localStorage.getItem(THEME)));
  return () => {
    const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
    const next = (style.colorScheme || system) === 'dark' ? 'light' : 'dark';
    style.colorScheme = next === system ? '' : next;
    unlessForbidden(() => localStorage.setItem(THEME, style.colorScheme));
  };
}

export function machineChooser(bench: Workbench): HTMLSelectElement {
  const options = Object.values(DIALECTS).map(({ name, title }) => h('option', { value: name }, title));
  const onchange = (): void => {
    bench.change({ dialect: chooser.value || undefined });
    attempt(() => offerPort(bench));
  };
  const chooser = h(
    'select',
    { 'aria-label': 'Machine', onchange },
    ...options,
    h('option', { value: '' }, 'As the listing shows'),
  );
  return chooser;
}

export function topBar(bench: Workbench, chooser: HTMLElement): HTMLElement {
  const switchTheme = themeSwitch();
  const more = withMenu(iconButton('more', 'More'), () => [
    ['New listing', () => openBlank(bench)],
    ['Open a file…', () => openChosenFile(bench)],
    ['Minesweeper', playMinesweeper],
    ['Light or dark', switchTheme],
    ['Keys and credits', showAbout],
  ]);
  return h(
    'header',
    { class: 'top' },
    h('h1', {}, 'basic'),
    button('Open', () => attempt(() => openLibrary(bench)), 'quiet', 'library'),
    chooser,
    h('span', { class: 'spacer' }),
    withMenu(button('Download', undefined, 'quiet', 'download'), () => downloads(bench)),
    button('Share', () => attempt(() => share(bench)), 'quiet', 'share'),
    more,
  );
}

export const viewBar = h(
  'nav',
  { class: 'views', 'aria-label': 'Views' },
  ...VIEWS.map(([view, label]) => button(label, () => showView(view), 'quiet', view)),
);

/** It matters only on a narrow screen, where one view shows at a time. */
export function showView(view: View): void {
  document.body.dataset.view = view;
  for (const [at, [each]] of VIEWS.entries()) viewBar.children[at].ariaPressed = String(each === view);
}
