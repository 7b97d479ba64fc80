import type { SourceLine } from '../listing/listing.ts';
import { highlight } from '../syntax/highlight.ts';
import { expects } from '../syntax/syntax-fault.ts';
import { KEY, Name } from '../syntax/tokens.ts';
import type { Span } from '../syntax/tree.ts';
import { type Edit, offsetBefore } from './edit.ts';
import { type Facts, unparsedAt } from './facts.ts';
import { type LineFinding, quote } from './finding.ts';
import type { Candidate } from './repair/repair.ts';
import { splitNames } from './rules/names.ts';
import type { Survey } from './survey.ts';

// The parser knows only what it expected. These say what happened.

const OPENING = new Set([KEY['('], KEY['['], KEY['TAB('], KEY['SPC(']]);

/** A word of a mended line, with the place of what was there before. */
interface MendedWord extends Span {
  readonly text: string;
  readonly isKeyword: boolean;
}

function mendedWords({ text, edits }: Candidate, { program }: Survey): MendedWord[] {
  return highlight(program.parser.tokens(text)).map((piece) => {
    const isKeyword = piece.class === 'keyword' || piece.class === 'function' || piece.class === 'remark';
    const end = piece.class === 'remark' ? Math.min(piece.end, piece.start + 3) : piece.end;
    const span = { start: offsetBefore(piece.start, edits), end: offsetBefore(end, edits) };
    return { ...span, text: text.slice(piece.start, end), isKeyword };
  });
}

/** The word that an edit mends, as it was seen and as it was meant. */
export function misreadWord(
  line: SourceLine,
  edit: Edit,
  fix: Candidate,
  survey: Survey,
): MendedWord & { seen: string } {
  const word = mendedWords(fix, survey).find(
    ({ start, end, text }) => text[0] !== '"' && start <= edit.start && end >= edit.end && end > start,
  );
  const { start, end, text } = word && word.text.length < 20 ? word : edit;
  const seen = quote(line, { start, end });
  return { start, end: Math.max(end, start + 1), text, isKeyword: word?.isKeyword ?? false, seen };
}

/** Says what slip lies behind a fault. The parser may have stumbled well after it. */
export function explainBySlip(fault: LineFinding, edit: Edit, fix: Candidate, survey: Survey): LineFinding {
  const { line, code } = fault;
  const span = { start: edit.start, end: edit.start + 1 };
  if (edit.text === ':') {
    const next = mendedWords(fix, survey).find(({ start, text }) => start >= edit.end && text !== ':');
    const message = `${next?.text.slice(0, 20)} starts a new statement, but no colon comes before it`;
    if (next) return { ...fault, code: 'missing-colon', span: { start: next.start, end: next.end }, message };
  }
  if (edit.text === '"') return { ...fault, code: 'missing-quote', span, message: 'A quote is missing' };
  if (edit.start === edit.end && (edit.text === '(' || edit.text === ')')) {
    const message = `${edit.text === '(' ? 'An opening' : 'A closing'} bracket is missing`;
    return { ...fault, code: 'missing-bracket', span, message };
  }
  const { start, end, text, seen, isKeyword } = misreadWord(line, edit, fix, survey);
  const isBadReference = code === 'no-such-line' || code === 'undefined-function';
  if (isKeyword && !isBadReference && seen !== text && /^[A-Z $]+$/i.test(seen)) {
    const message =
      line.text[edit.start] === ' ' && edit.text === ''
        ? `A blank splits ${text}`
        : `${seen} is not a keyword, but ${text} is`;
    return { ...fault, code: 'misspelt-keyword', span: { start, end }, message };
  }
  if ((code !== 'syntax' && code !== 'bad-character') || edit.text === '' || seen === '') return fault;
  const slip = { start: edit.start, end: Math.max(edit.end, edit.start + 1) };
  return { ...fault, span: slip, message: `${seen} makes no sense here, and looks like ${text}` };
}

/** Says what can be seen of a fault that has no fix. */
export function explainByText(fault: LineFinding, facts: Facts, survey: Survey): LineFinding {
  const { line } = facts;
  const unparsed = unparsedAt(facts, fault.span);
  const split = splitNames(line, survey).find(
    ({ span }) => span.start <= fault.span.start && span.end >= (unparsed?.from ?? fault.span.start),
  );
  if (split) return { ...split, severity: fault.severity };
  if (!unparsed || fault.code !== 'syntax') return fault;
  const rest = survey.program.parser.tokens(line.text).filter(({ startOffset }) => startOffset >= unparsed.from);
  const colon = rest.findIndex(({ tokenType }) => tokenType === KEY[':']);
  const tokens = colon < 0 ? rest : rest.slice(0, colon);
  const opened = tokens.filter(({ tokenType }) => OPENING.has(tokenType)).length;
  const closed = tokens.filter(({ tokenType }) => tokenType === KEY[')'] || tokenType === KEY[']']).length;
  if (opened > closed && expects(unparsed.fault, ')', ']')) {
    return { ...fault, code: 'missing-bracket', message: 'A bracket is opened, but not closed' };
  }
  if (line.text[fault.span.start] === ')' && closed > opened) {
    return { ...fault, code: 'missing-bracket', message: 'This bracket closes none that is open' };
  }
  const [first] = tokens;
  if (first?.tokenType !== Name || first.image.length < 3 || !expects(unparsed.fault, '=')) return fault;
  const span = { start: first.startOffset, end: first.endOffset };
  const message = `${quote(line, span)} is not a statement of ${survey.program.dialect.title}, and no = follows it`;
  return { ...fault, span, message };
}
