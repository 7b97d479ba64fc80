import type * as Tree from '../../syntax/tree.ts';
import type { Runtime } from '../runtime.ts';
import type { Action } from '../steps.ts';

export function list({ first = 0, last }: Tree.StatementOf<'list'>, runtime: Runtime): Action {
  const { beforeListedLine = '' } = runtime.dialect.messages;
  return () => {
    const { redirected } = runtime.channels.state;
    const printer = redirected === undefined ? runtime.console : runtime.channels.printer(redirected);
    for (const line of runtime.program.lines) {
      if (line.number < first) continue;
      printer.newline();
      if (line.number > (last || Infinity)) break;
      const listed = runtime.program.parser.tokeniser?.listed(line.stored ?? '');
      printer.print(listed === undefined ? line.prefix + line.text : `${beforeListedLine}${line.number} ${listed}`);
    }
    return runtime.code.end;
  };
}
