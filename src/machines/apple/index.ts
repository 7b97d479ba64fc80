import type { Dialect } from '../../interpreter/dialect.ts';
import { COMMON_KEYWORDS } from '../common.ts';
import type { Family } from '../family.ts';
import { PROCESSOR_STACK } from '../microsoft/processor-stack.ts';
import { microsoftMeanings } from '../microsoft/reference.ts';
import { MICROSOFT_FEATURES, MICROSOFT_RULES, microsoftLimits } from '../microsoft/rules.ts';
import { HIGHEST_LINE } from '../microsoft/stored-lines.ts';
import { FIRST_DEVICE, PROGRAM_START } from './addresses.ts';
import { APPLE_ASCII } from './charset.ts';
import { COMMANDS, FUNCTIONS } from './commands.ts';
import { LONGEST_LINE } from './console.ts';
import { APPLE_FORMATS } from './formats.ts';
import { Apple } from './hardware.ts';
import { APPLE_KEYMAP } from './keyboard.ts';
import { MESSAGES } from './messages.ts';
import { NUMBERS, SEQUENCE } from './numbers.ts';
import { ApplePrompt } from './prompt.ts';
import { recogniseApple } from './recognise.ts';
import { ADDRESSES, KEYS, OWN_KEYWORDS } from './reference.ts';
import { INPUT_RULES, MEANINGS } from './statements.ts';
import { TOKENISER } from './tokeniser.ts';

/** Its stack starts two bytes lower than the PET's, and it keeps eight fewer in reserve. */
const STACK_BYTES = PROCESSOR_STACK.size - 2 + 8;

/** Applesoft on a 48 KB Apple II Plus. */
export const APPLESOFT: Dialect = {
  name: 'applesoft',
  title: 'Applesoft',
  words: 'crunched',
  tokeniser: () => TOKENISER,
  keywords: [...COMMON_KEYWORDS, '<=>', 'TAB(', 'SPC(', 'GET', 'RUN', 'LIST', 'ONERR', 'RESUME'],
  synonyms: { GOTO: 'GO TO', GOSUB: 'GO SUB', '=>': '>=' },
  abbreviations: {},
  functions: FUNCTIONS,
  commands: COMMANDS,
  systemVariables: {},
  highestLine: HIGHEST_LINE,
  features: new Set([...MICROSOFT_FEATURES, 'tight-unary', 'list-comma']),
  recognise: (sample) => recogniseApple(sample, APPLESOFT),
  leavesStringsOpen: true,
  loadAddresses: () => [PROGRAM_START],
  reference: () => ({ keywords: { ...microsoftMeanings(), ...OWN_KEYWORDS }, addresses: ADDRESSES, keys: KEYS }),

  numbers: () => NUMBERS,
  sequence: SEQUENCE,
  build: (runtime) => new Apple(runtime),
  prompt: (interpreter, workspace) => new ApplePrompt(interpreter, workspace),
  charset: APPLE_ASCII,
  screen: { longestLine: LONGEST_LINE, keymap: APPLE_KEYMAP },
  rules: { ...MICROSOFT_RULES, input: INPUT_RULES, meanings: MEANINGS, zones: { width: 16, count: 3 } },
  limits: { ...microsoftLimits(FIRST_DEVICE), processorStack: { ...PROCESSOR_STACK, size: STACK_BYTES } },
  messages: MESSAGES,
};

export const APPLE: Family = { dialects: [APPLESOFT], formats: APPLE_FORMATS };
