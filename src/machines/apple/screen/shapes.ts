import { Fault } from '../../../fault.ts';
import { CELL } from '../addresses.ts';
import type { Board } from '../board.ts';
import type { HighResolution } from './high-resolution.ts';

/** ROT counts this many steps to a right angle. */
const QUADRANT = 16;
const PLOTS = 4;
const ONE = 256;
const CYCLES = { shape: 90, vector: 38, step: 32, move: 66, dot: 27 } as const;

/** A table holds its count of shapes, a spare byte, and then the offset of each. */
export function shapeAddress({ bus }: Board, shape: number): number {
  const table = bus.word(CELL.shapeTable);
  const count = bus.read(table);
  if (shape > count) {
    throw new Fault('illegal-quantity', `There is no shape ${shape}: the table at ${table} holds ${count}`);
  }
  return (table + bus.readWord(table + 2 * shape)) & 0xffff;
}

/**
 * DRAW, or XDRAW, from where the pen is. Each byte holds up to three vectors, low bits first: two bits of direction, and
 * one that says to plot before moving. A zero byte ends the shape.
 */
export function drawShape(board: Board, pen: HighResolution, start: number, rotation: number, inverts: boolean): void {
  const { bus } = board;
  const angle = ((rotation % QUADRANT) / QUADRANT) * (Math.PI / 2);
  const [along, across] = [Math.cos(angle), Math.sin(angle)].map((ratio) => Math.round(ratio * ONE));
  const turns = Math.floor(rotation / QUADRANT);
  const scale = bus.ram[CELL.scale] || 256;

  const step = (vector: number, turn: number): void => {
    if (vector & PLOTS && (inverts ? pen.invert() : pen.plot())) bus.ram[CELL.collisions]++;
    pen.move((vector + turn) & 3);
    board.spend(vector & PLOTS ? CYCLES.move + CYCLES.dot : CYCLES.move);
  };

  const follow = (vector: number): void => {
    for (let left = scale, ahead = ONE / 2, aside = ONE / 2; left > 0; left--) {
      ahead = (ahead % ONE) + along;
      if (ahead >= ONE) step(vector, turns);
      aside = (aside % ONE) + across;
      if (aside >= ONE) step(vector, turns + 1);
    }
    board.spend(CYCLES.vector + scale * CYCLES.step);
  };

  bus.ram[CELL.collisions] = 0;
  board.spend(CYCLES.shape);
  for (let address = start; address === start || (address <= 0xffff && bus.read(address) !== 0); address++) {
    let vectors = bus.read(address);
    do {
      follow(vectors);
      vectors >>= 3;
    } while (vectors !== 0);
  }
}
