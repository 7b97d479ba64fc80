import { build } from 'esbuild';

// The command is one CommonJS file, because Node starts that faster than modules.
await build({
  entryPoints: ['src/cli/main.ts'],
  outfile: 'dist/basic.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20',
  banner: { js: '#!/usr/bin/env node' },
});

await build({
  entryPoints: ['src/index.ts'],
  outfile: 'dist/index.js',
  bundle: true,
  format: 'esm',
  platform: 'neutral',
  target: 'es2023',
  packages: 'external',
});
