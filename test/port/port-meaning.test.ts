import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { execute } from '../run.ts';
import { expectSameRun, ported } from './port-rig.ts';

/** Rows are numbered 10, 20 and so on. */
const numbered = (rows, step = 10) => rows.map((row, at) => `${(at + 1) * step} ${row}\n`).join('');
const sum = (term, count) => Array(count).fill(term).join('+');

const IN_BOTH = {
  'an empty loop': ['READ N', 'FOR I=1 TO N', 'PRINT "IN"', 'NEXT I:PRINT I', 'DATA 0'],
  'an empty loop at the end': ['FOR I=2 TO 1', 'PRINT "IN"', 'NEXT I'],
  'a step of unknown sign': ['FOR S=-1 TO 1 STEP 2', 'FOR I=1 TO 3 STEP S:PRINT I;:NEXT I:PRINT I', 'NEXT S'],
  "a loop variable's last value": ['FOR I=1 TO 7 STEP 2:NEXT I:PRINT I', 'FOR J=3 TO 1 STEP -1:NEXT J:PRINT J'],
  'a limit that names the variable': ['I=3', 'FOR I=1 TO I+2:PRINT I;:NEXT I', 'FOR K=-1 TO K+K:PRINT K:NEXT K'],
  'a loop left by a jump': ['FOR I=1 TO 5:GOTO 30', 'NEXT I', 'FOR J=1 TO 2:FOR I=1 TO 2:PRINT J;I:NEXT I:NEXT J'],
  'an integer loop': ['I=5', 'FOR I%=1% TO 3%:PRINT I%;I:NEXT I%', 'I%=-2.5:PRINT I%'],
  'integer arithmetic': ['A%=7%:B%=-7.9', 'PRINT A%/2%;B%/2%;A%^2%;B%^3%;B%;FIX(-2.5);FIX(2.5)'],
  ELSE: [
    'FOR I=1 TO 4',
    'IF I<3 THEN IF I=1 THEN PRINT "A" ELSE PRINT "B" ELSE PRINT "C"',
    'IF I=2 THEN 50 ELSE 40',
    'PRINT I',
    'NEXT I',
  ],
  modifiers: ['PRINT I;J; IF I<>J FOR I=1 TO 2 FOR J=1 TO 2', 'X=X+1 WHILE X<3:X=X*2 UNTIL X>20:PRINT X UNLESS X=0'],
  'conditional loops': [
    'WHILE X<3',
    'X=X+1:PRINT X',
    'NEXT',
    'FOR I=1 STEP 2 UNTIL I>5',
    'PRINT I',
    'NEXT I',
    'PRINT I',
  ],
  'several targets': ['I=1:I,A(I),B%=2.5', 'PRINT I;A(1);A(2);B%'],
  spellings: ['& \'SAY "HI"\';2**3\\A[1]=4 ! NOTE: X', 'ON 1 GO TO 30', 'IF A(1)=4 GO TO 50', '&"NO"', '&A(1)'],
  'items side by side': ['A=1:B=2:E=3', 'PRINT A"X"B;TAB(9)', 'PRINT "END"'],
  'parts of strings': [
    'A$="ABCDE":READ Z',
    'PRINT LEFT(A$,2);RIGHT(A$,4);MID(A$,Z,2);LEFT(A$,Z);MID(A$,0,999)',
    'DATA -1',
  ],
  'string functions': [
    'PRINT INSTR(1,"ABAB","B");INSTR(3,"ABAB","B");INSTR(1,"A","X");INSTR(9,"A","")',
    'PRINT ASCII("");ASCII(X$+"A");LEN(SPACE$(3));STRING$(2,65);NUM$(5);NUM1$(-4);NUM1$(4)',
    'PRINT "<";CVT$$("  A  [B] ",216);CVT$$(" A B",2);">"',
  ],
  logic: ['PRINT 5% XOR 3%;5% EQV 3%;5% IMP 3%;1==1.0000001;1==1.1'],
  CHANGE: [
    'CHANGE "HAL" TO A',
    'A(I)=A(I)+1 FOR I=1 TO A(0)',
    'CHANGE A TO A$:PRINT A$',
    'CHANGE "" TO A:CHANGE A TO A$:PRINT LEN(A$)',
  ],
  'MAT ZER leaves row 0': ['DIM A(2,2):A(0,1)=5:A(1,0)=6:A(2,2)=7', 'MAT A=ZER', 'PRINT A(0,1);A(1,0);A(2,2)'],
  'MAT algebra': [
    'DIM A(2,3),B(3,3),C(3,3),V(3),W(3)',
    'MAT READ A,V',
    'MAT B=TRN(A):MAT C=A*B:MAT PRINT C;',
    'MAT W=A*V:MAT PRINT W',
    'MAT B=IDN(2,2):MAT C=C-B:MAT C=(2)*C:MAT PRINT C,',
    'DATA 1,2,3,4,5,6,7,8,9',
  ],
  'a DIM passed twice': ['DIM A(20)', 'A(20)=A(20)+1:IF A(20)<3 THEN 10', 'PRINT A(20)'],
  'declarations after their use': ['A(15)=FNA(2):PRINT A(15):GOTO 40', 'DIM A(15)', 'DEF FNA(X)=X*X', 'END'],
  'functions of any shape': [
    'DEF FNA(X,Y)=X*10+Y',
    'DEF FNB$(X$)=X$+X$',
    'DEF FNC=X+1',
    'DEF FND(X)=FNA(X,X)',
    'X=7:PRINT FNA(FNA(1,2),FNA(0,4));FNB$("A");FNC;FND(3);X',
  ],
  'a function that changes the bounds of its loop': [
    'DEF FNM(X)',
    'A=A+4:FNM=X',
    'FNEND',
    'A=1:FOR I=A TO FNM(3):PRINT I;:NEXT I',
    'A=1:FOR I=1 TO A+1 STEP FNM(1):PRINT I;:NEXT I',
  ],
  'a function in a limit that reads the variable': ['DEF FNL(X)=I+1', 'I=5:FOR I=2 TO FNL(0):PRINT I;:NEXT I'],
  'a function of several lines': [
    'DEF FNM(X,Y)',
    'FNM=X:G=G+1',
    'IF Y>X THEN FNM=Y',
    'FNEND',
    'X=9:PRINT "A";G+FNM(1,2);FNM(4,3);X;G',
  ],
  DATA: ['READ A$,B$,C$,N:PRINT A$;B$;C$;N', 'DATA \'A,B\',C:D,"E F", 5'],
  'blanks after an item of DATA': ['READ A$,N:PRINT LEN(A$);N;A$="A"', 'DATA A ,5 ,B'],
  'trailing blanks': ['A$="AB ":IF A$="AB" THEN PRINT "SAME"', 'IF MID(A$,9,1)=" " THEN PRINT "BLANK"'],
  'a blank that is not written': ['A$="A"+CHR$(32):IF A$="A" THEN PRINT "SAME"', 'PRINT "A"+CHR$(10)<"A"'],
  'a long string': [`PRINT "${'WORD '.repeat(30)}";1;2`, `A$="${'X'.repeat(200)}":PRINT LEN(A$)`],
  'a long sum': ['A=1', `B=${sum('A*2', 60)}:IF ${sum('A', 50)}=50 THEN PRINT B;${sum('B', 40)} ELSE PRINT "NO"`],
  'long lists': [
    `DATA ${Array.from({ length: 60 }, (_, at) => at)}`,
    'READ X FOR I=1 TO 60',
    `ON X-30 GOSUB ${Array(28).fill(50)},60,50`,
    'END',
    'PRINT "NO"',
    `PRINT X:RETURN ! ${'NOTE '.repeat(30)}`,
  ],
};

