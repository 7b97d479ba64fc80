import { setTimeout as sleep } from 'node:timers/promises';
import type { Dialect } from '../../machines/index.ts';
import { PlayerFeed } from '../../web/machine/player-feed.ts';
import { pack } from '../wire.ts';
import type { Terminal } from './terminal.ts';

/** Longer than the least time between two frames. */
const LAST_FRAME_MS = 40;

/** A machine's screen, keys and sound, in the player that the editor shows. It takes the place of the transcript. */
export class PanelTerminal extends PlayerFeed implements Terminal {
  constructor(dialect: Dialect, send: (packedOutput: unknown) => void) {
    super(dialect, (output) => send(pack(output)));
  }

  write(): void {}

  /** A short program ends before the panel has even loaded, so the last frame does not wait for its turn. */
  async close(): Promise<void> {
    this.receive({ kind: 'drawn' });
    await sleep(LAST_FRAME_MS);
  }

  typeLine(line: string): void {
    this.keyboard.type(this.dialect.charset?.keysOf(`${line}\n`) ?? `${line}\r`);
  }
}
