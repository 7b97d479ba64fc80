import type { FaultCode } from '../../fault.ts';
import type { Messages } from '../../interpreter/dialect.ts';
import { MICROSOFT_ERRORS, OUR_ERRORS } from '../microsoft/messages.ts';

const MESSAGES: Readonly<Partial<Record<FaultCode, string>>> = {
  ...MICROSOFT_ERRORS,
  ...OUR_ERRORS,
  'bad-data': 'FILE DATA',
  'too-many-files': 'TOO MANY FILES',
  'file-open': 'FILE OPEN',
  'file-not-open': 'FILE NOT OPEN',
  'file-not-found': 'FILE NOT FOUND',
  'bad-file-name': 'FILE NOT FOUND',
  'device-not-present': 'DEVICE NOT PRESENT',
  'device-failed': 'DEVICE NOT PRESENT',
  'not-input-file': 'NOT INPUT FILE',
  'not-output-file': 'NOT OUTPUT FILE',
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
