import type { FaultCode } from '../../fault.ts';

/** The errors that every one of these ROMs has, in the order in which Applesoft's table holds them. */
export const MICROSOFT_ERRORS: Readonly<Partial<Record<FaultCode, string>>> = {
  'next-without-for': 'NEXT WITHOUT FOR',
  syntax: 'SYNTAX',
  'return-without-gosub': 'RETURN WITHOUT GOSUB',
  'out-of-data': 'OUT OF DATA',
  'illegal-quantity': 'ILLEGAL QUANTITY',
  overflow: 'OVERFLOW',
  'out-of-memory': 'OUT OF MEMORY',
  'no-such-line': "UNDEF'D STATEMENT",
  'bad-subscript': 'BAD SUBSCRIPT',
  redimensioned: "REDIM'D ARRAY",
  'division-by-zero': 'DIVISION BY ZERO',
  'illegal-direct': 'ILLEGAL DIRECT',
  'type-mismatch': 'TYPE MISMATCH',
  'string-too-long': 'STRING TOO LONG',
  'formula-too-complex': 'FORMULA TOO COMPLEX',
  'cannot-continue': "CAN'T CONTINUE",
  'undefined-function': "UNDEF'D FUNCTION",
};

/** Where the machine would crash, or do what is not emulated. */
export const OUR_ERRORS: Readonly<Partial<Record<FaultCode, string>>> = {
  unsupported: 'NOT SUPPORTED',
  'machine-code': 'MACHINE CODE',
};
