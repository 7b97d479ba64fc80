import type { Dialect } from '../interpreter/dialect.ts';
import { DEFAULT_DIALECT } from '../machines/index.ts';
import { type Correction, type LineFinding, rowOf } from './finding.ts';

export interface Note {
  readonly label: string;
  readonly text: string;
}

export function percent({ confidence }: Correction): string {
  return `${Math.floor(confidence * 100)}%`;
}

/** The command that would run a listing which holds another dialect's code. */
export function remedyFor({ home }: LineFinding, dialect: Dialect, file: string): string | undefined {
  if (!home) return undefined;
  const run = `basic run ${/^[\w./-]+$/.test(file) ? file : `'${file.replaceAll("'", String.raw`'\''`)}'`} --dialect`;
  // A port is worth its changes only to see the program on the machine's own screen.
  if (!dialect.screen || !dialect.portTarget || home !== DEFAULT_DIALECT) return `${run} ${home.name}`;
  return `${run} ${dialect.name} --port (or keep a ported copy, with basic port)`;
}

/** What to do about a finding. `file` is the listing's name, for a command to suggest. */
export function adviceOn(finding: LineFinding, dialect: Dialect, file: string): Note[] {
  const { fix, change, sure, alternatives = [] } = finding;
  const remedy = remedyFor(finding, dialect, file);
  return [
    ...(fix && change ? [{ label: 'help', text: sure ? change : `${change} (${percent(fix)} sure)` }] : []),
    ...(fix ? [{ label: 'fix', text: rowOf(fix) }] : []),
    ...(sure ? [] : alternatives).map((guess) => ({ label: `maybe (${percent(guess)})`, text: rowOf(guess) })),
    ...(remedy ? [{ label: 'try', text: remedy }] : []),
  ];
}
