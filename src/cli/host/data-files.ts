import { basename, extname } from 'node:path';
import { Fault } from '../../fault.ts';
import type { Dialect } from '../../machines/index.ts';
import { onTermination } from '../../terminal/signals.ts';
import { EXIT } from '../exit.ts';
import type { RunOptions } from '../run-options.ts';
import { say } from '../streams.ts';
import { Folder } from './folder.ts';

export function folderPath(listingPath: string, { files }: Pick<RunOptions, 'files'>): string {
  const name = basename(listingPath, extname(listingPath));
  return files ?? `${name === '-' ? 'basic' : name}.files`;
}

/** The folder of a listing's data files. Those that are still open when the process ends are saved then. */
export function openFolder(listingPath: string, { charset }: Dialect, options: Pick<RunOptions, 'files'>): Folder {
  const folder = new Folder(folderPath(listingPath, options), listingPath, { bytes: charset !== undefined });
  process.on('exit', () => saveFiles(folder));
  onTermination(() => saveFiles(folder));
  return folder;
}

export function saveFiles(folder: Folder): void {
  try {
    folder.flush();
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    say(`cannot save ${error.detail ?? ''}`);
    process.exitCode = EXIT.error;
  }
}
