// What the page shows first: a link, the folder being served, the last draft, or the guided example.
import { startGuide } from "../guide/steps.ts";
import { getState, notify, openProject } from "../store.ts";
import { followFolder, hasFolder, openFolder } from "./folder.ts";
import { keepDrafts, lastDraft, mayLeave, openDraft } from "./keeping.ts";
import { fromFragment, isShareFragment } from "./link.ts";
import { asEdited } from "./project.ts";

export async function openAtStart(): Promise<void> {
  keepDrafts();
  addEventListener("hashchange", () => mayLeave() && openLink());
  if (hasFolder) followFolder();
  if (openLink()) return;
  if (hasFolder) {
    await openFolder().catch((error: Error) => notify({ topic: "open", serious: true, message: error.message }));
  }
  if (getState().opening > 0) return;
  const draft = lastDraft();
  if (draft) openDraft(draft);
  else startGuide();
}

function openLink(): boolean {
  if (!isShareFragment(location.hash)) return false;
  try {
    const shared = fromFragment(location.hash);
    const files = Object.fromEntries(Object.entries(shared.files).map(([path, text]) => [path, asEdited(text)]));
    openProject({ ...shared, files }, { kind: "opened" }, shared.question);
    notify({
      topic: "link",
      message: "These rules came from a link. Edit them, and they become a new draft of yours.",
    });
    return true;
  } catch (error) {
    notify({ topic: "link", serious: true, message: `That link can't be opened: ${(error as Error).message}.` });
    return false;
  }
}