const IN_GENERIC = {
  'names that clash': ['SCORE=1:SCALE=2:SC=3:TOTAL=4:TI=5:ST=6:TIMER$="T"', 'PRINT SCORE;SCALE;SC;TOTAL;TI;ST;TIMER$'],
  'names of functions and arrays': [
    'DEF FNSQUARE(N)=N*N:DEF FNSQUAT(N)=-N',
    'DIM BOARD(2),BOX(2):BOARD(1)=1',
    'PRINT FNSQUARE(3);FNSQUAT(3);BOX(1)',
  ],
  'items that only a blank parts': ['A=1:B=2:E=3', 'PRINT A B 1 E'],
  'logic on a negative fraction': ['X=-1.5:PRINT X AND 7;NOT X'],
  'a chained assignment': ['A=B=C(1)=4', 'PRINT A;B;C(1)'],
  CLEAR: [
    'CLEAR 500:DIM A(12):READ N',
    'A(12)=1:B$="X":GOSUB 50',
    'READ M:PRINT A(12);B$;N;M:END',
    'DATA 1,2',
    'CLEAR:RETURN',
  ],
  'a computed DIM': ['READ N:DIM A(N):N=1:MAT A=CON:MAT PRINT A;', 'CLEAR:PRINT A(12)', 'DATA 12'],
  'RIGHT$ and RIGHT': ['PRINT RIGHT$("ABCDE",2);RIGHT("ABCDE",2);SEG$("ABCDE",2,3);TRM$("A  ");UPS$("B");LIN(2);"C"'],
  slices: ['DIM A$[9]:A$="ABCDE":A$[2,3]="X":PRINT A$[1,4];A$[5]', 'A$[8]="Z":PRINT LEN(A$)'],
  'other operators': ['IF 1#2 THEN PRINT "A"&"B";3 MIN 4;3 MAX 4+1', 'I=1:A(1)=5:SWAP I,A(I):PRINT I;A(1)'],
  'RESTORE to a line': ['DATA 1,"A,B"', 'DATA 3', 'RESTORE 20:READ A:PRINT A'],
  'a NEXT on a branch': [
    'READ N:FOR I=1 TO N',
    'FOR J=1 TO I-1:IF J=1 THEN NEXT J:GOTO 40',
    'PRINT J:NEXT J',
    'NEXT I',
    'DATA 3',
  ],
  'a bare NEXT over an abandoned loop': ['FOR I=1 TO 2', 'FOR J=1 TO 5:GOTO 40', 'NEXT', 'PRINT I;J:NEXT'],
  'a NEXT in a subroutine': ['FOR I=1 TO 2:GOSUB 30', 'END', 'PRINT I:IF I=1 THEN NEXT I', 'PRINT "OUT":END'],
  WEND: ['WHILE INSTR("ABC",CHR$(65+X))', 'X=X+1:WEND:PRINT X'],
};

