import { type Dialect, ROOMY } from '../../../interpreter/dialect.ts';
import { FORTY_BIT, ROM_SEQUENCE } from '../../../numbers/forty-bit/system.ts';
import { RomPrompt } from '../../microsoft/prompt.ts';
import { MICROSOFT_RULES, microsoftLimits } from '../../microsoft/rules.ts';
import { PETSCII } from '../charset.ts';
import { COMMODORE_LANGUAGE, TELETYPE_LANGUAGE } from '../language.ts';
import { commodoreMessages } from '../messages.ts';
import { recognisePet, resemblesMicrosoft, resemblesPet } from '../recognise.ts';
import { petReference, teletypeReference } from '../reference.ts';
import { Pet, TeletypePet } from './hardware.ts';
import { PET_KEYMAP } from './keys.ts';
import { LONGEST_LINE } from './screen.ts';

/** A 32 KB Commodore PET 2001 with the BASIC 2 ROM. */
export const PET: Dialect = {
  name: 'pet',
  title: 'PET BASIC',
  reference: petReference,
  ...COMMODORE_LANGUAGE,
  recognise: recognisePet,
  resembles: resemblesPet,
  // The stack holds ten loops, and this leaves room for subroutines and expressions.
  portTarget: { mostLoops: 8 },
  leavesStringsOpen: true,
  loadAddresses: () => [0x0401],

  numbers: () => FORTY_BIT,
  sequence: ROM_SEQUENCE,
  build: (runtime) => new Pet(runtime),
  prompt: (interpreter, workspace) => new RomPrompt(interpreter, workspace),
  charset: PETSCII,
  screen: { longestLine: LONGEST_LINE, keymap: PET_KEYMAP },
  rules: MICROSOFT_RULES,
  limits: microsoftLimits(32768),
  messages: commodoreMessages(' ', ' '),
};

/** The PET's language and arithmetic on an ASCII teletype, with room for book listings that leak their `GOSUB`s. */
export const MICROSOFT: Dialect = {
  ...PET,
  name: 'microsoft',
  title: 'Microsoft BASIC',
  reference: teletypeReference,
  ...TELETYPE_LANGUAGE,
  recognise: undefined,
  resembles: resemblesMicrosoft,
  leavesStringsOpen: false,
  unsupported: ['SYS', 'USR'],
  loadAddresses: undefined,
  build: (runtime) => new TeletypePet(runtime),
  charset: undefined,
  screen: undefined,
  rules: { ...PET.rules, zones: { width: 14, count: 5 } },
  limits: { ...ROOMY, stringLength: 255, sizes: PET.limits.sizes },
};
