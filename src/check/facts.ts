import { allNodes, isStatement, isUnparsed, isVariable } from '../analysis/nodes.ts';
import { effectsOf } from '../syntax/effects.ts';
import type { Parser } from '../syntax/parse.ts';
import type { Token } from '../syntax/tokens.ts';
import { Digits, KEY, Name } from '../syntax/tokens.ts';
import type * as Tree from '../syntax/tree.ts';
import type { AnyNode } from '../syntax/tree.ts';

type Named = Tree.Variable | Tree.Element | Tree.ArrayReference;

/** `count` is both setting and reading, as by `FOR`. `local` is a function's parameter or result. */
export type Role = 'read' | 'set' | 'count' | 'dim' | 'local';

export interface Use {
  /** The name, with `(` after an array's. */
  readonly key: string;
  readonly role: Role;
  readonly node: Named;
  /** The statement that sets it. If it is read: the call whose argument it is, or the `LET` whose sum it starts. */
  readonly by?: AnyNode;
  readonly line: Tree.Line;
}

/** What the rules want to know of one line. */
export interface Facts {
  readonly line: Tree.Line;
  /** Parents first. */
  readonly nodes: readonly AnyNode[];
  readonly uses: readonly Use[];
  readonly parses: boolean;
}

export function isRead({ role }: Use): boolean {
  return role === 'read' || role === 'count';
}

export function isSet({ role }: Use): boolean {
  return role === 'set' || role === 'count';
}

/** As in `N=N+1`. */
export function updatesItself({ by, role, key }: Use): boolean {
  return role === 'read' && by?.kind === 'let' && by.targets.every((it) => isVariable(it, key));
}

export function nameSpan({ node: { start, end, spelling }, line }: Use): Tree.Span {
  const bracket = line.text.slice(start, Math.min(end, start + 2 * spelling.length + 1)).search(/ *[([]/);
  return { start, end: bracket > 0 ? start + bracket : end };
}

export function stringsIn({ nodes }: Facts): Tree.StringLiteral[] {
  return nodes.filter((node) => node.kind === 'string');
}

/** Whether a string, as it is written, has its closing quote. */
export function isClosed(written: string): boolean {
  return written.length > 1 && written.endsWith(written[0]);
}

/** The node at which the parser gave up, if a fault is one of those. */
export function unparsedAt({ nodes }: Facts, { start }: Tree.Span): Tree.Unparsed | undefined {
  return nodes.filter(isUnparsed).find((node) => node.start === start);
}

/** The places that a statement names, each with its role. */
function rolesIn(statement: Tree.Statement): [AnyNode, Role][] {
  const all = (places: readonly AnyNode[], role: Role): [AnyNode, Role][] => places.map((place) => [place, role]);
  // A modifier is a node of its own.
  if (statement.kind === 'modified') return [];
  if (statement.kind === 'next') return all(statement.variables, 'local');
  if (statement.kind === 'def' && statement.body)
    return all([...statement.parameters, ...parameterReads(statement)], 'local');
  const { reads, sets, declares } = effectsOf(statement);
  const counts = statement.kind === 'for' || statement.kind === 'while' || sets.some((place) => reads.includes(place));
  return [...all(sets, counts ? 'count' : 'set'), ...all(declares, statement.kind === 'def' ? 'count' : 'dim')];
}

/** Where a function's formula reads its parameters. */
export function parameterReads({ parameters, body }: Tree.Def): AnyNode[] {
  return allNodes(body ? [body] : []).filter((node) => parameters.some(({ name }) => isVariable(node, name)));
}

export function factsOf(line: Tree.Line): Facts {
  const nodes = allNodes(line.statements);
  const roles = new Map<AnyNode, [Role, AnyNode]>();
  const uses: Use[] = [];
  for (const node of nodes) {
    for (const [place, role] of isStatement(node) ? rolesIn(node) : []) {
      const named = place.kind === 'slice' ? place.of : place;
      if (!roles.has(named)) roles.set(named, [role, node]);
    }
    if (node.kind === 'call' || node.kind === 'fn') {
      for (const argument of node.args) if (!roles.has(argument)) roles.set(argument, ['read', node]);
    }
    if (node.kind === 'let' && node.value.kind === 'binary') roles.set(node.value.left, ['read', node]);
    if (node.kind !== 'variable' && node.kind !== 'element' && node.kind !== 'array') continue;
    const [role, by] = roles.get(node) ?? ['read'];
    const key = node.kind === 'variable' ? node.name : `${node.name}(`;
    uses.push({ key, role: node.name.startsWith('FN') ? 'local' : role, node, by, line });
  }
  return { line, nodes, uses, parses: !nodes.some(isUnparsed) };
}

/** The names and numbers in statements that do not parse. Each may be anything, so no rule builds on its absence. */
export function unparsedTokens({ line, nodes }: Facts, parser: Parser): Token[] {
  // The parser passes over most of a DIM #.
  const skipped = nodes.flatMap((node) => (node.kind === 'dim' && node.channel ? node.start : []));
  // Only its machine code knows what the rest of a SYS or an & means.
  const calls = nodes.flatMap((node) => (node.kind === 'command' && node.rest ? node.start : []));
  const starts = new Set([...nodes.filter(isUnparsed).map(({ from }) => from), ...skipped, ...calls]);
  if (starts.size === 0) return [];
  let isUnread = false;
  return parser.tokens(line.text).filter(({ tokenType, startOffset }) => {
    isUnread = tokenType !== KEY[':'] && (isUnread || starts.has(startOffset));
    return isUnread && (tokenType === Name || tokenType === Digits);
  });
}
