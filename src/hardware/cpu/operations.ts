import { ACCUMULATOR, crossesPage } from './addressing.ts';
import {
  add,
  andThenRotate,
  compare,
  decrement,
  increment,
  rotateLeft,
  rotateRight,
  shiftLeft,
  shiftRight,
  subtract,
} from './arithmetic.ts';
import { FLAG, type Registers } from './registers.ts';

export type Operation = (cpu: Registers, address: number) => void;

export const OPERATIONS: Readonly<Partial<Record<string, Operation>>> = {
  LDA: (cpu, address) => loadA(cpu, cpu.bus.read(address)),
  LDX: (cpu, address) => loadX(cpu, cpu.bus.read(address)),
  LDY: (cpu, address) => loadY(cpu, cpu.bus.read(address)),
  STA: (cpu, address) => cpu.bus.write(address, cpu.a),
  STX: (cpu, address) => cpu.bus.write(address, cpu.x),
  STY: (cpu, address) => cpu.bus.write(address, cpu.y),
  TAX: (cpu) => loadX(cpu, cpu.a),
  TAY: (cpu) => loadY(cpu, cpu.a),
  TXA: (cpu) => loadA(cpu, cpu.x),
  TYA: (cpu) => loadA(cpu, cpu.y),
  TSX: (cpu) => loadX(cpu, cpu.s),
  TXS: (cpu) => {
    cpu.s = cpu.x;
  },
  PHA: (cpu) => cpu.push(cpu.a),
  PHP: (cpu) => cpu.push(cpu.p | FLAG.break | FLAG.unused),
  PLA: (cpu) => loadA(cpu, cpu.pull()),
  PLP: (cpu) => cpu.setStatus(cpu.pull()),

  AND: (cpu, address) => loadA(cpu, cpu.a & cpu.bus.read(address)),
  ORA: (cpu, address) => loadA(cpu, cpu.a | cpu.bus.read(address)),
  EOR: (cpu, address) => loadA(cpu, cpu.a ^ cpu.bus.read(address)),
  ADC: (cpu, address) => add(cpu, cpu.bus.read(address)),
  SBC: (cpu, address) => subtract(cpu, cpu.bus.read(address)),
  CMP: (cpu, address) => compare(cpu, cpu.a, cpu.bus.read(address)),
  CPX: (cpu, address) => compare(cpu, cpu.x, cpu.bus.read(address)),
  CPY: (cpu, address) => compare(cpu, cpu.y, cpu.bus.read(address)),
  BIT: (cpu, address) => {
    const byte = cpu.bus.read(address);
    const copied = FLAG.negative | FLAG.overflow;
    cpu.p = (cpu.p & ~copied) | (byte & copied);
    cpu.setFlag(FLAG.zero, (cpu.a & byte) === 0);
  },

  ASL: (cpu, address) => modify(cpu, address, shiftLeft),
  LSR: (cpu, address) => modify(cpu, address, shiftRight),
  ROL: (cpu, address) => modify(cpu, address, rotateLeft),
  ROR: (cpu, address) => modify(cpu, address, rotateRight),
  INC: (cpu, address) => modify(cpu, address, increment),
  DEC: (cpu, address) => modify(cpu, address, decrement),
  INX: (cpu) => loadX(cpu, cpu.x + 1),
  INY: (cpu) => loadY(cpu, cpu.y + 1),
  DEX: (cpu) => loadX(cpu, cpu.x - 1),
  DEY: (cpu) => loadY(cpu, cpu.y - 1),

  JMP: (cpu, address) => {
    cpu.pc = address;
  },
  JSR: (cpu, address) => cpu.call(address, cpu.pc),
  RTS: (cpu) => cpu.returnFromSubroutine(),
  RTI: (cpu) => cpu.returnFromInterrupt(),
  BCC: (cpu, address) => branch(cpu, address, ~cpu.p & FLAG.carry),
  BCS: (cpu, address) => branch(cpu, address, cpu.p & FLAG.carry),
  BNE: (cpu, address) => branch(cpu, address, ~cpu.p & FLAG.zero),
  BEQ: (cpu, address) => branch(cpu, address, cpu.p & FLAG.zero),
  BPL: (cpu, address) => branch(cpu, address, ~cpu.p & FLAG.negative),
  BMI: (cpu, address) => branch(cpu, address, cpu.p & FLAG.negative),
  BVC: (cpu, address) => branch(cpu, address, ~cpu.p & FLAG.overflow),
  BVS: (cpu, address) => branch(cpu, address, cpu.p & FLAG.overflow),

  CLC: (cpu) => cpu.setFlag(FLAG.carry, false),
  SEC: (cpu) => cpu.setFlag(FLAG.carry, true),
  CLD: (cpu) => cpu.setFlag(FLAG.decimal, false),
  SED: (cpu) => cpu.setFlag(FLAG.decimal, true),
  CLI: (cpu) => cpu.setStatus(cpu.p & ~FLAG.interrupt),
  SEI: (cpu) => cpu.setFlag(FLAG.interrupt, true),
  CLV: (cpu) => cpu.setFlag(FLAG.overflow, false),
  NOP: (cpu, address) => address === ACCUMULATOR || cpu.bus.read(address),

  // The undocumented ones. Most are two documented instructions at once.
  SLO: (cpu, address) => loadA(cpu, cpu.a | modify(cpu, address, shiftLeft)),
  RLA: (cpu, address) => loadA(cpu, cpu.a & modify(cpu, address, rotateLeft)),
  SRE: (cpu, address) => loadA(cpu, cpu.a ^ modify(cpu, address, shiftRight)),
  RRA: (cpu, address) => add(cpu, modify(cpu, address, rotateRight)),
  DCP: (cpu, address) => compare(cpu, cpu.a, modify(cpu, address, decrement)),
  ISC: (cpu, address) => subtract(cpu, modify(cpu, address, increment)),
  SAX: (cpu, address) => cpu.bus.write(address, cpu.a & cpu.x),
  SBX: (cpu, address) => loadX(cpu, compare(cpu, cpu.a & cpu.x, cpu.bus.read(address))),
  ALR: (cpu, address) => loadA(cpu, shiftRight(cpu, cpu.a & cpu.bus.read(address))),
  ARR: (cpu, address) => andThenRotate(cpu, cpu.bus.read(address)),
  ANC: (cpu, address) => {
    loadA(cpu, cpu.a & cpu.bus.read(address));
    cpu.setFlag(FLAG.carry, cpu.a > 0x7f);
  },
  LAX: (cpu, address) => {
    loadA(cpu, cpu.bus.read(address));
    cpu.x = cpu.a;
  },
  LAS: (cpu, address) => {
    loadA(cpu, cpu.s & cpu.bus.read(address));
    cpu.x = cpu.s = cpu.a;
  },
};

function loadA(cpu: Registers, value: number): void {
  cpu.a = cpu.setZeroAndNegative(value);
}

function loadX(cpu: Registers, value: number): void {
  cpu.x = cpu.setZeroAndNegative(value);
}

function loadY(cpu: Registers, value: number): void {
  cpu.y = cpu.setZeroAndNegative(value);
}

function branch(cpu: Registers, target: number, taken: number): void {
  if (!taken) return;
  cpu.cycles += crossesPage(cpu.pc, target) ? 2 : 1;
  cpu.pc = target;
}

/** The chip writes the old byte back before the new one. That is how INC $D019 acknowledges an interrupt. */
function modify(cpu: Registers, address: number, change: (cpu: Registers, byte: number) => number): number {
  if (address === ACCUMULATOR) {
    cpu.a = change(cpu, cpu.a);
    return cpu.a;
  }
  const old = cpu.bus.read(address);
  const changed = change(cpu, old);
  cpu.bus.write(address, old);
  cpu.bus.write(address, changed);
  return changed;
}
