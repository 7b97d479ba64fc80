// Finds in a line the words and forms of machines that are not emulated.

import { getOrInsert } from '../analysis/maps.ts';
import type { SourceLine } from '../listing/listing.ts';
import { FORMS, OTHER_MACHINES, WEAK_FORMS } from '../machines/other-machines.ts';
import { DataText, KEY, Quoted, Remark, type Token } from '../syntax/tokens.ts';
import { capitals } from '../syntax/words.ts';
import { error, type ForeignFinding, listed } from './finding.ts';

/** A word or a form of other machines. */
export interface Sign {
  readonly title: string;
  readonly role: 'statement' | 'function' | 'form';
  readonly mayBeSlip?: boolean;
  readonly machines: string[];
  readonly pattern: RegExp;
}

const BEFORE_STATEMENT = new Set([KEY[':'], KEY.THEN, KEY.ELSE]);
const MOST_MACHINES_NAMED = 3;
const BRACKET = String.raw` *\(`;
const ASSIGNMENT = String.raw`\w{0,40}[$%]? *(?:\([^()]{0,40}\))? *=`;

/** What must follow each sort of word. Only a long statement may run into its operand, as in `GCOLX`. */
const FOLLOWED_BY = {
  bare: (): string => String.raw` *(?:$|[:\\']|ELSE)`,
  statements: (word: string): string =>
    word.endsWith('(') ? BRACKET : String.raw`(?!${word.length > 3 ? '' : '[A-Z]|'}${ASSIGNMENT}) *[^ :\\]`,
  functions: (word: string): string => (word.endsWith('$') ? '' : BRACKET),
};

/** Longest first, and built at first use. */
let signs: Sign[] | undefined;

function allSigns(): Sign[] {
  if (signs) return signs;
  const byKey = new Map<string, Sign>();
  for (const machine of OTHER_MACHINES) {
    const add = (key: string, sign: Omit<Sign, 'machines'>): void => {
      getOrInsert(byKey, key, () => ({ ...sign, machines: [] })).machines.push(machine.name);
    };
    for (const sort of ['bare', 'statements', 'functions'] as const) {
      for (const word of machine[sort]?.split(/\s+/) ?? []) {
        const spelling = word.replace('(', '');
        const pattern = new RegExp(
          `^${spelling.replace(/[$*]/, '\\$&').replace('_', ' *')}(?=${FOLLOWED_BY[sort](word)})`,
        );
        const role = sort === 'functions' ? 'function' : 'statement';
        add(sort + word, { title: spelling.replace('_', ' '), role, pattern });
      }
    }
    for (const form of machine.forms ?? [])
      add(form, { title: form, role: 'form', pattern: FORMS[form], mayBeSlip: WEAK_FORMS.includes(form) });
  }
  signs = [...byKey.values()].sort((a, b) => b.title.length - a.title.length);
  return signs;
}

interface SignMatch {
  readonly sign: Sign;
  readonly start: number;
  readonly end: number;
}

/** The statement or function of another machine that starts at a place in code that is in capitals. */
function foreignWordAt(code: string, start: number, role: 'statement' | 'function'): SignMatch | undefined {
  const rest = code.slice(start, start + 120);
  const sign = allSigns().find((it) => it.role === role && it.title[0] === rest[0] && it.pattern.test(rest));
  return sign && { sign, start, end: start + (sign.pattern.exec(rest)?.[0].length ?? 0) };
}

function foreignFormsIn(code: string): SignMatch[] {
  return allSigns().flatMap((sign) => {
    const match = sign.role === 'form' && sign.pattern.exec(code.slice(0, 300));
    return match ? { sign, start: match.index, end: match.index + match[0].length } : [];
  });
}

/** Words come before forms. */
export function signsIn({ text }: SourceLine, tokens: readonly Token[]): SignMatch[] {
  const characters = capitals(text).split('');
  for (const { tokenType, startOffset, endOffset, textOffset } of tokens) {
    if (tokenType === Quoted)
      characters.fill(' ', startOffset, endOffset).fill('"', startOffset, Math.min(endOffset, startOffset + 2));
    else if (tokenType === KEY.REM || tokenType === Remark || tokenType === DataText)
      characters.fill(' ', textOffset, endOffset);
  }
  const code = characters.join('');
  const words = tokens.flatMap(({ startOffset }, at) => {
    const startsStatement = at === 0 || BEFORE_STATEMENT.has(tokens[at - 1].tokenType);
    return foreignWordAt(code, startOffset, startsStatement ? 'statement' : 'function') ?? [];
  });
  return [...words, ...foreignFormsIn(code)];
}

export function fromOtherMachine(line: SourceLine, { sign, start, end }: SignMatch): ForeignFinding {
  const { title, mayBeSlip, machines } = sign;
  const owners =
    machines.length > MOST_MACHINES_NAMED ? [...machines.slice(0, MOST_MACHINES_NAMED), 'others'] : machines;
  const message = `${title} belongs to ${listed(owners)}, which ${machines.length > 1 ? 'are' : 'is'} not emulated`;
  return { ...error('other-machine', line, { start, end }, message), isCertain: !mayBeSlip };
}

/** For a function of another machine that starts at a place in a line. */
export function foreignFunctionAt(line: SourceLine, start: number): ForeignFinding | undefined {
  const match = foreignWordAt(capitals(line.text), start, 'function');
  return match && fromOtherMachine(line, match);
}

/** The sentence that names the machine with the most of these signs, if they show the whole listing to be for it. */
export function verdictOnListing(signsByLine: readonly Sign[][]): string | undefined {
  const seen = [...new Set(signsByLine.flat())];
  const { name, signs } = OTHER_MACHINES.map(({ name }) => ({
    name,
    signs: seen.filter(({ machines }) => machines.includes(name)),
  })).reduce((best, next) => (next.signs.length > best.signs.length ? next : best));
  const lines = signsByLine.filter((inLine) => inLine.some((sign) => !sign.mayBeSlip && signs.includes(sign))).length;
  if (lines === 0 || signs.length + lines < 4) return undefined;
  const examples = signs.slice(0, 4).map(({ title }) => title.replace(/^A /, 'a '));
  return `This listing is for ${name}, which is not emulated: it has ${listed(examples)}`;
}
