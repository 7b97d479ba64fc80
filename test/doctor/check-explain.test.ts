import { describe, expect, test } from 'vitest';
import { explain } from '../../src/doctor/explain.ts';
import { execute } from '../run.ts';

function help(source, dialect = 'generic') {
  const { stop, machine } = execute(source, { dialect });
  const { message, notes } = explain(stop.fault, machine, 'game.bas');
  return [message, ...notes.map(({ label, text }) => `${label}: ${text}`)].join('\n');
}

describe('help on a statement from elsewhere', () => {
  test.each([
    ['HPLOT 1,2 TO 3,4', 'generic', /HPLOT .* Apple II/],
    ['IF 1 THEN SET(1,2)', 'generic', /SET .* TRS-80/],
    ['PRINT@64,"A"', 'generic', /PRINT @ .* TRS-80/],
    ['X=1:HOME', 'pet', /HOME .* Apple II/],
    ['VDU 23,1', 'basic-plus', /VDU .* BBC Micro/],
    ['locate 1,2', 'generic', /LOCATE .* IBM PC/],
    ['RANDOMIZE', 'pet', /RANDOMIZE is not PET BASIC.*\n.*basic run game.bas --dialect pet --port/],
    ['IF 1 THEN X=1 ELSE X=2', 'pet', /ELSE is not PET BASIC/],
    ['PRINT LEFT("AB",1)', 'pet', /LEFT is not PET BASIC/],
    ['POKE 32768,1', 'generic', /POKE is not generic BASIC.*\n.*--dialect pet$/],
    ['CLEAR', 'basic-plus', /CLEAR is not BASIC-PLUS.*\n.*--dialect generic$/],
    ['PRINT LEFT$("AB",1)', 'basic-plus', /LEFT\$ is not BASIC-PLUS.*\n.*--dialect generic$/],
  ])('%s in %s', (text, dialect, expected) => {
    expect(help(`10 ${text}`, dialect)).toMatch(expected);
  });

  test.each(['TEXT I', 'SETUP 1', 'PRINT (1'])('%s is a plain fault', (text) => {
    expect(help(`10 ${text}`)).not.toMatch(/emulated|--dialect/);
  });
});
