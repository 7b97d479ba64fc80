import { getOrInsert } from '../analysis/maps.ts';
import { significantPart, type Variable } from '../syntax/tree.ts';
import { variable } from './build.ts';
import type { Context } from './context.ts';

const LETTERS = [...'ZYXWVUTSRQPONMLKJIHGFEDCBA'];
const DIGITS = [...'0123456789'];

const prefixOf = (name: string): string => (name.startsWith('FN') ? 'FN' : '');
const stemOf = (name: string): string => name.slice(prefixOf(name).length);
/** What the target tells a name by. */
const keyOf = (name: string): string => prefixOf(name) + significantPart(stemOf(name));

/** Gives each name of the listing one that the target can tell from all others, and hands out spare ones. */
export class Names {
  /** For each name that needs a new one, that and the reason. */
  readonly changes = new Map<string, { readonly name: string; readonly reason: string }>();
  private readonly owners = new Map<string, string>();
  private readonly spares = new Map<string, string>();

  constructor(private readonly context: Context) {
    const { nodes } = context;
    const counters = new Set(nodes.flatMap((node) => (node.kind === 'for' ? node.variable.name : [])));
    const names = new Set(nodes.flatMap((node) => ('spelling' in node ? node.name : [])));
    const mustFloat = (name: string): boolean => name.endsWith('%') && (counters.has(name) || prefixOf(name) !== '');
    const unfit = new Map<string, string>();
    for (const name of [...names].sort((a, b) => Number(keyOf(a) !== a) - Number(keyOf(b) !== b))) {
      const owner = this.owners.get(keyOf(name));
      const reason = mustFloat(name) ? 'no integer is allowed there' : this.objectionTo(name);
      if (reason || owner) unfit.set(name, reason ?? `it would be taken for ${owner}`);
      else this.owners.set(keyOf(name), name);
    }
    for (const [name, reason] of unfit) {
      const stem = [...stemOf(name)].filter((letter) => LETTERS.includes(letter) || DIGITS.includes(letter));
      const alike = [stem.slice(0, 2).join(''), ...[...stem.slice(2), ...DIGITS].map((second) => stem[0] + second)];
      const suffix = ['$', '%'].find((mark) => name.endsWith(mark) && !mustFloat(name)) ?? '';
      this.changes.set(name, { name: this.claim(prefixOf(name), suffix, alike), reason });
    }
  }

  /** A name that the listing does not use, and always the same one for a purpose. Both end alike, in `$` or not. */
  spare(purpose: string, prefix: '' | 'FN' = ''): Variable {
    return variable(getOrInsert(this.spares, purpose, () => this.claim(prefix, purpose.endsWith('$') ? '$' : '', [])));
  }

  /** Why the target cannot take a name as it is. */
  private objectionTo(name: string): string | undefined {
    if (name.endsWith('#')) return 'there are no doubles';
    const { parser, target } = this.context;
    const keyword = parser.tokeniser?.keywords.find((word) => `${stemOf(name)}(`.includes(word));
    if (keyword) return `it hides ${keyword}`;
    return Object.hasOwn(target.systemVariables, keyOf(name)) ? `${keyOf(name)} is the machine's own` : undefined;
  }

  private claim(prefix: string, suffix: string, wishes: readonly string[]): string {
    const pairs = (seconds: string[]): string[] => LETTERS.flatMap((first) => seconds.map((second) => first + second));
    const name = [...wishes, ...pairs(DIGITS), ...pairs(LETTERS)]
      .filter((stem) => stem !== 'FN')
      .map((stem) => prefix + stem + suffix)
      .find((candidate) => !this.owners.has(candidate) && !this.objectionTo(candidate));
    if (!name) return this.context.lacks('names left for more variables');
    this.owners.set(name, name);
    return name;
  }
}
