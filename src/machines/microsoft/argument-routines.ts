// BASIC's routines through which machine code reads its own arguments from the program's text.

import { Fault } from '../../fault.ts';
import { bytesOf } from '../../hardware/bytes.ts';
import { FLAG } from '../../hardware/cpu/cpu.ts';
import { Expressions } from '../../interpreter/expressions.ts';
import { toByte, toSubscript } from '../../numbers/forty-bit/index.ts';
import { FIRST_TOKEN } from '../../syntax/tokeniser.ts';
import type { Expression } from '../../syntax/tree.ts';
import type { Computer } from './computer.ts';
import { leaveInteger, takeAddress } from './number-routines.ts';
import type { BasicRoutine } from './routines.ts';

const [QUOTE, OPENING, CLOSING, COMMA, ZERO, COLON] = bytesOf('"(),0:');
const ENDS_EXPRESSION = [',', ';', ':', ')', 'TO', 'AT', 'THEN', 'STEP'];

/** `CHRGOT`: carry is clear for a digit, and zero is set at a statement's end. */
export function character(computer: Computer): void {
  const { cpu, bus } = computer;
  computer.place = computer.pastBlanks(computer.place);
  cpu.a = cpu.setZeroAndNegative(bus.ram[computer.place]);
  cpu.setFlag(FLAG.zero, cpu.a === 0 || cpu.a === COLON);
  cpu.setFlag(FLAG.carry, cpu.a < ZERO || cpu.a >= COLON);
}

/** `CHRGET`. */
export function nextCharacter(computer: Computer): void {
  computer.place++;
  character(computer);
}

/** Passes over a character, which must be there. */
function expect(computer: Computer, wanted: number): void {
  if (computer.bus.ram[computer.place] !== wanted)
    throw new Fault('syntax', `The machine code wants ${String.fromCharCode(wanted)} here`);
  computer.cpu.y = 0;
  nextCharacter(computer);
}

/** Parses the expression at the place in the text, and moves past it. */
function nextExpression(computer: Computer): Expression {
  const { parser } = computer.runtime.program;
  const { ram } = computer.bus;
  const start = computer.place;
  let [end, depth, isQuoted] = [start, 0, false];
  for (; ram[end] && end < start + 255; end++) {
    const word = parser.tokeniser?.keywords[ram[end] - FIRST_TOKEN] ?? String.fromCharCode(ram[end]);
    if (ram[end] === QUOTE) isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (depth === 0 && ENDS_EXPRESSION.includes(word)) break;
    else depth += Number(word.endsWith('(')) - Number(word === ')');
  }
  const parsed = parser.expression(parser.tokeniser?.text(ram.subarray(start, end)) ?? '');
  if (parsed.kind === 'unparsed') throw new Fault('syntax', `In an argument of the machine code: ${parsed.message}`);
  computer.place = end;
  computer.timing.spendOnExpression(parsed);
  return parsed;
}

function addressOf(
  { runtime, memory }: Computer,
  target: Extract<Expression, { kind: 'variable' | 'element' }>,
): number {
  const { variable, locate } = new Expressions(runtime).place(target);
  return memory.area.addressOf(variable, locate());
}

/** Puts a string that no variable holds below the others, and gives the address of its descriptor. */
function temporary({ runtime, memory, bus, map }: Computer, expression: Expression): number {
  const text = new Expressions(runtime).string(expression)();
  const address = memory.pointer('strings') - text.length;
  bus.ram.set(bytesOf(text), address);
  bus.ram.set([text.length, address, address >> 8], map.temporary);
  return map.temporary;
}

function evaluateNumber(computer: Computer, expression: Expression = nextExpression(computer)): void {
  computer.accumulator = new Expressions(computer.runtime).number(expression)();
}

/** A string leaves the address of its descriptor in the accumulator. */
export function evaluate(computer: Computer): void {
  const { bus, map } = computer;
  const value = nextExpression(computer);
  if (value.type !== 'string') return evaluateNumber(computer, value);
  const isHeld = value.kind === 'variable' || value.kind === 'element';
  bus.setWord(map.accumulator + 3, isHeld ? addressOf(computer, value) : temporary(computer, value));
  bus.ram[map.valueType] = 255;
}

/** Leaves the length of the string just evaluated in A, and its address in X and Y. */
export function takeString({ cpu, bus, map }: Computer): void {
  if (bus.ram[map.valueType] === 0) throw new Fault('type-mismatch', 'The machine code wants a string');
  [cpu.a, cpu.x, cpu.y] = bus.readBytes(bus.word(map.accumulator + 3), 3);
  bus.ram.set([cpu.x, cpu.y], map.stringPointer);
}

/** Leaves the accumulator in X. */
function takeByte(computer: Computer): void {
  computer.cpu.x = computer.bus.ram[computer.map.accumulator + 4] = toByte(computer.accumulator);
  character(computer);
}

function evaluateByte(computer: Computer): void {
  evaluateNumber(computer);
  takeByte(computer);
}

export function byteAfterComma(computer: Computer): void {
  expect(computer, COMMA);
  evaluateByte(computer);
}

export const ARGUMENT_ROUTINES = {
  expect: (computer) => expect(computer, computer.cpu.a),
  expectComma: (computer) => expect(computer, COMMA),
  expectOpening: (computer) => expect(computer, OPENING),
  expectClosing: (computer) => expect(computer, CLOSING),
  evaluate,
  evaluateNumber,
  evaluateByte,
  takeString,
  toByte: takeByte,
  byteAfterComma,
  nextByte(computer) {
    nextCharacter(computer);
    evaluateByte(computer);
  },
  nextInteger(computer) {
    nextCharacter(computer);
    evaluateNumber(computer);
    leaveInteger(computer, toSubscript(computer.accumulator));
  },
  addressAndByte(computer) {
    evaluateNumber(computer);
    takeAddress(computer);
    byteAfterComma(computer);
  },
  /** Leaves the address of a variable's value in A and Y. */
  findVariable(computer) {
    const { cpu, bus, map } = computer;
    const target = nextExpression(computer);
    if (target.kind !== 'variable' && target.kind !== 'element')
      throw new Fault('syntax', 'The machine code wants a variable here');
    const address = addressOf(computer, target);
    bus.setWord(map.variablePointer, address);
    bus.ram.set([target.name.endsWith('$') ? 255 : 0, target.name.endsWith('%') ? 128 : 0], map.valueType);
    [cpu.a, cpu.y] = [address & 255, address >> 8];
  },
} satisfies Record<string, BasicRoutine>;
