import type { FaultCode } from '../../fault.ts';
import type { Messages } from '../../interpreter/dialect.ts';

const MESSAGES: Readonly<Partial<Record<FaultCode, string>>> = {
  'next-without-for': 'NEXT WITHOUT FOR',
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
  'bad-data': 'FILE DATA',
  'formula-too-complex': 'FORMULA TOO COMPLEX',
  'cannot-continue': "CAN'T CONTINUE",
  'undefined-function': "UNDEF'D FUNCTION",
  'too-many-files': 'TOO MANY FILES',
  'file-open': 'FILE OPEN',
  'file-not-open': 'FILE NOT OPEN',
  'file-not-found': 'FILE NOT FOUND',
  'bad-file-name': 'FILE NOT FOUND',
  'device-not-present': 'DEVICE NOT PRESENT',
  'device-failed': 'DEVICE NOT PRESENT',
  'not-input-file': 'NOT INPUT FILE',
  'not-output-file': 'NOT OUTPUT FILE',
  'machine-code': 'MACHINE CODE',
  unsupported: 'NOT SUPPORTED',
};

/** The machines differ in what they put before the word ERROR, and before a line's number. */
export function commodoreMessages(beforeError: string, beforeLine: string): Messages {
  const inLine = (message: string, line: number | undefined): string =>
    line === undefined ? message : `${message} IN ${beforeLine}${line}`;
  return {
    fault: (code, line) => inLine(`?${MESSAGES[code] ?? 'SYNTAX'}${beforeError}ERROR`, line),
    stop: (line) => inLine('BREAK', line),
    opensLine: true,
    warnings: [],
    numbers: {},
    ready: 'READY.',
    beforeListedLine: beforeLine,
  };
}
