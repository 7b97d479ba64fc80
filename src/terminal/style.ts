// biome-ignore format: a table
const COLOUR_CODES = {
  black: 30, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36, white: 37, grey: 90,
  brightRed: 91, brightGreen: 92, brightYellow: 93, brightBlue: 94, brightMagenta: 95, brightCyan: 96, brightWhite: 97,
} as const;

export type Colour = keyof typeof COLOUR_CODES;

export interface Style {
  readonly colour?: Colour;
  readonly bold?: boolean;
  readonly dim?: boolean;
  readonly reverse?: boolean;
}

export const RESET_STYLE = '\x1b[0m';

/** The sequence that sets exactly this style. Without colour the other attributes stay, as `NO_COLOR` intends. */
export function styleSequence(style: Style, colour: boolean): string {
  let codes = '0';
  if (style.bold) codes += ';1';
  if (style.dim) codes += ';2';
  if (style.reverse) codes += ';7';
  if (colour && style.colour) codes += `;${COLOUR_CODES[style.colour]}`;
  return `\x1b[${codes}m`;
}

/** Trusted text in a style, for output that goes line by line. */
export function styled(text: string, style: Style): string {
  const sequence = styleSequence(style, true);
  return sequence === RESET_STYLE ? text : sequence + text + RESET_STYLE;
}

export function wantsColour(stream: { readonly isTTY?: boolean }, env: NodeJS.ProcessEnv = process.env): boolean {
  return stream.isTTY === true && !env.NO_COLOR && env.TERM !== 'dumb';
}
