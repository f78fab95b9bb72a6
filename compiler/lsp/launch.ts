// Runs the language server on stdio, with the files on disk.
import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createConnection } from "vscode-languageserver/node";
import { packagePath } from "../cli/installation.ts";
import { readText } from "../cli/read.ts";
import { locate } from "../cli/resolve.ts";
import { rulesFilesUnder } from "../cli/search.ts";
import { type Platform, serve } from "./server.ts";

const typingPause = 30;
/** An editor may be opened on a whole home folder. */
const mostFolders = 2000;

function remembered<Value>(memory: Map<string, Value>, key: string, find: () => Value): Value {
  if (!memory.has(key)) memory.set(key, find());
  return memory.get(key) as Value;
}

function fileOf(uri: string): string {
  if (!uri.startsWith("file:")) return uri;
  const path = fileURLToPath(uri);
  return existsSync(path) ? realpathSync(path) : path;
}

function disk(): Platform {
  const texts = new Map<string, string | undefined>();
  const listings = new Map<string, string[]>();
  let folders: string[] = [];
  let waiting: NodeJS.Timeout | undefined;
  const list = (folder: string, most: number): string[] =>
    remembered(listings, `${most} ${folder}`, () => rulesFilesUnder(folder, most));

  return {
    fileOf,
    uriOf(file) {
      if (file.startsWith("bundled:"))
        return pathToFileURL(packagePath(`rulesets/${file.slice("bundled:".length)}`)).href;
      return resolve(file) === file ? pathToFileURL(file).href : file;
    },
    locate(path, from) {
      const file = locate(path, from);
      // Reading it now tells the designer why it can't be, if that is so.
      if (file !== undefined && texts.get(file) === undefined) texts.set(file, readText(file));
      return file;
    },
    read: (file) =>
      remembered(texts, file, () => {
        try {
          return readText(file);
        } catch {
          return undefined;
        }
      }),
    near(file) {
      const around = resolve(file) === file ? [dirname(file), dirname(dirname(file))] : [];
      return [
        ...around.flatMap((folder) => list(folder, 1)),
        ...folders.flatMap((folder) => list(folder, mostFolders)),
      ];
    },
    enter(uris) {
      folders = uris.filter((uri) => uri.startsWith("file:")).map(fileOf);
    },
    forget() {
      texts.clear();
      listings.clear();
    },
    soon(work) {
      clearTimeout(waiting);
      waiting = setTimeout(work, typingPause);
    },
  };
}

export function launch(): void {
  serve(createConnection(process.stdin, process.stdout), disk());
}
