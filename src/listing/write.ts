import type { Conventions } from './conventions.ts';
import { catching, type Layout, type SourceLine } from './listing.ts';
import { readText } from './read-text.ts';

export function rowOf({ number, prefix, text }: SourceLine): string {
  const keepsPrefix = /\d/.test(prefix) && Number(prefix) === number && !/^\d/.test(text);
  return `${keepsPrefix ? prefix : `${number} `}${text}`;
}

/** The lines as a text file. With a layout, the first of the conventions adds directives for it. */
export function writeListing(
  lines: readonly SourceLine[],
  layout: Layout | undefined,
  conventions: readonly Conventions[],
): string {
  const text = lines.map((line) => `${rowOf(line)}\n`).join('');
  if (!layout) return text;
  // The reader may take a row for prose, or for the rest of a wrapped line.
  const read = catching(
    () => readText(text, conventions).lines,
    () => undefined,
  );
  const readsBack = read?.length === lines.length && read.every((line, at) => line.text === lines[at].text);
  const directives = conventions[0].writeLayout({ ...layout, asListed: layout.asListed || !readsBack });
  return text + directives.map((row) => `${row}\n`).join('');
}
