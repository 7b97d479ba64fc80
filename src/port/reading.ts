import { allNodes, isUnparsed } from '../analysis/nodes.ts';
import type { Dialect } from '../interpreter/dialect.ts';
import { catching } from '../listing/listing.ts';
import type { AnyNode, Statement } from '../syntax/tree.ts';
import { mismatchesIn } from '../syntax/types.ts';
import type { Context } from './context.ts';

/** The items of a `DATA` statement as a dialect splits them. After a faulty one, which has no value, come no more. */
export function dataItems(text: string, dialect: Dialect): { written: string; value?: string }[] {
  const numbers = dialect.numbers(() => {});
  const items = [];
  for (let offset = 0; offset <= text.length; ) {
    const { value, end, fault } = dialect.rules.input.fieldAt(text, offset, 'string', { dialect, numbers });
    if (fault) return [...items, { written: text.slice(offset).trimStart() }];
    items.push({ written: text.slice(offset, end).trimStart(), value: String(value) });
    offset = end + 1;
  }
  return items;
}

/** Why these statements cannot run in a dialect, if they cannot. */
export function faultIn(statements: readonly Statement[], dialect: Dialect): string | undefined {
  const unparsed = allNodes(statements).find(isUnparsed);
  const errorsIn = dialect.compileErrors ?? ((statement: Statement) => mismatchesIn(statement, dialect));
  return (unparsed ?? statements.flatMap(errorsIn)[0])?.message;
}

/** What of a node makes a difference to a run. */
function significantFields(node: AnyNode, target: Dialect): unknown[] {
  if (node.kind === 'group' || (node.kind === 'mark' && node.mark === ';')) return [];
  if (node.kind === 'rem') return [node.kind];
  if (node.kind === 'data') {
    return dataItems(node.text, target).map(({ written, value }) =>
      Number.isFinite(Number(written)) ? written.trim() : [written[0] === '"', value ?? written],
    );
  }
  const fields = Object.entries(node).filter(([key]) => !['start', 'end', 'implied'].includes(key));
  const countOf = (list: { kind?: string }[]): number => list.filter(({ kind }) => kind !== 'mark').length;
  return fields.map(([, value]) => (Array.isArray(value) ? countOf(value) : typeof value === 'object' ? '' : value));
}

/** Whether the machine does the same for both texts of a line. */
export function readAlike(one: string, other: string, { parser, target }: Context): boolean {
  const meaningOf = (text: string): string =>
    JSON.stringify(allNodes(parser.statements(text)).flatMap((node) => significantFields(node, target)));
  return catching(
    () => meaningOf(one) === meaningOf(other),
    () => false,
  );
}
