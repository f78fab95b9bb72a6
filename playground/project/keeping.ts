// Keeps every edit as a draft. The shared store lists the drafts, and each tab's own store holds what that tab shows,
// so a reload loses nothing even when the shared one is full or another tab has written to it.
import { downloadProject } from "../output/download.ts";
import { dismiss, getState, notify, openProject, setState, subscribe, titleOf } from "../store.ts";
import { type Draft, draftKey, listDrafts, newDraftId, parseDraft } from "./drafts.ts";
import type { Project } from "./project.ts";

const tabKey = "dicewright.tab";

/** The files of the open draft as this tab last found them in the shared store, or put them there. */
let agreed: string | undefined;

/** A browser may refuse its stores outright, as well as when they are full. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function savedDrafts(): Draft[] {
  return attempt(() => listDrafts(localStorage)) ?? [];
}

function storedFiles(id: string): string | undefined {
  return attempt(() => JSON.stringify(parseDraft(localStorage.getItem(draftKey(id)))?.files));
}

/** Opens files that are kept elsewhere, such as a bundled ruleset. They become a draft once they are edited. */
export function openCopy(project: Project): void {
  forgetLink();
  openProject(project, { kind: "opened" });
  keepInTab(JSON.stringify({ format: 1, id: "", ...project }));
}

export function openDraft(draft: Draft): void {
  if (draft.id === "") {
    openCopy({ files: draft.files, active: draft.active });
    return;
  }
  forgetLink();
  const stored = storedFiles(draft.id);
  agreed = JSON.stringify(draft.files);
  openProject(draft, { kind: "draft", id: draft.id }, draft.question);
  if (stored === agreed) keepInTab(JSON.stringify(draft));
  else keep();
}

/** What this tab showed before a reload, or else the draft last edited in any tab. */
export function lastDraft(): Draft | undefined {
  return attempt(() => parseDraft(sessionStorage.getItem(tabKey))) ?? savedDrafts()[0];
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(draftKey(id));
  // This may have made room.
  if (!getState().kept) keep();
}

/** Once the page shows something other than the link in its address, a reload mustn't go back to the link. */
export function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

function keepInTab(json: string): void {
  // A copy that can't be replaced is removed, so that it never stands in for newer work.
  attempt(() => sessionStorage.removeItem(tabKey));
  attempt(() => sessionStorage.setItem(tabKey, json));
}

function keep(): void {
  const state = getState();
  const { home, files, active, question } = state;
  if (home.kind === "folder") return;
  const stored = home.kind === "draft" ? storedFiles(home.id) : undefined;
  // Text that this tab didn't write is never written over: this tab goes on in a draft of its own.
  const id = home.kind === "draft" && (stored === undefined || stored === agreed) ? home.id : newDraftId();
  const draft: Draft = { format: 1, id, title: titleOf(state), saved: Date.now(), files, active, question };
  const json = JSON.stringify(draft);
  keepInTab(json);
  const kept =
    attempt(() => {
      localStorage.setItem(draftKey(id), json);
      return true;
    }) ?? false;
  if (kept) agreed = JSON.stringify(files);
  if (kept !== state.kept || home.kind !== "draft" || home.id !== id) setState({ kept, home: { kind: "draft", id } });
  forgetLink();

  if (kept) dismiss("storage");
  else if (state.kept) {
    notify({
      topic: "storage",
      serious: true,
      message: "Your browser's storage is full or switched off, so this draft will be gone when you close the tab.",
      actions: [{ label: "Download it", act: () => downloadProject(getState().files) }],
    });
  }
}

export function keepDrafts(): void {
  subscribe((now, before) => {
    if (now.opening !== before.opening) return;
    const details =
      now.active !== before.active || now.question !== before.question || titleOf(now) !== titleOf(before);
    if (now.files !== before.files || (details && now.home.kind === "draft")) keep();
  });
  addEventListener("storage", ({ key }) => {
    const { home } = getState();
    if (home.kind !== "draft" || key !== draftKey(home.id)) return;
    const stored = storedFiles(home.id);
    if (stored === undefined || stored === agreed) return;
    keep();
    notify({ topic: "tabs", message: "Another tab changed this draft. Both versions are kept, as separate drafts." });
  });
  addEventListener("beforeunload", (event) => {
    if (!getState().kept) event.preventDefault();
  });
}

/** Asks before leaving work that is kept nowhere. */
export function mayLeave(): boolean {
  return getState().kept || confirm("Your latest changes aren't saved. Leave them behind?");
}
