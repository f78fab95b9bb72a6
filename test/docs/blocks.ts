import { fromMarkdown } from "mdast-util-from-markdown";
import { read } from "../rulesets/support.ts";

/** The code in a page's fenced blocks that are marked with exactly these words. */
export function blocks(page: string, marked: string): string[] {
  return fromMarkdown(read(page)).children.flatMap((node) =>
    node.type === "code" && [node.lang, node.meta].filter(Boolean).join(" ") === marked ? node.value : [],
  );
}
