import { afterEach, expect, test, vi } from 'vitest';
import { Grid } from '../../src/terminal/grid.ts';
import { Terminal } from '../../src/terminal/terminal.ts';
import { Emulator, KEYS } from './emulator.ts';

const withTerminal = (options, work) => new Terminal(options).use(work);

function picture(...rows: string[]) {
  const grid = new Grid(10, rows.length);
  for (const [y, row] of rows.entries()) grid.write(0, y, row, { colour: 'red' });
  return grid;
}
const fullScreen = ({ host }: Emulator) => ({
  host,
  alternateScreen: true,
  mouse: true,
  render: () => picture('view'),
});

afterEach(() => vi.useRealTimers());

test('a full-screen view gets events, and gives the terminal back', async () => {
  const terminal = new Emulator(20, 3);
  await terminal.write('$ go\n');
  const render = vi.fn(() => picture('view'));
  await withTerminal({ ...fullScreen(terminal), render }, async (session) => {
    await terminal.shows('view');
    expect(terminal.restored).toBe(false);
    expect(await session.nextEvent(0)).toBeUndefined();
    terminal.type(`a${KEYS.escape}`);
    expect(await session.nextEvent()).toEqual('a');
    expect(await session.nextEvent()).toEqual('escape');
    terminal.host.emit('SIGINT');
    expect(await session.nextEvent()).toEqual('ctrl-c');
    terminal.resize(30, 3);
    await vi.waitFor(() => expect(render).toHaveBeenLastCalledWith({ width: 30, height: 3 }));
  });
  await terminal.settled();
  expect(terminal.rows()).toEqual(['$ go', '', '']);
  expect(terminal.restored).toBe(true);
  expect(terminal.host.eventNames()).toEqual([]);
});

test('an inline view feeds the scrollback, and stays when it ends', async () => {
  const terminal = new Emulator(20, 3);
  await terminal.write('$ go\n');
  let frame = picture('1', '2', '3');
  await withTerminal({ host: terminal.host, render: () => frame }, async (session) => {
    await terminal.shows('3');
    for (const row of '12345') session.scrollOut(picture(row));
    frame = picture('6', '7', '8');
    session.refresh();
    await terminal.shows('6\n7\n8');
    frame = picture('6', 'seven', '');
  });
  await terminal.write('$');
  expect(terminal.scrollback()).toEqual(['$ go', '1', '2', '3', '4', '5']);
  expect(terminal.rows()).toEqual(['6', 'seven', '$']);
});

test('a view is cut to the terminal, and painted again when that grows', async () => {
  const terminal = new Emulator(4, 2);
  await withTerminal({ host: terminal.host, render: () => picture('abcdef', 'g', 'h') }, async () => {
    await terminal.shows(/^abcd\ng$/);
    terminal.resize(8, 3);
    await terminal.shows(/^abcdef\ng\nh$/);
  });
  expect(terminal.scrollback()).toEqual([]);
});

test('NO_COLOR is honoured', async () => {
  for (const [env, colour] of [
    [{}, 1],
    [{ NO_COLOR: '1' }, -1],
  ] as const) {
    const terminal = new Emulator(20, 3, env);
    await withTerminal(fullScreen(terminal), async () => {
      await terminal.shows('view');
      expect(terminal.cell(0, 0).getFgColor()).toBe(colour);
    });
  }
});

test('at most 60 frames are drawn in a second', async () => {
  vi.useFakeTimers();
  const render = vi.fn(() => picture('view'));
  await withTerminal({ host: new Emulator().host, render }, async (session) => {
    for (let ms = 0; ms < 1000; ms++) {
      session.refresh();
      vi.advanceTimersByTime(1);
    }
    expect(render.mock.calls.length).toBeGreaterThan(50);
    expect(render.mock.calls.length).toBeLessThanOrEqual(60);
  });
});

test('an error in drawing reaches the caller, with the terminal restored', async () => {
  const terminal = new Emulator();
  const render = () => {
    throw new Error('broken');
  };
  await expect(withTerminal({ ...fullScreen(terminal), render }, (s) => s.nextEvent())).rejects.toThrow('broken');
  await terminal.settled();
  expect(terminal.restored).toBe(true);
});

test.each(['exit', 'SIGTERM', 'SIGHUP', 'SIGQUIT'])('%s restores the terminal', async (event) => {
  const terminal = new Emulator();
  await withTerminal(fullScreen(terminal), async () => {
    terminal.host.emit(event);
    await terminal.settled();
    expect(terminal.restored).toBe(true);
    expect(terminal.kill.mock.calls).toEqual(event === 'exit' ? [] : [[terminal.host.pid, event]]);
  });
});

test('Ctrl-Z stops the job outside raw mode, and the view comes back', async () => {
  const terminal = new Emulator();
  const whileStopped: unknown[] = [];
  terminal.kill.mockImplementationOnce((...signal) => whileStopped.push(...signal, terminal.host.stdin.isRaw));
  await withTerminal(fullScreen(terminal), async () => {
    await terminal.shows('view');
    terminal.type(KEYS.ctrlZ);
    await terminal.settled();
    await terminal.shows('view');
    expect(whileStopped).toEqual([0, 'SIGTSTP', false]);
    expect(terminal.host.stdin.isRaw).toBe(true);
  });
});

test('on Windows Ctrl-Z does nothing, and a hang-up sends a signal that it has', async () => {
  const terminal = new Emulator();
  Object.assign(terminal.host, { platform: 'win32' });
  await withTerminal(fullScreen(terminal), async () => {
    terminal.type(KEYS.ctrlZ);
    await terminal.shows('view');
    terminal.host.emit('SIGHUP');
    expect(terminal.kill.mock.calls).toEqual([[terminal.host.pid, 'SIGTERM']]);
  });
});
