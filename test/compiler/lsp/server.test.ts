import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-jsonrpc/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { cliArguments, scratch } from "../cli/run.ts";
import { game } from "../service/editor.ts";

/** An editor on a folder of these files, talking to `dicewright lsp` over stdio. */
async function connect(files: Record<string, string | Uint8Array>) {
  const folder = scratch(files);
  const server = spawn(process.execPath, [...(await cliArguments()), "lsp", "--stdio"]);
  onTestFinished(() => void server.kill());
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const published = new Map();
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
    published.set(uri, diagnostics),
  );
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(folder).href,
    capabilities: { textDocument: { completion: { completionItem: { snippetSupport: true } } } },
  });
  await connection.sendNotification("initialized", {});

  const uri = (name: string) => (name.includes(":") ? name : pathToFileURL(join(folder, name)).href);
  const document = (text: string) => TextDocument.create("", "dicewright", 1, text);
  return {
    server,
    connection,
    capabilities,
    folder,
    uri,
    open: (name: string, text = files[name]) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri: uri(name), languageId: "dicewright", version: 1, text },
      }),
    /** Asks about the place just inside a word of a file. */
    ask: (method: string, name: string, word = "", more = {}) =>
      connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uri(name) },
        position: document(files[name]).positionAt(files[name].indexOf(word) + word.length - 1),
        ...more,
      }),
    diagnostics: (name: string, count: number) =>
      vi.waitFor(() => {
        expect(published.get(uri(name))).toHaveLength(count);
        return published.get(uri(name));
      }, 60_000),
    edited: (name: string, edits) => TextDocument.applyEdits(document(files[name]), edits),
  };
}

test("a typo is marked, mended by its quick fix, and cleared", async () => {
  const text = `// 🎲\n${game.replace("is FastTalk", "is FastTlak")}`.replaceAll("\n", "\r\n");
  const editor = await connect({ "my game.rules": text });
  const textDocument = { uri: editor.uri("my game.rules") };
  await editor.open("my game.rules");
  const [typo] = await editor.diagnostics("my game.rules", 1);
  expect(typo).toMatchObject({ code: "unknown-name", severity: 1, message: expect.stringContaining('"FastTalk"') });

  const [fix] = await editor.ask("codeAction", "my game.rules", "", {
    range: typo.range,
    context: { diagnostics: [typo] },
  });
  const edits = fix.edit.changes[textDocument.uri];
  expect(editor.edited("my game.rules", edits)).toBe(text.replace("FastTlak", "FastTalk"));
  await editor.connection.sendNotification("textDocument/didChange", {
    textDocument: { ...textDocument, version: 2 },
    contentChanges: edits.map(({ range, newText }) => ({ range, text: newText })),
  });
  await editor.diagnostics("my game.rules", 0);

  await editor.connection.sendRequest("shutdown");
  const exited = once(editor.server, "exit");
  await editor.connection.sendNotification("exit");
  expect((await exited)[0]).toBe(0);
});

test("every feature answers", async () => {
  const editor = await connect({ "game.rules": game.replace("step = 5", "step=5") });
  const ask = (method, word?, more?) => editor.ask(method, "game.rules", word, more);
  await editor.open("game.rules");

  expect((await ask("completion", "actor.ed")).map(({ label }) => label).sort()).toEqual(["edge", "level", "ranks"]);
  expect((await ask("completion", "opt")).find(({ label }) => label === "sheet").insertTextFormat).toBe(2);
  expect((await ask("hover", "  attempt")).contents.value).toContain("One use of a skill.");
  expect(await ask("signatureHelp", "ada, Fast")).toMatchObject({
    activeParameter: 1,
    signatures: [{ parameters: { 1: { label: "skill: Skill" } } }],
  });
  expect((await ask("definition", "/ step")).range.start).toEqual({ line: 32, character: 7 });
  expect(await ask("references", "/ step", { context: { includeDeclaration: false } })).toHaveLength(2);
  expect((await ask("documentSymbol")).map(({ name }) => name)).toContain("attempt");
  expect(
    editor.edited("game.rules", await ask("formatting", "", { options: { tabSize: 2, insertSpaces: true } })),
  ).toBe(game);
  const { data } = await ask("semanticTokens/full");
  const member = editor.capabilities.semanticTokensProvider.legend.tokenTypes.indexOf("enumMember");
  expect(data.slice(0, 5)).toEqual([1, 8, "Player".length, member, 1]);
});

test("a rename reaches files that aren't open, and a bad one says why", async () => {
  const variant = 'extends "../game.rules"\nlet talk = FastTalk\n';
  const editor = await connect({ "game.rules": game, "house/hard.rules": variant });
  await editor.open("game.rules");
  expect((await editor.ask("prepareRename", "game.rules", "is FastTalk")).placeholder).toBe("Fast Talk");
  const { changes } = await editor.ask("rename", "game.rules", "is FastTalk", { newName: "Sweet Words" });
  expect(editor.edited("game.rules", changes[editor.uri("game.rules")])).toContain("| Sweet Words | Wits");
  expect(editor.edited("house/hard.rules", changes[editor.uri("house/hard.rules")])).toContain("= SweetWords");
  await expect(editor.ask("rename", "game.rules", "is FastTalk", { newName: "d6" })).rejects.toThrow("can't be a name");
});

test("a part is checked within the file that uses it, and changes on disk are noticed", async () => {
  const editor = await connect({ "game.rules": 'use "./parts/a.rules"\nlet dc = 1', "parts/a.rules": "let hard = dc" });
  await editor.open("parts/a.rules");
  await editor.diagnostics("parts/a.rules", 0);
  writeFileSync(join(editor.folder, "game.rules"), 'use "./parts/a.rules"\nlet easy = (');
  await editor.connection.sendNotification("workspace/didChangeWatchedFiles", {
    changes: [{ uri: editor.uri("game.rules"), type: 2 }],
  });
  await editor.diagnostics("parts/a.rules", 1);
  await editor.diagnostics("game.rules", 1);
  await editor.connection.sendNotification("textDocument/didClose", {
    textDocument: { uri: editor.uri("parts/a.rules") },
  });
  await editor.diagnostics("game.rules", 0);
});

test("a bundled base is a file that the editor can open, and an unsaved file is checked", async () => {
  const editor = await connect({ "a.rules": 'extends "nexus"\nlet a = Athletics' });
  await editor.open("a.rules");
  expect(existsSync(fileURLToPath((await editor.ask("definition", "a.rules", "Athletics")).uri))).toBe(true);
  await editor.open("untitled:1", "let a = b");
  await editor.diagnostics("untitled:1", 1);
});

test("a base that isn't UTF-8 is reported where it is named", async () => {
  const editor = await connect({ "a.rules": 'extends "./b.rules"', "b.rules": Buffer.from("let é = 1", "latin1") });
  await editor.open("a.rules");
  expect((await editor.diagnostics("a.rules", 1))[0].message).toContain("UTF-8");
});
