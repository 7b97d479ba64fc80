import type { ListingLexer } from './listing-lexer.ts';
import { KEY, Name, type Token } from './tokens.ts';

/** `DIM A$[20]`, `DIM A$(20)` and `DIM A$(4,5)`. */
type Declared = Record<'strings' | 'lists' | 'tables', Set<string>>;

const isString = ({ tokenType, image }: Token): boolean => tokenType === Name && image.endsWith('$');
const opens = (token?: Token): boolean => token?.tokenType === KEY['('] || token?.tokenType === KEY['['];
const closes = ({ tokenType }: Token): boolean => tokenType === KEY[')'] || tokenType === KEY[']'];
const separates = ({ tokenType }: Token): boolean => tokenType === KEY[':'] || tokenType === KEY.ELSE;

function addDeclared(tokens: readonly Token[], declared: Declared): void {
  let [inDim, depth, name] = [false, 0, ''];
  for (const [at, token] of tokens.entries()) {
    if (token.tokenType === KEY.DIM || separates(token)) [inDim, depth] = [!separates(token), 0];
    if (!inDim) continue;
    if (depth === 0 && opens(token)) {
      name = isString(tokens[at - 1]) ? tokens[at - 1].payload : '';
      if (name) declared[token.tokenType === KEY['['] ? 'strings' : 'lists'].add(name);
    }
    if (depth === 1 && token.tokenType === KEY[',']) declared.tables.add(name);
    depth += Number(opens(token)) - Number(closes(token));
  }
}

/** Those of the names that stand somewhere with no bracket after them, `MAT` statements aside. */
function usedWhole(names: ReadonlySet<string>, lexer: ListingLexer): Set<string> {
  const used = new Set<string>();
  for (const tokens of names.size > 0 ? lexer.linesMatching(/\$(?! *[([])/) : []) {
    let inMat = false;
    for (const [at, token] of tokens.entries()) {
      inMat = token.tokenType === KEY.MAT || (inMat && !separates(token));
      if (!inMat && isString(token) && names.has(token.payload) && !opens(tokens[at + 1])) used.add(token.payload);
    }
  }
  return used;
}

/**
 * The strings that round brackets slice, as on the HP 2000, each with the fewest subscripts that make a slice.
 * `DIM A$[20]` can only be a string. `DIM A$(20)` is also a list, so there only `A$(I,J)` is free to be a slice.
 */
export function slicedStrings(lexer: ListingLexer): Map<string, number> {
  const declared: Declared = { strings: new Set(), lists: new Set(), tables: new Set() };
  for (const tokens of lexer.linesMatching(/DIM/i)) addDeclared(tokens, declared);
  const { strings, lists, tables } = declared;
  const doubtful = new Set([...lists].filter((name) => !tables.has(name)));
  const sliced = [...strings, ...usedWhole(doubtful, lexer)].filter((name) => !tables.has(name));
  return new Map(sliced.map((name) => [name, lists.has(name) ? 2 : 1]));
}
