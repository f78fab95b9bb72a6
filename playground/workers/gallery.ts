// The bundled rulesets, as projects to open.
import { bundled } from "../../compiler/link/bundled.generated.ts";
import { parse } from "../../grammar/parse.ts";
import { type Project, pathFrom } from "../project/project.ts";

export interface GalleryEntry {
  name: string;
  label: string;
  /** The first sentence of its documentation. */
  doc: string;
  project: Project;
  variants: GalleryEntry[];
}

/** The longest games come first. */
export function gallery(): GalleryEntry[] {
  const paths = Object.keys(bundled);
  const size = ({ project }: GalleryEntry): number => Object.values(project.files).join("").length;
  return [...new Set(paths.map((path) => path.split("/")[0] as string))]
    .flatMap((folder) => {
      const names = paths.flatMap((path) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : []));
      const entries = names.flatMap((name) => entryOf(folder, name) ?? []);
      const game = entries.find(({ name }) => name === `${folder}.rules`);
      return game ? { ...game, variants: entries.filter((entry) => entry !== game) } : [];
    })
    .sort((a, b) => size(b) - size(a));
}

/** Undefined for a file without a header, which is only a part of another. */
function entryOf(folder: string, name: string): GalleryEntry | undefined {
  const files: Record<string, string> = {};
  let entry: GalleryEntry | undefined;
  const wanted = new Set([name]);
  for (const file of wanted) {
    const text = bundled[`${folder}/${file}`];
    if (text === undefined) continue;
    files[file] = text;
    for (const declaration of parse({ file, text }).file.declarations) {
      const named =
        declaration.kind === "use" ? [declaration] : declaration.kind === "ruleset" ? declaration.bases : [];
      for (const { path } of named) wanted.add(pathFrom(file, path.text) ?? "");
      if (declaration.kind !== "ruleset" || file !== name) continue;
      const [doc = ""] = (declaration.doc ?? "").replaceAll("\n", " ").split(/(?<=\.) /);
      const label = declaration.label?.text ?? declaration.name.text;
      entry = { name, label, doc, project: { files, active: name }, variants: [] };
    }
  }
  return entry;
}
