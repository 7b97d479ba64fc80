import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

const BUNDLE = resolve('dist/basic.cjs');

/** A folder with these files, for one test, in which to run the built command. */
export function folderWith(files = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'basic-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (name) => join(cwd, name);
  const argv = (args) => [BUNDLE, ...args.split(' ').filter(Boolean)];
  for (const [name, text] of Object.entries(files)) writeFileSync(path(name), String(text));
  return {
    path,
    read: (name) => readFileSync(path(name), 'latin1'),
    names: (folder = '') => readdirSync(path(folder)).sort(),
    run: (args, input = '') => spawnSync(process.execPath, argv(args), { cwd, input, encoding: 'utf8' }),
    /** What a shell's command prints on both streams, with `basic` as the built command. */
    shell(command) {
      const script = `basic() { "$NODE" "$BUNDLE" "$@"; }; exec 2>&1; ${command}`;
      const env = { ...process.env, NODE: process.execPath, BUNDLE };
      return spawnSync('sh', ['-c', script], { cwd, env, input: '', encoding: 'utf8' }).stdout;
    },
    start(args) {
      const child = spawn(process.execPath, argv(args), { cwd });
      onTestFinished(() => void child.kill('SIGKILL'));
      return child;
    },
  };
}