describe.each(['generic', 'basic-plus'])('from %s, the PET prints the same for', (dialect) => {
  const cases = Object.entries({ ...IN_BOTH, ...(dialect === 'generic' ? IN_GENERIC : {}) });
  test.each(cases)('%s', (_, rows) => expectSameRun(numbered(rows), { dialect }));

  test('prompts of every form', () => {
    const rows = ['INPUT "A",A', 'INPUT "B"B', 'INPUT "C";C;"D";D', 'PRINT A+B+C+D'];
    expectSameRun(numbered(rows), { dialect, input: '1\n2\n3\n4\n' });
  });

  test('empty answers and whole lines', () => {
    const rows = ['INPUT "RETURN";Z$', 'INPUT A$:IF A$="" THEN PRINT "NONE"', 'INPUT LINE B$:PRINT LEFT(B$,4);LEN(B$)'];
    expectSameRun(numbered(rows), { dialect, input: '\n\nA,B:C\n' });
  });

  test('lines with no free numbers between them', () => {
    const rows = ['DIM A(2):READ N', 'FOR I=1 TO N:PRINT "A" IF I=2:NEXT I', 'IF N THEN N=0:GOTO 1', 'DATA 2,0'];
    expectSameRun(numbered(rows, 1).replace('IF N', 'IF N>0'), { dialect });
  });

  test('generated programs', () => {
    const variable = fc.constantFrom('I', 'J', 'K', 'N');
    const term = fc.oneof(variable, fc.integer({ min: -1, max: 3 }));
    const value = fc.oneof(
      term,
      fc.tuple(term, fc.constantFrom('+', '-'), term).map((parts) => parts.join('')),
    );
    const test = fc.tuple(value, fc.constantFrom('<', '=', '>='), value).map((parts) => parts.join(''));
    const simple = fc.oneof(
      variable.map((name) => `PRINT ${name};`),
      value.map((text) => `N=${text}`),
      fc.tuple(value, value).map(([from, count]) => `PRINT MID("ABCD",${from},${count});`),
      fc.constantFrom('GOSUB 9000', 'GOTO @'),
    );
    const { block } = fc.letrec((tie) => ({
      block: fc.array(tie('rows'), { minLength: 1, maxLength: 4 }).map((rows) => rows.flat()),
      rows: fc.oneof(
        { maxDepth: 3 },
        simple.map((text) => [text]),
        fc.tuple(test, simple, simple).map(([when, yes, no]) => [`IF ${when} THEN ${yes} ELSE ${no}`]),
        fc.tuple(simple, test, simple).map(([body, when, next]) => [`${body} UNLESS ${when}:${next}`]),
        fc
          .tuple(fc.constantFrom('I', 'J', 'K'), value, value, fc.constantFrom('', ' STEP -1', ' STEP 2'), tie('block'))
          .filter(([name, , , , body]) => !body.some((row) => row.startsWith(`FOR ${name}`)))
          .map(([name, from, to, step, body]) => [`FOR ${name}=${from} TO ${to}${step}`, ...body, `NEXT ${name}`]),
      ),
    }));
    const blocks = fc.array(block, { minLength: 2, maxLength: 4 });
    fc.assert(
      fc.property(blocks, fc.constantFrom(1, 10), (parts, step) => {
        // A jump leaves its block, and so every loop that it is in.
        const rows = parts.flatMap((part, at) => {
          const next = (parts.slice(0, at + 1).flat().length + 1) * step;
          return part.map((row) => row.replaceAll('@', next));
        });
        const source = `${numbered([...rows, 'END'], step)}9000 PRINT J;:N=N-1:RETURN\n`;
        fc.pre(execute(source, { dialect, maxSteps: 2000 }).stop.reason === 'ended');
        expectSameRun(source, { dialect });
      }),
      { seed: 7, numRuns: 20 },
    );
  }, 60_000);
});

