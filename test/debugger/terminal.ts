import { FullScreen } from '../../src/cli/debug/full-screen.ts';
import { hostOf } from '../../src/hardware/host.ts';
import { MemoryFiles } from '../../src/hardware/memory-files.ts';
import { Session } from '../../src/session/session.ts';
import { parse } from '../run.ts';
import { Emulator } from '../terminal/emulator.ts';

/** The full-screen debugger in an emulated terminal. */
export async function sit(
  source,
  { dialect = 'generic', columns = 80, rows = 24, file = 'game.bas', ...options } = {},
) {
  const program = parse(source, dialect);
  const terminal = new Emulator(columns, rows);
  const start = (keyboard, { trace, note }) => {
    const host = hostOf(keyboard, { note, files: new MemoryFiles(), now: () => 0, seed: () => 1 });
    return new Session(program, host, { seed: 1, history: true, onTrace: trace, ...options });
  };
  const left = new FullScreen({ file, dialect: program.dialect, start, saveFiles: () => {} }, terminal.host).serve();
  await terminal.shows('(debug)');
  /** Types, and waits for the screen to show something. */
  const press = (keys, text) => {
    terminal.type(keys);
    return terminal.shows(text);
  };
  const quit = async () => {
    terminal.type('\x04');
    await left;
    await terminal.settled();
  };
  return { terminal, press, quit };
}
