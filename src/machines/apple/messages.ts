import type { FaultCode } from '../../fault.ts';
import type { Messages } from '../../interpreter/dialect.ts';
import { MICROSOFT_ERRORS, OUR_ERRORS } from '../microsoft/messages.ts';

const BASIC_ERRORS = { ...MICROSOFT_ERRORS, ...OUR_ERRORS, 'bad-data': 'REENTER' };
const BAD_ANSWER = 254;

/** Each with the code that ONERR leaves at 222. */
const DOS_ERRORS: Readonly<Partial<Record<FaultCode, readonly [code: number, text: string]>>> = {
  'other-language': [1, 'LANGUAGE NOT AVAILABLE'],
  'bad-channel': [2, 'RANGE ERROR'],
  'end-of-file': [5, 'END OF DATA'],
  'file-not-found': [6, 'FILE NOT FOUND'],
  'device-failed': [8, 'I/O ERROR'],
  'disk-full': [9, 'DISK FULL'],
  'file-locked': [10, 'FILE LOCKED'],
  'bad-file-name': [11, 'SYNTAX ERROR'],
  'too-many-files': [12, 'NO BUFFERS AVAILABLE'],
  'file-type': [13, 'FILE TYPE MISMATCH'],
  'file-not-open': [15, 'NOT DIRECT COMMAND'],
};

const inLine = (line: number | undefined): string => (line === undefined ? '' : ` IN ${line}`);

/** The code of one of BASIC's own errors is the place of its text in the ROM's table. */
export function errorCode(code: FaultCode): number {
  if (code === 'bad-data') return BAD_ANSWER;
  return (
    DOS_ERRORS[code]?.[0] ??
    Object.values(MICROSOFT_ERRORS)
      .join('')
      .indexOf(MICROSOFT_ERRORS[code] ?? 'SYNTAX')
  );
}

function faultMessage(code: FaultCode, line: number | undefined): string {
  const fromDos = DOS_ERRORS[code]?.[1];
  if (fromDos) return line === undefined ? `${fromDos}\r` : `${fromDos}\r\rBREAK${inLine(line)}`;
  return `?${BASIC_ERRORS[code] ?? 'SYNTAX'} ERROR${inLine(line)}`;
}

export const MESSAGES: Messages = {
  fault: faultMessage,
  stop: (line) => `BREAK${inLine(line)}`,
  opensLine: true,
  warnings: [],
  numbers: {},
  ready: ']',
};
