import { DIALECTS } from '../machines/index.ts';

const titleOf = (name: string): string => DIALECTS[name]?.title ?? name;

/** The machines and the checker advise in terms of the command line. This names the page's controls instead. */
export function inPageTerms(text: string): string {
  return text
    .replace(
      /basic run FILE --dialect ([\w-]+) --port.*/,
      (_, name) => `port it to ${titleOf(name)}, with Port in the Tools menu`,
    )
    .replace(
      /(?:basic run FILE|add) --dialect ([\w-]+)/,
      (_, name) => `choose ${titleOf(name)} in the list of machines`,
    )
    .replace('in the --files folder', "among the listing's data files, which the workbench shows under Files")
    .replace(/^--expansion /, 'the page cannot add any, but on the command line $&');
}
