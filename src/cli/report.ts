import { adviceOn } from '../check/advice.ts';
import type { Explanation } from '../check/explain.ts';
import type { LineFinding } from '../check/finding.ts';
import { type SourceLine, visible } from '../listing/listing.ts';
import { positionOf } from '../listing/position.ts';
import type { Dialect } from '../machines/index.ts';
import type { Span } from '../syntax/tree.ts';
import { type Style, styled, wantsColour } from '../terminal/style.ts';

const WIDEST = 100;
const ELLIPSIS = '...';

interface Report extends Explanation {
  readonly file: string;
  readonly severity: 'error' | 'warning';
  /** The rule of `check` that found it. */
  readonly code?: string;
}

/** The line and the carets under it. Of a long line only the part around them is shown. */
function excerpt({ number, prefix, text }: SourceLine, span: Span): [string, string] {
  const from = text.length > WIDEST ? Math.max(0, Math.min(span.start - WIDEST / 2, text.length - WIDEST)) : 0;
  // A number that is mistyped or blamed is shown as it was written.
  const isPlain = span.start >= 0 && /^[\s>\]\\]*\d*\s*$/.test(prefix);
  const front = (isPlain || !prefix ? `${number} ` : prefix.trimStart()) + (from > 0 ? ELLIPSIS : '');
  const shown = front + text.slice(from, from + WIDEST) + (from + WIDEST < text.length ? ELLIPSIS : '');
  const carets = '^'.repeat(Math.max(1, Math.min(span.end, from + WIDEST) - span.start));
  return [shown.replaceAll('\t', ' '), ' '.repeat(Math.max(0, front.length + span.start - from)) + carets];
}

/** A fault as a compiler would show it: the place, a sentence, the line with carets, and notes. Without a stream it is plain. */
export function formatReport(
  { file, severity, line, span, message, notes, code }: Report,
  stream?: NodeJS.WriteStream,
): string {
  const paint = (text: string, style: Style): string =>
    stream && wantsColour(stream) ? styled(visible(text), style) : visible(text);
  const accent: Style = { bold: true, colour: severity === 'error' ? 'red' : 'yellow' };
  const position = line && line.row > 0 && positionOf(line, span.start);
  const place = position ? `${file}:${position.row}:${position.column}` : file;
  const rows = [
    `${paint(`${place}:`, { bold: true })} ${paint(`${severity}:`, accent)} ${visible(message)}${code ? ` [${code}]` : ''}`,
  ];
  if (line) {
    const [text, carets] = excerpt(line, span);
    rows.push(`  ${visible(text)}`, `  ${paint(carets, accent)}`);
  }
  rows.push(...notes.map(({ label, text }) => `  ${paint(`${label}:`, { colour: 'cyan' })} ${visible(text)}`));
  return `${rows.join('\n')}\n`;
}

export function formatFinding(
  finding: LineFinding,
  dialect: Dialect,
  file: string,
  stream: NodeJS.WriteStream,
): string {
  return formatReport({ ...finding, file, notes: adviceOn(finding, dialect, file) }, stream);
}
