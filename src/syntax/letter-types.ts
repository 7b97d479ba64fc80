import { KEY, Name, type Token } from './tokens.ts';

const SUFFIXES: Readonly<Record<string, string>> = { DEFINT: '%', DEFSTR: '$', DEFSNG: '', DEFDBL: '#' };

/** The type mark that `DEFINT A-Z` and its kin give to bare names, by their first letter. */
export function letterTypes(lines: Iterable<readonly Token[]>): Map<string, string> {
  const suffixes = new Map<string, string>();
  for (const { image, payload } of [...lines].flat().filter(({ tokenType }) => tokenType === KEY.DEFINT)) {
    const suffix = SUFFIXES[image.slice(0, 'DEFINT'.length).toUpperCase()];
    for (const [, first, last = first] of payload.toUpperCase().matchAll(/([A-Z])(?: *- *([A-Z]))?/g)) {
      for (let letter = first.charCodeAt(0); letter <= last.charCodeAt(0); letter++) {
        suffixes.set(String.fromCharCode(letter), suffix);
      }
    }
  }
  return suffixes;
}

export function withLetterTypes(tokens: readonly Token[], suffixes: ReadonlyMap<string, string>): Token[] {
  return tokens.map((token) => {
    const suffix = token.tokenType === Name && !/[$%!#]$/.test(token.image) && suffixes.get(token.payload[0]);
    return suffix ? { ...token, payload: token.payload + suffix } : token;
  });
}
