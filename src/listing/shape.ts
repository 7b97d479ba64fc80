// What a piece of text looks like, in no dialect in particular. Each test reads a bounded part of its text.

const PROBE = 160;

const COMMANDS = `PRINT|LPRINT|INPUT|LINPUT|LINEINPUT|LET|GOTO|GOSUB|RETURN|NEXT|READ|RESTORE|RESUME|DIM|DEF|FNEND|END
  |STOP|MAT|RANDOM|RANDOMIZE|CHANGE|CHAIN|OPEN|CLOSE|OPTION|POKE|GET|SYS|WAIT|SLEEP|CLS|CLR|CLEAR|CMD|WHILE|WEND|SWAP
  |HOME|RUN`.replace(/\n */g, '');
const SHORT_COMMANDS = 'PRI|INP|GOT|GOS|RET|NEX|REA|RES|STO|RAN';
const COMMAND = new RegExp(
  `^(?:${COMMANDS}|(?:${SHORT_COMMANDS})\\b|LINE INPUT|GO TO|GO SUB|FOR.*=|IF.*(?:THE|GO|[=<>])|ON.*GO|[?&])`,
  'i',
);
const ABBREVIATION = /^[a-z]{1,3}[A-Z]/;
const ASSIGNMENT = /^(?!THEN)[A-Z][A-Z\d.]*[$%!#]?[ \t]*(?:[([].*[)\]][ \t]*)?=/i;
const REMARK = /^(?:REM|rem(?![a-z]{2,} [a-z]+ )|Rem\b|[Rr]emark\b|[!'])/;
const JOINING_WORDS = 'THEN|ELSE|TO|STEP|AND|OR|NOT';
const OTHER_WORDS = 'FOR|IF|ON|REM|DATA|AS|FILE|OUTPUT|ERROR|BASE|USING';
const KEYWORDS = new Set([COMMANDS, SHORT_COMMANDS, JOINING_WORDS, OTHER_WORDS].join('|').split('|'));
/** Rows are joined before these are made plain. */
const TYPESET_OPERATORS = '−×÷≠≤≥↑';
const UNFINISHED = new RegExp(
  `(?:[-=+*/^(<>,${TYPESET_OPERATORS}]|(?<![A-Z])(?:${JOINING_WORDS}|IF)|THEN|GO ?TO|GO ?SUB)$`,
  'i',
);
const CONTINUATION = new RegExp(
  `^(?:[-,;:\\\\)=+*/^<>${TYPESET_OPERATORS}]|\\.\\d|(?:${JOINING_WORDS})(?![A-Z]{2}))`,
  'i',
);
const WORD = String.raw`\(?[A-Z][-A-Z]*[.,:;?)]?`;
const WORDS_IN_A_ROW = new RegExp(`(?<![^ ])${WORD}(?: +${WORD})+(?![^ ])`, 'gi');

function isKeyword(word: string): boolean {
  return KEYWORDS.has(word.toUpperCase());
}

function firstWord(text: string): string {
  return /^[A-Z]*/i.exec(text.slice(0, PROBE))?.[0] ?? '';
}

function lastWord(text: string): string {
  return /[A-Z]*$/i.exec(text.slice(-12))?.[0] ?? '';
}

export function splitsKeyword(before: string, after: string): boolean {
  return lastWord(before) !== '' && firstWord(after) !== '' && isKeyword(lastWord(before) + firstWord(after));
}

/** Whether its first word is the whole keyword of a statement, and not just a word such as LETTERS. */
export function startsWithCommand(text: string): boolean {
  const word = firstWord(text);
  return isKeyword(word) && (COMMAND.test(word) || /^(?:REM|DATA)$/i.test(word));
}

/** Plain words in a row, outside quotes: three, or two where they are written as in a sentence. */
export function isProse(text: string): boolean {
  const unquoted = text.slice(0, PROBE).replace(/["“”][^"“”]*["“”]?|[!'].*|\bREM.*/g, '=');
  const enough = /(?:^| )[A-Z][a-z]{2}/.test(unquoted) ? 2 : 3;
  return (unquoted.match(WORDS_IN_A_ROW) ?? []).some((run) => {
    const words = run.match(/[^ ]{3,}/g) ?? [];
    return words.length >= enough && words.filter((word) => !isKeyword(word)).length >= enough;
  });
}

export function isStatement(text: string): boolean {
  const start = text.slice(0, PROBE);
  if (REMARK.test(start) || /^(?:DATA|data)/.test(start) || ASSIGNMENT.test(start)) return true;
  return (COMMAND.test(start) || ABBREVIATION.test(start)) && !isProse(start.replace(/[:\\].*/s, ''));
}

/** Whether it starts as a comment does, in BASIC or in the files of other tools. */
export function isComment(text: string): boolean {
  return /^(?:REM(?![A-Z\d]+[$%]? *[=(])|[#;'!]|\/\/)/i.test(text);
}

const OFTEN_MISTYPED = 'PRINT INPUT GOTO GOSUB RETURN NEXT READ DATA RESTORE POKE RANDOMIZE REM'.split(' ');

/** Whether its first word is a statement's keyword but for one letter, or for two that have changed places. */
export function startsWithMistypedCommand(text: string): boolean {
  const word = /^\w*/.exec(text.slice(0, PROBE))?.[0].toUpperCase() ?? '';
  return OFTEN_MISTYPED.some((keyword) => {
    const at = [...keyword].findIndex((letter, index) => letter !== word[index]);
    if (at < 0) return word.length <= keyword.length + 1;
    const [wrong, right] = [word.slice(at), keyword.slice(at)];
    const swapped = right.slice(1, 2) + right[0] + right.slice(2);
    return wrong === swapped || [wrong, wrong.slice(1)].includes(right.slice(1)) || wrong.slice(1) === right;
  });
}

/** Whether it has the signs of code, even if it starts with no known word. */
export function hasCode(text: string): boolean {
  return /["“”=]|[A-Z\d$][($]|;$/i.test(text.slice(0, PROBE)) && !isProse(text);
}

/** Whether code that ends like this needs more. */
export function isUnfinished(text: string): boolean {
  return UNFINISHED.test(text.trimEnd().slice(-8));
}

/** Whether code that ends like this can take more without an operator between. */
export function mayTakeMore(text: string): boolean {
  const code = text.trimEnd();
  return /[:\\;&?]$/.test(code) || /(?:PRINT|INPUT|READ|DIM|DATA|FOR|LET|POKE|GET|NEXT)$/i.test(lastWord(code));
}

/** Whether it starts as only the rest of a statement or line can. */
export function isContinuation(text: string): boolean {
  return CONTINUATION.test(text) && !/^([-=*])\1\1/.test(text);
}

/** Such as `READY.` or `LIST`, from the terminal session in which a listing was copied. */
export function isPromptOrCommand(text: string): boolean {
  return /^[>\]]? ?(?:READY\.?|OK|NEW|(?:LIST|RUN)(?:NH)?|(?:OLD|SAVE|LOAD)(?: [\w.$]+| ?"[^"]*"(?:,\d){0,2})?|[>\]█])$/i.test(
    text,
  );
}

/** Where in a line its text has got to. */
export type Context = 'code' | 'string' | 'remark';

export function contextAfter(text: string, before: Context): Context {
  if (before === 'remark') return before;
  let inString = before === 'string';
  for (const mark of text.match(/["“”]|(?:^|[:\\]) {0,8}(?:REM|')|(?<![A-Z\d])!/gi) ?? []) {
    if ('"“”'.includes(mark)) inString = !inString;
    else if (!inString) return 'remark';
  }
  return inString ? 'string' : 'code';
}
