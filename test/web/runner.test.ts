import { expect, onTestFinished, test } from 'vitest';
import { JOBS } from '../../src/web/jobs/jobs.ts';
import { Runner } from '../../src/web/machine/runner.ts';

/** The worker's side of the page, with every frame drawn at once. */
function start(text, more = {}) {
  const reports = [];
  const runner = new Runner({ kind: 'load', text, dialect: 'generic', files: new Map(), ...more }, (report) => {
    reports.push(report);
    if (report.kind === 'frame') queueMicrotask(() => runner.obey({ kind: 'drawn' }));
  });
  const latest = (kind) => expect.poll(() => reports.findLast((report) => report.kind === kind), { timeout: 20_000 });
  runner.obey({ kind: 'move', move: 'run' });
  return { runner, latest, all: (kind) => reports.filter((report) => report.kind === kind) };
}

test('a loop of writes reaches the page as few files, and one left open is kept at the end', async () => {
  const { latest, all } = start(
    '10 FOR I=1 TO 500:OPEN "best" FOR OUTPUT AS FILE 1:PRINT #1,I:CLOSE 1:NEXT I\n20 OPEN "LOG" FOR OUTPUT AS FILE 2:PRINT #2,"X"',
    { files: new Map([['BEST', '0\n']]) },
  );
  await latest('state').toMatchObject({ phase: 'ended' });
  expect(all('file').length).toBeLessThan(100);
  expect(Object.fromEntries(all('file').map(({ name, text }) => [name, text]))).toEqual({
    BEST: ' 500 \n',
    LOG: 'X\n',
  });
});

test('a breakpoint that is set during a run stops it, on its condition', async () => {
  const { runner, latest } = start('10 INPUT A\n20 I=I+1\n30 GOTO 20');
  await latest('state').toMatchObject({ isWaiting: true });
  runner.obey({ kind: 'type', text: '1\n' });
  runner.obey({
    kind: 'focus',
    focus: { breakpoints: [{ line: 30, condition: 'I=7' }], watches: [], view: 'variables' },
  });
  await latest('state').toMatchObject({
    summary: 'Breakpoint in line 30',
    range: { row: 3, column: 4, endColumn: 11 },
    inspection: { variables: [{ name: 'A' }, { name: 'I', text: '7' }] },
  });
});

test("the prompt's lines keep the prose around them, and after NEW they are another listing", async () => {
  const { runner, latest } = start('My notes\n\n10 PRINT 1\n', { isPrompt: true });
  onTestFinished(() => runner.obey({ kind: 'type', text: 'BYE\nY\n' }));
  runner.obey({ kind: 'type', text: '20 PRINT 2\nSAVE "TWO"\n' });
  await latest('listing').toMatchObject({ text: 'My notes\n\n10 PRINT 1\n20 PRINT 2\n', isAnother: false });
  await latest('file').toMatchObject({ name: 'TWO.bas', text: '10 PRINT 1\n20 PRINT 2\n' });
  runner.obey({ kind: 'type', text: 'NEW "X"\n5 END\n' });
  await latest('listing').toMatchObject({ text: '5 END\n', isAnother: true });
});

test.each([
  ['generic', '10 PRINT PEEK(1)', /choose .*PET.* in the list of machines/],
  ['generic', '10 OPEN "X" FOR INPUT AS FILE 1', /no file "X" among the listing's data files/],
  ['pet', '10 OPEN 1,1,0,"X"', /no file "X" among the listing's data files/],
  ['pet', '10 IF A THEN PRINT 1 ELSE PRINT 2\n20 PRINT 1\\PRINT 2', /Port in the Tools menu/],
])("advice on %s %j names the page's controls, and no flag", async (dialect, text, advice) => {
  const { latest, all } = start(text, { dialect });
  await latest('state').toMatchObject({ phase: 'failed' });
  const explanation = all('state').at(-1).explanation.join('\n');
  expect(explanation).toMatch(advice);
  expect(explanation + JSON.stringify(JOBS.examine({ text, dialect }, true))).not.toMatch(/--[a-z]|basic run/);
});

test('an array that MAT has made smaller shows only what is within its bounds', async () => {
  const { runner, latest } = start('10 DIM A(30)\n20 MAT A=CON(2)', { dialect: 'basic-plus' });
  runner.obey({ kind: 'focus', focus: { breakpoints: [], watches: [], view: 'variables', array: 'A' } });
  await latest('state').toMatchObject({ phase: 'ended', inspection: { grid: { columns: ['+0', '+1', '+2'] } } });
});
