import { getOrInsert } from '../../analysis/maps.ts';
import { DEFAULT_DIALECT } from '../../machines/index.ts';
import type { Token } from '../../syntax/tokens.ts';
import { DataText, Digits, KEY, Name, Quoted, Remark } from '../../syntax/tokens.ts';
import type { Line } from '../../syntax/tree.ts';
import { endOfMatch } from '../../syntax/words.ts';
import { nameSpan } from '../facts.ts';
import { type LineFinding, warning } from '../finding.ts';
import type { LineRule, ProgramRule, Survey } from '../survey.ts';

const WORD = /[A-Z][A-Z0-9]{2,63}[$%]?/iy;
/** An assignment whose name begins with a statement that takes the rest without complaint. */
const MISTAKEN_ASSIGNMENT = /(?:REM|PRINT|DATA)[A-Z]{2,20}\d?[$%]?(?= *(?:\([^()]{1,20}\))? *=[^=])/iy;
const NO_KEYWORDS = new Set([Name, Digits, Quoted, Remark]);

function matchAt(pattern: RegExp, text: string, offset: number): string {
  return text.slice(offset, endOfMatch(pattern, text, offset));
}

function keywordOf({ tokenType, payload }: Token): string {
  return tokenType === KEY.REM ? 'REM' : tokenType === DataText ? 'DATA' : payload.replace(/[ (]/g, '');
}

/** Whether a keyword is made of the end of one word and the start of the next, as `AT` is in Applesoft's `IF A THEN`. */
function spansWords(token: Token, next: Token | undefined, { program }: Survey): boolean {
  if (NO_KEYWORDS.has(token.tokenType) || next?.tokenType !== Name || next.startOffset !== token.endOffset)
    return false;
  return !!program.parser.tokeniser?.keywords.includes(token.payload) && /^[A-Z]+ +[A-Z]+$/i.test(token.image);
}

/** Words that the listing treats as names, but in which the machine finds a keyword. */
export function splitNames(line: Line, survey: Survey): LineFinding[] {
  const { text } = line;
  if (!/[A-Z]{3}/i.test(text)) return [];
  const tokens = survey.program.parser.tokens(text);
  return tokens.flatMap(({ startOffset: start, endOffset, tokenType }, at) => {
    const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    if (spansWords(token, next, survey)) {
      const written = text.slice(start, next.endOffset).trimEnd();
      const message = `Blanks do not count, so ${written} is read as ${keywordOf(token)} ${next.payload}; brackets around the name would keep them apart`;
      return warning('keyword-in-name', line, { start, end: next.endOffset }, message);
    }
    if (previous?.endOffset === start && (previous.tokenType === Name || previous.tokenType === Digits)) return [];
    const startsStatement = !previous || previous.tokenType === KEY[':'] || previous.tokenType === KEY.THEN;
    const mistaken = startsStatement && tokenType !== Name ? matchAt(MISTAKEN_ASSIGNMENT, text, start) : '';
    const word = mistaken || matchAt(WORD, text, start);
    const end = start + word.length;
    if (!mistaken && (endOffset >= end || !survey.assignsTo(word.toUpperCase()))) return [];
    const keyword = tokens
      .slice(at, at + word.length)
      .find((it) => it.startOffset < end && !NO_KEYWORDS.has(it.tokenType));
    if (!keyword || keyword.tokenType === KEY.FN) return [];
    const message = `${word} is not read as a name, because it holds the keyword ${keywordOf(keyword)}`;
    return warning('keyword-in-name', line, { start, end }, message);
  });
}

/** `FORI=1TO5` may pass for an assignment to `FORI`, so a loop that parses is left alone. */
export const keywordsInNames: LineRule = ({ line, nodes }, survey) =>
  splitNames(line, survey).filter(
    ({ span }) => !nodes.some(({ kind, start }) => kind === 'for' && start === span.start),
  );

export const sameNames: ProgramRule = ({ lines }) => {
  const firsts = new Map<string, { spelling: string; line: Line }>();
  const reported = new Set<string>();
  return lines.flatMap(({ line, uses }) =>
    uses.flatMap((use) => {
      const { spelling } = use.node;
      const first = getOrInsert(firsts, use.key, () => ({ spelling, line }));
      if (first.spelling === spelling || reported.has(use.key + spelling)) return [];
      reported.add(use.key + spelling);
      const message = `${spelling} is the same variable as ${first.spelling} in line ${first.line.number}`;
      return warning('same-name', line, nameSpan(use), `${message}: only two letters of a name count`);
    }),
  );
};

export const matAssignments: LineRule = ({ line, nodes }, { program }) =>
  nodes.flatMap((node) => {
    if (node.kind !== 'let' || program.dialect.words !== 'crunched') return [];
    const text = line.text.slice(node.start, node.end);
    if (!/^MAT(?: +[A-Z]\w?[$%]? *=|[A-Z]\d?[$%]?=(?:ZER|CON|IDN))/i.test(text)) return [];
    const message = `${program.dialect.title} has no MAT, so this sets a variable MA and leaves the array as it was`;
    return { ...warning('mat-assignment', line, node, message), home: DEFAULT_DIALECT };
  });

export const longLines: LineRule = ({ line }, { program: { dialect, listing, parser } }) => {
  const { text, number } = line;
  const longest = dialect.screen?.longestLine ?? Infinity;
  const room = longest - String(number).length;
  if (!parser.tokeniser || listing.tokenised || text.length <= room) return [];
  const { bytes, offsets } = parser.tokeniser.crunch(text);
  let typed = 0;
  let start = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (typed <= room) start = offsets[at];
    // An escape in braces is one key for each character that it stands for.
    const isEscape = text[offsets[at]] === '{';
    typed += isEscape ? 1 : (offsets[at + 1] ?? text.length) - offsets[at];
  }
  const message = `The line has ${typed + String(number).length} characters, and only ${longest} can be typed`;
  return typed > room ? [warning('long-line', line, { start, end: text.length }, message)] : [];
};
