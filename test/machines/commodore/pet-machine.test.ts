import { describe, expect, test } from 'vitest';
import { hostOf } from '../../../src/hardware/host.ts';
import { MemoryFiles } from '../../../src/hardware/memory-files.ts';
import { finishNow, SAMPLE_RATE, Session } from '../../../src/session/index.ts';
import { rig } from '../../debugger/rig.ts';
import { execute, parse, start } from '../../run.ts';

const poked = (...bytes) => `1 FOR I=0 TO ${bytes.length - 1}:READ B:POKE 828+I,B:NEXT:DATA ${bytes}\n`;
/** Counts to 20 in address 900, over 25,000 cycles. */
const COUNTS = poked(162, 20, 160, 0, 136, 208, 253, 238, 132, 3, 202, 208, 245, 96);

describe('machine code that goes wrong', () => {
  test.each([
    ['jams', `${poked(234, 2)}10 SYS 828`, /2 at 829 \(\$033D\), which jams.*DATA item/],
    ['breaks', '10 SYS 900', /BRK \(0\) at 900/],
    ['enters the ROM', `${poked(76, 9, 207)}10 SYS 828`, /53001 \(\$CF09\) in the ROM/],
    ['is a wedge', '5 POKE 59411,60:POKE 144,132:POKE 145,3:POKE 59411,61\n10 GOTO 10', /An interrupt's.*900/],
  ])('%s, and is stopped with the address and the line', (_, source, detail) => {
    const { stop, output } = execute(source, { dialect: 'pet' });
    expect([output, stop.fault.detail]).toEqual(['\n?MACHINE CODE ERROR IN  10', expect.stringMatching(detail)]);
  });

  test.each(['10 SYS 828', '5 POKE 59411,60:POKE 144,60:POKE 145,3:POKE 59411,61\n10 GOTO 10'])(
    'loops for ever, and is counted: %s',
    (source) => {
      expect(execute(poked(76, 60, 3) + source, { dialect: 'pet', maxSteps: 100 }).stop.reason).toBe('budget');
    },
  );
});

describe('in the debugger', () => {
  test('a call is one step, forwards and backwards', () => {
    const { say, line } = rig(`${COUNTS}10 SYS 828\n20 PRINT\n30 END`, { dialect: 'pet' });
    say('break 10', 'continue');
    expect([say('step', 'print PEEK(900)'), line()]).toEqual(['PEEK(900) = 20', 20]);
    expect([say('back', 'print PEEK(900)'), line()]).toEqual(['PEEK(900) = 0', 10]);
    expect(say('continue')).toContain('has ended');
  });

  test('memory is shown, disassembled and watched', () => {
    const { say } = rig(`${COUNTS}10 SYS 828\n20 POKE 901,5`, { dialect: 'pet' });
    expect(say('watch 901', 'continue')).toContain('PEEK(901) changed from 0 to 5 in line 20');
    expect(say('memory $33C 3')).toMatch(/^ {2}828 \$033C {2}162 {2}20 160 +A2 14 A0$/);
    expect(say('disassemble 828+7, 1')).toMatch(/835 \$0343 {2}INC \$0384 +238,132,3$/);
    expect(say('delete', 'watch PEEK(900)', 'reverse-continue')).toContain('is about to change');
    expect(say('print USR(1)')).toContain('Only the program');
    expect(rig('10 END').say('memory 0')).toContain('has no memory');
  });

  test('lines that a program has typed are taken back', () => {
    const source =
      '10 PRINT "{clr}{down}{down}30 PRINT 7:END":PRINT "GOTO 30{home}";\n20 POKE 623,13:POKE 624,13:POKE 158,2:END';
    const { say, target, heard } = rig(source, { dialect: 'pet', spacing: 1 });
    say('continue');
    expect([target.program.lines.length, heard.output]).toEqual([3, expect.stringMatching(/ 7 \n$/)]);
    say('back 1', 'continue');
    expect(heard.output).toMatch(/ 7 \n$/);
    say('back 4');
    expect(target.program.lines.length).toBe(2);
  });
});

test('a snapshot is plain data, which a second machine takes up', () => {
  const source = `${COUNTS}10 DEF FNA(X)=X*2:A$="A"+"B":FOR K=1 TO 2:SYS 828:PRINT A$;FNA(K);PEEK(900):NEXT`;
  const [first, second] = [start(source, { dialect: 'pet' }), start(source, { dialect: 'pet' })];
  first.machine.run(60);
  second.machine.restore(structuredClone(first.machine.snapshot()));
  second.machine.run(1000);
  expect(second.output()).toBe('AB 2  20 \nAB 4  40 \n');
});

describe("the first ROM's addresses", () => {
  test('are used by a listing that names them', () => {
    expect(
      execute('10 POKE 525,0:WAIT 525,1:PRINT PEEK(527);PEEK(515);PEEK(122);PEEK(245):GET A$', {
        dialect: 'pet',
        input: 'Q',
      }).output,
    ).toBe(' 81  255  1  0 \n');
  });

  test('are left alone if the listing knows of both ROMs', () => {
    expect(execute('10 POKE 525,0:POKE 158,0:PRINT PEEK(40);PEEK(50003)', { dialect: 'pet' }).output).toBe(' 1  1 \n');
  });
});

test('what a program saves goes to its files, and loads again', () => {
  const files = new MemoryFiles();
  execute('10 IF A THEN PRINT "AGAIN":END\n20 SAVE "ME",8', { dialect: 'pet', files });
  files.append('CODE', '\x3c\x03\x2a');
  expect(
    execute('10 IF A=0 THEN A=1:LOAD "CODE",8,1\n20 PRINT PEEK(828):LOAD "ME",8', { dialect: 'pet', files }).output,
  ).toBe(' 42 \nAGAIN\n');
});

test("a tone has its pitch, and lasts for the machine's own time", () => {
  const samples = [];
  const program = parse('10 POKE 59467,16:POKE 59466,15:POKE 59464,140:T=TI\n20 IF TI-T<60 THEN 20', 'pet');
  const session = new Session(program, hostOf({}, { files: new MemoryFiles() }), {
    seed: 0,
    onSound: (some) => samples.push(...some),
  });
  finishNow(session.run());
  const rises = samples.filter((sample, at) => sample > 0 && samples[at - 1] <= 0).length;
  expect(samples.length / SAMPLE_RATE).toBeCloseTo(1.05, 1);
  expect(Math.abs(rises - 440)).toBeLessThan(15);
});

test('the picture shows the screen, and the cursor when it is lit', () => {
  const { machine } = execute('10 POKE 32768+999,160:INPUT A', { dialect: 'pet' });
  const lit = (blink) => machine.runtime.hardware.display.picture(blink).pixels.reduce((sum, pixel) => sum + pixel);
  const { pixels, width, height } = machine.runtime.hardware.display.picture(false);
  expect([pixels[(height - 9) * width + width - 9], pixels[0], lit(true) - lit(false)]).toEqual([1, 0, 64]);
});

test("a typed SYS leaves page 2 alone on the first ROM, which has the interrupt's vector there", () => {
  const source = `10 POKE 826,96:PRINT "{clr}{down}{down}{down}SYS826:PRINT PEEK(537);PEEK(10):REM ${'X'.repeat(30)}{home}"
20 POKE 527,13:POKE 525,1`;
  expect(execute(source, { dialect: 'pet' }).output).toContain(' 133  158 ');
});
