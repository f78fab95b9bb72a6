import { catalogue } from "../../compiler/diagnostics/catalogue.ts";
import type { CatalogueEntry } from "../../compiler/diagnostics/diagnostic.ts";
import { compile, formatDiagnostic } from "../../compiler/index.ts";
import { generatedFrom, page, table } from "./markdown.ts";

export function diagnosticsPage(): string {
  const entries = Object.entries<CatalogueEntry>(catalogue).sort(([a], [b]) => (a < b ? -1 : 1));
  return page([
    generatedFrom("compiler/diagnostics/catalogue.ts"),
    "# Diagnostics",
    "Every message of the compiler has a code that never changes. An error stops a build, and a warning doesn't.",
    table(
      ["code", "severity", "meaning"],
      entries.map(([code, { severity, summary }]) => [`[${code}](#${code})`, severity, summary]),
    ),
    ...entries.flatMap(([code, entry]) => [`## ${code}`, entry.summary, ...demonstration(entry)]),
  ]);
}

function demonstration({ example, files = {} }: CatalogueEntry): string[] {
  const { diagnostics, sources } = compile(example, { file: "game.rules", resolve: (path) => files[path] });
  return [
    fenced(example),
    ...Object.entries(files).flatMap(([path, text]) => [`With \`${path}\`:`, fenced(text)]),
    fenced(diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, sources)).join("\n\n")),
  ];
}

/** The examples of limits are too large to read, so they are cut short. */
function fenced(text: string): string {
  const lines = text.trimEnd().split("\n", 31);
  const shown = lines.map((line, index) => (index === 30 ? "…" : line.length > 200 ? `${line.slice(0, 100)} …` : line));
  return `\`\`\`text\n${shown.join("\n")}\n\`\`\``;
}
