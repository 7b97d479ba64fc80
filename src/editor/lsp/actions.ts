import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { type Finding, type Fix, fixedLines, sureFixes } from '../../check/index.ts';
import { plural } from '../../front/wording.ts';
import { visible } from '../../listing/listing.ts';
import { rewrite } from '../../machines/write.ts';
import { isPortSource, portTargets } from '../../port/targets.ts';
import { diagnosticOf } from './diagnostics.ts';
import type { ListingDocument } from './document.ts';

const RENUMBER = `${CodeActionKind.Source}.renumber`;
const PORT = `${CodeActionKind.Source}.port`;

export const ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll, RENUMBER, PORT];

function editFor(document: ListingDocument, fixes: readonly Fix[]): WorkspaceEdit {
  const { listing } = document;
  return document.edit(rewrite(listing, fixedLines(listing, fixes)));
}

/** The findings of a line share its corrections, so each is offered once. */
function quickFixes(document: ListingDocument, findings: readonly Finding[]): CodeAction[] {
  const actions = new Map<string, CodeAction>();
  for (const finding of findings) {
    const { row, fix, alternatives = [] } = finding;
    for (const text of [...(fix ? [fix] : []), ...alternatives.map((other) => other.fix)]) {
      const action = actions.get(text) ?? {
        title: `Change to: ${visible(text)}`,
        kind: CodeActionKind.QuickFix,
        isPreferred: text === fix,
        edit: editFor(document, [{ row, fix: text }]),
      };
      actions.set(text, { ...action, diagnostics: [...(action.diagnostics ?? []), diagnosticOf(finding)] });
    }
  }
  return [...actions.values()];
}

async function fixAll(document: ListingDocument): Promise<CodeAction[]> {
  const fixes = sureFixes(await document.findings('thorough'));
  const lines = new Set(fixes.map(({ fix }) => fix)).size;
  const title = `Apply all sure fixes (${plural(lines, 'line')})`;
  return lines > 0 ? [{ title, kind: CodeActionKind.SourceFixAll, edit: editFor(document, fixes) }] : [];
}

function commandAction(title: string, kind: string, command: string, ...args: unknown[]): CodeAction {
  return { title, kind, command: { title, command, arguments: args } };
}

function renumberings({ listing, text }: ListingDocument, first: number, last: number): CodeAction[] {
  const numbers = listing.lines.filter(({ row }) => first <= row && row <= last).map(({ number }) => number);
  const all = commandAction('Renumber: 10, 20, 30', RENUMBER, 'basic.renumber', text.uri);
  if (numbers.length < 2) return [all];
  const range = [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
  return [commandAction(`Renumber lines ${range.join('-')}`, RENUMBER, 'basic.renumber', text.uri, { range }), all];
}

function ports({ dialect, text }: ListingDocument): CodeAction[] {
  const targets = isPortSource(dialect) ? portTargets().filter(({ name }) => name !== dialect.name) : [];
  return targets.map(({ name, title }) => commandAction(`Port to ${title}`, PORT, 'basic.port', text.uri, name));
}

/** Each fix rewrites the file, so a large selection gets only its first. */
const MOST_FINDINGS = 10;

/** The short search will do if it has a fix for these rows. */
async function findingsIn(document: ListingDocument, first: number, last: number): Promise<Finding[]> {
  const inRows = (findings: Finding[]): Finding[] =>
    findings.filter(({ row, endRow }) => row <= last && first <= endRow);
  const quick = inRows(await document.findings('quick'));
  const found =
    quick.some(({ fix }) => fix) && !document.isSearched ? quick : inRows(await document.findings('thorough'));
  return found.slice(0, MOST_FINDINGS);
}

export async function codeActions(
  document: ListingDocument,
  { range, context }: CodeActionParams,
): Promise<CodeAction[]> {
  const { start, end } = range;
  // A selection of whole rows ends at the start of the next.
  const [first, last] = [start.line + 1, end.line + Number(end.character > 0 || end.line === start.line)];
  const isWanted = (kind: string): boolean => context?.only?.some((only) => `${kind}.`.startsWith(`${only}.`)) ?? true;
  // An editor asks by itself after every key. That waits for the search only where it shows a diagnostic.
  const isRoutine = context?.triggerKind === CodeActionTriggerKind.Automatic && !context.only;
  const mayWait = !isRoutine || document.isSearched;
  const wantsFixes = isWanted(CodeActionKind.QuickFix) && (mayWait || context.diagnostics.length > 0);
  const wantsAll = isWanted(CodeActionKind.SourceFixAll) && mayWait;
  return [
    ...(wantsFixes ? quickFixes(document, await findingsIn(document, first, last)) : []),
    ...(wantsAll ? await fixAll(document) : []),
    ...(isWanted(RENUMBER) ? renumberings(document, first, last) : []),
    ...(isWanted(PORT) ? ports(document) : []),
  ];
}
