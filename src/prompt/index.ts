import type { Host } from '../devices/host.ts';
import type { Machine } from '../machine/machine.ts';
import { DecPrompt } from './dec-prompt.ts';
import type { Prompt } from './prompt.ts';
import { RomPrompt } from './rom-prompt.ts';
import type { Workspace } from './workspace.ts';

/** A language that has `LOAD` among its statements needs no commands beside them. */
export function promptFor(machine: Machine, workspace: Workspace, host: Host): Prompt {
  return Object.hasOwn(machine.runtime.dialect.commands, 'LOAD')
    ? new RomPrompt(machine, workspace)
    : new DecPrompt(machine, workspace, host);
}
