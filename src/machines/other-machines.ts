// The words and forms of machines that are not emulated, so that help can say where a listing came from.

import type { OtherMachine } from './family.ts';
import { FAMILIES } from './index.ts';

/** What marks a line's code, with its strings emptied. No lexer of ours knows these. */
export const FORMS = {
  'PRINT @': /(?:PRINT|\?) *@ *[\w(]/,
  'PRINT AT': /(?:PRINT|;|INPUT) *AT +[\w(][^:;"]*,/,
  'A slice with TO': /\$ *\((?:[^()]{0,30} )?TO(?: [^()]{0,30})?\)/,
  'A function with no brackets': /\b(?:LEN|VAL|CODE|CHR\$|STR\$|INT|ABS|SGN|PEEK) +[A-Z\d"](?![^(]*\))/,
  'A jump to a computed line': /GO ?(?:TO|SUB) *\(?\w+\$? *[-+*(] *\w/,
  'TAB with two arguments': /TAB *\([^(),]+,[^(),]+\)/,
  'CLS with a colour': /CLS *(?:\(\w+\)|\d)/,
  'A double colon': /\S ?:: ?[A-Z]/,
  'A colon in a PRINT list': /(?:PRINT|INPUT) +(?:"" *: *(?:"|:|\w+\$? *$)|: *[:"])/,
  'A poke with ? or !': /[?!]&[\dA-F]+/,
  'A channel with a colon': /(?:OPEN|PRINT|INPUT) *#\d+ *:/,
  'A name with a point': /[A-Z]{3}\.[A-Z]{2}|[A-Z]{2}\.[A-Z]{3}/,
  'A number with a D exponent': /\d#?D[-+]\d/,
  'OPEN with a mode': /OPEN *(?:"" *, *#?\d|.* AS *#? *\d)/,
  'A prompt with LINE INPUT': /INPUT *; *"/,
} as const;
type Form = keyof typeof FORMS;
/** A common slip gives these too. */
export const WEAK_FORMS: readonly Form[] = [
  'A function with no brackets',
  'A jump to a computed line',
  'A double colon',
  'A colon in a PRINT list',
];

/** Where two machines fit as well, the earlier is named. */
// biome-ignore format: a table
export const OTHER_MACHINES: readonly (OtherMachine & { readonly forms?: readonly Form[] })[] = [
  {
    name: 'the IBM PC (GW-BASIC)',
    bare: 'BEEP KEY_OFF KEY_ON DEF_SEG SYSTEM FILES RESET SHELL',
    statements: `LOCATE SCREEN COLOR WIDTH PSET( PRESET( PAINT( LINE( LINE_-( CIRCLE( GET( PUT( DRAW PLAY SOUND DEF_SEG DEF_USR
      KEY KEY( ON_KEY( ON_TIMER( VIEW WINDOW PALETTE FIELD LSET RSET BLOAD BSAVE ERASE OUT COMMON SHELL CALL ERROR`,
    functions: 'VARPTR INPUT$ CSRLIN POINT INP MKI$ MKS$ CVI CVS LOF STICK STRIG',
    forms: ['A name with a point', 'A number with a D exponent', 'OPEN with a mode', 'A prompt with LINE INPUT'],
  },
  {
    name: 'the Tandy TRS-80',
    statements: 'SET( RESET( CLOAD CSAVE OUT ERROR DEF_USR FIELD LSET', functions: 'POINT VARPTR INP',
    forms: ['PRINT @', 'OPEN with a mode'],
  },
  {
    name: 'the Tandy Color Computer and the Dragon',
    bare: 'PCLS AUDIO_ON AUDIO_OFF MOTOR_ON MOTOR_OFF',
    statements: `PMODE PCLS PCLEAR PCOPY SCREEN COLOR SET( RESET( PSET( PRESET( PAINT( LINE( LINE_-( CIRCLE( GET( PUT( DRAW PLAY
      SOUND EXEC CLOAD CSAVE DEF_USR HSCREEN HCOLOR HPRINT PALETTE`,
    functions: 'JOYSTK POINT PPOINT VARPTR',
    forms: ['PRINT @', 'CLS with a colour'],
  },
  {
    name: 'the Sinclair ZX81 and Spectrum',
    bare: 'FAST SLOW SCROLL COPY RAND',
    statements: 'PLOT UNPLOT DRAW CIRCLE BORDER PAPER INK BRIGHT OVER PAUSE BEEP RAND PRINT_INK PRINT_PAPER',
    functions: 'ATTR SCREEN$ POINT',
    forms: ['PRINT AT', 'A slice with TO', 'A function with no brackets', 'A jump to a computed line'],
  },
  {
    name: 'the BBC Micro',
    bare: 'ENDPROC REPEAT CLG',
    statements: 'MODE VDU GCOL COLOUR ENVELOPE SOUND MOVE DRAW PLOT DEF_PROC PROC LOCAL REPEAT UNTIL CALL *FX *KEY',
    functions: 'ADVAL INKEY GET$ POINT EVAL',
    forms: ['TAB with two arguments', 'A poke with ? or !', 'A function with no brackets', 'A jump to a computed line'],
  },
  {
    name: 'the Atari 400 and 800',
    bare: 'POP DEG',
    statements: 'GRAPHICS SETCOLOR COLOR PLOT DRAWTO POSITION LOCATE SOUND TRAP XIO PUT_#',
    functions: 'STICK STRIG PADDLE PTRIG ADR',
    forms: ['A jump to a computed line'],
  },
  {
    name: 'the TI-99/4A',
    bare: 'CALL_CLEAR SUBEND',
    statements: `CALL_HCHAR CALL_VCHAR CALL_GCHAR CALL_CHAR CALL_KEY CALL_COLOR CALL_SCREEN CALL_SOUND CALL_JOYST CALL_SPRITE
      CALL DISPLAY_AT DISPLAY ACCEPT_AT`,
    functions: 'RPT$',
    forms: ['A double colon', 'A colon in a PRINT list', 'A channel with a colon'],
  },
  ...FAMILIES.flatMap(({ relatives = [] }) => relatives),
  { name: 'the HP 2000', statements: 'ENTER FILES IMAGE CONVERT', functions: 'BRK' },
  { name: "DEC's EduSystems", statements: 'RECORD UNSAVE PUT' },
  { name: 'the DEC PDP-10 and Dartmouth', statements: 'MARGIN SCRATCH FILES' },
];
