import { copyOf, overwrite } from '../hardware/state.ts';
import { Teletype } from '../hardware/teletype.ts';
import type { Hardware } from '../interpreter/hardware.ts';
import type { Runtime } from '../interpreter/runtime.ts';
import { Stopwatch } from './microsoft/stopwatch.ts';

/** A time-sharing system's terminal. It had no speed of its own, so its original speed is a 6502 machine's. */
export function teletypeHardware(runtime: Runtime): Hardware {
  const console = new Teletype(runtime.host, runtime.settings.width);
  const timing = new Stopwatch(runtime);
  const state = { console: console.state, timing: timing.state };
  return { console, timing, snapshot: () => copyOf(state), restore: (copy) => overwrite(state, copy) };
}
