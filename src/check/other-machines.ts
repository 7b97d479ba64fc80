// Finds in a line the words and forms of machines that are not emulated.

import { FORMS, OTHER_MACHINES, WEAK_FORMS } from '../machines/other-machines.ts';

/** A word or a form of other machines. */
export interface Sign {
  readonly title: string;
  readonly role: 'statement' | 'function' | 'form';
  readonly mayBeSlip?: boolean;
  readonly machines: string[];
  readonly pattern: RegExp;
}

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
  const add = (machine: string, key: string, sign: Omit<Sign, 'machines'>): void => {
    byKey.set(key, { ...sign, machines: [...(byKey.get(key)?.machines ?? []), machine] });
  };
  for (const machine of OTHER_MACHINES) {
    for (const sort of ['bare', 'statements', 'functions'] as const) {
      for (const word of machine[sort]?.split(/\s+/) ?? []) {
        const spelling = word.replace('(', '');
        const pattern = new RegExp(
          `^${spelling.replace(/[$*]/, '\\$&').replace('_', ' *')}(?=${FOLLOWED_BY[sort](word)})`,
        );
        const role = sort === 'functions' ? 'function' : 'statement';
        add(machine.name, sort + word, { title: spelling.replace('_', ' '), role, pattern });
      }
    }
    for (const form of machine.forms ?? [])
      add(machine.name, form, {
        title: form,
        role: 'form',
        pattern: FORMS[form],
        mayBeSlip: WEAK_FORMS.includes(form),
      });
  }
  signs = [...byKey.values()].sort((a, b) => b.title.length - a.title.length);
  return signs;
}

export interface Sighting {
  readonly sign: Sign;
  readonly start: number;
  readonly end: number;
}

/** The statement or function of another machine that starts at a place in code that is in capitals. */
export function foreignWordAt(code: string, start: number, role: 'statement' | 'function'): Sighting | undefined {
  const rest = code.slice(start, start + 120);
  const sign = allSigns().find((it) => it.role === role && it.title[0] === rest[0] && it.pattern.test(rest));
  return sign && { sign, start, end: start + (sign.pattern.exec(rest)?.[0].length ?? 0) };
}

export function foreignFormsIn(code: string): Sighting[] {
  return allSigns().flatMap((sign) => {
    const match = sign.role === 'form' && sign.pattern.exec(code.slice(0, 300));
    return match ? { sign, start: match.index, end: match.index + match[0].length } : [];
  });
}

/** The machine that has the most of some signs, with those that it has. */
export function likeliestMachine(seen: readonly Sign[]): { name: string; signs: Sign[] } {
  const distinct = [...new Set(seen)];
  return OTHER_MACHINES.map(({ name }) => ({
    name,
    signs: distinct.filter(({ machines }) => machines.includes(name)),
  })).reduce((best, next) => (next.signs.length > best.signs.length ? next : best));
}
