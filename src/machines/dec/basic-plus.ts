import { type Dialect, ROOMY } from '../../interpreter/dialect.ts';
import { DEC_SEQUENCE, doubles } from '../../numbers/doubles.ts';
import type { Feature } from '../../syntax/features.ts';
import { COMMON_KEYWORDS } from '../common.ts';
import { teletypeHardware } from '../teletype-hardware.ts';
import { compileErrorsIn, DEC_RANGE } from './compile-errors.ts';
import { DEC_COMMANDS, DEC_FUNCTIONS, decChannel } from './functions.ts';
import { DEC_INPUT } from './input.ts';
import { decMessages } from './messages.ts';
import { DecPrompt } from './prompt.ts';
import { decReference } from './reference.ts';

function scientific(digits: string, exponent: number): string {
  return `.${digits}E${exponent < 0 ? '' : ' '}${exponent}`;
}

// biome-ignore format: a table
export const DEC_FEATURES: readonly Feature[] = [
  'modifiers', 'target-lists', 'full-functions', 'integer-counters', 'loose-arguments', 'channel-mark', 'free-prompts',
  'integer-arithmetic', 'single-quotes',
];

/** DEC BASIC-PLUS under RSTS/E V06C. */
export const BASIC_PLUS: Dialect = {
  name: 'basic-plus',
  title: 'BASIC-PLUS',
  hasPortRules: true,
  reference: decReference,
  words: 'blankless',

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
  features: new Set([...DEC_FEATURES, 'unseparated-input']),
  numbers: (raise) => doubles({ ...DEC_RANGE, saturates: false, scientific }, raise),
  sequence: DEC_SEQUENCE,
  build: teletypeHardware,
  prompt: (interpreter, workspace) => new DecPrompt(interpreter, workspace, false),

  compileErrors: (statement) => compileErrorsIn(statement, BASIC_PLUS),
  rules: {
    declarations: true,
    loops: 'paired',
    onFallsThrough: false,
    returnSkipsText: false,
    flatSubscripts: true,
    padsStrings: true,
    input: DEC_INPUT,
    lenientInput: false,
    lenientMatrices: false,
    channel: (number) => decChannel(number) || undefined,
    evaluatesBeforeFault: false,
    zones: { width: 14, count: 5 },
    startsRandomized: () => false,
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
