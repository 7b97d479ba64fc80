// Makes docs/debugger.svg from the debugger's real screen: npx vitest run test/debugger/picture --update

import { expect, test } from 'vitest';
import { KEYS } from '../terminal/emulator.ts';
import { FAULTY_MINEFIELD } from './rig.ts';
import { sit } from './terminal.ts';

const CELL = { width: 8.4, height: 18, baseline: 13.5 };
const MARGIN = 12;
const [PAPER, INK] = ['#1b1e26', '#d5d9e0'];
const PALETTE = `#1b1e26 #e8636f #8fc975 #e8c26e #5aa7f0 #cf87e6 #58bfcc #d5d9e0
  #7b8496 #ff7b86 #a9e08c #f5d78a #74b8ff #e0a0f5 #78d6e0 #ffffff`.split(/\s+/);
/** The arms of each piece of a rule, as a path from the middle of its cell. Fonts leave gaps between them. */
const ARMS = { '─': 'lr', '│': 'ud', '┬': 'lrd', '┴': 'lru', '┤': 'lud' };

const round = (number) => Math.round(number * 10) / 10;
const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A row's cells, joined while they look alike. */
function runsOf(terminal, y) {
  const runs = [];
  for (let x = 0; x < terminal.xterm.cols; x++) {
    const cell = terminal.cell(x, y);
    const colour = cell.isFgDefault() ? INK : PALETTE[cell.getFgColor()];
    const character = cell.getChars() || ' ';
    const look = { colour, isBold: !!cell.isBold(), isInverse: !!cell.isInverse(), arms: ARMS[character] };
    const last = runs.at(-1);
    if (last && Object.keys(look).every((key) => last[key] === look[key])) last.text += character;
    else runs.push({ ...look, x, y, text: character });
  }
  return runs;
}

function shapesOf({ colour, isBold, isInverse, arms, x, y, text }) {
  const [left, top, width] = [x * CELL.width, y * CELL.height, text.length * CELL.width].map(round);
  if (arms) {
    const moves = { l: `h-${width / 2}`, r: `h${width / 2}`, u: `v-${CELL.height / 2}`, d: `v${CELL.height / 2}` };
    const path = Array.from(arms, (arm) => `M${round(left + width / 2)} ${top + CELL.height / 2}${moves[arm]}`);
    return [`<path d="${path.join('')}" stroke="#4a5160"/>`];
  }
  const box = `<rect x="${left}" y="${top}" width="${width}" height="${CELL.height}" fill="${colour}"/>`;
  const look = `fill="${isInverse ? PAPER : colour}"${isBold ? ' font-weight="bold"' : ''}`;
  // Each word is pinned to its own cells, whatever the reader's font.
  const words = Array.from(text.matchAll(/\S+/g), ({ 0: word, index }) => {
    const place = `x="${round(left + index * CELL.width)}" textLength="${round(word.length * CELL.width)}"`;
    return `<tspan ${place}>${escaped(word)}</tspan>`;
  });
  return [
    isInverse ? box : [],
    words.length > 0 ? `<text y="${top + CELL.baseline}" ${look}>${words.join('')}</text>` : [],
  ].flat();
}

function pictureOf(terminal) {
  const { cols, rows } = terminal.xterm;
  const [width, height] = [round(cols * CELL.width + 2 * MARGIN), rows * CELL.height + 2 * MARGIN];
  const shapes = Array.from({ length: rows }, (_, y) => runsOf(terminal, y).flatMap(shapesOf).join(''));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>
<g transform="translate(${MARGIN} ${MARGIN})" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="14" shape-rendering="crispEdges">
${shapes.join('\n')}
</g>
</svg>
`;
}

test('the picture in the docs is of the real screen', async () => {
  const { terminal, press, quit } = await sit(FAULTY_MINEFIELD, { columns: 116, rows: 30, file: 'faulty.bas' });
  await press('break 560\rcontinue\rRIGHT\r', 'Paused at line 560');
  await press('continue\rLEFT\r', /Paused at line 560.*\? LEFT/s);
  // Where the listing stands depends on which frames were drawn on the way, until it jumps afresh.
  await press(KEYS.pageUp.repeat(8), 'SCOTT BELL');
  await press('back\r', '► 550');
  await press('step\rwatch A()\rcontinue\r', 'A(0,1) changed');
  await expect(pictureOf(terminal)).toMatchFileSnapshot('../../docs/debugger.svg');
  await quit();
});
