import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseProgram } from '../../src/interpreter/program.ts';
import { positionOf } from '../../src/listing/position.ts';
import { DIALECTS } from '../../src/machines/index.ts';
import { readListing } from '../../src/machines/read.ts';

// A listing is written token by token, so the writer knows where each one stands without asking the reader.

/** With no semicolon, since a row that starts with one may truly be a comment. */
const STATEMENTS = [
  'IF A <> B THEN PRINT "NO" , X1',
  'PRINT "HELLO" , TAB( 12 ) , A$',
  'FOR I = 1 TO 250 STEP 2',
  'B = ( A - 1.5 ) * 3 ^ 2 / C',
  'ON K GOTO 100 , 200',
  'IF A <= 9 THEN GOSUB 1000',
].map((statement) => statement.split(' '));

const TYPESET = { '<>': '≠', '<=': '≤', '*': '×', '-': '−', '^': '↑', '/': '÷' };
const ENTITIES = { '<': '&lt;', '>': '&gt;', '"': '&quot;', '“': '&ldquo;', '”': '&#8221;', '×': '&times;' };

const styles = fc.record({
  rowEnd: fc.constantFrom('\n', '\r\n', '\r', '\n\r'),
  /** What starts each row: nothing, indentation, or a tape's padding. */
  margin: fc.constantFrom('', '', '  ', '\t', '\0\0'),
  blank: fc.constantFrom(' ', '  ', '\t', '\xa0', ' \u200b'),
  title: fc.constantFrom('', 'My first game'),
  isTypeset: fc.boolean(),
  html: fc.constantFrom('none', 'none', 'pre', 'br'),
  wrap: fc.constantFrom('none', 'words', 'column'),
});
const programs = fc.array(fc.array(fc.constantFrom(...STATEMENTS), { minLength: 3, maxLength: 4 }), {
  minLength: 3,
  maxLength: 5,
});
const COLUMN = 32;
/** Above every number in the statements, or a row that is cut before one might truly be a line. */
const FIRST_LINE = 5000;

/** The file, and the row and column of each token of each line. */
function write(program, { rowEnd, margin, blank, title, isTypeset, html, wrap }) {
  const rows = [html === 'none' ? title : `<pre>${title}`];
  const add = (text) => rows.push(rows.pop() + text);
  // Cut rows are told by their width, which padding and entities must not seem to change.
  let width = 0;
  const put = (character) => {
    if (wrap === 'column' && width === COLUMN && character !== '\u200b') {
      rows.push('');
      width = 0;
    }
    const position = { row: rows.length, column: rows.at(-1).length + 1 };
    add((html !== 'none' && ENTITIES[character]) || character);
    if (!'\0\u200b'.includes(character)) width++;
    return position;
  };
  const type = (text) => [...text].map(put)[0];
  const positions = program.map((statements, index) => {
    if (html === 'br') add('<br>');
    if (html !== 'br' || index % 2 === 0) rows.push('');
    width = 0;
    type(`${margin}${FIRST_LINE + 10 * index}`);
    const tokens = statements.flatMap((statement, at) => (at > 0 ? [':', ...statement] : statement));
    return tokens.map((token, at) => {
      if (wrap === 'words' && [':', 'THEN', ',', '*'].includes(tokens[at - 1])) rows.push(`${margin}   `);
      type(blank);
      const isBold = html !== 'none' && token === 'PRINT';
      if (isBold) add('<b>');
      const position = type(isTypeset ? (TYPESET[token] ?? token.replace(/"(.*)"/, '“$1”')) : token);
      if (isBold) add('</b>');
      return position;
    });
  });
  return { text: rows.join(rowEnd), positions };
}

test.each(['generic', 'basic-plus', 'pet', 'applesoft'])('in %s each token knows its place in the file', (name) => {
  const property = fc.property(programs, styles, (program, style) => {
    const { text, positions } = write(program, style);
    const { lines, parser } = parseProgram(readListing(text), DIALECTS[name]);
    const found = lines.map((line) =>
      parser
        .tokens(line.text)
        // Some dialects take the bracket into TAB, and others do not.
        .filter(({ startOffset }) => !line.text.slice(0, startOffset).endsWith('TAB'))
        .map(({ startOffset }) => positionOf(line, startOffset)),
    );
    expect(found).toEqual(positions);
  });
  fc.assert(property, { seed: 1977, numRuns: 80 });
});
