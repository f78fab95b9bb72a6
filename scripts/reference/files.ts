import { textMateGrammar } from "../../grammar/textmate.ts";
import { describeFormat, formatSchema } from "../schema.ts";
import { diagnosticsPage } from "./diagnostics.ts";
import { formatPage } from "./format.ts";
import { recipesPage } from "./recipes.ts";

export function referenceFiles(): Record<string, string> {
  const described = describeFormat();
  return {
    "compiler/format/ruleset.schema.json": `${JSON.stringify(formatSchema(described), null, 2)}\n`,
    "editors/dicewright.tmLanguage.json": `${JSON.stringify(textMateGrammar(), null, 2)}\n`,
    "docs/format.md": formatPage(described),
    "docs/diagnostics.md": diagnosticsPage(),
    "docs/recipes.md": recipesPage(),
  };
}
