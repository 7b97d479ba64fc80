import type { Conventions } from '../../listing/conventions.ts';
import { excerpt, hex, type Layout, refuse } from '../../listing/listing.ts';
import type { TextEdit } from '../../listing/traced.ts';

// The `#prg` rows of a text listing, which keep what a .prg holds besides its lines.

export const PET_START = 0x0401;
export const PLAIN_LAYOUT: Layout = {
  address: PET_START,
  before: [],
  asListed: false,
  linkErrors: new Map(),
  end: [0, 0],
};

/** A row carries the first version that has its field, so that an earlier release reads all that it can. */
const VERSIONS = ['v1', 'v2'];
const BYTES_IN_A_ROW = 32;

const fromHex = (digits: string): number => Number.parseInt(digits, 16);

function byteRows(field: string, bytes: readonly number[]): string[] {
  return Array.from({ length: Math.ceil(bytes.length / BYTES_IN_A_ROW) }, (_, row) => {
    const part = bytes.slice(row * BYTES_IN_A_ROW, (row + 1) * BYTES_IN_A_ROW);
    return `${field} ${part.map((byte) => hex(byte, 2)).join('')}`;
  });
}

/** A row for each way in which a layout differs from the plain one. */
function writeLayout(layout: Layout): string[] {
  const { address, statesAddress, extension, before, asListed, linkErrors, end } = layout;
  return [
    ...(address === PET_START && !statesAddress ? [] : [`load ${hex(address, 4)}`]),
    ...byteRows('before', before),
    ...(asListed ? ['order listed'] : []),
    ...Array.from(linkErrors, ([index, error]) => `link ${index + 1} ${hex(error, 4)}`),
    ...(end.join() === PLAIN_LAYOUT.end.join() ? [] : byteRows('end', end)),
  ]
    .map((row) => `#prg v1 ${row}`)
    .concat(extension ? [`#prg v2 words ${extension}`] : []);
}

function isLayoutRow(row: string): boolean {
  return /^\s*#prg v\d/i.test(row);
}

const FIELD =
  /^(?:load [\da-f]{4}|order listed|words (?:plus4|c128|simons)|link \d{1,5} [\da-f]{4}|(?:before|end) (?:[\da-f]{2}){1,256})$/;

/** petcat starts a listing with the name and the load address of its file. */
const PETCAT_HEADING = /^;.* ==([\da-f]{2}01)==$/;

function petcatLayout(rows: readonly string[]): Layout | undefined {
  const [, address] = PETCAT_HEADING.exec(rows.find((row) => row !== '') ?? '') ?? [];
  return address ? { ...PLAIN_LAYOUT, address: fromHex(address) } : undefined;
}

function readLayout(rows: readonly string[]): Layout | undefined {
  if (!rows.some(isLayoutRow)) return petcatLayout(rows);
  const layout = { ...PLAIN_LAYOUT, linkErrors: new Map<number, number>(), before: [] as number[] };
  const end: number[] = [];
  for (const [index, row] of rows.entries()) {
    if (!isLayoutRow(row)) continue;
    const [, version, ...words] = row.trim().toLowerCase().split(/\s+/);
    const place = `row ${index + 1}: "${excerpt(row)}"`;
    if (!VERSIONS.includes(version))
      refuse(`${place} is from a later release; this one reads #prg ${VERSIONS.join(' and ')}`);
    if (!FIELD.test(words.join(' '))) refuse(`${place} is a damaged #prg row; mend or delete it`);
    const [field, value, error] = words;
    if (field === 'load') Object.assign(layout, { address: fromHex(value), statesAddress: true });
    else if (field === 'words') layout.extension = value;
    else if (field === 'order') layout.asListed = true;
    else if (field === 'link') layout.linkErrors.set(Number(value) - 1, fromHex(error));
    else (field === 'end' ? end : layout.before).push(...(value.match(/../g) ?? []).map(fromHex));
    if (field === 'end' && (end[1] ?? end[0]) !== 0)
      refuse(`${place} does not start with the zeros that end a program`);
  }
  return end.length > 0 ? { ...layout, end } : layout;
}

/** The rows are replaced where they stand, or else the address in petcat's heading. */
function editLayout(text: string, before: Layout | undefined, after: Layout | undefined): TextEdit[] {
  const [oldRows, newRows] = [before, after].map((layout) => (layout ? writeLayout(layout) : []));
  if (oldRows.join() === newRows.join()) return [];
  const edits = Array.from(
    text.matchAll(/^[ \t]*#prg v\d.*(\r{0,2}\n|\r)?/gim),
    ({ 0: row, 1: end = '\n', index }, at) => ({
      start: index,
      end: index + row.length,
      text: at === 0 ? newRows.map((each) => each + end).join('') : '',
    }),
  );
  const heading = /(?<=^;.* ==)[\da-f]{4}(?===\r*$)/m.exec(text);
  if (edits.length > 0 || !heading || !after) return edits;
  return [{ start: heading.index, end: heading.index + 4, text: hex(after.address, 4) }];
}

export const COMMODORE_CONVENTIONS: Conventions = {
  isDirective: (row) => isLayoutRow(row) || PETCAT_HEADING.test(row),
  readLayout,
  writeLayout,
  editLayout,
  // petcat aligns its numbers, and writes in lower case.
  keepsBlanks: (row) => /^[ \d]{4}\d [^A-Z]/.test(row),
};
