/** Breaks a row at blanks, or anywhere in a word that is too long. */
export function wrapAtWords(row: string, width: number): string[] {
  if (row.length <= width || width < 2) return [row];
  const rows = row.match(new RegExp(`.{1,${width}}(?: |$)|.{${width}}`, 'g')) ?? [];
  return rows.map((piece) => piece.trimEnd());
}
