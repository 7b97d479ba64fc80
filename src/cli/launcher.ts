// The `basic` command. It runs the bundle beside it from V8's compiled form, which saves most of the start-up time.
// V8 ignores a cache that another version of Node made, and then compiles the bundle as usual.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { Script } from 'node:vm';

const [bundle, cache] = [`${__dirname}/cli.js`, `${__dirname}/cli.cache`];
const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
const script = new Script(readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });

// The build asks for this after a real run, so that the cache holds the functions that a run needs.
if (process.env.BASIC_WRITE_CACHE) process.on('exit', () => writeFileSync(cache, script.createCachedData()));

/** Most runs never touch these modules, which are slow to load, so each is loaded when it is first used. */
const DEFERRED = ['node:child_process', 'node:readline', 'node:stream', 'node:tty'];

function requireLazily(name: string): unknown {
  return DEFERRED.includes(name) ? new Proxy({}, { get: (_, key) => require(name)[key] }) : require(name);
}

script.runInThisContext()(requireLazily);
