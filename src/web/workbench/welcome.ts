import { capitalised } from '../../front/wording.ts';
import { bitmapOf, GLYPH_SIZE } from '../../hardware/font.ts';
import { button, drawing } from '../buttons.ts';
import { fill, h } from '../dom.ts';
import { programCards } from './library.ts';
import type { Workbench } from './workbench.ts';

const LONGEST_TITLE = 14;
const MAGNIFICATION = 5;

/** A few words in the machines' own letters. */
function banner(words: string): HTMLElement {
  const letters = [
    ...words
      .toUpperCase()
      .replace(/[^ -~]/gu, '?')
      .slice(0, LONGEST_TITLE),
  ];
  const dots = letters.flatMap((letter, at) =>
    [...bitmapOf(letter)].flatMap((bits, y) =>
      Array.from({ length: GLYPH_SIZE }, (_, x) => (bits & (128 >> x) ? `M${at * GLYPH_SIZE + x} ${y}h1v1h-1z` : '')),
    ),
  );
  const width = letters.length * GLYPH_SIZE;
  const picture = drawing(dots.join(''), width, GLYPH_SIZE);
  picture.style.width = `${width * MAGNIFICATION}px`;
  return h('h2', { 'aria-label': words }, picture);
}

/** What stands in the machine's place until something is run. */
export class Welcome {
  readonly element = h('div', { class: 'welcome' });
  private cards?: HTMLElement;

  constructor(private readonly bench: Workbench) {}

  show(): void {
    const { bench } = this;
    const isBlank = bench.work.text.trim() === '';
    this.cards ??= programCards(bench);
    fill(
      this.element,
      banner(isBlank ? 'ready' : bench.work.name),
      h('p', {}, 'Run a listing as its machine did, step through it in both directions, and find the typo.'),
      button(isBlank ? 'Run' : `Play ${capitalised(bench.work.name)}`, () => bench.run(), 'primary', 'run'),
      h('h3', {}, 'Or choose another, or drop a file here'),
      this.cards,
    );
    this.element.hidden = false;
  }
}
