import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { textRows } from '../../../src/hardware/display.ts';
import { hostOf, JOYSTICK } from '../../../src/hardware/host.ts';
import { MemoryFiles } from '../../../src/hardware/memory-files.ts';
import { SoundTrack } from '../../../src/hardware/sound.ts';
import { check } from '../../../src/index.ts';
import { Interpreter } from '../../../src/interpreter/interpreter.ts';
import { APPLE_KEYMAP } from '../../../src/machines/apple/keyboard.ts';
import { detectDialect } from '../../../src/machines/detect.ts';
import { readListing } from '../../../src/machines/read.ts';
import { LiveKeyboard } from '../../../src/session/live-keyboard.ts';
import { session } from '../../prompt/session.ts';
import { execute, parse, start } from '../../run.ts';

const run = (source, options = {}) => execute(source, { dialect: 'applesoft', ...options });
const appleAfter = (source, options = {}) => run(source, options).machine.runtime.hardware;

/** A machine with a person at its keyboard. */
function live(source) {
  const keyboard = new LiveKeyboard(APPLE_KEYMAP);
  const notes = [];
  const host = hostOf(keyboard, { files: new MemoryFiles(), note: (sentence) => notes.push(sentence) });
  const machine = new Interpreter(parse(source, 'applesoft'), host, { seed: 0 });
  return { keyboard, machine, notes, rows: () => textRows(machine.runtime.hardware.display) };
}

describe('the text screen', () => {
  test('scrolls only its window', () => {
    const { display } = appleAfter('10 PRINT "TOP":POKE 32,2:POKE 33,3:POKE 34,1:POKE 35,3:HOME:PRINT "ABCDEFGH";');
    expect(textRows(display).slice(0, 4)).toEqual(['TOP', '  DEF', '  GH', '']);
  });

  test('has inverse, flashing and small letters', () => {
    const { display } = appleAfter('10 inverse:print "A1a";:flash:print "A1";:normal:print "Aa"');
    expect([...display.codes().subarray(0, 7)]).toEqual([0x01, 0x31, 0x01, 0x41, 0x71, 0xc1, 0xe1]);
    const corner = (blink, column) => display.picture(blink).pixels[8 * 296 + 8 + 7 * column];
    expect([corner(false, 0), corner(false, 3), corner(true, 3), corner(true, 5)]).toEqual([15, 0, 15, 0]);
  });

  test('shows a cursor only while it waits, and counts as changed then', () => {
    const { machine, keyboard } = live('10 VTAB 9:HTAB 3:GET A$');
    const { display } = machine.runtime.hardware;
    const before = display.changes;
    expect([display.changes, display.cursor]).toEqual([before, undefined]);
    machine.run(10);
    expect([display.changes, display.cursor]).toEqual([before + 1, 8 * 40 + 2]);
    keyboard.tap('a');
    machine.run(10);
    expect(display.cursor).toBeUndefined();
  });
});

