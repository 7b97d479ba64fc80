import { Teletype } from '../devices/teletype.ts';
import { DEC_SEQUENCE, doubles } from '../numbers/doubles.ts';
import type { Expression, Statement } from '../syntax/tree.ts';
import { isLogical } from '../syntax/tree.ts';
import { type Mismatch, mismatchesIn } from '../syntax/types.ts';
import { nodesIn, type TreeNode } from '../syntax/walk.ts';
import { COMMON_KEYWORDS } from './common.ts';
import { DEC_COMMANDS, DEC_FUNCTIONS } from './dec-functions.ts';
import { decMessages } from './dec-messages.ts';
import { type Dialect, ROOMY } from './dialect.ts';

const LARGEST = 2 ** 127;

function scientific(digits: string, exponent: number): string {
  return `.${digits}E${exponent < 0 ? '' : ' '}${exponent}`;
}

/** What the compiler will not take in one node, although the grammar does. */
function refusalsOf(treeNode: TreeNode): Mismatch[] {
  const refuse = (expressions: readonly Expression[], message: string): Mismatch[] =>
    expressions.map(({ start, end }) => ({ message, start, end }));
  const truths = (...expressions: Expression[]): Mismatch[] =>
    refuse(
      expressions.filter(({ type }) => type === 'number'),
      'BASIC-PLUS needs a comparison or an integer here',
    );
  const node = treeNode as Expression | Statement;
  if ('condition' in node) return truths(node.condition);
  if (node.kind === 'unary' && node.operator === 'NOT') return truths(node.operand);
  if (node.kind === 'binary' && isLogical(node.operator)) return truths(node.left, node.right);
  if (node.kind === 'element') return refuse(node.subscripts.slice(2), 'BASIC-PLUS allows at most two subscripts');
  if (node.kind === 'number' && Number(node.digits) > LARGEST) return refuse([node], 'This number is too large');
  if (node.kind !== 'dim') return [];
  const sizes = node.items.flatMap((item) => (item.kind === 'element' ? item.subscripts : [item]));
  return refuse(
    sizes.filter(({ kind }) => kind !== 'number'),
    "BASIC-PLUS needs a constant for an array's size",
  );
}

/** DEC BASIC-PLUS under RSTS/E V06C. */
export const BASIC_PLUS: Dialect = {
  name: 'basic-plus',
  title: 'BASIC-PLUS',
  words: 'blankless',
  casing: 'ascii',
  // biome-ignore format: a table
  keywords: [
    ...COMMON_KEYWORDS, '==', '&', '!', 'XOR', 'EQV', 'IMP', 'USING', 'LINE', 'ELSE', 'UNLESS', 'WHILE', 'UNTIL',
    'ON ERROR GO TO', 'RESUME', 'FN END', 'MAT', 'ZER', 'CON', 'IDN', 'TRN', 'INV', 'CHANGE',
    'OPEN', 'FOR INPUT', 'FOR OUTPUT', 'AS FILE',
  ],
  synonyms: { '\\': ':', '**': '^', '[': '(', ']': ')', RANDOM: 'RANDOMIZE' },
  abbreviations: {},
  functions: DEC_FUNCTIONS,
  commands: DEC_COMMANDS,
  systemVariables: {},
  highestLine: 32767,
  grammar: { extended: true, hospitable: false, integerArithmetic: true },
  numbers: (raise) => doubles({ smallest: 2 ** -128, largest: LARGEST, saturates: false, scientific }, raise),
  sequence: DEC_SEQUENCE,
  console: (host, width) => new Teletype(host, width),
  petscii: false,
  refusals: (statement) => [...mismatchesIn(statement, BASIC_PLUS), ...nodesIn(statement).flatMap(refusalsOf)],
  rules: {
    declarations: true,
    loops: 'paired',
    onFallsThrough: false,
    returnSkipsText: false,
    flatSubscripts: true,
    padsStrings: true,
    input: 'dec',
    zones: { width: 14, count: 5 },
    freshSeed: 'never',
  },
  limits: ROOMY,
  messages: decMessages('?Illegal statement', [
    'overflow',
    'exponent-too-large',
    'integer-overflow',
    'division-by-zero',
    'negative-root',
    'bad-logarithm',
    'bad-number',
  ]),
};
