// The keywords that later Commodores and Simons' BASIC add. None of them runs: they are listed and stored by name.

export interface Word {
  readonly spelling: string;
  readonly bytes: readonly number[];
}

/** Tokens count up from `first`, after an optional prefix byte. `-` is a token without a word, and `_` a blank. */
type Run = readonly [first: number, words: string, prefix?: number];

const BASIC_3_5: Run = [
  0xcc,
  `RGR RCLR RLUM JOY RDOT DEC HEX$ ERR$ INSTR ELSE RESUME TRAP TRON TROFF SOUND VOL AUTO PUDEF GRAPHIC PAINT CHAR BOX
  CIRCLE GSHAPE SSHAPE DRAW LOCATE COLOR SCNCLR SCALE HELP DO LOOP EXIT DIRECTORY DSAVE DLOAD HEADER SCRATCH COLLECT
  COPY RENAME BACKUP DELETE RENUMBER KEY MONITOR USING UNTIL WHILE`,
];

const SIMONS_PREFIX = 0x64;

const RUNS: Readonly<Record<string, readonly Run[]>> = {
  basic4: [
    [0xcc, 'CONCAT DOPEN DCLOSE RECORD HEADER COLLECT BACKUP COPY APPEND DSAVE DLOAD CATALOG RENAME SCRATCH DIRECTORY'],
  ],
  plus4: [BASIC_3_5],
  c128: [
    [BASIC_3_5[0], BASIC_3_5[1].replace('RLUM', '-')],
    [2, 'POT BUMP PEN RSPPOS RSPRITE RSPCOLOR XOR RWINDOW POINTER', 0xce],
    [
      2,
      `BANK FILTER PLAY TEMPO MOVSPR SPRITE SPRCOLOR RREG ENVELOPE SLEEP CATALOG DOPEN APPEND DCLOSE BSAVE BLOAD RECORD
      CONCAT DVERIFY DCLEAR SPRSAV COLLISION BEGIN BEND WINDOW BOOT WIDTH SPRDEF QUIT STASH - FETCH - SWAP OFF FAST SLOW`,
      0xfe,
    ],
  ],
  simons: [
    [
      1,
      `HIRES PLOT LINE BLOCK FCHR FCOL FILL REC ROT DRAW CHAR HI_COL INV FRAC MOVE PLACE UPB UPW LEFTW LEFTB DOWNB DOWNW
      RIGHTB RIGHTW MULTI COLOUR MMOB BFLASH MOB_SET MUSIC FLASH REPEAT PLAY - CENTRE ENVELOPE CGOTO WAVE FETCH AT( UNTIL
      - - USE - GLOBAL - RESET PROC CALL EXEC END_PROC EXIT END_LOOP ON_KEY DISABLE RESUME LOOP DELAY - - - - SECURE
      DISAPA CIRCLE ON_ERROR NO_ERROR LOCAL RCOMP ELSE RETRACE TRACE DIR PAGE DUMP FIND OPTION AUTO OLD JOY MOD DIV - DUP
      INKEY INST TEST LIN EXOR INSERT POT PENX - PENY SOUND GRAPHICS DESIGN RLOCMOB CMOB BCKGNDS PAUSE NRM MOB_OFF OFF
      ANGL ARC COLD SCRSV SCRLD TEXT CSET VOL DISK HRDCPY KEY PAINT LOW_COL COPY MERGE RENUMBER MEM DETECT CHECK DISPLAY
      ERR OUT`,
      SIMONS_PREFIX,
    ],
  ],
};

const tables = new Map<string, Word[]>();

/** An extension's words, longest first. */
export function wordsOf(extension: string): readonly Word[] {
  let words = tables.get(extension);
  if (words) return words;
  words = RUNS[extension].flatMap(([first, spellings, prefix]) =>
    spellings.split(/\s+/).flatMap((word, at) => {
      const bytes = prefix ? [prefix, first + at] : [first + at];
      return word === '-' ? [] : { spelling: word.replace('_', ' '), bytes };
    }),
  );
  words.sort((a, b) => b.spelling.length - a.spelling.length);
  tables.set(extension, words);
  return words;
}

export function wordStoredAt(extension: string, bytes: ArrayLike<number>, at: number): Word | undefined {
  if (bytes[at] < 0xcc && bytes[at] !== SIMONS_PREFIX) return undefined;
  return wordsOf(extension).find((word) => word.bytes.every((byte, index) => bytes[at + index] === byte));
}

/** The same token means different words on different machines, so a program's address decides. */
export function extensionAt(address: number): string | undefined {
  return { 2049: 'simons', 4097: 'plus4', 7169: 'c128', 16385: 'c128' }[address];
}
