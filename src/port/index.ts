// What front ends use. None of it needs Node.

export type { LineNote } from './context.ts';
export { type Ported, port } from './port.ts';
export { foreignLine, sourceProgram } from './source.ts';
export { isPortTarget, portTargets } from './targets.ts';
