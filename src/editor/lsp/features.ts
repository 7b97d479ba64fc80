import * as Lsp from 'vscode-languageserver';
import * as assist from '../../check/assist/index.ts';
import { rewrite } from '../../machines/write.ts';
import { fromEditor, type ListingDocument, toEditor } from './document.ts';
import { refusal } from './workspace.ts';

// Each function puts an answer of `check/assist` in the protocol's terms.

type At = Lsp.TextDocumentPositionParams;

// biome-ignore format: a table
const TOKEN_TYPES: Readonly<Record<assist.Colour['class'], string | undefined>> = {
  keyword: 'keyword', function: 'function', name: 'variable', number: 'number', string: 'string', data: 'string',
  remark: 'comment', operator: 'operator', line: 'label', stray: undefined,
};

export const LEGEND: Lsp.SemanticTokensLegend = {
  tokenTypes: [...new Set(Object.values(TOKEN_TYPES))].filter((type) => type !== undefined),
  tokenModifiers: [],
};

const COMPLETION_KINDS = {
  keyword: Lsp.CompletionItemKind.Keyword,
  function: Lsp.CompletionItemKind.Function,
  variable: Lsp.CompletionItemKind.Variable,
  key: Lsp.CompletionItemKind.Constant,
};

export function semanticTokens({ program }: ListingDocument): Lsp.SemanticTokens {
  const builder = new Lsp.SemanticTokensBuilder();
  for (const { row, column, endColumn, class: kind } of assist.colours(program)) {
    const type = TOKEN_TYPES[kind];
    if (type && endColumn > column)
      builder.push(row - 1, column - 1, endColumn - column, LEGEND.tokenTypes.indexOf(type), 0);
  }
  return { data: builder.build().data };
}

/** Plain text, since it may quote the listing. */
export function hover({ program }: ListingDocument, { position }: At): Lsp.Hover | undefined {
  const found = assist.hover(program, fromEditor(position));
  return found && { range: toEditor(found), contents: { kind: 'plaintext', value: found.text } };
}

export function completion({ program }: ListingDocument, { position }: At): Lsp.CompletionItem[] | undefined {
  const found = assist.completions(program, fromEditor(position));
  return found?.items.map(({ label, kind, meaning }) => ({
    label,
    kind: COMPLETION_KINDS[kind],
    documentation: meaning,
    textEdit: { range: toEditor(found), newText: label },
  }));
}

export function definition({ program, text: { uri } }: ListingDocument, { position }: At): Lsp.Location[] {
  return assist.definitions(program, fromEditor(position)).map((range) => ({ uri, range: toEditor(range) }));
}

export function references({ program, text: { uri } }: ListingDocument, params: Lsp.ReferenceParams): Lsp.Location[] {
  return assist
    .occurrences(program, fromEditor(params.position))
    .filter(({ role }) => role !== 'defines' || params.context?.includeDeclaration)
    .map((range) => ({ uri, range: toEditor(range) }));
}

export function highlights({ program }: ListingDocument, { position }: At): Lsp.DocumentHighlight[] {
  const { Read, Write } = Lsp.DocumentHighlightKind;
  return assist
    .occurrences(program, fromEditor(position))
    .map((each) => ({ range: toEditor(each), kind: each.role === 'uses' ? Read : Write }));
}

export function symbols({ program }: ListingDocument): Lsp.DocumentSymbol[] {
  return assist.outline(program).map((routine) => ({
    name: routine.name,
    detail: routine.callers.length > 0 ? `called from ${routine.callers.join(', ')}` : undefined,
    kind: routine.kind === 'function' ? Lsp.SymbolKind.Function : Lsp.SymbolKind.Method,
    range: toEditor(routine),
    selectionRange: toEditor(routine.heading),
  }));
}

export function prepareRename({ program }: ListingDocument, { position }: At): Lsp.Range {
  const name = assist.renamable(program, fromEditor(position));
  if ('refusal' in name) throw refusal(name.refusal);
  return toEditor(name);
}

export function rename(document: ListingDocument, { position, newName }: Lsp.RenameParams): Lsp.WorkspaceEdit {
  const lines = assist.rename(document.program, fromEditor(position), newName);
  if ('refusal' in lines) throw refusal(lines.refusal);
  const rewritten = rewrite(document.listing, lines);
  if (rewritten.notes.length > 0) throw refusal(rewritten.notes[0]);
  return document.edit(rewritten);
}
