import { BookOpen, Copy, Download, FileText, Package } from "lucide-react";
import { type ReactNode, useCallback, useState } from "react";
import { Segments } from "../forms/basics.tsx";
import type { Project } from "../project/project.ts";
import { Waiting } from "../shell/Waiting.tsx";
import { getState, notify } from "../store.ts";
import type { Compiled } from "../workers/compiling.ts";
import { lanes } from "../workers/lanes.ts";
import { useAnswer } from "../workers/useAnswer.ts";
import { download, downloadProject, downloadZip } from "./download.ts";

const kinds = [
  { name: "json", label: "JSON" },
  { name: "ts", label: "TypeScript" },
];

/** Laying out more than this would hold up typing. */
const mostShown = 60_000;

const source = (): Project => getState().compiledFrom ?? { files: {}, active: "" };

function attempt(what: string, work: () => Promise<void>): () => void {
  return () => {
    work().catch((error: Error) =>
      notify({ topic: "output", serious: true, message: `${what} failed: ${error.message}` }),
    );
  };
}

export function OutputPanel({ compiled }: { compiled: Compiled }): ReactNode {
  const [kind, setKind] = useState("json");
  const { json, description } = compiled;
  const written = useAnswer(
    useCallback(
      async (signal: AbortSignal) => ({
        name: `ruleset.${kind}`,
        text:
          kind === "json"
            ? `${JSON.stringify(JSON.parse(json), null, 2)}\n`
            : await lanes.output.run((api) => api.typeScript(json), signal),
      }),
      [json, kind],
    ),
  );
  const file = written.value?.name === `ruleset.${kind}` ? written.value : undefined;

  const copy = attempt("Copying", async () => {
    await navigator.clipboard.writeText(file?.text ?? "");
    notify({ topic: "output", message: `Copied ${file?.name}.` });
  });
  const rulebook = attempt("Making the rulebook", async () => {
    downloadZip(`${description.name}-rulebook.zip`, await lanes.output.run((api) => api.rulebook(source())));
  });
  const pack = attempt("Making the package", async () => {
    downloadZip(`${description.name}-package.zip`, await lanes.output.run((api) => api.pack(source())));
  });
  return (
    <>
      <section className="downloads" aria-label="Downloads">
        <button type="button" onClick={rulebook}>
          <BookOpen /> <b>Rulebook</b> <span>To print, or for a wiki</span>
        </button>
        <button type="button" onClick={pack}>
          <Package /> <b>Package</b> <span>For apps, ready for npm</span>
        </button>
        <button type="button" onClick={() => downloadProject(getState().files)}>
          <FileText /> <b>Source</b> <span>Your .rules files</span>
        </button>
      </section>
      <section className="card code" aria-label="Compiled rules">
        <header>
          <Segments label="Language" value={kind} rows={kinds} onChange={setKind} />
          <button type="button" className="quiet" disabled={!file} onClick={copy}>
            <Copy /> Copy
          </button>
          <button
            type="button"
            className="quiet"
            disabled={!file}
            onClick={() => file && download(file.name, file.text)}
          >
            <Download /> Download
          </button>
        </header>
        <Waiting answered={written} doing="Writing TypeScript" />
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it. */}
        {file && <pre tabIndex={0}>{file.text.slice(0, mostShown)}</pre>}
        {file && file.text.length > mostShown && (
          <p className="hint">This is the start. Copy or download it for the whole.</p>
        )}
      </section>
    </>
  );
}
