import { Trash, Upload } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { asEdited, freePath, isRulesPath } from "../project/project.ts";
import { getState, setState, useStore } from "../store.ts";

const mostBytes = 16 * 1024 * 1024;

function pathOf(typed: string): string {
  const path = `${typed.trim().replace(/\.rules$/i, "")}.rules`;
  if (!isRulesPath(path) || path.includes("/")) throw new Error("Give the file a plain name, such as gear.");
  return path;
}

function unusedPath(typed: string): string {
  const path = pathOf(typed);
  if (path in getState().files) throw new Error(`There is already a ${path}.`);
  return path;
}

function add(path: string, text: string): void {
  const { files } = getState();
  setState({ files: { ...files, [path]: text }, active: path });
}

async function upload(file: File): Promise<void> {
  if (file.size > mostBytes) throw new Error(`${file.name} is larger than the limit of 16 MB.`);
  const bytes = await file.arrayBuffer();
  const text = new TextDecoder().decode(bytes);
  if (text.includes("\ufffd") || text.includes("\0")) {
    throw new Error(`${file.name} isn't UTF-8 text. Save it again with the encoding UTF-8.`);
  }
  add(freePath(getState().files, pathOf(file.name)), asEdited(text));
}

/** Renames a file in its place among the others or, without `to`, removes it. */
function replace(from: string, to?: string): void {
  const { files, active } = getState();
  const entries = Object.entries(files).flatMap(([path, text]) =>
    path !== from ? [[path, text]] : to ? [[to, text]] : [],
  );
  setState({ files: Object.fromEntries(entries), active: active === from ? (to ?? entries[0]?.[0]) : active });
}

export function FileManager(): ReactNode {
  const files = useStore((state) => state.files);
  const onDisk = useStore((state) => state.home.kind === "folder");
  const [problem, setProblem] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const closer = useRef<HTMLButtonElement>(null);

  async function attempt(change: () => unknown, { thenClose = false } = {}): Promise<void> {
    try {
      await change();
      setProblem(undefined);
      if (thenClose) closer.current?.click();
    } catch (error) {
      setProblem((error as Error).message);
    }
  }
  return (
    <>
      <form
        className="inline-form"
        onSubmit={(event) => {
          event.preventDefault();
          const typed = String(new FormData(event.currentTarget).get("name"));
          void attempt(() => add(unusedPath(typed), ""), { thenClose: true });
        }}
      >
        <input
          type="text"
          name="name"
          aria-label="Name of the new file"
          placeholder="Name a new file"
          autoComplete="off"
        />
        <button type="submit" className="primary">
          Add
        </button>
        <button type="button" onClick={() => picker.current?.click()}>
          <Upload /> Open
        </button>
      </form>
      <input
        type="file"
        accept=".rules"
        multiple
        hidden
        ref={picker}
        onChange={({ target }) =>
          attempt(() => Promise.all([...(target.files ?? [])].map(upload)), { thenClose: true })
        }
      />
      <Dialog.Close hidden style={{ display: "none" }} ref={closer} />
      {problem && (
        <p className="refusal" role="alert">
          {problem}
        </p>
      )}
      <h3>Rename or delete</h3>
      {onDisk ? (
        <p className="hint">Do that in the folder itself, and the playground will follow.</p>
      ) : (
        <ul className="files">
          {Object.keys(files).map((path, _, paths) => (
            <li key={path}>
              <input
                type="text"
                aria-label={`Rename ${path}`}
                defaultValue={path}
                onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
                onBlur={({ target }) => target.value !== path && attempt(() => replace(path, unusedPath(target.value)))}
              />
              <button
                type="button"
                className="icon"
                aria-label={`Delete ${path}`}
                disabled={paths.length === 1}
                onClick={() => confirm(`Delete ${path}? This can't be undone.`) && replace(path)}
              >
                <Trash />
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
