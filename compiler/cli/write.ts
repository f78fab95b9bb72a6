import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { Failure } from "./failure.ts";

type Content = string | Uint8Array;
export type Files = ReadonlyMap<string, Content> | Readonly<Record<string, Content>>;

export interface FolderOptions {
  /** The user has asked for their own files to be overwritten. */
  force?: boolean;
  /** The ledger's name. Each command has its own, so that they can share a folder. */
  ledger?: string;
  /** Tells earlier output by its text. Without it, the folder gets a ledger of what was written there. */
  isOurs?: (name: string, text: string) => boolean;
}

/** The digests that each file may have, if nobody has edited it since it was written. */
type Ledger = Map<string, string[]>;

/** Writes new files, all or none. One that exists is the user's, and is replaced only with `force`. */
export function writeNew(folder: string, files: Files, force = false): void {
  writeFolder(folder, files, { force, isOurs: () => false });
}

/** Replaces a file whole, keeping its permissions and any link to it. */
export function replaceFile(path: string, content: Content): void {
  commit(new Map([[fs.existsSync(path) ? fs.realpathSync(path) : path, content]]));
}

/** Writes a command's output inside `folder`, replacing only earlier output, and removing what is left of that. */
export function writeFolder(folder: string, files: Files, options: FolderOptions = {}): void {
  const { force, isOurs } = options;
  const ledgerPath = join(folder, options.ledger ?? ".dicewright-output");
  const wanted: Map<string, Content> = new Map(files instanceof Map ? files : Object.entries(files));
  const ledger: Ledger = isOurs ? new Map() : readLedger(ledgerPath);
  const ours = (name: string, old: Buffer): boolean =>
    isOurs ? isOurs(name, old.toString()) : ledger.get(name)?.includes(digest(old)) === true;

  const changed = new Map<string, Content>();
  const theirs: string[] = [];
  for (const [name, content] of wanted) {
    const path = inside(folder, name);
    if (!path) throw new Failure(`Nothing was written, since "${name}" leads outside ${folder}.`, { code: "file" });
    const old = contentOf(path);
    if (old?.equals(Buffer.from(content))) continue;
    if (old && !force && !ours(name, old)) theirs.push(path);
    changed.set(path, content);
  }
  if (theirs.length > 0) {
    const message = `Nothing was written, since it would overwrite your own ${theirs.join(", ")}.`;
    throw new Failure(`${message} Choose another place, or add --force.`, { code: "file" });
  }
  if (isOurs) {
    commit(changed);
    return;
  }

  // Until every file is in place, the ledger owns both versions, so that a killed run can be repeated.
  const written = [...wanted].map(([name, content]) => `${digest(content)} ${name}\n`).join("");
  const earlier = [...ledger].flatMap(([name, digests]) => digests.map((each) => `${each} ${name}\n`)).join("");
  commit(new Map([[ledgerPath, earlier + written], ...changed]));
  for (const name of ledger.keys()) {
    // Rules are never removed, since a package may hold somebody's only copy.
    const path = wanted.has(name) || name.endsWith(".rules") ? undefined : inside(folder, name);
    const old = path && contentOf(path);
    if (old && ours(name, old)) fs.rmSync(path);
  }
  commit(new Map([[ledgerPath, written]]));
}

/** Every file is written in full beside its place before any is renamed into it. */
function commit(files: Map<string, Content>): void {
  const draftOf = (path: string): string => join(dirname(path), `.${basename(path)}.${process.pid}.dicewright-draft`);
  const drafted: string[] = [];
  try {
    for (const [path, content] of files) {
      fs.mkdirSync(dirname(path), { recursive: true });
      drafted.push(draftOf(path));
      fs.rmSync(draftOf(path), { force: true });
      fs.writeFileSync(draftOf(path), content, { flag: "wx" });
      if (fs.existsSync(path)) fs.chmodSync(draftOf(path), fs.statSync(path).mode);
    }
    for (const path of files.keys()) fs.renameSync(draftOf(path), path);
  } finally {
    for (const draft of drafted) fs.rmSync(draft, { force: true });
  }
  for (const folder of new Set([...files.keys()].map(dirname))) removeAbandonedDrafts(folder);
}

function removeAbandonedDrafts(folder: string): void {
  for (const name of fs.readdirSync(folder)) {
    const writer = /^\..+\.(\d+)\.dicewright-draft$/.exec(name)?.[1];
    if (writer && !isRunning(Number(writer))) fs.rmSync(join(folder, name), { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** The path of `name` in `folder`, unless `..` or a linked folder would take it elsewhere. */
function inside(folder: string, name: string): string | undefined {
  const real = (path: string): string =>
    fs.existsSync(path) ? fs.realpathSync(path) : join(real(dirname(path)), basename(path));
  const home = join(real(resolve(folder)), sep);
  return join(real(dirname(resolve(folder, name))), sep).startsWith(home) ? join(folder, name) : undefined;
}

function contentOf(path: string): Buffer | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) throw new Failure(`Nothing was written, since ${path} isn't a file.`, { code: "file" });
  return stats && fs.readFileSync(path);
}

function readLedger(path: string): Ledger {
  const ledger: Ledger = new Map();
  for (const [, sum = "", name = ""] of String(contentOf(path) ?? "").matchAll(/^(\w+) (.+)$/gm)) {
    ledger.set(name, [...(ledger.get(name) ?? []), sum]);
  }
  return ledger;
}

function digest(content: Content): string {
  return createHash("sha256").update(content).digest("hex");
}
