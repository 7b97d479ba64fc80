import { fileURLToPath } from 'node:url';
import type { Plugin } from 'esbuild';

/** Makes a bundle build its parser sooner. Chevrotain behaves the same without it. */
export const quickChevrotain: Plugin = {
  name: 'quick-chevrotain',
  setup(build) {
    build.onResolve({ filter: /^lodash-es$/ }, () => ({
      path: fileURLToPath(new URL('lodash.ts', import.meta.url)),
      sideEffects: false,
    }));
  },
};
