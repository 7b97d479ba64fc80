import { expect, test } from 'vitest';
import { KEYS } from '../terminal/emulator.ts';
import { FAULTY_MINEFIELD } from './rig.ts';
import { sit } from './terminal.ts';

const COUNTER = '10 A=1:B=2\n20 A=A+1:PRINT "A IS";A\n30 GOTO 20';
const screenOf = (terminal) => terminal.rows().join('\n');

test('the arrows step forward and back, marking the statement and what changed', async () => {
  const { terminal, press, quit } = await sit(COUNTER);
  await press(KEYS.right.repeat(3), '*A = 2 was 1');
  expect(screenOf(terminal)).toContain(' B = 2');
  const y = terminal.rows().findIndex((row) => row.startsWith(' ►20 A=A+1:PRINT'));
  const lit = [...terminal.rows()[y]].filter((_, x) => terminal.cell(x, y).isInverse()).join('');
  expect(lit).toBe('PRINT "A IS";A');
  expect(terminal.cell(8, y + 1).getFgColor()).not.toBe(terminal.cell(10, y + 1).getFgColor());
  await press(KEYS.right, /^A IS 2/m);
  await press(KEYS.left, '3 statements, 1 undone');
  expect(screenOf(terminal)).not.toMatch(/^A IS 2/m);
  await quit();
  expect(terminal.restored).toBe(true);
});

test('single keys toggle a breakpoint, continue and reverse, and Enter repeats', async () => {
  const { terminal, press, quit } = await sit(COUNTER);
  await press(`${KEYS.down}${KEYS.down}*`, '● 30 GOTO 20');
  await press('>', '●►30 GOTO 20');
  await press('\r', /^A IS 3/m);
  await press('<', '3 undone');
  await press('*', 'Deleted: Breakpoint 1');
  expect(screenOf(terminal)).not.toContain('●');
  await press(`print A*>${KEYS.backspace}21\r`, 'A*21 = 42');
  await quit();
});

test('Ctrl-C lands in the debugger, from a loop or from INPUT', async () => {
  const { press, quit } = await sit('10 INPUT N\n20 I=I+1:GOTO 20');
  await press('>12', /Asking in line 10.*^\? 12/ms);
  await press(KEYS.ctrlC, /Paused at line 10.*Interrupted/s);
  await press('>7\r', 'Running');
  await press(KEYS.ctrlC, /Paused at line 20.*N = 7/s);
  await quit();
});

test('Space animates up to a breakpoint, or until it is pressed again', async () => {
  const { press, quit } = await sit(COUNTER);
  await press('break 30\rtrace on\r ++++', /Paused at line 30.*\[20\] A=A\+1/s);
  await press('delete\r ', 'Animating');
  await press(' ', 'Paused at');
  await quit();
});

test('Minefield is played inside it, and its mines can be seen', async () => {
  const { press, quit } = await sit(FAULTY_MINEFIELD);
  await press('break 630\r>', 'WHICH DIRECTION?');
  await press('r\r', /Paused at line 630.*WHICH DIRECTION\? R/s);
  await press('\t', / 4 ! ! ! ! ! !R!/);
  await press('\tprint A()\r', /A\(0,\*\).*A\(11,\*\)/s);
  await press('help\r', 'PgUp and PgDn');
  await press(KEYS.pageDown, 'An empty command repeats the last');
  await quit();
});

test("the PET's screen stands beside the listing, takes keys, and goes back from an error", async () => {
  const source = '10 GET K$:IF K$="" THEN 10\n20 POKE 32768,83:PRINT "{down}GOT ";K$\n30 X=1/0';
  const { terminal, press, quit } = await sit(source, { dialect: 'pet', isPaced: true });
  await press('>', 'Running');
  await press('q', /Failed in line 30.*│♥.*│GOT Q.*│\?DIVISION BY ZERO.*game.bas:3:/s);
  await press(KEYS.left.repeat(2), 'Paused at line 20');
  expect(screenOf(terminal)).toContain('│♥');
  expect(screenOf(terminal)).not.toMatch(/GOT Q|DIVISION/);
  await quit();
});

test('it uses more room when it has it, and survives having none', async () => {
  const { terminal, press, quit } = await sit(FAULTY_MINEFIELD);
  await press('until 420\r', 'Paused at line 420');
  terminal.resize(130, 40);
  await terminal.shows(/Listing ─+┬─ Output.* 9 !.* 0 !Y!/s);
  for (const [columns, rows] of [
    [20, 6],
    [3, 2],
  ]) {
    terminal.resize(columns, rows);
    await terminal.shows(/^ Pa/);
  }
  await quit();
});

test('a very long line shows its current statement, and its controls never reach the terminal', async () => {
  const { terminal, press, quit } = await sit(`10 ${'A=1:'.repeat(500)}PRINT "\x1b[31mZ"`);
  await press('step 500\r', /PRINT/);
  expect(terminal.written.join('')).not.toContain('\x1b[31mZ');
  await quit();
});

test('a note on the run comes with the next reply', async () => {
  const { press, quit } = await sit('10 OPEN 2,2\n20 END', { dialect: 'c64' });
  await press(KEYS.right, 'RS-232');
  await quit();
});
