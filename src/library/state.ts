import type { ScriptState } from '../hardware/scripted-keyboard.ts';
import type { Program, Session } from '../session/index.ts';
import { checksumOf, fromJson, type Json, toJson } from '../session/saved-state.ts';
import type { RunOptions } from './run.ts';

/** JSON, whose other fields are the library's own. */
export interface SavedState {
  readonly version: number;
}

export interface Contents {
  /** The checksum of the listing. */
  readonly source: number;
  readonly options: Pick<RunOptions, 'dialect' | 'seed' | 'width'>;
  readonly breakpoints: number[];
  readonly keyboard: ScriptState;
  readonly files: [name: string, text: string][];
  readonly run: ReturnType<Session['save']>;
}

const VERSION = 1;

export function checksumOfLines({ lines }: Program): number {
  return checksumOf(lines.map(({ number, text }) => [number, text]));
}

export function packState(contents: Contents): SavedState {
  const data = toJson(contents);
  return { version: VERSION, checksum: checksumOf(data), data } as SavedState;
}

export function unpackState(state: SavedState): Contents {
  if (typeof state === 'string') throw new RangeError('state is still JSON text. Give it to JSON.parse first.');
  const { version, checksum, data } = Object(state) as { version?: unknown; checksum?: unknown; data?: Json };
  if (typeof version !== 'number') throw new RangeError('state is not what save() gives: it has no version.');
  if (version !== VERSION)
    throw new RangeError(`state has version ${version}, and this release reads version ${VERSION}.`);
  if (data === undefined || checksumOf(data) !== checksum)
    throw new RangeError('state is damaged: it is not as save() gave it.');
  return fromJson(data) as Contents;
}
