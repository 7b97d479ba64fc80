// What an editor offers on a listing. Positions count rows and columns of the file from 1, and all text is plain.

export { type Range, rangeOf } from '../finding.ts';
export { faults } from '../index.ts';
export { parseDamaged } from '../parse.ts';
export { type Colour, colours } from './colours.ts';
export { type Completion, type Completions, completions } from './completion.ts';
export { type Hover, hover } from './hover.ts';
export { outline, type Routine } from './outline.ts';
export { type Refusal, renamable, rename } from './rename.ts';
export { definitions, type Occurrence, occurrences } from './symbols.ts';
