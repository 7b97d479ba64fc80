// Time and memory for the built command to load and start listings of 0.4 MB and 4 MB.
// Usage: npm run bench:loading
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIMITS } from '../src/listing/listing.ts';
import { DIALECTS } from '../src/machines/index.ts';

const ORDINARY = 'IF A>B THEN PRINT "YOUR SCORE IS";INT(A*100/B);"PER CENT"';
const SHAPES: Readonly<Record<string, string>> = {
  shortest: 'A=1',
  ordinary: ORDINARY,
  wrapped: 'IF A>B THEN PRINT “YOUR SCORE”;\n   INT(A*100/B);“%”',
  long: Array(150).fill(ORDINARY.replace('IF A>B THEN ', '')).join(':'),
  dense: Array(600).fill('A=B*(C+1)-D(2)').join(':'),
  faulty: Array(900).fill('A=B*+:X Y').join(':'),
  'short faulty': 'A=B*+',
};
const RUNS = 3;
const REPORT = 'process.on("exit", () => console.error(String(process.resourceUsage().maxRSS)))';

/** Undefined if the dialect has too few line numbers for that size. */
function listingOf(text: string, bytes: number, highestLine: number): string | undefined {
  let listing = '1 END\n';
  for (let number = 2, size = listing.length; size + Buffer.byteLength(text) + 8 < bytes; number++) {
    if (number > highestLine) return undefined;
    const row = `${number} ${text}\n`;
    listing += row;
    size += Buffer.byteLength(row);
  }
  return listing;
}

/** The median time and the highest peak. */
function measure(folder: string, listing: string, dialect: string): string {
  const [file, preload] = [join(folder, 'big.bas'), join(folder, 'report.cjs')];
  writeFileSync(file, listing);
  writeFileSync(preload, REPORT);
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const run = spawnSync(process.execPath, ['-r', preload, 'dist/basic.cjs', 'run', file, '--dialect', dialect]);
    if (run.status !== 0) throw new Error(`${run.stdout}${run.stderr}`);
    return {
      seconds: (performance.now() - start) / 1000,
      megabytes: Number(String(run.stderr).trim().split('\n').at(-1)) >> 10,
    };
  }).sort((a, b) => a.seconds - b.seconds);
  return `${runs[RUNS >> 1].seconds.toFixed(1)} s, ${Math.max(...runs.map((run) => run.megabytes))} MB`;
}

const folder = mkdtempSync(join(tmpdir(), 'basic-loading-'));
try {
  for (const { name, highestLine } of [DIALECTS.generic, DIALECTS['basic-plus'], DIALECTS.microsoft]) {
    for (const [shape, text] of Object.entries(SHAPES)) {
      const [small, large] = [0.1, 1].map((share) => listingOf(text, LIMITS.fileBytes * share, highestLine));
      if (!small || !large) continue;
      console.log(`${name}, ${shape} lines: ${measure(folder, small, name)}; then ${measure(folder, large, name)}`);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
