import type { BoundLanguage } from '../../interpreter/dialect.ts';
import { COMMON_KEYWORDS } from '../common.ts';
import { MICROSOFT_FEATURES } from '../microsoft/rules.ts';
import { HIGHEST_LINE } from '../microsoft/stored-lines.ts';
import { COMMODORE_COMMANDS, COMMODORE_FUNCTIONS } from './functions.ts';
import { commodoreTokeniser, tokeniserFor } from './list-text.ts';

/** BASIC 2, which is the same on the PET, the VIC-20 and the C64. */
export const COMMODORE_LANGUAGE: BoundLanguage = {
  words: 'crunched',
  tokeniser: tokeniserFor,
  keywords: [...COMMON_KEYWORDS, '<=>', 'TAB(', 'SPC(', 'PRINT#', 'INPUT#', 'CMD', 'GET', 'GO', 'RUN', 'LIST'],
  synonyms: { GOTO: 'GO TO', GOSUB: 'GO SUB', '=>': '>=' },
  abbreviations: {},
  functions: COMMODORE_FUNCTIONS,
  commands: COMMODORE_COMMANDS,
  systemVariables: { TI: 'read', ST: 'read', TI$: 'write' },
  highestLine: HIGHEST_LINE,
  features: new Set(MICROSOFT_FEATURES),
};

/** The same with no PETSCII: a string keeps its own characters. */
export const TELETYPE_LANGUAGE: BoundLanguage = { ...COMMODORE_LANGUAGE, tokeniser: () => commodoreTokeniser('ascii') };
