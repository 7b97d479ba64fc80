import { readFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { detectDialect } from '../../src/machines/detect.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';
import { parseProgram } from '../../src/session/index.ts';
import { LineLexer } from '../../src/syntax/lexer.ts';
import { start } from '../run.ts';

afterEach(() => vi.restoreAllMocks());

/** The text of each line that is tokenised from now on, with the way of reading that was used. */
function watchLexers() {
  const { mock } = vi.spyOn(LineLexer.prototype, 'lex');
  return (dialect) =>
    mock.calls
      .filter((_, at) => {
        const { words, tokeniser } = mock.contexts[at].language;
        return !dialect || (words === dialect.words && tokeniser === dialect.tokeniser);
      })
      .map(([text]) => text)
      .sort();
}

const textsOf = ({ lines }) => [...new Set(lines.map(({ text }) => text))].sort();

test.each(Object.keys(DIALECTS))('a run as %s tokenises each line once', (dialect) => {
  const source = '10 DIM A$(3):B$="X"\n20 FOR I=1 TO 3:READ A$(I):PRINT A$(I);B$:NEXT I\n30 DATA A,B,C';
  const tokenised = watchLexers();
  expect(start(source, { dialect }).machine.run(100).reason).toBe('ended');
  expect(tokenised()).toEqual(textsOf(readListing(source)));
});

test.each([
  ['generic', readFileSync('programs/minefield.bas', 'utf8')],
  ['generic', '10 DEFINT A:RANDOMIZE TIMER\n20 WHILE A<3:A=A+1:WEND'],
  ['pet', '10 GET A$\n20 PRINT A$'],
  ['microsoft', '10 POKE 1000,1\n20 PRINT FRE(0)'],
  ['vic20', '10 V=36879\n20 POKE V,8'],
  ['c64', '10 print "{clr}"\n20 pO53280,0'],
  ['applesoft', '10 HOME\n20 PRINT 1'],
])('%s parses the tokens by which it was chosen', (name, source) => {
  const tokenised = watchLexers();
  const listing = readListing(source);
  const { dialect } = parseProgram(listing, detectDialect(listing).dialect);
  expect(dialect.name).toBe(name);
  expect(tokenised(dialect)).toEqual(textsOf(listing));
});

test('no other lexer reads a Commodore listing that shows its keys', () => {
  const tokenised = watchLexers();
  const listing = readListing('10 PRINT "{clr}"\n20 POKE 59468,14:GET A$');
  parseProgram(listing, detectDialect(listing).dialect);
  expect(tokenised()).toEqual(textsOf(listing));
});

test('only a line whose name hides a keyword is read again, once the name is known', () => {
  const tokenised = watchLexers();
  parseProgram(readListing('10 SCORE=1\n20 COUNT=2\n30 PRINT SCORE'), DIALECTS.generic);
  expect(tokenised()).toEqual(['COUNT=2', 'PRINT SCORE', 'SCORE=1', 'SCORE=1']);
});
