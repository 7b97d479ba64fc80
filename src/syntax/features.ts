/** The forms that only some dialects have. A dialect lists its own, and the lexer and the grammar ask by name. */
export type Feature =
  | LexicalFeature
  // Statements
  /** `PRINT X IF X>0`, `A(I)=0 FOR I=1 TO 9` and `FOR I=1 WHILE I<N`. */
  | 'modifiers'
  /** Nothing between two colons, or after the last. */
  | 'empty-statements'
  /** `A,B=0`. */
  | 'target-lists'
  /** `A=B=0` assigns both. */
  | 'chained-assignment'
  /** Functions with any parameters, of any type, and of several lines. */
  | 'full-functions'
  /** `FOR I%=1 TO 9`. */
  | 'integer-counters'
  /** `NEXT J,I`. */
  | 'next-lists'
  /** `IF A=1 PRINT` and `IF A=1, THEN 20`. */
  | 'optional-then'
  /** `IF A$` holds if the string is not empty. */
  | 'string-conditions'
  /** `GOTO X OF 10,20` and `ON X THEN 10,20`. */
  | 'computed-goto'
  /** `RESTORE 30`. */
  | 'restore-line'
  | 'resume-next'
  /** `CHAIN "A" 10` and `CLOSE #1`. */
  | 'loose-arguments'
  /** `LIST 10,50`. */
  | 'list-comma'
  // Input and output
  /** `PRINT #1,A`, where the `#` is no part of the keyword. */
  | 'channel-mark'
  /** `PRINT #1;A` and `PRINT USING F$;A`. */
  | 'semicolon-before-items'
  /** Prompts anywhere in `INPUT`, with any separator or none. */
  | 'free-prompts'
  /** `INPUT A B`. */
  | 'unseparated-input'
  // Operands
  /** `7%/2` is done in integers. */
  | 'integer-arithmetic'
  /** `NOT A=B` is `(NOT A)=B`, and `-2^2` is 4. */
  | 'tight-unary'
  /** Only two characters of a name count. */
  | 'two-letter-names'
  /** `A$[2,5]`. */
  | 'slices'
  /** `#` for `<>`, and `&` for joining strings. */
  | 'other-operators'
  /** `1D3` in `DATA` or an answer. */
  | 'double-data';

/** Those that change how text falls into tokens. */
export const LEXICAL_FEATURES = [
  /** `.` and `1E` are numbers, and a line number may have no digits, or a fraction. */
  'loose-numbers',
  'single-quotes',
  /** The EduSystems' `#Y`, the code of a character. */
  'character-codes',
  /** `A!`, `2.5#` and `1D3`. */
  'type-marks',
  /** `&H1F` and `&O17`. */
  'radix-numbers',
  /** `7\2`, where `\` also separates statements. */
  'integer-division',
  'apostrophe-remarks',
  /** `DATA` ends at a colon. Without this or the next, it takes the whole line. */
  'data-ends-at-colon',
  /** `DATA` ends only where a statement or a remark plainly starts. */
  'data-ends-at-statement',
] as const;

export type LexicalFeature = (typeof LEXICAL_FEATURES)[number];
