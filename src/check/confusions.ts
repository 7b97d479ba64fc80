// What scanners and typists put in place of what was printed. `npm run bench:scans -- FOLDER --confusions` counts these.
// The columns are its counts for 34 listings read by Tesseract 5.3, rounded to three rates. The last column also holds
// look-alikes that those scans happened not to show. `∅` is nothing: a character that is lost, or a speck.

import { append } from '../analysis/maps.ts';

const RATES = [1 / 30, 1 / 150, 1 / 1000];
export const [OFTEN, SOMETIMES, RARELY] = RATES;
/** The rate of each sort of speck, at each place. */
const SPECK = 1 / 10_000;

// biome-ignore format: a table
const CONFUSIONS: readonly (readonly [printed: string, often: string, sometimes: string, rarely: string])[] = [
  ['0', 'O', '@ © o Ø', '6 8 9 ® Q D G e a ()'],
  ['1', 'i l', 'I L |', '2 7 t T ] ) ! J j [ ('],
  ['2', '', 'Z', 'z ? 7'],
  ['3', '', '', '8 9 5 S I $'],
  ['4', '', '', 'A ¢ d 9 $'],
  ['5', 'S', '$ s', '8 6 3 § SS S5 5S $5'],
  ['6', '', 'G', '8 5 0 b é € &'],
  ['7', '', '?', '1 9 T / 2'],
  ['8', '', 'B S', '6 3 9 0 G E & $ s a e'],
  ['9', '', '', '3 8 0 S g q $ O'],
  ['A', '', '', '4 R & 8'],
  ['B', '8', '6', '3 E R H 5 & §'],
  ['C', '', '', '0 G O ¢ € © ( 6 ¢C'],
  ['D', '0 O', '', 'B P ) 9 D0 0D'],
  ['E', '', 'B £ €', 'F & R'],
  ['F', '', 'P', 'E r £'],
  ['G', '', '6', 'C 0 O & ¢'],
  ['H', '', '#', '8 B N M W K R n 4'],
  ['I', '1', 'T l |', '! L J 2 r t [ ] £'],
  ['J', '3', '', 's S I 1 7 ) ] d 9 T U'],
  ['K', '', 'X', 'R E H'],
  ['L', '', '1', 'I l i t |'],
  ['M', '', 'N', 'H W K n'],
  ['N', '', 'M', 'H W R K m MW'],
  ['O', '0', '', 'Q D C @ © Ø 9 0O O0'],
  ['P', '', '', 'F R D ?'],
  ['Q', '0', 'O 9', 'G @ 2 g o'],
  ['R', '', '', 'B P K A'],
  ['S', '8', '5 $', '§ 3 9 8S S8 $S S$'],
  ['T', '', '7', 'r 1 I f Y'],
  ['U', '', '0', 'V L O v Y'],
  ['V', '', '', 'Y U ¥ y'],
  ['W', '', '', 'N H M V'],
  ['X', '', '', 'K A Y ¥'],
  ['Y', '¥', 'v V', 'X T 7 Y¥ ¥Y'],
  ['Z', '2', '', '7 3 £ 2Z Z2'],
  ['$', 'S § ¢', 's # 8 S$ $S §$ $§', '5 4 % G & 3 ∅'],
  ['%', '', 'X', 'Z $ 8 & 3 4 2 ¢ x'],
  ['"', '° *', "' ® ™ '' ∅", `"" "' '" "* *" ~ 2 \` r t`],
  ['=', 'e', 's a S 2 # -', '* z m 5 R ~ : o « =e e= == ∅'],
  ['+', '4', 't ¢ e', '* # $ 1 - £ +t t+ +4 4+ ∅'],
  ['-', '', '~', '= _ . -~ ~- --'],
  ['*', '#', '" ™ x', '+ X 4 ° % « ¥ t ∅'],
  ['/', '', '', '7 1 f | l'],
  ['^', '* ° 4', '" ~ ™', "A t T '"],
  ['<', 'c', 'e o ¢', '( C « { K 4'],
  ['>', '', 'o', ') » 5 7 D ? }'],
  ['<>', 'o <', 'co © oo <o>', 'O 0 > e c'],
  ['(', '', '{ [', 'C < 1 ¢ f t 9 8 ({ {( (( ∅'],
  [')', '', '} ] ∅', '> 1 j J 9 0 )} }) ))'],
  [',', '', '.', "; ' ,, ., ,. ∅"],
  ['.', '', ',', '-'],
  [';', ':', '3 s', ', 7 j i 5 + ? ;; :; ∅'],
  [':', '', '; ∅', '2 > . + = s z t i 1 ! :: :2'],
  ['\\', '', '', 'N V 1 | ∅'],
  ['', '', '', `. , ' - _ ~ | : ° « » \` "`],
];

/** Letters whose small form is only a smaller copy, and so is often read in the capital's place. */
export const SAME_SHAPE = 'CKMOPSUVWXYZ';

/** By what is seen, what may have been printed. Built at first use. */
let bySeen: Map<string, (readonly [printed: string, rate: number])[]> | undefined;

export function printedFor(seen: string): readonly (readonly [string, number])[] {
  if (!bySeen) {
    bySeen = new Map();
    for (const [printed, ...columns] of CONFUSIONS) {
      for (const [at, column] of columns.entries()) {
        for (const each of column.split(' ').filter(Boolean))
          append(bySeen, each.replace('∅', ''), [printed, printed === '' ? SPECK : RATES[at]]);
      }
    }
  }
  return bySeen.get(seen) ?? [];
}
