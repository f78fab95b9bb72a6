// Sends diagnostics, and offers their quick fixes.
import * as Lsp from "vscode-languageserver";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { LanguageService } from "../service/index.ts";
import type { Documents } from "./documents.ts";

const severities = {
  error: Lsp.DiagnosticSeverity.Error,
  warning: Lsp.DiagnosticSeverity.Warning,
  info: Lsp.DiagnosticSeverity.Information,
};

function convert(documents: Documents, diagnostic: Diagnostic): Lsp.Diagnostic {
  const { file, code, severity, message, help, notes } = diagnostic;
  return {
    range: documents.range(file, diagnostic),
    severity: severities[severity],
    code,
    source: "dicewright",
    message: help ? `${message}\n${help}` : message,
    relatedInformation: notes?.map((note) => ({ location: documents.location(note), message: note.message })),
  };
}

/** Gives a function that brings the editor up to date. A closed file is included if an open one depends on it. */
export function publisher(connection: Lsp.Connection, service: LanguageService, documents: Documents): () => void {
  let shown: string[] = [];
  return () => {
    const open = documents.openFiles();
    const byFile = new Map(open.map((file) => [file, new Map<string, Diagnostic>()]));
    for (const diagnostic of open.flatMap((file) => service.analysis(file).diagnostics)) {
      const found = byFile.get(diagnostic.file) ?? new Map<string, Diagnostic>();
      byFile.set(diagnostic.file, found.set(`${diagnostic.start} ${diagnostic.message}`, diagnostic));
    }
    const uris = [...byFile.keys()].map((file) => documents.uriOf(file));
    for (const uri of shown) if (!uris.includes(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [file, found] of byFile) {
      const diagnostics = [...found.values()].map((each) => convert(documents, each));
      void connection.sendDiagnostics({ uri: documents.uriOf(file), diagnostics });
    }
    shown = uris;
  };
}

export function quickFixes(
  service: LanguageService,
  documents: Documents,
  { textDocument, range }: Lsp.CodeActionParams,
): Lsp.CodeAction[] {
  const [file, start] = documents.cursor({ textDocument, position: range.start });
  const [, end] = documents.cursor({ textDocument, position: range.end });
  return service
    .diagnostics(file)
    .filter((diagnostic) => diagnostic.start <= end && start <= diagnostic.end)
    .flatMap((diagnostic) =>
      (diagnostic.fixes ?? []).map(({ title, edits }, _, all) => ({
        title,
        kind: Lsp.CodeActionKind.QuickFix,
        diagnostics: [convert(documents, diagnostic)],
        isPreferred: all.length === 1,
        edit: documents.workspaceEdit(edits),
      })),
    );
}
