import { Compass, FilePlus, FolderOpen, Trash } from "lucide-react";
import { Dialog } from "radix-ui";
import { type MouseEvent, type ReactNode, useState } from "react";
import { startGuide } from "../guide/steps.ts";
import { hasFolder } from "../project/folder.ts";
import { deleteDraft, forgetLink, mayLeave, openCopy, openDraft, savedDrafts } from "../project/keeping.ts";
import { useStore } from "../store.ts";
import type { GalleryEntry } from "../workers/gallery.ts";
import { lanes } from "../workers/lanes.ts";
import { useAnswer } from "../workers/useAnswer.ts";
import { Waiting } from "./Waiting.tsx";

const blank = `ruleset myGame "My game"

check action(bonus = 0, dc = 12) {
  roll 3d6
  add bonus as "Bonus"
  against dc

  outcome Success when total >= dc
  outcome Failure otherwise
}
`;

const askGallery = (signal: AbortSignal): Promise<GalleryEntry[]> => lanes.language.run((api) => api.gallery(), signal);

function Opener({
  open,
  className,
  children,
}: {
  open: () => void;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const click = (event: MouseEvent): void => {
    if (mayLeave()) {
      forgetLink();
      open();
    } else event.preventDefault();
  };
  return (
    <Dialog.Close className={className} onClick={click}>
      {children}
    </Dialog.Close>
  );
}

export function Gallery(): ReactNode {
  const gallery = useAnswer(askGallery);
  const entries = gallery.value ?? [];
  return (
    <>
      <div className="buttons">
        <Opener open={startGuide}>
          <Compass /> Guided example
        </Opener>
        <Opener open={() => openCopy({ files: { "my-game.rules": blank }, active: "my-game.rules" })}>
          <FilePlus /> New game
        </Opener>
        {hasFolder && (
          <Opener open={() => location.reload()}>
            <FolderOpen /> Your folder
          </Opener>
        )}
      </div>
      <Drafts />
      <h3>Bundled games</h3>
      <Waiting answered={gallery} doing="Reading the gallery" />
      <ul className="shelf">
        {entries.map(({ name, label, doc, project, variants }) => (
          <li key={name}>
            <Opener className="book" open={() => openCopy(project)}>
              <b>{label}</b> <span>{doc}</span>
            </Opener>
            {variants.map((variant) => (
              <Opener key={variant.name} className="link" open={() => openCopy(variant.project)}>
                Variant: {variant.label}
              </Opener>
            ))}
          </li>
        ))}
      </ul>
    </>
  );
}

function Drafts(): ReactNode {
  const [drafts, setDrafts] = useState(savedDrafts);
  const open = useStore(({ home }) => (home.kind === "draft" ? home.id : undefined));
  if (drafts.length === 0) return null;
  const remove = (id: string, title: string): void => {
    if (!confirm(`Delete the draft “${title}”? This can't be undone.`)) return;
    deleteDraft(id);
    setDrafts(savedDrafts());
  };
  return (
    <>
      <h3>Your drafts</h3>
      <ul className="drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <Opener className="quiet" open={() => draft.id !== open && openDraft(draft)}>
              <b>{draft.title}</b>
              <span>
                {draft.id === open
                  ? "Open now"
                  : new Date(draft.saved).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </Opener>
            <button
              type="button"
              className="icon"
              aria-label={`Delete ${draft.title}`}
              disabled={draft.id === open}
              onClick={() => remove(draft.id, draft.title)}
            >
              <Trash />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
