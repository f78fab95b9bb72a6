// Answers the Language Server Protocol from the language service.
import * as Lsp from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Host, LanguageService, type OutlineItem, type Refusal } from "../service/index.ts";
import { publisher, quickFixes } from "./diagnostics.ts";
import { Documents, type Naming } from "./documents.ts";
import { kinds, tokenTypes } from "./kinds.ts";

/** What the server needs of the machine that it runs on. */
export interface Platform extends Host, Naming {
  /** Says which folders the editor has open. */
  enter(folders: readonly string[]): void;
  /** Forgets what it has read. */
  forget(): void;
  /** Runs the work once typing pauses. Work still waiting is dropped. */
  soon(work: () => void): void;
}

const capabilities: Lsp.ServerCapabilities = {
  textDocumentSync: { openClose: true, change: Lsp.TextDocumentSyncKind.Incremental, save: true },
  completionProvider: { triggerCharacters: [".", '"'] },
  signatureHelpProvider: { triggerCharacters: ["(", ","] },
  codeActionProvider: { codeActionKinds: [Lsp.CodeActionKind.QuickFix] },
  renameProvider: { prepareProvider: true },
  semanticTokensProvider: { legend: { tokenTypes, tokenModifiers: ["declaration"] }, full: true },
  hoverProvider: true,
  definitionProvider: true,
  referencesProvider: true,
  documentSymbolProvider: true,
  documentFormattingProvider: true,
};

function markdown(value: string | undefined): Lsp.MarkupContent | undefined {
  return value === undefined ? undefined : { kind: Lsp.MarkupKind.Markdown, value };
}

function accepted<Answer extends object>(answer: Answer | Refusal): Answer {
  if ("refusal" in answer) throw new Lsp.ResponseError(Lsp.LSPErrorCodes.RequestFailed, answer.refusal);
  return answer;
}

export function serve(connection: Lsp.Connection, platform: Platform): void {
  const service = new LanguageService(platform);
  const documents = new Documents(service, platform);
  const publish = publisher(connection, service, documents);
  let client: Lsp.ClientCapabilities = {};

  const changed = (): void =>
    platform.soon(() => {
      try {
        publish();
      } catch (error) {
        connection.console.error(`This is a bug in Dicewright: ${(error as Error).stack}`);
      }
    });
  const reread = (): void => {
    platform.forget();
    service.refresh();
    changed();
  };

  connection.onInitialize((params) => {
    client = params.capabilities;
    platform.enter(params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []));
    return { capabilities, serverInfo: { name: "dicewright" } };
  });
  connection.onInitialized(() => {
    if (!client.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    const watching = connection.client.register(Lsp.DidChangeWatchedFilesNotification.type, {
      watchers: [{ globPattern: "**/*.rules" }],
    });
    watching.catch(() => connection.console.warn("Changes made outside the editor will be noticed at the next save."));
  });
  connection.onDidChangeWatchedFiles(reread);

  const synced = new Lsp.TextDocuments(TextDocument);
  synced.onDidOpen(reread);
  synced.onDidSave(reread);
  synced.onDidChangeContent(({ document }) => {
    documents.update(document);
    changed();
  });
  synced.onDidClose(({ document }) => {
    documents.close(document);
    reread();
  });
  synced.listen(connection);

  connection.onCodeAction((params) => quickFixes(service, documents, params));

  connection.onCompletion((params) => {
    const [file, offset] = documents.cursor(params);
    const completions = service.complete(file, offset);
    const range = documents.range(file, completions);
    const snippets = client.textDocument?.completion?.completionItem?.snippetSupport;
    return completions.items.map(({ label, kind, detail, doc, snippet }, index) => ({
      label,
      kind: kinds[kind].item,
      detail,
      documentation: markdown(doc),
      sortText: String(index).padStart(6, "0"),
      insertTextFormat: snippets && snippet ? Lsp.InsertTextFormat.Snippet : Lsp.InsertTextFormat.PlainText,
      textEdit: { range, newText: snippets && snippet ? snippet : label },
    }));
  });

  connection.onHover((params) => {
    const [file, offset] = documents.cursor(params);
    const hover = service.hover(file, offset);
    return (
      hover && {
        contents: { kind: Lsp.MarkupKind.Markdown, value: hover.markdown },
        range: documents.range(file, hover),
      }
    );
  });

  connection.onSignatureHelp((params) => {
    const found = service.signature(...documents.cursor(params));
    if (!found) return null;
    const offsets = client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
    const parameters = found.params.map(
      ({ start, end }): Lsp.ParameterInformation => ({ label: offsets ? [start, end] : found.label.slice(start, end) }),
    );
    return {
      signatures: [{ label: found.label, documentation: markdown(found.doc), parameters }],
      activeSignature: 0,
      activeParameter: found.active,
    };
  });

  connection.onDefinition((params) => {
    const place = service.definition(...documents.cursor(params));
    return place && documents.location(place);
  });

  connection.onReferences((params) => {
    const cursor = documents.cursor(params);
    const left = params.context.includeDeclaration ? undefined : service.definition(...cursor);
    const places = service
      .references(...cursor)
      .filter(({ file, start }) => file !== left?.file || start !== left.start);
    return places.map((place) => documents.location(place));
  });

  // An editor that watches no files may not have told of a change, and a rename must not write over it.
  connection.onRenameRequest((params) => {
    reread();
    return documents.workspaceEdit(accepted(service.rename(...documents.cursor(params), params.newName)).edits);
  });

  connection.onPrepareRename((params) => {
    const [file, offset] = documents.cursor(params);
    const target = accepted(service.renameTarget(file, offset));
    return { range: documents.range(file, target), placeholder: target.text };
  });

  connection.onDocumentSymbol(({ textDocument }) => {
    const file = documents.fileOf(textDocument);
    const symbol = (item: OutlineItem): Lsp.DocumentSymbol => ({
      name: item.name,
      detail: item.detail,
      kind: kinds[item.kind].outline,
      range: documents.range(file, item),
      selectionRange: documents.range(file, item.selection),
      children: item.children.map(symbol),
    });
    return service.outline(file).map(symbol);
  });

  connection.onDocumentFormatting(({ textDocument }) =>
    service.format(documents.fileOf(textDocument)).map((edit) => documents.edit(edit)),
  );

  connection.languages.semanticTokens.on(({ textDocument }) => {
    const file = documents.fileOf(textDocument);
    const builder = new Lsp.SemanticTokensBuilder();
    for (const highlight of service.highlights(file)) {
      const { line, character } = documents.range(file, highlight).start;
      builder.push(
        line,
        character,
        highlight.end - highlight.start,
        tokenTypes.indexOf(kinds[highlight.kind].token),
        highlight.declares ? 1 : 0,
      );
    }
    return builder.build();
  });

  connection.listen();
}