describe('graphics', () => {
  const SHAPES = `10 FOR I=0 TO 8:READ B:POKE 768+I,B:NEXT:POKE 232,0:POKE 233,3:HGR:HCOLOR=6
    20 FOR R=0 TO 70 STEP 3:ROT=R:SCALE=R:DRAW 1 AT R,5:XDRAW 1:NEXT:DATA 1,0,4,0,45,36,191,54,0`;

  // Each digest is of the page as the real ROM leaves it.
  test.each([
    ['lines', '10 HGR:FOR C=0 TO 7:HCOLOR=C:HPLOT C*9,5 TO 279-C*31,191-C*7 TO C*3,100:NEXT', 'f6409d60d802'],
    [
      'a fill, and a line that keeps the old colour',
      '10 HGR:HCOLOR=5:HPLOT 0,0:CALL 62454:HCOLOR=2:HPLOT TO 50,70',
      '5cd2f1124202',
    ],
    ['shapes, turned and wrapping', SHAPES, '3485c070e9a3'],
  ])('%s', (_, source, digest) => {
    const page = appleAfter(source).bus.ram.subarray(8192, 16384);
    expect(createHash('sha256').update(page).digest('hex').slice(0, 12)).toBe(digest);
  });

  const colourAt = (source, x, y) => appleAfter(source).display.picture(false).pixels[(y + 8) * 296 + x + 8];

  test.each([
    ['HGR:HCOLOR=1:HPLOT 0,0 TO 20,0', 12],
    ['HGR:HCOLOR=2:HPLOT 0,0 TO 20,0', 3],
    ['HGR:HCOLOR=3:HPLOT 0,0 TO 20,0', 15],
    ['HGR2:HCOLOR=5:HPLOT 0,0 TO 20,0', 9],
    ['HGR2:HCOLOR=6:HPLOT 0,0 TO 20,0', 6],
    ['HGR:HCOLOR=3:HPLOT 0,0 TO 20,0:POKE -16299,0', 0],
    ['GR:COLOR=13:PLOT 1,0', 13],
    ['GR:COLOR=13:PLOT 1,0:X=PEEK(-16297)', 0],
  ])('%s', (statements, colour) => {
    expect([10, 11].map((x) => colourAt(`10 ${statements}`, x, 0))).toEqual([colour, colour]);
  });

  test('mixed mode has text in the last four rows', () => {
    const rows = textRows(appleAfter('10 GR:COLOR=1:PLOT 0,39:VTAB 21:PRINT "SCORE"').display);
    expect(rows.slice(19, 21)).toEqual(['▀', 'SCORE']);
  });

  test('variables in the way of HGR are spared, with a note', () => {
    const { machine, notes, rows } = live('10 DIM A(2000):A(2000)=7:HGR:TEXT:HOME:PRINT A(2000)');
    machine.run(10);
    expect([rows()[0], notes]).toEqual(['7', [expect.stringContaining('wipe out the variables')]]);
  });
});

describe('controls and sound', () => {
  test('a later key replaces one whose strobe was never cleared', () => {
    const { machine, keyboard, rows } = live('10 HOME:PRINT PEEK(-16384):GOTO 10');
    for (const [key, code] of [
      ['a', '193'],
      ['left', '136'],
    ]) {
      keyboard.tap(key);
      machine.run(3);
      expect(rows()[0]).toBe(code);
    }
  });

  test('a paddle is read by PDL and by its timer, and a button by its address', () => {
    const { machine, keyboard, rows } = live(`10 FOR I=0 TO 17:READ B:POKE 768+I,B:NEXT:CALL 768
      20 PRINT PDL(0);" ";PDL(1);" ";PEEK(6);" ";PEEK(-16287);" ";PEEK(-16286)
      30 DATA 173,112,192,160,0,234,173,100,192,16,3,200,208,248,132,6,96,0`);
    Object.assign(keyboard, { paddles: [40, 200], stick: JOYSTICK.fire });
    machine.run(1000);
    expect(rows()[0]).toBe('40 200 40 128 0');
  });

  test('the bell is a tenth of a second at about 1 kHz', () => {
    const { machine } = start('10 PRINT CHR$(7)', { dialect: 'applesoft', isTimed: true });
    const { sound, timing } = machine.runtime.hardware;
    const track = new SoundTrack(timing.cyclesPerSecond);
    sound.switchTo(track);
    machine.run(10);
    sound.switchTo(undefined);
    const samples = track.take();
    const rises = samples.filter((sample, at) => sample > 2000 && samples[at - 1] <= 2000).length;
    expect([Math.round(samples.length / 4410), Math.round(rises / 10)]).toEqual([1, 10]);
  });

  test('machine code that polls the keyboard ends when the input has', () => {
    const source =
      '10 FOR I=0 TO 8:READ B:POKE 768+I,B:NEXT\n20 CALL 768:PRINT "KEY":GOTO 20\n30 DATA 173,0,192,16,251,141,16,192,96';
    expect(run(source, { input: 'AB' })).toMatchObject({ output: 'KEY\nKEY\n', stop: { reason: 'input' } });
  });
});

test('a snapshot holds the screen, the modes, the trap and the open files', () => {
  const { machine } = start(
    `10 ONERR GOTO 40
     20 D$=CHR$(4):PRINT D$"OPEN F":PRINT D$"WRITE F":PRINT "A":PRINT "B":PRINT D$"READ F,R0"
     30 INPUT A$:PRINT A$:GR:GOTO 30
     40 PRINT PEEK(222)`,
    { dialect: 'applesoft' },
  );
  machine.run(9);
  const saved = machine.snapshot();
  const ending = () => [machine.run(100).reason, textRows(machine.runtime.hardware.display)];
  const first = ending();
  expect(first[1]).toContain('5');
  machine.restore(saved);
  expect(machine.runtime.hardware.switches.mode.text).toBe(true);
  expect(ending()).toEqual(first);
});

