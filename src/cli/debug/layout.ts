import type { Point, Size } from '../../terminal/grid.ts';

/** A pane's top row is its heading. */
export interface Box extends Point, Size {}

export type Layout = Record<'listing' | 'variables' | 'output' | 'reply', Box>;

interface Needs {
  /** The width of the machine's screen, if it has one. */
  readonly columns?: number;
  /** Whether the program's output takes the place of the listing and the variables. */
  readonly isZoomed: boolean;
  /** How many rows the reply takes in a pane of this width. */
  readonly replyRows: (width: number) => number;
}

/** The title above, and the keys below. */
const BARS = 2;
/** The reply's heading, and the command line under it. */
const REPLY_FRAME = 2;
const LEAST_REPLY = 2;
const LEAST_PANE = 3;
const VARIABLES_WIDTH = 28;
const WIDTH_FOR_TWO = { besideScreen: 36, teletype: 116 } as const;
const PAPER_WIDTH = 81;
const NONE: Box = { x: 0, y: 0, width: 0, height: 0 };

/** A long reply takes its room from the lower pane first, so that the listing stays still. */
function split(room: number, usualRoom: number, share: number): [number, number] {
  const upper = Math.round(usualRoom * share);
  return room - upper < LEAST_PANE ? [room, 0] : [upper, room - upper];
}

/** The program's output stands beside the listing if there is room, and otherwise below it. */
export function layOut({ width, height }: Size, { columns, isZoomed, replyRows }: Needs): Layout {
  const isBeside = !isZoomed && width >= (columns ? columns + WIDTH_FOR_TWO.besideScreen : WIDTH_FOR_TWO.teletype);
  const right = columns ?? Math.min(PAPER_WIDTH, Math.floor(width * 0.45));
  const left = isBeside ? width - right - 1 : width - VARIABLES_WIDTH - 1;
  // A reply stays beside the output unless wrapping would spoil it.
  const staysLeft = isBeside && replyRows(left) <= Math.max(replyRows(width), LEAST_REPLY + 1);
  const replyWidth = staysLeft ? left : width;
  const inner = height - BARS;
  const replyHeight = Math.min(Math.max(LEAST_REPLY, replyRows(replyWidth)) + REPLY_FRAME, inner);
  const room = inner - replyHeight;
  const reply = { x: 0, y: 1 + room, width: replyWidth, height: replyHeight };
  if (isZoomed) return { listing: NONE, variables: NONE, output: { x: 0, y: 1, width, height: room }, reply };
  const [upper, lower] = split(room, inner - LEAST_REPLY - REPLY_FRAME, isBeside ? 0.66 : 0.5);
  const listing = { x: 0, y: 1, width: left, height: upper };
  const beside = { x: left + 1, y: 1, width: width - left - 1, height: upper };
  const below = { x: 0, y: 1 + upper, width: isBeside ? left : width, height: lower };
  if (!isBeside) return { listing, variables: beside, output: below, reply };
  return { listing, variables: below, output: { ...beside, height: staysLeft ? inner : room }, reply };
}
