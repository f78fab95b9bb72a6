import { read } from "../files.ts";

/** The page as it is written, with each listing taken from the file that is linked above it. */
export function recipesPage(): string {
  return read("docs/recipes.md").replace(
    /^(\[[^\]]+\]\((recipes\/[^)]+)\)\n\n```\w+\n).*?^```$/gms,
    (_, opening: string, path: string) => `${opening}${read(`docs/${path}`)}\`\`\``,
  );
}
