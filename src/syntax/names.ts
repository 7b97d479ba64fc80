import type { SourceLine } from '../listing/listing.ts';

const NAME = '[A-Z][A-Z0-9]*[$%]?';
const NOT_CODE = /"[^"]*"?|(?:^|(?<=[:\\]) *)(?:REM|DATA|').*|!.*/g;
const STATEMENT_BREAK = /[:\\]|THEN|ELSE/;
const INNERMOST_BRACKETS = /[([][^()[\]]*[)\]]/g;
/** Stands for a pair of brackets and all that is inside them. */
const BRACKETS = '@';
const TARGET = new RegExp(`^ *(${NAME}) *(${BRACKETS}?)`);
const MOST_NESTING = 8;

/** Statements that look like assignments although they begin with a keyword. */
const NO_ASSIGNMENT = /^(?:IF|ON.*GO|PRINT|WHILE|UNTIL|GO *(?:TO|SUB))/;
const BEFORE_TARGETS = /^(?:LET|FOR(?=.*=.*(?:TO|WHILE|UNTIL))|MAT(?= |[A-Z]\d?[$%]? *=))/;
const BEFORE_LIST = /^(?:(?:LINE *|L|MAT *)?INPUT(?: *LINE(?= ))?|(?:MAT *)?READ|DIM|SWAP)(?![^"]*=)/;
const DEFINITION = new RegExp(String.raw`^DEF *FN *(${NAME}) *(?:\(([^)]*)\))?`);
const MODIFIER_LOOP = new RegExp(` FOR +(${NAME}) *=`, 'g');
/** `LETTER` is a name, and not `LET TER`, if it is used in an expression. */
const LET_IN_NAME = /(?<=(?:[-+*/^(,;=<>]|PRINT |IF ) *)LET[A-Z0-9]*[$%]?/g;

function withoutBrackets(statement: string): string {
  let text = statement;
  for (let depth = 0; depth < MOST_NESTING && /[([]/.test(text); depth++) {
    text = text.replace(INNERMOST_BRACKETS, BRACKETS);
  }
  return text;
}

/** The pieces of a statement that each begin with something it assigns to. */
function targetsIn(statement: string): string[] {
  const definition = DEFINITION.exec(statement);
  if (definition) return [`FN${definition[1]}`, ...(definition[2]?.split(',') ?? [])];
  const list = BEFORE_LIST.exec(statement);
  if (list) return withoutBrackets(statement.slice(list[0].length)).split(/[,;"]/);
  if (NO_ASSIGNMENT.test(statement)) return [];
  const sides = withoutBrackets(statement.replace(BEFORE_TARGETS, '')).split('=').slice(0, -1);
  return sides.flatMap((side) => side.split(',')).filter((piece) => TARGET.exec(piece)?.[0].trim() === piece.trim());
}

/**
 * The names that a listing assigns to, an array's with `(` after it. They must be known before the lexer can tell
 * `SCORE=1` from `IFSCORE`, so this is a rough reading that needs no tokens.
 */
export function assignedNames(lines: readonly SourceLine[]): Set<string> {
  const names = new Set<string>();
  for (const { text } of lines) {
    const code = text.toUpperCase().replace(NOT_CODE, '"');
    // Names of a letter and a digit hide no keyword, and most lines hold no others.
    if (!/[A-Z][A-Z0-9]/.test(code)) continue;
    for (const [, name = ''] of code.matchAll(MODIFIER_LOOP)) names.add(name);
    for (const [name] of code.matchAll(LET_IN_NAME)) names.add(name);
    for (const statement of code.split(STATEMENT_BREAK)) {
      for (const piece of targetsIn(statement.trim())) {
        const [, name, brackets] = TARGET.exec(piece) ?? [];
        if (name) names.add(brackets ? `${name}(` : name);
      }
    }
  }
  return names;
}
