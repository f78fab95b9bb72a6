// With `dicewright play FILE`: saves edits to the folder, and follows changes made to it from outside.
import { downloadProject } from "../output/download.ts";
import { dismiss, getState, notify, openProject, setState, subscribe } from "../store.ts";
import { asEdited } from "./project.ts";

type Disk = Record<string, { text: string; version: string }>;
interface Listing {
  id: string;
  entry: string;
  files: Disk;
  unreadable: string[];
}

const lookEvery = 1000;
const savePause = 250;

/** Each file as it last stood both here and on disk. A file that differs from this has been changed on that side. */
let agreed: Disk = {};
let folderId: string | undefined;
let unreadable = "";
let queue: Promise<void> = Promise.resolve();

export const hasFolder: boolean = document.querySelector('meta[name="dicewright-folder"]') !== null;

async function list(): Promise<Listing> {
  const response = await fetch("folder");
  if (!response.ok && response.status !== 404) throw new Error(await response.text());
  const listing: Listing | undefined = response.ok ? await response.json() : undefined;
  folderId ??= listing?.id;
  if (!listing || listing.id !== folderId) throw new Error("dicewright play is no longer serving this folder.");
  for (const file of Object.values(listing.files)) file.text = asEdited(file.text);
  const message = listing.unreadable.join(" ");
  if (message && message !== unreadable) notify({ topic: "unreadable", serious: true, message });
  unreadable = message;
  return listing;
}

export async function openFolder(): Promise<void> {
  const { entry, files } = await list();
  // An entry that isn't on disk is made by its first edit, and not by being opened.
  agreed = { [entry]: { text: "", version: "" }, ...files };
  const texts = Object.fromEntries(Object.entries(agreed).map(([path, file]) => [path, file.text]));
  openProject({ files: texts, active: entry }, { kind: "folder" });
}

export function followFolder(): void {
  let pause: ReturnType<typeof setTimeout>;
  subscribe((now, before) => {
    if (now.home.kind !== "folder" || now.files === before.files || now.opening !== before.opening) return;
    setState({ kept: unsaved().length === 0 });
    clearTimeout(pause);
    pause = setTimeout(synchronise, savePause);
  });
  const look = (): void => void synchronise().then(() => setTimeout(look, lookEvery));
  look();
}

function unsaved(): [path: string, text: string][] {
  return Object.entries(getState().files).filter(([path, text]) => text !== agreed[path]?.text);
}

function synchronise(): Promise<void> {
  queue = queue.then(exchange).catch((error: Error) => {
    const reason = error instanceof TypeError ? "dicewright play has stopped." : error.message;
    notify({
      topic: "folder",
      serious: true,
      message: `Edits aren't being saved: ${reason}`,
      actions: [{ label: "Download them", act: () => downloadProject(getState().files) }],
    });
  });
  return queue;
}

async function exchange(): Promise<void> {
  const { home, opening } = getState();
  if (home.kind !== "folder") return;
  const left = (): boolean => getState().opening !== opening;
  const { files: disk } = await list();
  if (left()) return;

  const conflicts = new Set<string>();
  for (const path of new Set([...Object.keys(disk), ...Object.keys(agreed)])) {
    const mine = getState().files[path];
    if (disk[path]?.version === agreed[path]?.version) continue;
    if (mine === agreed[path]?.text || mine === disk[path]?.text) take(path, disk[path]);
    else if (disk[path]) conflicts.add(path);
  }
  for (const path of conflicts) askWhichToKeep(path, disk[path] as Disk[string]);

  for (const [path, text] of unsaved().filter(([path]) => !conflicts.has(path))) {
    const headers: HeadersInit = agreed[path] ? { "If-Match": `"${agreed[path].version}"` } : {};
    const response = await fetch(`folder?file=${encodeURIComponent(path)}`, { method: "PUT", body: text, headers });
    const body = await response.text();
    if (left()) return;
    if (response.ok) agreed[path] = { text, version: body };
    // A file that changed just now is a conflict at the next look.
    else if (response.status !== 412) throw new Error(body);
  }
  dismiss("folder");
  setState({ kept: unsaved().length === 0 });
}

/** Shows the file as it is on disk, or closes it if it has gone. The file in the editor stays, until it is edited. */
function take(path: string, file: Disk[string] | undefined): void {
  const { files, active } = getState();
  dismiss(`conflict ${path}`);
  if (file) {
    agreed[path] = file;
    setState({ files: { ...files, [path]: file.text } });
  } else if (path !== active) {
    delete agreed[path];
    setState({ files: Object.fromEntries(Object.entries(files).filter(([each]) => each !== path)) });
  }
}

function askWhichToKeep(path: string, theirs: Disk[string]): void {
  const keepMine = (): void => {
    agreed[path] = theirs;
    void synchronise();
  };
  notify({
    topic: `conflict ${path}`,
    serious: true,
    message: `${path} was changed both here and outside the playground. Nothing has been overwritten.`,
    actions: [
      { label: "Keep mine", act: () => getState().home.kind === "folder" && keepMine() },
      { label: "Load the file", act: () => getState().home.kind === "folder" && take(path, theirs) },
    ],
  });
}