test.each([
  ['MOD', '10 A=-7:PRINT 7 MOD 3;A MOD 3;MOD(7.5,2);1+7 MOD 2*2;2*(9 MOD -4)\n'],
  ['DEFINT before another statement', '10 DEFINT A-C:DEFSTR S:A=7.9:S="X":PRINT A/2;S\n'],
  ['CINT and CDBL', '10 X=-2.5:PRINT CINT(2.5);CINT(X);2*CDBL(1+2);-CSNG(X)\n'],
  ['the MID$ statement', '10 A$="HELLO":MID$(A$,2,2)="XYZ":PRINT A$:I=4.5:MID$(A$,I)="ABCDEF":PRINT A$\n'],
  ['MID$ of an element', '10 I=1:A$(1)="HELLO":MID$(A$(I),I+1,3)="Q":PRINT A$(1)\n'],
  ['integer division', '10 A=-7.5:PRINT 7\\2;A\\2;A MOD 2.5;2*9\\4\n'],
  ['doubles and constants in other bases', '10 A#=2.5#:A=40000!:PRINT A#;A;&H10;&O17;1-&HFFFF\n'],
  [
    "Microsoft's rounding",
    '10 RANDOMIZE TIMER:X=1.6:A(X)=5:K%=X:ON X GOTO 20,30\n20 END\n30 ON 9 GOTO 20:PRINT A(2);K%\n',
  ],
  ['DATA in another base', '10 READ A,B,C$:PRINT A;B;C$\n20 DATA &H10,&HFFFF,2D6\n'],
  ['LINE INPUT', '10 LINE INPUT "SAY ";A$:PRINT A$\n'],
  ['LTRIM$', '10 PRINT "<";LTRIM$("  A B");">"\n'],
  ['TIMER', '10 T=TIMER:PRINT 1+TIMER>T\n'],
  ['INPUT $', '10 INPUT $K:PRINT K:IF K=#Y THEN PRINT "YES"\n'],
])("other machines' spellings: %s", (_, source) => {
  expectSameRun(source, { input: 'YES\n' });
});

test.each(['10 X=3:ON X GOTO 20,20:PRINT "ON"\n20 END\n', '10 ON X GOSUB 20:PRINT "ON"\n20 RETURN\n'])(
  'ON out of range still fails: %s',
  (source) => {
    const { output, stop } = execute(ported(source).text, { dialect: 'pet' });
    expect([output.trim(), stop.reason]).toEqual(['?ILLEGAL QUANTITY ERROR IN  10', 'failed']);
  },
);

test('blanks inside keywords', () => {
  expectSameRun('10 F O R I=1 T O 2:P R I N T I:NEXTI\n', { dialect: 'basic-plus' });
});

test('a keyword that the PET would find across a join', () => {
  expectSameRun('10 GE=1:XF=1\n20 IFGETHENPRINT"A"\n30 IFXFORGETHENPRINT"B"\n');
});

test('SLEEP waits, and INKEY$ takes a key', () => {
  const { text } = ported('10 SLEEP 1:PRINT TIME(0);INKEY$\n');
  expect(execute(text, { dialect: 'pet', input: 'K' }).output.trim()).toBe('1 K');
});
