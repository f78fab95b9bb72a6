import { catalogue } from "../../compiler/diagnostics/catalogue.ts";
import type { CatalogueEntry } from "../../compiler/diagnostics/diagnostic.ts";
import { compile } from "../../compiler/index.ts";
import { generatedFrom, page, table } from "./markdown.ts";

const severities = Object.entries({ error: "Errors", warning: "Warnings", info: "Notes" });

export function diagnosticsPage(): string {
  const entries = Object.entries<CatalogueEntry>(catalogue).sort(([a], [b]) => (a < b ? -1 : 1));
  return page([
    generatedFrom("compiler/diagnostics/catalogue.ts"),
    "# Diagnostics",
    "Every message of the compiler has a code that never changes. An error stops a build, and nothing else does.",
    ...severities.flatMap(([severity, title]) => [
      `## ${title}`,
      table(
        ["code", "meaning", "for example"],
        entries
          .filter(([, entry]) => entry.severity === severity)
          .map(([code, entry]) => [`\`${code}\``, entry.summary, messageOf(code, entry)]),
      ),
    ]),
  ]);
}

/** What the compiler says of the catalogue's own example. */
function messageOf(code: string, { example, files = {} }: CatalogueEntry): string {
  const { diagnostics } = compile(example, { file: "game.rules", resolve: (path) => files[path] });
  const { message = "", help = "" } = diagnostics.find((each) => each.code === code) ?? {};
  return `${message} ${help}`.trim().replace(/`[^`]*`|[\\<*_[]/g, (mark) => (mark.length > 1 ? mark : `\\${mark}`));
}
