import { expect, test } from 'vitest';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';
import { lexerFor } from '../../src/syntax/listing-lexer.ts';

test.each([
  ['SCORE=1:LET TOTAL(2)=3', 'SCORE TOTAL('],
  ['PREMIUM=1:UPDATA=2:DAT=3:FLOOR=4', 'PREMIUM UPDATA DAT FLOOR'],
  ['IF HEATHEN=1 THEN DATAFORE=15 ELSE ORE=2', 'DATAFORE ORE'],
  ['IFXTHENSCORE=1', 'SCORE'],
  ['INPUT "NAME=";REMLINE$,ONE(TWO)', 'REMLINE$ ONE('],
  ['READY=1:FORCE=FACTOR:MATCH=2', 'READY FORCE MATCH'],
  ['FORCOUNT=1TO3', 'COUNT'],
  ['PRINT LETTER FOR TONE=1 TO 2', 'LETTER TONE'],
  ['DEF FNTOTAL(ONE,SCORE)=HAND', 'FNTOTAL ONE SCORE'],
  ['CHANGE A$ TO STORE', 'STORE'],
  ['COST!(1)=2:ONE=1', 'COST!( COST( ONE'],
  ["ONE=1 'DON'T: SCORE=2", 'ONE'],
  ['REMAIN=5:SCORE=1', ''],
  ['PRINT "A:SCORE=1":ON TOTAL=1 GOTO 10', ''],
])('%s assigns to %s', (text, names) => {
  expect([...lexerFor(DIALECTS.generic, readListing(`10 ${text}`).lines).names].join(' ')).toBe(names);
});
