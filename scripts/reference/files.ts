import { describeFormat, formatSchema } from "../schema.ts";
import { formatPage } from "./format.ts";

export function referenceFiles(): Record<string, string> {
  const described = describeFormat();
  return {
    "compiler/format/ruleset.schema.json": `${JSON.stringify(formatSchema(described), null, 2)}\n`,
    "docs/format.md": formatPage(described),
  };
}