test.each([
  ['10 home', true],
  ['10 IF X THEN VTAB 3', true],
  ['10 HLIN 0,39 AT Y', true],
  ['10 K=PEEK(-16384)', true],
  ['10 CALL -936', true],
  ['10 X=PDL(0)', true],
  ['10 PRINT CHR$(4);"CATALOG"', true],
  ['10 HOME=1:GR=2:TEXT$="HOME"', false],
  ['10 DIM PDL(3):PRINT PDL(1)', false],
  ['10 REM HOME:HGR', false],
  ['10 HOME\n#prg v1 load 0801', true],
  ['10 PRINT\n#prg v1 load 0801', false],
])('whether %s is taken for Applesoft', (source, isApple) => {
  expect(detectDialect(readListing(source)).dialect.name === 'applesoft').toBe(isApple);
});

test('Harbour draws, sails to the right, and ends at Q', () => {
  const { machine, keyboard, rows } = live(
    readFileSync(new URL('../../../programs/harbour.bas', import.meta.url), 'utf8'),
  );
  keyboard.stick = JOYSTICK.right;
  machine.run(5000);
  expect(machine.runtime.variables.named('X', false).get(0)).toBe(180);
  expect(rows()[21]).toContain('HARBOUR');
  keyboard.tap('q');
  expect([machine.run(100).reason, rows()[0]]).toEqual(['ended', 'GOOD NIGHT.']);
});

test('check explains IF A THEN, and takes the names after & as used', () => {
  const findings = check('10 A=1:X=2:& X\n20 IF A THEN PRINT A', { dialect: 'applesoft' });
  expect(findings.map(({ message }) => message)).toEqual([expect.stringContaining('A THEN is read as AT HEN')]);
});

test('whatever is poked and called, a run ends in its own way and never in an exception', () => {
  const cell = fc.oneof(
    fc.integer({ min: 28, max: 57 }),
    fc.integer({ min: 214, max: 249 }),
    fc.integer({ min: -16384, max: -16200 }),
  );
  const routine = fc.constantFrom(
    -912,
    -958,
    -868,
    -1994,
    62454,
    62923,
    62977,
    62778,
    -468,
    -144,
    -3288,
    -922,
    -1008,
    979,
  );
  const statement = fc.oneof(
    fc.tuple(cell, fc.nat(255)).map(([address, byte]) => `POKE ${address},${byte}`),
    routine.map((address) => `CALL ${address}`),
    fc.constantFrom(
      'PRINT "AB",1',
      'HOME',
      'HPLOT TO 9,9',
      'XDRAW 0',
      'PLOT 1,1',
      'INPUT A$',
      'LIST 1',
      'RESUME',
      'X=1/0',
      'GR',
    ),
  );
  const property = fc.property(fc.array(statement, { minLength: 10, maxLength: 20 }), (statements) => {
    const source = statements.map((text, at) => `${at + 1} ${text}`).join('\n');
    const { machine, stop } = run(source, { input: 'A\n', maxSteps: 200 });
    const { display } = machine.runtime.hardware;
    expect([typeof stop.reason, textRows(display).length, display.picture(true).height]).toEqual(['string', 24, 208]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('an output routine that crashes is taken out, so that messages still show', () => {
  expect(run('10 POKE 54,0:PRINT "A":X=1/0').output).toBe('A\n\n?DIVISION BY ZERO ERROR IN 10');
});

test('at the prompt DOS sees each line first, and a name in quotes passes it by', () => {
  const { transcript } = session('applesoft', '10 ?"A"|SAVE ONE|SAVE "TWO"|NEW|RUN ONE|CATALOG');
  expect(transcript).toContain(']RUN ONE\nA\n\n]CATALOG\n\nDISK VOLUME 254\n\n A 002 ONE\n\n]');
  expect(transcript).toContain('WRITING TWO');
});
